//! Splitting squads and deploying them.

use crate::engine::{Command, Player};
use crate::geometry::DVec2;
use crate::rules::fireteam::state::LARGEST_TEAM;
use crate::rules::fireteam::{Battle, UnitId};

/// A step towards a legal split: models go on from a team that is too large, or else from one that is too small.
pub fn mend_split(battle: &Battle, player: Player, squad: u8) -> Option<Command> {
    let teams: Vec<UnitId> = battle.fireteams(player, squad).collect();
    let size = |unit: UnitId| battle[unit].members.len();
    let large = teams.iter().find(|&&unit| size(unit) > LARGEST_TEAM);
    let small = || {
        let lone = teams.iter().position(|&unit| size(unit) < 2)?;
        // The nearest earlier team that can spare one passes it down.
        Some(teams[..lone].iter().rfind(|&&unit| size(unit) > 2).unwrap_or(&teams[lone]))
    };
    large.or_else(small).and_then(|&unit| battle[unit].members.last()).map(|&id| Command::piece(id))
}

/// At the front of the zone, across from the scoring pieces in turn.
pub fn start(battle: &Battle, unit: UnitId) -> DVec2 {
    let ((low, high), home) = (battle.zone(unit.0), battle.homeward(unit.0));
    let hearts: Vec<DVec2> = battle.scoring_pieces().filter_map(|piece| Some(battle.footprint(piece)?.heart)).collect();
    let (index, count) = (usize::from(unit.1.0), hearts.len().max(1));
    let across = hearts.get(index % count).copied().unwrap_or(low.midpoint(high));
    let aside =
        home.perp() * 4.5 * (index / count).div_ceil(2) as f64 * if index / count % 2 == 0 { 1.0 } else { -1.0 };
    (across + aside - home * 1e3).min(high - 1.6).max(low + 1.6)
}

pub fn deploy(battle: &Battle, unit: UnitId, wish: DVec2) -> Option<Command> {
    battle
        .room_near(unit, wish)
        .or_else(|| battle.any_room(unit))
        .map(|at| Command::Place { piece: battle.leader(unit), at })
}
