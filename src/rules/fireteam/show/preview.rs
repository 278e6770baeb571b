//! What a plan or a line of orders would do, before it is carried out.

use super::{odds, words};
use crate::engine::{Note, Odds, OddsSheet, Order, OrderLine, PieceId, Preview, SightLine, Target, Tone};
use crate::geometry::overland::Goal;
use crate::geometry::{DVec2, Length, Point};
use crate::rules::fireteam::agenda::Stake;
use crate::rules::fireteam::marching::March;
use crate::rules::fireteam::plan::Plan;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, Event, Nerve, Spend, Step, UnitId, bot};

/// Words for its button.
pub(super) fn label(battle: &Battle, plan: &Plan) -> String {
    match (battle.agenda.front(), plan) {
        (Some(Step::Choose(_, Stake::Edge)), &Plan::Pick(zone)) => {
            battle.map.file.zones[usize::from(zone)].name.clone()
        }
        (_, &Plan::Pick(place)) => if place == 0 { "Go first" } else { "Go second" }.into(),
        (_, &Plan::DealOn(id)) => format!("{} to the next team", battle.name(id)),
        (_, Plan::Deploy(_)) => "Deploy here".into(),
        (_, &Plan::DeployIn(transport)) => format!("Start in {}", battle.unit_name(transport)),
        (_, Plan::Shift(_)) => "Put it here".into(),
        (_, Plan::Write(_)) => "Seal the board".into(),
        (_, &Plan::Hurry(unit)) => format!("{} acts now", battle.unit_name(unit)),
        (_, Plan::Spend(Spend::Power)) => "Power its puppets".into(),
        (_, Plan::Spend(Spend::Wait | Spend::Hurry)) => "Swap with a blank".into(),
        (_, Plan::Spend(Spend::Reroll)) => "Reroll".into(),
        (_, Plan::Spend(Spend::Retarget(order))) => {
            format!("Change the {} target", if *order == 0 { "first" } else { "second" })
        }
        (_, &Plan::Retarget(Target::Terrain(piece))) => battle.piece_name(piece),
        (_, &Plan::Retarget(Target::Unit(letter))) => format!("Team {letter}"),
        (_, &Plan::Transfer(id)) => format!("Pass {}", battle.profile(id).name),
        (Some(Step::Declare(_)), Plan::Attack(attack)) => {
            format!("Armour {}: {}", attack.declared.armour.total(), words::models(attack.marks.len()))
        }
        (_, Plan::Attack(attack)) => {
            format!("{} at {}", battle.profile(attack.by).weapon.name, battle.name(attack.declared.piece))
        }
        (Some(Step::Shoot { .. }), _) => "Hold fire".into(),
        (Some(Step::Begin), _) => "Carry out its orders".into(),
        (Some(Step::Blank(_)), _) => "Let it pass".into(),
        (Some(Step::Retarget(_)), _) => "Keep the target".into(),
        (Some(Step::Reroll { .. }), _) => "Accept it".into(),
        _ => "Done".into(),
    }
}

pub fn reason(battle: &Battle, plan: &Plan) -> String {
    if let (Plan::Write(lines), Some(&Step::Write(player))) = (plan, battle.agenda.front()) {
        let each = |line: &OrderLine| {
            Some(format!("{}: {}.", battle.unit_name(UnitId(player, line.unit?)), words::orders(battle, &line.orders)))
        };
        return lines.iter().filter_map(each).collect::<Vec<_>>().join(" ");
    }
    let (label, notes) = (label(battle, plan), preview(battle, plan).notes);
    let notes: Vec<String> = notes.into_iter().map(|note| note.text).collect();
    if notes.is_empty() { format!("{label}.") } else { format!("{label}: {}.", notes.join("; ")) }
}

pub fn preview(battle: &Battle, plan: &Plan) -> Preview {
    match (battle.agenda.front(), plan) {
        (_, Plan::Deploy(placed)) => {
            Preview { marches: placed.iter().map(|&(id, at)| (id, vec![at])).collect(), ..Preview::default() }
        }
        (_, Plan::Shift(march)) => {
            let notes = march.cost.map(|cost| Note::new(Tone::Plain, words::points(cost))).into_iter().collect();
            Preview { marches: draped(battle, march), notes, ..Preview::default() }
        }
        (Some(Step::Declare(_)), Plan::Attack(attack)) => of_attack(battle, attack, odds::of_hits(battle, attack)),
        (_, Plan::Attack(attack)) => of_attack(battle, attack, odds::of_shots(battle, attack)),
        (_, Plan::Spend(Spend::Reroll)) => Preview::default(),
        // The line is public by now, so what is left of it can be shown.
        (Some(Step::Begin | Step::Retarget(_)), Plan::Pass | Plan::Retarget(_) | Plan::Spend(Spend::Power)) => {
            let mut after = battle.clone();
            after.carry_out(plan.clone());
            after.acting.map(|(unit, orders)| rehearse(&after, unit, &orders)).unwrap_or_default()
        }
        (_, &(Plan::DealOn(id) | Plan::Transfer(id))) => Preview { involved: vec![id], ..Preview::default() },
        _ => Preview::default(),
    }
}

fn of_attack(battle: &Battle, attack: &Attack, odds: OddsSheet) -> Preview {
    let line = |target: PieceId| {
        let covered = attack.marks.iter().any(|mark| mark.piece == target && mark.evasion.cover > 0);
        let text = if target == attack.declared.piece { format!("{}+", attack.needs()) } else { String::new() };
        let note = Note::new(if covered { Tone::Caution } else { Tone::Good }, text);
        Some(SightLine { from: battle.model(attack.by)?, to: battle.model(target)?, target, note })
    };
    let (involved, aimed) = (attack.marks.iter().map(|mark| mark.piece), attack.duty != Duty::Barrage);
    Preview {
        notes: vec![worth(battle, attack, &odds)],
        lines: involved.clone().filter(|_| aimed).filter_map(line).collect(),
        involved: involved.collect(),
        odds: Some(odds),
        ..Preview::default()
    }
}

pub(super) fn worth(battle: &Battle, attack: &Attack, odds: &OddsSheet) -> Note {
    Note::new(
        Tone::Good,
        match attack.duty {
            Duty::Suppress => format!("{} to shake it", Odds::percent(battle.shaking(attack))),
            _ => format!("{:.1} damage", odds.damage.mean_up_to(odds.lethal)),
        },
    )
}

fn draped(battle: &Battle, march: &March) -> Vec<(PieceId, Vec<Point>)> {
    let way = |id| march.ways.iter().find(|way| way.0 == id).map(|way| battle.map.terrain.drape(&way.1));
    march.ends.iter().map(|&(id, end)| (id, way(id).unwrap_or_else(|| vec![end]))).collect()
}

pub fn foresee(battle: &Battle, line: &OrderLine) -> Preview {
    let Some(&Step::Write(player)) = battle.agenda.front() else { return Preview::default() };
    let unit = line.unit.map(|letter| UnitId(player, letter)).filter(|&unit| battle.leader(unit).is_some());
    unit.map(|unit| rehearse(battle, unit, &line.orders)).unwrap_or_default()
}

/// Carries orders out on a copy of the battle, with no dice, and with no other unit moving.
fn rehearse(battle: &Battle, unit: UnitId, orders: &[Order]) -> Preview {
    let (mut copy, mut preview) = (battle.clone(), Preview::default());
    let mut ways: Vec<(PieceId, Vec<DVec2>)> = Vec::new();
    copy.events.clear();
    for &order in orders.iter().take(2) {
        let steady = copy[unit].nerve == Nerve::Steady;
        if steady && copy.check_target(unit, order).is_err() {
            continue;
        }
        copy.agenda.clear();
        copy.acting = Some((unit, [order; 2]));
        copy.obey(0);
        preview.notes.extend(match copy.agenda.front() {
            Some(&Step::Shoot { duty, .. }) => Some(match bot::best_attack(&copy, unit, duty, None) {
                Some(attack) => {
                    let note = worth(&copy, &attack, &odds::of_shots(&copy, &attack));
                    Note { text: format!("{} at {}", note.text, copy.unit_name(attack.target)), ..note }
                }
                None => Note::new(Tone::Caution, "no target in sight yet"),
            }),
            Some(&Step::Melee([_, enemy])) => {
                Some(Note::new(Tone::Caution, format!("melee with {}", copy.unit_name(enemy))))
            }
            _ => None,
        });
        for event in std::mem::take(&mut copy.events) {
            preview.notes.extend(remark(&copy, &event));
            let legs: Vec<(PieceId, Vec<Point>)> = match event {
                Event::Marched { ways, .. } => ways,
                Event::Jumped { .. } | Event::Disembarked(_) => {
                    copy.models(unit).map(|(id, model)| (id, vec![model.at])).collect()
                }
                _ => continue,
            };
            for (id, leg) in legs {
                let leg = leg.into_iter().map(Point::plan);
                match ways.iter_mut().find(|way| way.0 == id) {
                    Some(way) => way.1.extend(leg),
                    None => ways.push((id, leg.collect())),
                }
            }
        }
    }
    Preview { marches: ways.into_iter().map(|(id, way)| (id, battle.map.terrain.drape(&way))).collect(), ..preview }
}

fn remark(battle: &Battle, event: &Event) -> Option<Note> {
    Some(match *event {
        Event::Marched { piece: None, .. } => Note::new(Tone::Bad, "broken: it runs, unless it rallies"),
        Event::Marched { piece: Some(piece), arrived: true, .. } | Event::Jumped { piece, arrived: true, .. } => {
            Note::new(Tone::Good, format!("gets to {piece}"))
        }
        Event::Marched { piece: Some(piece), cost: None, .. } => {
            Note::new(Tone::Bad, format!("no way leads to {piece}"))
        }
        Event::Marched { unit, piece: Some(piece), .. } => {
            let (leader, head) = battle.head(unit)?;
            let rest = battle.land(leader).way(
                head.at.plan(),
                Goal::Piece(usize::from(piece) - 1),
                &battle.crowd(leader, head.at),
            );
            Note::new(Tone::Plain, format!("{} short of {piece}", words::points(Length::from_inches(rest.cost))))
        }
        Event::Jumped { piece, .. } => Note::new(Tone::Plain, format!("lands short of {piece}")),
        Event::Recovered { .. } => Note::new(Tone::Bad, "pinned: its first order is lost"),
        Event::Thwarted { ref why, .. } => Note::new(Tone::Bad, why),
        _ => return None,
    })
}
