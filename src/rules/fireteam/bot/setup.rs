//! Deploying units.

use crate::engine::{Command, PieceId};
use crate::geometry::overland::Goal;
use crate::geometry::{DVec2, Length, Point};
use crate::rules::fireteam::{Battle, UnitId};

/// The scoring piece that a unit is deployed across from. The units take them in turn, from the
/// nearest to their own edge, so that both sides deal them alike.
fn objective(battle: &Battle, unit: UnitId) -> Option<u16> {
    let home = battle.homeward(unit.owner());
    let place = |&piece: &u16| {
        let heart = battle.footprint(piece).map_or(DVec2::ZERO, |own| own.heart);
        [-home, home.perp()].map(|axis| Length::from_inches(heart.dot(axis)))
    };
    let mut pieces: Vec<u16> = battle.scoring_pieces().collect();
    pieces.sort_by_key(place);
    pieces.get(unit.index() % pieces.len().max(1)).copied()
}

/// Where a unit would like to deploy: at the front of the zone, across from its objective.
fn start(battle: &Battle, unit: UnitId) -> DVec2 {
    let (low, high) = battle.zone(unit.owner());
    let home = battle.homeward(unit.owner());
    let footprint = objective(battle, unit).and_then(|piece| battle.footprint(piece));
    let across = footprint.map_or(low.midpoint(high), |footprint| footprint.heart);
    // Units that share an objective stand to its left and right in turn.
    let earlier = unit.index() / battle.scoring_pieces().count().max(1);
    let side = if earlier.is_multiple_of(2) { 1.0 } else { -1.0 };
    let aside = home.perp() * 4.5 * earlier.div_ceil(2) as f64 * side;
    (across + aside - home * 1e3).min(high - 1.6).max(low + 1.6)
}

/// Whether other models cost a unit less than half a move on the way to its objective.
fn has_room(battle: &Battle, unit: UnitId) -> bool {
    let Some((leader, model)) = battle.leader_on_table(unit) else {
        return true;
    };
    let Some(piece) = objective(battle, unit) else {
        return true;
    };
    let land = battle.land(leader);
    let piece = usize::from(piece) - 1;
    // Where the terrain alone leaves no way, no model is to blame.
    let Some((_, unhindered)) = land.field(piece).advance(model.at.plan(), 0.0) else {
        return true;
    };
    let budget = unhindered + battle.pace(leader).as_inches() / 2.0;
    let crowd = battle.crowd(leader, model.at);
    land.is_in_reach(model.at.plan(), Goal::Piece(piece), &crowd, budget)
}

/// Deploys a unit at the place nearest to its start where it has room to move, and takes that room
/// from none of its neighbours. In a zone too crowded for that, it takes the nearest place of all.
pub fn deploy_with_room(battle: &Battle, unit: UnitId) -> Option<Command> {
    const MOST_TRIES: usize = 150;
    /// A friend further off than this, in inches, is not hemmed in by the newcomer.
    const NEIGHBOURHOOD: f64 = 8.0;
    let leaves_room = |placed: &Vec<(PieceId, Point)>| {
        let mut after = battle.clone();
        after.put(placed);
        let (_, leader_at) = placed[0];
        let is_near = |at: Point| at.plan().distance(leader_at.plan()) < NEIGHBOURHOOD;
        let mut neighbours = battle.units(unit.owner()).filter(|&friend| {
            battle
                .leader_on_table(friend)
                .is_some_and(|(_, model)| is_near(model.at))
        });
        has_room(&after, unit)
            && neighbours.all(|friend| has_room(&after, friend) || !has_room(battle, friend))
    };
    let wish = start(battle, unit);
    let mut tries = battle.deployments_near(unit, wish).take(MOST_TRIES);
    let Some(placed) = tries.find(leaves_room) else {
        return deploy(battle, unit, wish);
    };
    let (_, at) = placed[0];
    Some(Command::Place {
        piece: battle.leader(unit),
        at,
    })
}

/// Deploys a unit as near to a place as it fits.
pub fn deploy(battle: &Battle, unit: UnitId, wish: DVec2) -> Option<Command> {
    battle
        .room_near(unit, wish)
        .or_else(|| battle.any_room(unit))
        .map(|at| Command::Place {
            piece: battle.leader(unit),
            at,
        })
}
