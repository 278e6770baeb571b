//! What a plan would do, before it is carried out.

use super::{odds, rehearsal, words};
use crate::engine::{
    Note, Odds, OddsSheet, PieceId, Precedence, Preview, SightLine, Target, ThreatWay, Tone,
    ZoneIndex,
};
use crate::geometry::{DVec2, Point};
use crate::rules::fireteam::command_points::Purse;
use crate::rules::fireteam::marching::March;
use crate::rules::fireteam::plan::Plan;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, Spend, Step, UnitId};

/// The words on a plan's button.
pub(super) fn label(battle: &Battle, plan: &Plan) -> String {
    match (battle.agenda.first(), plan) {
        (_, &Plan::Edge(ZoneIndex(zone))) => battle.map.file.zones[usize::from(zone)].name.clone(),
        (_, Plan::Precedence(Precedence::First)) => "Go first".into(),
        (_, Plan::Precedence(Precedence::Second)) => "Go second".into(),
        (_, &Plan::MoveToNextTeam(id)) => format!("{} to the next team", battle.name(id)),
        (_, Plan::Deploy(_)) => "Deploy here".into(),
        (_, &Plan::DeployIn(transport)) => format!("Start in {}", battle.unit_name(transport)),
        (_, Plan::Shift(_)) => "Put it here".into(),
        (_, Plan::Write(_)) => "Seal the board".into(),
        (_, &Plan::Hurry(unit)) => format!("{} acts now", battle.unit_name(unit)),
        (_, Plan::Spend(Spend::Power)) => "Power its puppets".into(),
        (_, Plan::Spend(Spend::Wait | Spend::Hurry)) => "Swap with a blank".into(),
        (_, Plan::Spend(Spend::Reroll)) => "Reroll".into(),
        (_, Plan::Spend(Spend::Retarget(order))) => {
            format!(
                "Change the {} target",
                if *order == 0 { "first" } else { "second" }
            )
        }
        (_, &Plan::Retarget(Target::Terrain(piece))) => battle.piece_name(piece),
        (_, &Plan::Retarget(Target::Unit(letter))) => format!("Team {letter}"),
        (_, &Plan::Transfer(id)) => format!("Pass {}", battle.profile(id).name),
        (Some(Step::Declare(_)), Plan::Attack(attack)) => {
            format!(
                "Armour {}: {}",
                attack.declared.armour.total(),
                words::models(attack.marks.len())
            )
        }
        (_, Plan::Attack(attack)) => {
            format!(
                "{} at {}",
                battle.profile(attack.by).weapon.name,
                battle.name(attack.declared.piece)
            )
        }
        (Some(Step::Shoot { .. }), _) => "Hold fire".into(),
        (Some(Step::Split(..)), _) => "Keep these teams".into(),
        (Some(Step::Begin), _) => "Carry out its orders".into(),
        (Some(Step::Blank(_)), _) => "Let it pass".into(),
        (Some(Step::Retarget(_)), _) => "Keep the target".into(),
        (Some(Step::Reroll { .. }), _) => "Accept it".into(),
        _ => "Done".into(),
    }
}

pub fn preview(battle: &Battle, plan: &Plan) -> Preview {
    let mut preview = of_plan(battle, plan);
    if let Some(purse) = spender(battle, plan).and_then(|unit| battle.purse(unit)) {
        let payer = match purse {
            Purse::Unit(payer) => battle.unit_name(payer),
            Purse::Officer => "the officer".into(),
        };
        preview
            .notes
            .insert(0, Note::new(Tone::Caution, format!("1 CP from {payer}")));
    }
    preview
}

/// The unit that a plan spends a command point on. A change of target is paid for once the new one
/// is named.
fn spender(battle: &Battle, plan: &Plan) -> Option<UnitId> {
    match (battle.agenda.first(), plan) {
        (_, &Plan::Hurry(unit)) | (Some(&Step::Reroll { unit, .. }), Plan::Spend(_)) => Some(unit),
        (_, Plan::Spend(Spend::Power | Spend::Wait) | Plan::Retarget(_)) => {
            battle.acting.map(|(unit, _)| unit)
        }
        _ => None,
    }
}

fn of_plan(battle: &Battle, plan: &Plan) -> Preview {
    match (battle.agenda.first(), plan) {
        (_, Plan::Deploy(placed)) => Preview {
            marches: placed.iter().map(|&(id, at)| (id, vec![at])).collect(),
            ..Preview::default()
        },
        (_, Plan::Shift(march)) => {
            let mut notes = Vec::from_iter(
                march
                    .cost
                    .map(|cost| Note::new(Tone::Plain, words::of_move(cost))),
            );
            notes.extend(rehearsal::overwatch_at_halt(battle, &march.ends));
            Preview {
                marches: draped(battle, march),
                notes,
                ..Preview::default()
            }
        }
        (Some(Step::Adjust(_)), Plan::Pass) => Preview {
            notes: rehearsal::overwatch_at_halt(battle, &[]),
            ..Preview::default()
        },
        (Some(Step::Declare(_)), Plan::Attack(attack)) => {
            of_attack(battle, attack, odds::of_hits(battle, attack))
        }
        (_, Plan::Attack(attack)) => of_attack(battle, attack, odds::of_shots(battle, attack)),
        // The line is public by now, so what is left of it can be shown.
        (
            Some(Step::Begin | Step::Retarget(_)),
            Plan::Pass | Plan::Retarget(_) | Plan::Spend(Spend::Power),
        ) => {
            let mut after = battle.clone();
            after.carry_out(plan.clone());
            after
                .acting
                .map(|(unit, orders)| rehearsal::activate(&mut after, unit, orders))
                .unwrap_or_default()
        }
        (_, &(Plan::MoveToNextTeam(id) | Plan::Transfer(id))) => Preview {
            involved: vec![id],
            ..Preview::default()
        },
        _ => Preview::default(),
    }
}

fn of_attack(battle: &Battle, attack: &Attack, odds: OddsSheet) -> Preview {
    let line = |target: PieceId| {
        let covered = attack
            .marks
            .iter()
            .any(|mark| mark.piece == target && mark.evasion.cover > 0);
        let text = if target == attack.declared.piece {
            format!("{}+", attack.needs())
        } else {
            String::new()
        };
        let note = Note::new(if covered { Tone::Caution } else { Tone::Good }, text);
        Some(SightLine {
            from: battle.model(attack.by)?,
            to: battle.model(target)?,
            target,
            note,
        })
    };
    let involved = attack.marks.iter().map(|mark| mark.piece);
    let aimed = attack.duty != Duty::Barrage;
    Preview {
        notes: vec![worth(battle, attack, &odds)],
        lines: involved
            .clone()
            .filter(|_| aimed)
            .filter_map(line)
            .collect(),
        involved: involved.collect(),
        odds: Some(odds),
        ..Preview::default()
    }
}

pub(super) fn worth(battle: &Battle, attack: &Attack, odds: &OddsSheet) -> Note {
    let (figure, what) = match attack.duty {
        Duty::Suppress => (
            Odds::percent(battle.suppression_chance(attack)),
            "to shake it",
        ),
        _ => (
            format!("{:.1}", odds.damage.mean_up_to(odds.lethal)),
            "damage",
        ),
    };
    Note::new(Tone::Good, format!("{figure} {what}")).with_threat(ThreatWay::Dealt, figure)
}

fn draped(battle: &Battle, march: &March) -> Vec<(PieceId, Vec<Point>)> {
    let way = |id| {
        march
            .ways
            .iter()
            .find(|&&(mover, _)| mover == id)
            .map_or(&[][..], |(_, corners)| corners.as_slice())
    };
    march
        .ends
        .iter()
        .map(|&(id, end)| (id, drape(battle, way(id), Some(end))))
        .collect()
}

/// Lays a way over the surfaces, up to where its model then stands. A base may rest higher than the
/// ground under its centre.
pub(super) fn drape(battle: &Battle, corners: &[DVec2], end: Option<Point>) -> Vec<Point> {
    let mut points = battle.survey().underfoot.drape(corners);
    if let Some(end) = end {
        points.pop();
        points.push(end);
    }
    points
}
