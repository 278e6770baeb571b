//! The line that a hint shows: what a plan is, what it is good for, and its figures.

use super::motive::{motive, of_card};
use super::preview::{label, preview};
use crate::engine::PieceId;
use crate::geometry::LengthUnit;
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::placing::{Placed, Placing};
use crate::rules::outpost::plan::Plan;
use crate::rules::outpost::{Battle, Protocol, Step, bot};

pub fn reason(battle: &Battle, plan: &Plan, unit: LengthUnit) -> String {
    let purpose = motive(battle, plan).or_else(|| of_routine(battle, plan));
    let notes = preview(battle, plan, unit).notes;
    let points: Vec<String> = purpose
        .into_iter()
        .chain(notes.into_iter().map(|note| note.text))
        .collect();
    let label = label(battle, plan);
    if points.is_empty() {
        format!("{label}.")
    } else {
        format!("{label}: {}.", points.join("; "))
    }
}

/// What there is to say for a plan that is too plain, or too secret, to have a motive in the log.
fn of_routine(battle: &Battle, plan: &Plan) -> Option<String> {
    let words = match (plan, battle.step()) {
        (&Plan::Ask(Step::Place(id, _)), _) => return Some(of_card(battle, id)),
        (&Plan::Protocol(_, protocol), _) => of_protocol(protocol),
        (&Plan::Place(placed), _) => of_place(battle, placed),
        (&Plan::Wait(unit), Step::Move(_)) => of_staying(battle, unit),
        (&Plan::Wait(unit), _) if has_target(battle, unit) => "it holds its fire",
        (Plan::Wait(_), _) => "it has no target",
        (Plan::PlaceFirst(_), _) => "whoever places first picks the edges",
        (Plan::Pass, Step::Survey(_) | Step::Type(..)) => "the types apply to both sides alike",
        (Plan::Pass, Step::Order { .. }) => of_saving(battle),
        (Plan::Pass, Step::Move(_)) => "the Workers at deposits stay there to harvest",
        (Plan::Pass, Step::Act(_)) if battle.idle().next().is_none() => "no unit is idle",
        (Plan::Pass, Step::Place(..)) => "it stays in your list",
        (Plan::Pass | Plan::Instead(Step::Remind), _) => "the idle units do nothing",
        (&Plan::Instead(Step::Move(Some(unit))), _) if battle.kind(unit).is_worker() => {
            if bot::is_time_for_all_hands(battle) {
                "this late, a Worker may do more at an objective than at a deposit"
            } else {
                "a Worker must walk to a site in order to build there"
            }
        }
        (&Plan::Instead(Step::Act(Some(unit))), _) if has_target(battle, unit) => "it can attack",
        (Plan::Instead(Step::Move(Some(_)) | Step::Act(Some(_))), _) => "it goes next",
        (Plan::Instead(_), _) => "a unit can still act",
        _ => return None,
    };
    Some(words.into())
}

fn has_target(battle: &Battle, unit: PieceId) -> bool {
    let post = battle.post(unit);
    post.is_some_and(|post| battle.attacks(unit, post).next().is_some())
}

fn of_protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Expansion => "another Worker harvests in every round",
        Protocol::Military(_) => "a unit in the first turn can raid Workers or take ground",
        Protocol::Fortification(_) => "it guards your Workers against an early raid",
        Protocol::Research { carbon: true } => "your first buildings come sooner",
        Protocol::Research { carbon: false } => {
            "units that cost Crystals need no Extractor at first"
        }
        Protocol::Scouting(_) => "a Scout with a head start gets across the table first",
    }
}

fn of_place(battle: &Battle, placed: Placed) -> &'static str {
    match placed.why {
        Placing::FirstCenter | Placing::SecondCenter => {
            "the nearer it is to Carbon, the sooner its Workers harvest"
        }
        Placing::Defense => "it guards the ground around it",
        _ if battle.kind(placed.piece).is_worker() => "it can walk to a deposit from here",
        _ => "it can move and attack from here in its first turn",
    }
}

fn of_staying(battle: &Battle, unit: PieceId) -> &'static str {
    let holds = battle.post(unit).is_some_and(|post| {
        let mut objectives = battle.objectives();
        objectives.any(|(_, objective)| post.within(&objective, HOLDING))
    });
    if battle.is_harvester(unit) {
        "it harvests here"
    } else if holds {
        "it counts towards the objective here"
    } else if battle.kind(unit).is_worker() {
        "a Worker builds and repairs beside where it stands"
    } else if has_target(battle, unit) {
        "it can attack from here"
    } else {
        "it waits for the enemy, or for more of your army"
    }
}

fn of_saving(battle: &Battle) -> &'static str {
    let mut orders = battle.pairings(battle.active).into_iter();
    if orders.any(|(unit, building)| battle.may_train(unit, building).is_ok()) {
        "what you do not spend now can pay for a building or a dearer unit"
    } else {
        "nothing can be trained now"
    }
}
