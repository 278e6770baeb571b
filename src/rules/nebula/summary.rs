//! Who did what in a battle, read off its events.

use std::collections::BTreeMap;

use super::uses::Tally;
use super::{Battle, Effect, Ending, Event};
use crate::engine::{Luck, Part, PerPlayer, PieceId, Summary, Uses};

pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Summary {
    let played = battle
        .pieces()
        .filter(|(_, piece)| piece.is_unit() || piece.at.is_some() || piece.destroyed())
        .filter(|(_, piece)| !piece.summoned);
    let parts = played.filter_map(|(id, piece)| {
        let survived = !piece.destroyed();
        let fell_at = piece.fell_at.filter(|_| !survived);
        Some(Part {
            survived,
            fell_at,
            ..Part::new(id, piece.owner()?, &piece.card.name, piece.card.points)
        })
    });
    let alliances = battle.setup.alliances();
    let mut summary = Summary {
        ending: None,
        map: battle.setup.map.file.name.clone(),
        alliances,
        squads: battle.setup.squads.map(|squad| squad.name.clone()),
        sides: PerPlayer::from_fn(battle.setup.players.len(), |player| {
            battle.field().zone_name(battle.zone_of(player)).into()
        }),
        parts: parts.collect(),
        luck: battle.setup.players.map(|_| Luck::default()),
        uses: Uses::default(),
    };

    // A save's events may name a piece that is not there.
    let owner = |id: PieceId| {
        let (_, piece) = battle.named(Some(id)).ok()?;
        piece.owner()
    };
    // Damage from a mine, poison or a fall is credited to whoever laid or shot the mine, gave the
    // poison, or last pushed or pulled the unit. What a summoned unit does is its summoner's,
    // and its loss is no kill.
    let mut mine_user: BTreeMap<PieceId, PieceId> = BTreeMap::new();
    let mut poisoner: BTreeMap<PieceId, PieceId> = BTreeMap::new();
    let mut pusher: BTreeMap<PieceId, PieceId> = BTreeMap::new();
    let mut summoner: BTreeMap<PieceId, PieceId> = BTreeMap::new();
    let mut indirectly = None;
    let mut tally = Tally::new(battle);
    for event in events {
        tally.note(event);
        match *event {
            Event::Attacked {
                ref attack,
                ref faces,
            } => {
                if let Some(side) = owner(attack.attacker) {
                    summary.luck[side].add(faces, attack.needs, 6);
                }
                let hit = faces.iter().any(|&face| face >= attack.needs);
                if hit && owner(attack.target).is_none() {
                    mine_user.insert(attack.target, attack.attacker);
                }
            }
            Event::Resisted {
                unit,
                needs,
                ref faces,
                ..
            } => {
                if let Some(side) = owner(unit) {
                    summary.luck[side].add(faces, needs, 6);
                }
            }
            Event::MineLaid { unit, mine, .. } => {
                mine_user.insert(mine, unit);
            }
            Event::Gained {
                piece,
                effect: Effect::Poison(_),
                by: Some(by),
                ..
            } => {
                poisoner.insert(piece, by);
            }
            Event::Summoned { unit, by } => {
                summoner.insert(unit, by);
            }
            Event::Pushed { unit, by, .. } | Event::Pulled { unit, by, .. } => {
                pusher.insert(unit, by);
            }
            Event::Moved { unit, .. } => {
                pusher.remove(&unit);
            }
            Event::Poisoned(piece) => indirectly = poisoner.get(&piece).copied(),
            Event::Fell { unit, .. } => indirectly = pusher.get(&unit).copied(),
            Event::Damaged {
                piece,
                amount,
                left,
                by,
            } => {
                let by = by
                    .or(indirectly)
                    .map(|by| *mine_user.get(&by).unwrap_or(&by))
                    .map(|by| *summoner.get(&by).unwrap_or(&by));
                let enemy = |part: &&mut Part| {
                    Some(part.piece) == by && alliances.are_enemies(Some(part.owner), owner(piece))
                };
                if let Some(part) = summary.parts.iter_mut().find(enemy) {
                    part.dealt = part.dealt.saturating_add(amount.into());
                    part.kills += u32::from(left == 0 && !summoner.contains_key(&piece));
                }
            }
            Event::Ended(ending) => summary.ending = Some(kind(ending)),
            _ => {}
        }
    }
    summary.uses = tally.uses();
    summary
}

fn kind(ending: Ending) -> &'static str {
    match ending {
        Ending::Objective(_) => "objective",
        Ending::WipeOut(_) => "wipe-out",
        Ending::Target(_) => "target",
        Ending::Points(_) => "points",
        Ending::HeldOut(_) => "held out",
        Ending::Conceded(_) => "conceded",
        Ending::BothWipedOut => "both wiped out",
        Ending::Stalemate => "stalemate",
        Ending::RoundLimit => "round limit",
    }
}
