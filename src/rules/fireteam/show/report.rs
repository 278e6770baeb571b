//! Each event as a sentence, with its dice and what to act out.

use super::{view, words};
use crate::engine::{Cue, DiceRow, Icon, PieceId, Report, Tone, counted};
use crate::geometry::{Length, Point};
use crate::rules::fireteam::{Battle, Duty, Event, Nerve, Spend, UnitId};
use crate::rules::rolls;

pub fn report(battle: &Battle, event: &Event) -> Report {
    let of_unit = |unit: UnitId, words: String| {
        Report::new(
            Some(unit.owner()),
            format!("{} {words}.", battle.unit_name(unit)),
        )
    };
    let of_player = |player, words: String| {
        Report::new(
            Some(player),
            format!("{} {words}.", battle.sides[player].player),
        )
    };
    let owner = |id: PieceId| battle.has(id).then(|| battle[id].owner);
    let of_model = |id: PieceId, words: String| {
        Report::new(owner(id), format!("{} {words}.", battle.name(id)))
    };
    let over_leader = |report: Report, unit, tone, words: &str| match battle.leader(unit) {
        Some(leader) => report.over(leader, tone, words),
        None => report,
    };
    let row = |label: String, faces, result: String, follows| {
        Some(DiceRow {
            label,
            sides: 10,
            faces,
            result,
            follows,
        })
    };
    let piece_name = |piece| battle.piece_name(piece);

    match *event {
        Event::RolledOff { faces, totals } => Report::roll_off(
            battle.sides.each_ref().map(|side| &*side.player),
            10,
            faces,
            totals,
        ),
        Event::ChoseEdge(player) => of_player(
            player,
            format!(
                "takes {}",
                battle.map.file.zones[usize::from(battle.sides[player].zone)].name
            ),
        ),
        Event::Deployed(unit) => of_unit(unit, "is deployed".into()),
        Event::NoRoom(unit) => of_unit(unit, "has no room on the table, and is lost".into()),
        Event::Turn(turn) => Report::heading(format!("Turn {turn}")),
        Event::Written(player) => of_player(player, "seals a command board".into()),
        Event::First(player) => of_player(player, "goes first".into()),
        Event::Blank(player) => of_player(player, "has a blank line, so no unit acts".into()),
        Event::Activated { unit, orders } => {
            of_unit(unit, format!("acts: {}", words::orders(battle, &orders)))
        }
        Event::Spent { unit, on } => {
            let purpose = match on {
                Spend::Power => "power its puppets",
                Spend::Wait => "swap its line with a later blank",
                Spend::Retarget(_) => "change a target",
                Spend::Hurry => "take the blank's place",
                Spend::Reroll => "reroll",
            };
            of_unit(unit, format!("spends 1 CP to {purpose}"))
        }
        Event::Retargeted { unit, order } => of_unit(
            unit,
            format!("has a new order: {}", words::order(battle, order)),
        ),
        Event::Marched {
            unit,
            piece,
            ref ways,
            cost,
            arrived,
        } => {
            let stands_still = ways
                .first()
                .is_some_and(|(_, way)| way.first() == way.last());
            let words = match (piece.map(piece_name), cost) {
                (None, _) => "runs for its own edge".into(),
                (Some(piece), _) if arrived => format!("moves to {piece}"),
                (Some(piece), Some(_)) if stands_still => format!("can get no nearer to {piece}"),
                (Some(piece), Some(cost)) => format!(
                    "moves towards {piece}. All the way would take {}",
                    words::of_move(cost)
                ),
                (Some(piece), None) => format!("has no way to {piece}, and gets as near as it can"),
            };
            let draped = |way: &[Point]| {
                battle
                    .survey()
                    .underfoot
                    .drape(&way.iter().map(|at| at.plan()).collect::<Vec<_>>())
            };
            of_unit(unit, words).with(Cue::March(
                ways.iter().map(|(id, way)| (*id, draped(way))).collect(),
            ))
        }
        Event::Waited(unit) => of_unit(
            unit,
            "goes no further: its leader waits for the rest of its team".into(),
        ),
        Event::Adjusted(id) => of_model(id, "takes another place".into()),
        Event::Jumped {
            unit,
            piece,
            to,
            arrived,
            ..
        } => {
            let words = format!(
                "teleports {} {}",
                if arrived {
                    "to"
                } else {
                    "as far as it can towards"
                },
                piece_name(piece)
            );
            of_unit(unit, words).with(Cue::Blast {
                at: to,
                radius: Length::centimetres(4),
                kind: Icon::Stun,
            })
        }
        Event::Thwarted {
            unit,
            duty,
            ref why,
        } => of_unit(
            unit,
            format!("cannot carry out {}: {why}", words::kind(duty).name),
        ),
        Event::Recovered { unit, lost } => over_leader(
            of_unit(
                unit,
                format!(
                    "loses its {} order, and is no longer pinned",
                    words::kind(lost).name
                ),
            ),
            unit,
            Tone::Plain,
            "Recovers",
        ),
        Event::Watching(unit) => over_leader(
            of_unit(unit, "goes on overwatch".into()),
            unit,
            Tone::Plain,
            "Overwatch",
        ),
        Event::HeldFire(unit) => of_unit(unit, "holds its fire".into()),
        Event::Called { unit, piece } => {
            of_unit(unit, format!("calls a barrage on {}", piece_name(piece)))
        }
        Event::Landed { piece, units } => {
            let text = format!(
                "The barrage lands on {}, and hits {}.",
                piece_name(piece),
                counted(units, "unit", "units")
            );
            let blast = battle.footprint(piece).map(|footprint| Cue::Blast {
                at: battle.map.terrain.surface(footprint.heart),
                radius: Length::from_inches(footprint.low.distance(footprint.high) / 2.0),
                kind: Icon::Blast,
            });
            Report {
                cue: blast,
                ..Report::new(None, text)
            }
        }
        Event::Passed { piece, from, to } => {
            let name = if battle.has(piece) {
                &battle.profile(piece).name
            } else {
                "a model"
            };
            of_unit(from, format!("passes {name} to {}", to.letter()))
        }
        Event::Embarked { unit, transport } => {
            of_unit(unit, format!("gets into {}", battle.unit_name(transport)))
        }
        Event::Disembarked(unit) => of_unit(unit, "gets out".into()),
        Event::Raised { unit, into, count } => over_leader(
            of_unit(
                unit,
                format!(
                    "raises {} for {}",
                    counted(count, "puppet", "puppets"),
                    into.letter()
                ),
            ),
            into,
            Tone::Good,
            "Raised",
        ),
        Event::Fired {
            by,
            at,
            duty,
            bonus,
            evasion,
        } => {
            let verb = match duty {
                Duty::Suppress => "suppresses",
                Duty::Precision => "takes aim at",
                Duty::Overwatch => "fires on overwatch at",
                _ => "fires at",
            };
            let words = format!(
                "{verb} {}: {bonus:+} against Evasion {evasion}",
                battle.name(at)
            );
            of_model(by, words).with(Cue::Shot {
                from: by,
                to: at,
                close: false,
            })
        }
        Event::Rolled {
            by,
            ref faces,
            needs,
        } => {
            let hits = counted(
                faces.iter().filter(|&&face| face >= needs).count() as u32,
                "hit",
                "hits",
            );
            let report = of_model(
                by,
                format!("{}: {hits}", rolls::attempt(needs, "hit", faces)),
            );
            let faces = faces.iter().map(|&face| (face, face >= needs)).collect();
            Report {
                dice: row(
                    format!("{}: {needs}+ hits", battle.name(by)),
                    faces,
                    hits,
                    false,
                ),
                ..report
            }
        }
        Event::Wounds {
            by,
            ref faces,
            power,
            armour,
        } => {
            let marked: Vec<(u8, bool)> = faces
                .iter()
                .map(|&face| (face, face.saturating_add(power) > armour))
                .collect();
            let wounds = marked.iter().filter(|&&(_, harms)| harms).count();
            let wounds = counted(wounds, "wound", "wounds");
            let needs = armour.saturating_add(1).saturating_sub(power).max(1);
            let why = format!("Power {power} against Armour {armour}");
            let attempt = rolls::attempt(needs, &format!("wound ({why})"), faces);
            let report = of_model(by, format!("{attempt}: {wounds}"));
            Report {
                dice: row(format!("{why}: {needs}+ wounds"), marked, wounds, true),
                ..report
            }
        }
        Event::Harmed {
            piece,
            amount,
            left,
            ..
        } => {
            let words = if left == 0 {
                "is destroyed".into()
            } else {
                format!("takes {amount} damage, and has {left} HP left")
            };
            of_model(piece, words).with(Cue::Harm {
                piece,
                amount,
                left,
            })
        }
        Event::Fought {
            units: [own, other],
            faces,
            totals,
        } => {
            let names = [own, other].map(|unit| battle.unit_name(unit));
            let dice = DiceRow::contest("Melee", [&names[0], &names[1]], 10, faces, totals);
            let report = of_unit(own, format!("fights {}: {}", names[1], dice.result));
            let cue = battle
                .leader(own)
                .zip(battle.leader(other))
                .map(|(from, to)| Cue::Shot {
                    from,
                    to,
                    close: true,
                });
            Report {
                dice: Some(dice),
                cue,
                ..report
            }
        }
        Event::Checked { unit, face, under } => {
            let result = if face < under { "passes" } else { "fails" };
            let report = of_unit(
                unit,
                format!("rolls {face} for morale, needing under {under}, and {result}"),
            );
            Report {
                dice: row(
                    format!("Morale: under {under}"),
                    vec![(face, face < under)],
                    result.into(),
                    true,
                ),
                ..report
            }
        }
        Event::Nerve(unit, Nerve::Steady) => {
            over_leader(of_unit(unit, "rallies".into()), unit, Tone::Good, "Rallies")
        }
        Event::Nerve(unit, Nerve::Pinned) => over_leader(
            of_unit(unit, "is pinned".into()),
            unit,
            Tone::Caution,
            "Pinned",
        ),
        Event::Nerve(unit, Nerve::Broken) => {
            over_leader(of_unit(unit, "breaks".into()), unit, Tone::Bad, "Broken")
        }
        Event::Scored { player, piece } => {
            of_player(player, format!("scores 1 VP for {}", piece_name(piece)))
        }
        Event::Over(ending) => Report::heading(view::outcome(battle, ending)),
    }
}
