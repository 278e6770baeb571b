//! What a battle has come to so far.

use super::agenda::Ending;
use super::{Battle, Event, uses};
use crate::engine::{Part, PieceId, Player, Summary};

/// Sums up a battle. Only pieces that have been on the table have a part in it.
pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Summary {
    let [one, two] = &battle.sides;
    let mut summary = Summary {
        ending: battle.ending().map(|ending| match ending {
            Ending::RoundLimit if one.score != two.score => "score",
            Ending::RoundLimit if one.destroyed != two.destroyed => "points",
            Ending::RoundLimit => "draw",
            Ending::Annihilated(_) => "annihilation",
            Ending::Routed(_) => "rout",
            Ending::Conceded(_) => "conceded",
        }),
        map: battle.map.file.name.clone(),
        squads: battle
            .sides
            .each_ref()
            .map(|side| side.list.name.clone())
            .into(),
        sides: Player::BOTH
            .map(|player| {
                let edge = if player == battle.south {
                    "South"
                } else {
                    "North"
                };
                edge.to_owned()
            })
            .into(),
        uses: uses::on_offer(battle),
        ..Summary::default()
    };
    let enter = |summary: &mut Summary, id: PieceId| {
        if summary.parts.iter().all(|part| part.piece != id) {
            summary.parts.push(Part::new(
                id,
                battle.owner(id),
                &battle.card(id).name,
                battle.card(id).points.into(),
            ));
        }
    };
    for id in battle.ids().filter(|&id| battle.at(id).is_some()) {
        enter(&mut summary, id);
    }
    for event in events {
        if let Some(rule) = uses::used(battle, event) {
            summary.uses.count(rule);
        }
        match *event {
            Event::Placed { piece, .. } | Event::Began { piece, .. } if battle.has(piece) => {
                enter(&mut summary, piece)
            }
            Event::Rolled {
                piece,
                ref faces,
                needs,
                ..
            } if battle.has(piece) => summary.luck[battle.owner(piece)].add(faces, needs, 6),
            Event::Harmed {
                by,
                piece,
                amount,
                left,
                at,
            } => {
                summary.credit(by, amount.into(), (left == 0).into());
                if left == 0 {
                    summary.fell(piece, Some(at));
                }
            }
            _ => {}
        }
    }
    for part in &mut summary.parts {
        part.survived = battle.at(part.piece).is_some();
    }
    summary.parts.sort_by_key(|part| part.piece);
    summary
}
