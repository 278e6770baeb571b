//! Splitting squads and deploying them.

use crate::engine::{Command, PieceId, Player};
use crate::geometry::overland::Goal;
use crate::geometry::{DVec2, Point};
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
        Some(
            teams[..lone]
                .iter()
                .rfind(|&&unit| size(unit) > 2)
                .unwrap_or(&teams[lone]),
        )
    };
    large
        .or_else(small)
        .and_then(|&unit| battle[unit].members.last())
        .map(|&id| Command::piece(id))
}

/// The scoring piece that a unit is deployed across from. The units take them in turn.
fn objective(battle: &Battle, unit: UnitId) -> Option<u16> {
    let count = battle.scoring_pieces().count().max(1);
    battle.scoring_pieces().nth(usize::from(unit.1.0) % count)
}

/// At the front of the zone, across from its objective.
fn start(battle: &Battle, unit: UnitId) -> DVec2 {
    let (low, high) = battle.zone(unit.0);
    let home = battle.homeward(unit.0);
    let footprint = objective(battle, unit).and_then(|piece| battle.footprint(piece));
    let across = footprint.map_or(low.midpoint(high), |footprint| footprint.heart);
    // Units that share an objective stand to its left and right in turn.
    let earlier = usize::from(unit.1.0) / battle.scoring_pieces().count().max(1);
    let aside = home.perp()
        * 4.5
        * earlier.div_ceil(2) as f64
        * if earlier.is_multiple_of(2) { 1.0 } else { -1.0 };
    (across + aside - home * 1e3).min(high - 1.6).max(low + 1.6)
}

/// Whether other models cost a unit less than half a move on the way to its objective.
fn has_room(battle: &Battle, unit: UnitId) -> bool {
    let (Some((leader, model)), Some(piece)) = (battle.head(unit), objective(battle, unit)) else {
        return true;
    };
    let land = battle.land(leader);
    let piece = usize::from(piece) - 1;
    // Where the terrain alone leaves no way, no model is to blame.
    let Some((_, unhindered)) = land.field(piece).advance(model.at.plan(), 0.0) else {
        return true;
    };
    let way = land.way(
        model.at.plan(),
        Goal::Piece(piece),
        &battle.crowd(leader, model.at),
    );
    way.arrives && way.cost <= unhindered + battle.pace(leader).as_inches() / 2.0
}

/// The place nearest to its start where a unit has room to move, and takes that from none of its neighbours.
/// In a zone too crowded for that, it is the nearest place of all.
pub fn deploy_with_room(battle: &Battle, unit: UnitId) -> Option<Command> {
    const MOST_TRIES: usize = 150;
    /// A friend further off than this, in inches, is not hemmed in by the newcomer.
    const NEIGHBOURHOOD: f64 = 8.0;
    let leaves_room = |placed: &Vec<(PieceId, Point)>| {
        let mut after = battle.clone();
        after.put(placed);
        let is_near = |at: Point| at.plan().distance(placed[0].1.plan()) < NEIGHBOURHOOD;
        let mut neighbours = battle.units(unit.0).filter(|&friend| {
            battle
                .head(friend)
                .is_some_and(|(_, model)| is_near(model.at))
        });
        has_room(&after, unit)
            && neighbours.all(|friend| has_room(&after, friend) || !has_room(battle, friend))
    };
    let wish = start(battle, unit);
    match battle
        .deployments_near(unit, wish)
        .take(MOST_TRIES)
        .find(leaves_room)
    {
        Some(placed) => Some(Command::Place {
            piece: battle.leader(unit),
            at: placed[0].1,
        }),
        None => deploy(battle, unit, wish),
    }
}

/// As near to a place as it fits.
pub fn deploy(battle: &Battle, unit: UnitId, wish: DVec2) -> Option<Command> {
    battle
        .room_near(unit, wish)
        .or_else(|| battle.any_room(unit))
        .map(|at| Command::Place {
            piece: battle.leader(unit),
            at,
        })
}
