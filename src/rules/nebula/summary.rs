//! Who did what in a battle, read off its events.

use std::collections::BTreeMap;

use super::{Battle, Effect, Ending, Event};
use crate::engine::{Luck, Part, PieceId, Player, Summary};

pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Summary {
    let played = battle
        .pieces()
        .filter(|(_, piece)| piece.is_unit() || piece.at.is_some() || piece.destroyed());
    let parts = played.filter_map(|(id, piece)| {
        let survived = !piece.destroyed();
        let fell_at = piece.fell_at.filter(|_| !survived);
        Some(Part {
            survived,
            fell_at,
            ..Part::new(id, piece.owner()?, &piece.card.name, piece.card.points)
        })
    });
    let mut summary = Summary {
        ending: None,
        map: battle.setup.map.file.name.clone(),
        squads: battle
            .setup
            .squads
            .each_ref()
            .map(|squad| squad.name.clone()),
        sides: Player::BOTH.map(|player| battle.field().zone_name(battle.zone_of(player)).into()),
        parts: parts.collect(),
        luck: [Luck::default(); 2],
    };
    // A save's events may name what is not there.
    let owner = |id: PieceId| battle.named(Some(id)).ok()?.1.owner();
    // Who laid or shot each mine; who poisoned and who last pushed each unit.
    let [mut behind, mut poisoner, mut pusher] =
        [(); 3].map(|()| BTreeMap::<PieceId, PieceId>::new());
    let mut indirectly = None;
    for event in events {
        match *event {
            Event::Attacked {
                ref attack,
                ref faces,
            } => {
                for side in owner(attack.attacker) {
                    summary.luck[side].add(faces, attack.needs, 6);
                }
                if owner(attack.target).is_none() && faces.iter().any(|&face| face >= attack.needs)
                {
                    behind.insert(attack.target, attack.attacker);
                }
            }
            Event::Resisted {
                unit,
                needs,
                ref faces,
                ..
            } => {
                for side in owner(unit) {
                    summary.luck[side].add(faces, needs, 6);
                }
            }
            Event::MineLaid { unit, mine, .. } => drop(behind.insert(mine, unit)),
            Event::Gained {
                piece,
                effect: Effect::Poison(_),
                by: Some(by),
                ..
            } => drop(poisoner.insert(piece, by)),
            Event::Pushed { unit, by, .. } => drop(pusher.insert(unit, by)),
            Event::Moved { unit, .. } => drop(pusher.remove(&unit)),
            Event::Poisoned(piece) => indirectly = poisoner.get(&piece).copied(),
            Event::Fell { unit, .. } => indirectly = pusher.get(&unit).copied(),
            Event::Damaged {
                piece,
                amount,
                left,
                by,
            } => {
                let by = by.or(indirectly).map(|by| *behind.get(&by).unwrap_or(&by));
                let enemy = |part: &&mut Part| {
                    Some(part.piece) == by && Some(part.owner.other()) == owner(piece)
                };
                if let Some(part) = summary.parts.iter_mut().find(enemy) {
                    part.dealt = part.dealt.saturating_add(amount.into());
                    part.kills += u32::from(left == 0);
                }
            }
            Event::Ended(ending) => summary.ending = Some(kind(ending)),
            _ => {}
        }
    }
    summary
}

fn kind(ending: Ending) -> &'static str {
    match ending {
        Ending::Objective(_) => "objective",
        Ending::WipeOut(_) => "wipe-out",
        Ending::Conceded(_) => "conceded",
        Ending::BothWipedOut => "both wiped out",
        Ending::Stalemate => "stalemate",
        Ending::RoundLimit => "round limit",
    }
}
