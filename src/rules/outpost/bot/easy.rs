//! The `easy` bot, which makes a beginner's mistakes.
//!
//! It sends each unit forward as soon as that is trained, with no thought for cover, danger or the
//! odds. It attacks whatever is nearest, lets Carbon pile up before it builds, never gets round to
//! Tech, and takes the protocol with the biggest gun.

use super::economy::Economy;
use super::stops::{Goal, Mover, Spot, about};
use super::worth::might;
use super::{least, run_base};
use crate::engine::{Command, PieceId, Player, Selection};
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::{Battle, Deed, Protocol, Step};

/// How many places it tries before it gives up on finding one that has a shot.
const LOOKS: usize = 6;
/// How much nearer an objective seems than it is, in inches.
const OBJECTIVE_LURE: f64 = 5.0;
/// What it is worth to have a target, against an inch of the way to the goal.
const A_SHOT: f64 = 2.5;

pub fn easy(battle: &Battle) -> Command {
    match battle.step() {
        Step::Protocol(player) => biggest_gun(battle, player).command(),
        Step::Move(Some(unit)) if battle.kind(unit).is_field() => {
            rush(battle, unit).unwrap_or(Deed::Wait.command(None))
        }
        Step::Act(Some(unit)) if !battle.kind(unit).is_worker() => {
            attack_the_nearest(battle, unit).unwrap_or(Deed::Wait.command(None))
        }
        _ => run_base(battle, &Economy::EASY),
    }
}

fn biggest_gun(battle: &Battle, player: Player) -> Protocol {
    let gun = |protocol: &Protocol| protocol.entry().map_or(0.0, |id| might(battle, id));
    least(battle.protocols(player), |protocol| -gun(protocol)).unwrap_or(Protocol::Expansion)
}

fn attack_the_nearest(battle: &Battle, unit: PieceId) -> Option<Command> {
    let from = battle.post(unit)?;
    let targets = battle
        .attacks(unit, from)
        .filter_map(|attack| Some((attack.target, battle.post(attack.target)?)));
    // Even a beginner leaves a wall or a shed alone while there is something livelier to hit.
    let (target, _) = least(targets, |&(id, post)| {
        from.gap(&post) + dullness(battle, id)
    })?;
    Some(Deed::Attack.command(Some(target)))
}

/// How much further off a target seems, in inches, for being a mere building.
fn dullness(battle: &Battle, id: PieceId) -> f64 {
    const A_MERE_BUILDING: f64 = 8.0;
    let kind = battle.kind(id);
    if kind.is_building() && !kind.is_center() {
        A_MERE_BUILDING
    } else {
        0.0
    }
}

/// Makes straight for the nearest enemy, or for an objective that no friend is at.
fn rush(battle: &Battle, unit: PieceId) -> Option<Command> {
    let mover = Mover::new(battle, unit)?;
    let from = mover.walk.from;
    let player = battle.owner(unit);
    let weapon = battle.card(unit).weapon.as_ref();
    let range = weapon.map_or(BESIDE, |weapon| weapon.range.into());
    let near = (range - 1.0).max(BESIDE);
    let is_guarded = |objective: &Post| {
        mover.posts.iter().any(|&(id, post)| {
            id != unit && battle.owner(id) == player && post.within(objective, HOLDING)
        })
    };

    let mut goals = Vec::new();
    for &(id, post) in &mover.posts {
        if battle.owner(id) != player {
            goals.push((Goal { post, near }, dullness(battle, id)));
        }
    }
    for (_, post) in battle.objectives() {
        if !is_guarded(&post) {
            let near = HOLDING;
            goals.push((Goal { post, near }, -OBJECTIVE_LURE));
        }
    }
    let (goal, _) = least(goals, |(goal, dullness)| from.gap(&goal.post) + dullness)?;

    let away = goal.distance(battle, unit);
    let shot = |spot: &Spot| A_SHOT * f64::from(battle.attacks(unit, spot.post).next().is_some());
    let wished = about(goal.post, from, goal.near - 0.5);
    let stops = mover.walk.stops(goal.post.at, wished);
    Some(mover.best(stops, LOOKS, |spot| -away(spot), shot))
}
