//! What a battle has come to so far.

use super::agenda::Step;
use super::{Battle, Event, uses};
use crate::engine::{Part, Summary};

/// Sums up a battle. A unit has survived if it was never defeated.
pub fn of<'a>(battle: &Battle, events: impl Iterator<Item = &'a Event>) -> Summary {
    let events: Vec<&Event> = events.collect();
    let mut summary = Summary {
        ending: match battle.agenda.first() {
            Some(Step::Over(ending)) if ending.conceded => Some("conceded"),
            Some(Step::Over(_)) => Some(if battle.sides[0].vp == battle.sides[1].vp {
                "tie-break"
            } else {
                "VP"
            }),
            _ => None,
        },
        map: battle.map.file.name.clone(),
        squads: battle
            .sides
            .each_ref()
            .map(|side| side.squad.to_string())
            .into(),
        sides: ["First Base", "Second Base"].map(String::from).into(),
        parts: battle
            .units()
            .map(|(id, unit)| Part::new(id, unit.owner, &unit.card.name, unit.machine().vp.into()))
            .collect(),
        uses: uses::of(battle, events.iter().copied()),
        ..Summary::default()
    };
    for event in events {
        match *event {
            Event::Rolled {
                unit,
                ref faces,
                needs,
                ..
            } => {
                if let Some(unit) = battle.unit(unit) {
                    summary.luck[unit.owner].add(faces, needs.min(10), 10);
                }
            }
            Event::Harmed { by, amount, .. } => summary.credit(by, amount.into(), 0),
            Event::Defeated { by, piece, at, .. } => {
                summary.credit(by, 0, 1);
                summary.fell(piece, at.map(|hex| battle.board().point(hex)));
            }
            _ => {}
        }
    }
    for part in &mut summary.parts {
        part.returned = !part.survived && battle.hex_of(part.piece).is_some();
    }
    summary
}
