//! What a plan would do, before it is carried out.

use super::{powers, question, sheet, view, words};
use crate::engine::{Note, Odds, OddsSheet, PieceId, Preview, SightLine, Tone};
use crate::geometry::movement::{Motion, Stretch};
use crate::geometry::{Body, Hex, Model, Point};
use crate::rules::timeline::agenda::Step;
use crate::rules::timeline::attack::{Attack, CRITICAL, FRACTURE, GARRISON_VP};
use crate::rules::timeline::event::Moved;
use crate::rules::timeline::moving::Move;
use crate::rules::timeline::order::Contest;
use crate::rules::timeline::plan::{Deed, Plan};
use crate::rules::timeline::{Action, Battle, Status, TokenKind};

/// The words on a plan's button.
pub(super) fn label(battle: &Battle, plan: &Plan) -> String {
    let card = plan
        .card
        .and_then(|(player, slot)| battle.sides[player].card(slot))
        .map(|card| &card.name);
    match &plan.deed {
        Deed::Ask(Step::Dash) => "Dash".into(),
        Deed::Ask(_) => "Look at the hand".into(),
        Deed::Move(step) if step.how == Moved::Advance => format!("Advance to {}", step.end()),
        Deed::Move(step) if step.how == Moved::Dash => format!("Dash to {}", step.end()),
        Deed::Move(step) => format!("Move to {}", step.end()),
        Deed::Attack(attack) => {
            format!("{} at {}", attack.weapon.name, named(battle, attack.target))
        }
        Deed::Energize(_) => "Energize".into(),
        &Deed::Rescue { garrison, .. } => format!("Rescue {}", named(battle, garrison)),
        &Deed::Power {
            ability, own, foe, ..
        } => {
            let abilities = battle
                .active()
                .map(|unit| &battle[unit].machine().abilities);
            let name = ability
                .zip(abilities)
                .map(|(used, all)| &all[usize::from(used.index)].name)
                .or(card)
                .cloned()
                .unwrap_or_default();
            let other = [Some(own), foe]
                .into_iter()
                .flatten()
                .find(|&piece| Some(piece) != battle.active());
            other.map_or(name.clone(), |other| {
                format!("{name}: {}", battle.name(other))
            })
        }
        Deed::End(_) => "End activation".into(),
        Deed::Decline | Deed::Roll(_) | Deed::Concede(_) | Deed::Referee(_) => "Go on".into(),
    }
}

/// Garrisons are told apart by their hexes.
fn named(battle: &Battle, piece: PieceId) -> String {
    battle
        .token(piece)
        .and_then(|token| token.at)
        .map_or(battle.name(piece), |hex| format!("Garrison {hex}"))
}

pub fn preview(battle: &Battle, plan: &Plan) -> Preview {
    let plain = |text: String| Preview {
        notes: vec![Note::new(Tone::Plain, text)],
        ..Preview::default()
    };
    let mut preview = match &plan.deed {
        Deed::Move(step) => of_move(
            battle,
            step,
            plan.price.is_some_and(|price| price.spaces > 0),
        ),
        Deed::Attack(attack) => of_attack(battle, attack),
        Deed::Energize(_) => plain("+1 Energy".into()),
        Deed::Rescue { .. } => plain(format!("+{GARRISON_VP} VP")),
        Deed::Power { does, own, foe, .. } => powers::of_effects(battle, does, *own, *foe),
        &Deed::End(unit) => Preview {
            notes: battle[unit]
                .at
                .into_iter()
                .flat_map(|at| contests(battle, unit, at))
                .collect(),
            ..Preview::default()
        },
        _ => Preview::default(),
    };
    // A Dash is paid for with its move, but its price is known already.
    let dash = matches!(plan.deed, Deed::Ask(Step::Dash))
        .then(|| battle.gate(Action::Dash).ok()?)
        .flatten();
    if let Some((price, unit)) = plan.price.or(dash).zip(battle.active()) {
        let mut after = battle.clone();
        after.move_token(unit, price.spaces);
        if let Some(turn) = &mut after.turn {
            turn.paid |= price.spaces > 0;
        }
        let clock = view::clock(&after);
        let next = clock
            .next
            .map(|next| format!(", then {}", battle.name(next)))
            .unwrap_or_default();
        let text = if price.spaces == 0 {
            "an extra action".into()
        } else {
            format!("to space {}{next}", after[unit].space)
        };
        preview.notes.push(Note::new(Tone::Plain, text));
        preview.clock = Some(clock);
    }
    preview
}

fn contests(battle: &Battle, unit: PieceId, from: Hex) -> impl Iterator<Item = Note> {
    battle.contests(unit, from).map(move |contest| {
        let Contest {
            objective,
            allies,
            enemies,
            holder,
        } = contest;
        let name = battle.name(objective);
        match holder {
            _ if allies <= enemies => Note::new(
                Tone::Caution,
                format!("{name} stays: {allies} against {enemies}"),
            ),
            Some(_) => Note::new(Tone::Good, format!("takes {name}")),
            None => Note::new(Tone::Good, format!("makes {name} neutral")),
        }
    })
}

/// The points that a model passes on a path. It goes up before it goes across, and across before it
/// comes down.
pub(super) fn points(battle: &Battle, path: &[Hex]) -> Vec<Point> {
    let board = battle.board();
    let mut points = Vec::new();
    let floor = path.first().map_or(0.0, |&start| board.height(start));
    let at = |hex: Hex| board.grid.centre(hex).extend(board.height(hex).max(floor));
    for pair in path.windows(2) {
        let from = at(pair[0]);
        let to = at(pair[1]);
        points.extend([from, from.midpoint(to).with_z(from.z.max(to.z))].map(Point::near));
    }
    points.extend(path.last().map(|&end| board.point(end)));
    points
}

pub(super) fn track(battle: &Battle, path: &[Hex]) -> Vec<Stretch> {
    let stretch = |ends: &[Point]| Stretch {
        from: ends[0],
        to: ends[1],
        motion: Motion::Walk,
    };
    points(battle, path).windows(2).map(stretch).collect()
}

fn of_move(battle: &Battle, step: &Move, primary: bool) -> Preview {
    let unit = step.unit;
    let end = step.end();
    let board = battle.board();
    let cell = board.cell(end).unwrap_or_default();
    let mut notes = vec![Note::new(
        Tone::Plain,
        format!("{end}, level {}: {}", cell.level, words::hexes(step.cost)),
    )];
    if battle.is_rough(end) {
        notes.push(Note::new(Tone::Caution, cell.footing.name().to_lowercase()));
    }
    if battle.engagers(unit, end).next().is_some() {
        notes.push(Note::new(Tone::Caution, "engaged"));
    }
    for token in battle.tokens.iter().filter(|token| token.at == Some(end)) {
        match token.kind {
            TokenKind::Energy => notes.push(Note::new(Tone::Good, "+1 Energy")),
            TokenKind::Upgrade => notes.push(Note::new(Tone::Good, "an upgrade")),
            _ => {}
        }
    }

    let active = battle.turn.as_ref().filter(|turn| turn.unit == unit);
    if active.is_some() {
        notes.extend(contests(battle, unit, end));
    }
    let armed = active.is_some_and(|turn| !turn.paid) && !primary;
    Preview {
        ghost: Some((unit, board.point(end))),
        track: track(battle, &step.path),
        notes,
        standings: if armed {
            question::standings(battle, unit, end)
        } else {
            Vec::new()
        },
        ..Preview::default()
    }
}

fn model(battle: &Battle, piece: PieceId) -> Option<Model> {
    let body = battle.unit(piece).map_or(Body::STANDARD, |unit| {
        sheet::body(unit.machine(), battle.board().grid.across)
    });
    battle
        .hex_of(piece)
        .map(|hex| body.at(battle.board().point(hex)))
}

fn of_attack(battle: &Battle, attack: &Attack) -> Preview {
    let odds = odds(battle, attack);
    let mean = odds.damage.mean_up_to(odds.lethal);
    let defeat = odds.damage.at_least(odds.lethal);
    let mut notes = vec![Note::new(Tone::Good, format!("{mean:.1} damage"))];
    if defeat > 0.0 {
        notes.push(Note::new(
            Tone::Good,
            format!("{} to defeat", Odds::percent(defeat)),
        ));
    }

    let line = |target| {
        let note = Note::new(
            Tone::Good,
            if target == attack.target {
                format!("{}+", attack.needs())
            } else {
                "blast".into()
            },
        );
        Some(SightLine {
            from: model(battle, attack.unit)?,
            to: model(battle, target)?,
            target,
            note,
        })
    };
    Preview {
        notes,
        involved: attack.targets().collect(),
        lines: attack.targets().filter_map(line).collect(),
        odds: Some(odds),
        ..Preview::default()
    }
}

pub(super) fn odds(battle: &Battle, attack: &Attack) -> OddsSheet {
    let target = battle.unit(attack.target);
    let critical = &attack.weapon.critical;
    let mut reasons: Vec<String> = attack
        .modifiers
        .iter()
        .copied()
        .map(words::modifier)
        .collect();
    let lasting = target.map_or(0, |_| {
        battle.guard(
            &Attack {
                modifiers: Vec::new(),
                ..attack.clone()
            },
            attack.target,
        )
    });
    let shields = target.map_or(0, |unit| unit.shields());
    let facts = [
        (
            attack.disarmed,
            "Disarm: hits are rolled again, and no critical".into(),
        ),
        (
            lasting > 0,
            format!("{lasting} less damage: the target's ability"),
        ),
        (shields > 0, format!("Shields cancel {shields}")),
        (
            target.is_some_and(|unit| unit.has(Status::Fracture)),
            format!("Fracture: {FRACTURE} or more deals {FRACTURE} more"),
        ),
        (
            !attack.disarmed && !critical.is_empty(),
            format!("On a {CRITICAL} or 10: {}", words::effects(critical)),
        ),
    ];
    for (holds, text) in facts {
        if holds {
            reasons.push(text);
        }
    }

    OddsSheet {
        title: format!(
            "{} at {}: {} dice, hitting on {}+",
            attack.weapon.name,
            named(battle, attack.target),
            attack.dice(),
            attack.needs()
        ),
        reasons,
        damage: battle.odds(attack, attack.target),
        lethal: target.map_or(1, |unit| unit.left().into()),
    }
}
