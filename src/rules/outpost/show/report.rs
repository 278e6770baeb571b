//! Each event as a sentence, with its dice and what to act out.

use super::{preview, view};
use crate::engine::{Cue, DiceRow, PieceId, Player, Report, Tone, counted};
use crate::geometry::{DVec2, Length, LengthUnit};
use crate::rules::outpost::attack::HAZARD_SAVE;
use crate::rules::outpost::placing::Placing;
use crate::rules::outpost::{Battle, Event};
use crate::rules::rolls;

pub fn report(battle: &Battle, event: &Event, unit: LengthUnit) -> Report {
    let name = |piece| battle.name(piece);
    let of = |piece: PieceId, words: String| {
        Report::new(
            battle.has(piece).then(|| battle.owner(piece)),
            format!("{} {words}.", name(piece)),
        )
    };
    let by = |player: Player, words: String| {
        Report::new(
            Some(player),
            format!("{} {words}.", battle.sides[player].player),
        )
    };
    let is_building = |piece| battle.has(piece) && battle.kind(piece).is_building();
    // A building rises to its height with `left` counters: from the stage before if it was `begun`,
    // and otherwise from the ground.
    let rising = |report: Report, piece, begun: bool, left: u8| {
        if !is_building(piece) {
            return report;
        }
        let from = if begun {
            battle.height_with(piece, left.saturating_add(1))
        } else {
            Length::ZERO
        };
        let to = battle.height_with(piece, left);
        report.with(Cue::Rise { piece, from, to })
    };

    match *event {
        Event::Typed { piece, land } => Report::new(
            None,
            format!(
                "{} is {}.",
                battle.map.terrain.name(usize::from(piece).wrapping_sub(1)),
                land.kind().name
            ),
        ),
        Event::RolledOff(faces) => Report::roll_off(
            battle.sides.each_ref().map(|side| &*side.player),
            6,
            faces,
            faces,
        ),
        Event::PlacesFirst(player) => by(player, "places first".into()),
        Event::Placed { piece, why, relay } => {
            let words = match relay {
                Some(relay) => format!("deploys at {}", name(relay)),
                None if why == Placing::Trained => "deploys".into(),
                None => "is placed".into(),
            };
            rising(
                of(piece, words),
                piece,
                false,
                (why == Placing::Defense).into(),
            )
        }
        Event::NoRoom(piece) => of(piece, "has no room, and waits".into()),
        Event::ChoseProtocol(player) => by(player, "has picked a protocol".into()),
        Event::Revealed(player, protocol) => by(
            player,
            format!("starts with {}", preview::protocol(battle, protocol)),
        ),
        Event::Turn { round, player } => Report {
            side: Some(player),
            ..Report::heading(format!(
                "Round {round}: {}'s turn",
                battle.sides[player].player
            ))
        },
        Event::Counted { piece, left: 0 } => {
            rising(of(piece, "is finished".into()), piece, true, 0)
        }
        Event::Counted { piece, left } => {
            let words = format!("needs {}", counted(left, "more turn", "more turns"));
            rising(of(piece, words), piece, true, left)
        }
        Event::Gathered { by, amount } => {
            let verb = if is_building(by) {
                "extracts"
            } else {
                "harvests"
            };
            of(by, format!("{verb} {amount}")).over(by, Tone::Good, format!("+{}", amount.total()))
        }
        Event::Ordered {
            unit,
            building,
            cost,
        } => of(
            building,
            format!("begins to train {}, for {cost}", name(unit)),
        )
        .over(building, Tone::Plain, name(unit)),
        Event::Cancelled(unit) => of(unit, "is not finished, and returns to the list".into()),
        Event::Moved {
            unit: piece,
            ref way,
            cost,
        } => {
            let corners: Vec<DVec2> = way.iter().map(|at| at.plan()).collect();
            let points = battle.map.terrain.drape(&corners);
            of(
                piece,
                format!("moves {}", battle.span(cost.as_inches(), unit)),
            )
            .with(Cue::Travel { piece, points })
        }
        Event::Hazard { unit, face } => {
            let safe = face >= HAZARD_SAVE;
            let label = format!(
                "{} in Hazardous terrain: {HAZARD_SAVE}+ is safe",
                name(unit)
            );
            let dice = DiceRow {
                label,
                sides: 6,
                faces: vec![(face, safe)],
                result: if safe { "safe" } else { "1 damage" }.into(),
                follows: false,
            };
            Report {
                dice: Some(dice),
                ..of(
                    unit,
                    rolls::attempt(HAZARD_SAVE, "cross Hazardous terrain unhurt", &[face]),
                )
            }
        }
        Event::Began { piece, by, cost } => {
            let turns = if battle.has(piece) {
                battle.card(piece).turns
            } else {
                0
            };
            rising(
                of(by, format!("begins to build {}, for {cost}", name(piece))),
                piece,
                false,
                turns,
            )
        }
        Event::Repaired {
            by,
            building,
            amount,
        } => of(by, format!("repairs {amount} damage on {}", name(building))).over(
            building,
            Tone::Good,
            format!("+{amount}"),
        ),
        Event::Attacked { by, target } => {
            let close = battle.has(by)
                && battle
                    .card(by)
                    .weapon
                    .as_ref()
                    .is_some_and(|weapon| weapon.is_melee());
            of(by, format!("attacks {}", name(target))).with(Cue::Shot {
                from: by,
                to: target,
                close,
            })
        }
        Event::Rolled {
            piece,
            ref faces,
            needs,
            save,
        } => {
            let (one, many) = if save {
                ("save", "saves")
            } else {
                ("hit", "hits")
            };
            let result = counted(
                faces.iter().filter(|&&face| face >= needs).count() as u32,
                one,
                many,
            );
            let attempt = rolls::attempt(needs, one, faces);
            let outcome = if save {
                rolls::saved(needs, faces)
            } else {
                result.clone()
            };
            let report = of(piece, format!("{attempt}: {outcome}"));
            let label = format!("{}: {needs}+ {many}", name(piece));
            let faces = faces.iter().map(|&face| (face, face >= needs)).collect();
            Report {
                dice: Some(DiceRow {
                    label,
                    sides: 6,
                    faces,
                    result,
                    follows: save,
                }),
                ..report
            }
        }
        Event::Harmed {
            piece,
            amount,
            left,
            ..
        } => {
            let fate = if left == 0 {
                "is destroyed".into()
            } else {
                format!("has {left} HP left")
            };
            of(piece, format!("takes {amount} damage, and {fate}")).with(Cue::Harm {
                piece,
                amount,
                left,
            })
        }
        Event::Scored { player, objective } => {
            by(player, "scores 1 VP for an objective".into()).over(objective, Tone::Good, "+1")
        }
        Event::Over(ending) => Report::heading(view::outcome(battle, ending)),
    }
}
