//! Passing models from one weakened fireteam to another, so that one of them has its extra die
//! again.

use crate::engine::{Order, PieceId};
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// What it is worth to bring a team back to full strength.
const FULL_STRENGTH: f64 = 3.0;

/// The next model to pass, if passing some would fill up one team and cost the other no die.
pub fn gift(battle: &Battle, from: UnitId, to: UnitId) -> Option<PieceId> {
    let size = |unit: UnitId| battle[unit].members.len();
    let strength = |unit: UnitId| usize::from(battle[unit].strength);
    let lacking = strength(to).saturating_sub(size(to));
    let loses_a_die = (strength(from)..strength(from) + lacking).contains(&size(from));
    if lacking == 0 || loses_a_die {
        return None;
    }
    let followers = battle[from].members.iter().copied().skip(1);
    let near: Vec<PieceId> = followers
        .filter(|&id| battle.may_pass(id, to).is_ok())
        .collect();
    let is_enough = near.len() >= lacking;
    let cheapest = near.into_iter().min_by_key(|&id| battle.profile(id).points);
    cheapest.filter(|_| is_enough)
}

/// The order that fills up a team in reach, and what it is worth.
pub fn transfer(battle: &Battle, unit: UnitId) -> Option<(Order, f64)> {
    let mut teams = battle.partners(unit, Duty::Transfer);
    let to = teams.find(|&to| gift(battle, unit, UnitId(unit.owner(), to)).is_some())?;
    Some((Duty::Transfer.with(to), FULL_STRENGTH))
}
