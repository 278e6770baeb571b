//! Splitting a squad into fireteams, one model at a time.

use std::cmp::Reverse;

use crate::engine::{Command, PieceId, Player};
use crate::rules::fireteam::state::LARGEST_TEAM;
use crate::rules::fireteam::{Battle, UnitId};

const SMALLEST_TEAM: usize = 2;

/// A step towards a legal split: models go on from a team that is too large, or else from one that
/// is too small.
pub fn mend(battle: &Battle, player: Player, squad: u8) -> Option<Command> {
    let teams: Vec<UnitId> = battle.fireteams(player, squad).collect();
    let size = |unit: UnitId| battle[unit].members.len();
    let large = teams.iter().find(|&&unit| size(unit) > LARGEST_TEAM);
    let small = || {
        let lone = teams.iter().position(|&unit| size(unit) < SMALLEST_TEAM)?;
        // The nearest earlier team that can spare one passes it down.
        Some(
            teams[..lone]
                .iter()
                .rfind(|&&unit| size(unit) > SMALLEST_TEAM)
                .unwrap_or(&teams[lone]),
        )
    };
    large
        .or_else(small)
        .and_then(|&unit| battle[unit].members.last())
        .map(|&id| Command::piece(id))
}

/// A step towards teams of two. Each team shoots once whatever its size, so more teams have more
/// shots and hold more ground, which is worth far more than the support that they give up.
pub fn into_pairs(battle: &Battle, player: Player, squad: u8) -> Option<Command> {
    let last = battle.fireteams(player, squad).last()?;
    // The last team keeps an odd model, which could not be a team by itself.
    let most = |unit| SMALLEST_TEAM + usize::from(unit == last);
    let mut teams = battle.fireteams(player, squad);
    match teams.find(|&unit| battle[unit].members.len() > most(unit)) {
        Some(unit) => spare_model(battle, unit).map(Command::piece),
        None => mend(battle, player, squad),
    }
}

/// The model that a team passes on. It keeps its dearest, and gives up the next, so that the good
/// weapons end in different teams and all get to shoot.
fn spare_model(battle: &Battle, unit: UnitId) -> Option<PieceId> {
    let mut members = battle[unit].members.clone();
    members.sort_by_key(|&id| Reverse(battle.profile(id).points));
    members.get(1).copied()
}
