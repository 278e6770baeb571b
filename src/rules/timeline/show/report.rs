//! Each event as a sentence, with its dice and what to act out.

use super::{preview, view, words};
use crate::engine::{Cue, DiceRow, PieceId, Report, Tone, counted};
use crate::rules::rolls;
use crate::rules::timeline::attack::{CRITICAL, GARRISON_VP};
use crate::rules::timeline::event::Moved;
use crate::rules::timeline::{Battle, Effect, Event, Status};

pub fn report(battle: &Battle, event: &Event) -> Report {
    let name = |piece| battle.name(piece);
    let of = |piece: PieceId, words: String| {
        let side = battle
            .unit(piece)
            .map(|unit| unit.owner)
            .or_else(|| battle.token(piece)?.side);
        Report::new(side, format!("{} {words}.", name(piece)))
    };
    let by = |player, words: String| {
        Report::new(
            Some(player),
            format!("{} {words}.", battle.side(player).player),
        )
    };
    match *event {
        Event::Drew(player) => by(player, "draws a card".into()),
        Event::RolledOff(faces) => Report::roll_off(
            battle.sides.each_ref().map(|side| &*side.player),
            10,
            faces,
            faces,
        ),
        Event::PhaseBegan(phase) => Report::heading(format!("Phase {phase}")),
        Event::Activated { unit, space } => {
            Report::heading(format!("{} acts, at space {space}", name(unit)))
        }
        Event::HemmedIn(unit) => of(unit, "cannot leave its Base, and stays in Reserve".into()),
        Event::Moved {
            unit,
            ref path,
            how,
        } => {
            let verb = match how {
                Moved::Advance => "advances",
                Moved::Dash => "dashes",
                Moved::ByEffect => "moves",
                Moved::Pushed => "is pushed",
            };
            let end = path.last().map(ToString::to_string).unwrap_or_default();
            of(unit, format!("{verb} to {end}")).with(Cue::Travel {
                piece: unit,
                points: preview::points(battle, path),
            })
        }
        Event::Paid {
            unit, spaces: 0, ..
        } => of(unit, "takes a free extra action".into()),
        Event::Paid { unit, spaces, to } => of(
            unit,
            format!(
                "spends {} of time, and reaches space {to}",
                words::spaces(spaces)
            ),
        ),
        Event::Upgraded(unit, upgrade) => of(unit, format!("finds a {} upgrade", upgrade.name()))
            .over(unit, Tone::Good, upgrade.name()),
        Event::Rescued(unit) => of(unit, format!("rescues a Garrison, for {GARRISON_VP} VP")).over(
            unit,
            Tone::Good,
            format!("+{GARRISON_VP} VP"),
        ),
        Event::Used { unit, ability } => {
            let ability = battle
                .unit(unit)
                .and_then(|unit| unit.machine().abilities.get(usize::from(ability)));
            let ability = ability.map_or("an ability", |ability| &ability.name);
            of(unit, format!("uses {ability}")).over(unit, Tone::Plain, ability)
        }
        Event::Played { player, slot } => {
            let card = battle
                .side(player)
                .card(slot)
                .and_then(|card| Some((&card.name, words::tactic(card.tactic()?))));
            by(
                player,
                card.map_or("plays a card".into(), |(name, text)| {
                    format!("plays {name}. {}", text.trim_end_matches('.'))
                }),
            )
        }
        Event::Declared {
            unit,
            ref weapon,
            target,
            close,
        } => of(unit, format!("attacks {} with {weapon}", name(target))).with(Cue::Shot {
            from: unit,
            to: target,
            close,
        }),
        Event::Rolled {
            unit,
            ref faces,
            needs,
            again,
        } => {
            let hits = counted(
                faces.iter().filter(|&&face| face >= needs).count() as u32,
                "hit",
                "hits",
            );
            let label = format!(
                "{}{}: {needs}+ hits, {CRITICAL}+ is critical",
                name(unit),
                if again { " again" } else { "" }
            );
            let purpose = if again { "hit again" } else { "hit" };
            let attempt = rolls::attempt(needs, purpose, faces);
            let report = of(unit, format!("{attempt}: {hits}"));
            let faces = faces.iter().map(|&face| (face, face >= needs)).collect();
            Report {
                dice: Some(DiceRow {
                    label,
                    sides: 10,
                    faces,
                    result: hits,
                    follows: again,
                }),
                ..report
            }
        }
        Event::Critical(unit) => {
            of(unit, "scores a critical".into()).over(unit, Tone::Good, "Critical")
        }
        Event::Harmed {
            target,
            amount,
            left,
            cancelled,
            fractured,
            ..
        } => {
            let cancelled = if cancelled > 0 {
                format!(", with {cancelled} cancelled")
            } else {
                String::new()
            };
            let fractured = if fractured { ", as it fractures" } else { "" };
            let report = of(
                target,
                format!("takes {amount} damage{cancelled}{fractured}, and has {left} HP left"),
            );
            if amount > 0 {
                report.with(Cue::Harm {
                    piece: target,
                    amount,
                    left,
                })
            } else {
                report.over(target, Tone::Plain, "No damage")
            }
        }
        Event::Affected(unit, effect) => {
            let (words, short) = affected(effect);
            let tone = if effect.harms() {
                Tone::Bad
            } else {
                Tone::Good
            };
            of(unit, words).over(unit, tone, short)
        }
        Event::Recovered(unit, Status::Slow) => of(unit, "loses its Advance to Slow".into()),
        Event::Recovered(unit, status) => of(unit, format!("is rid of {}", status.name())),
        Event::Defeated {
            piece, scorer, vp, ..
        } => {
            let back = if battle.unit(piece).is_some() {
                ". It returns to Reserve, and loses 2 spaces of time"
            } else {
                ""
            };
            by(
                scorer,
                format!("scores {vp} VP for defeating {}{back}", name(piece)),
            )
        }
        Event::Contested {
            unit,
            objective,
            allies,
            enemies,
        } => of(
            unit,
            format!(
                "contests {}, with {} there against {enemies}",
                name(objective),
                counted(allies, "unit", "units")
            ),
        ),
        Event::Held {
            objective,
            by: Some(player),
        } => by(player, format!("takes {}", name(objective))).over(objective, Tone::Good, "Taken"),
        Event::Held {
            objective,
            by: None,
        } => Report::new(None, format!("{} is neutral.", name(objective))).over(
            objective,
            Tone::Plain,
            "Neutral",
        ),
        Event::Scored {
            player,
            objectives,
            vp,
        } => by(
            player,
            format!(
                "scores {vp} VP for {}",
                counted(objectives, "objective", "objectives")
            ),
        ),
        Event::Ended => Report::heading(
            view::ending(battle)
                .map(|ending| view::outcome(battle, ending))
                .unwrap_or_default(),
        ),
    }
}

/// An effect in words: those that follow the unit's name, and those that float over it.
fn affected(effect: Effect) -> (String, String) {
    match effect {
        Effect::Inflict(status) => (format!("suffers {}", status.name()), status.name().into()),
        Effect::Delay(by) => (
            format!("is delayed by {}", words::spaces(by)),
            "Delayed".into(),
        ),
        Effect::Drain(amount) => (
            format!("loses {amount} Energy"),
            format!("−{amount} Energy"),
        ),
        Effect::Repair(amount) => (format!("repairs {amount} damage"), format!("+{amount}")),
        Effect::Energy(amount) => (
            format!("gains {amount} Energy"),
            format!("+{amount} Energy"),
        ),
        Effect::Gain(upgrade) => (
            format!("gains a {} upgrade", upgrade.name()),
            upgrade.name().into(),
        ),
        _ => ("is rid of its statuses".into(), "Cleared".into()),
    }
}
