//! The heights at which to cut a map so as to see into all of its rooms.

use crate::geometry::{DVec2, Solid, Terrain};

/// A space lower than this many inches is no room.
const HEADROOM: f64 = 0.9;
/// A cut shows a room only if it is this far over the floor.
const OVER_THE_FLOOR: f64 = 0.4;
/// A cut goes this far under a ceiling.
const UNDER_THE_CEILING: f64 = 0.02;

/// A space with something overhead, by its heights in inches.
struct Room {
    floor: f64,
    ceiling: f64,
}

/// The fewest cuts that open every room, from the lowest up. Buildings whose storeys are of different
/// heights share a cut, so that one click takes the roof off all of them.
pub fn cuts(terrain: &Terrain) -> Vec<f64> {
    let solids = terrain.solids().iter();
    let mut rooms: Vec<Room> = solids
        .filter_map(|solid| room_under(solid, terrain))
        .collect();
    rooms.sort_by(|a, b| a.ceiling.total_cmp(&b.ceiling));
    let mut cuts: Vec<f64> = Vec::new();
    for room in rooms {
        if cuts
            .last()
            .is_none_or(|&cut| cut < room.floor + OVER_THE_FLOOR)
        {
            cuts.push(room.ceiling - UNDER_THE_CEILING);
        }
    }
    cuts
}

fn room_under(solid: &Solid, terrain: &Terrain) -> Option<Room> {
    /// Anything narrower than twice this is a lintel or a beam, and hides nothing.
    const HALF_A_ROOF: f64 = 0.4;
    /// A mesh's roof may be made of small blocks, so it is enough that one is over a model's head.
    const OVER_HEADS: f64 = 1.4;
    let centre = solid.outline.centre();
    let is_roof = match terrain.mesh(solid.piece) {
        Some(mesh) => solid.bottom >= mesh.low.z + OVER_HEADS,
        None => solid.outline.contains(centre, -HALF_A_ROOF),
    };
    if !is_roof || solid.bottom < HEADROOM {
        return None;
    }
    let under = terrain.under(&solid.outline, 0.0).map(|(other, _)| other);
    let under: Vec<&Solid> = under.filter(|other| other.bottom < solid.bottom).collect();
    let floor_at = |at: DVec2| {
        let there = under.iter().filter(|other| other.outline.contains(at, 0.0));
        there.map(|other| other.top.at(at)).fold(0.0, f64::max)
    };
    // The lowest of several places, so that a crate in a room is not taken for its floor.
    let places = solid
        .outline
        .corners()
        .map(|corner| corner.midpoint(centre));
    let floor = places.map(floor_at).fold(floor_at(centre), f64::min);
    let ceiling = solid.bottom;
    (ceiling - floor >= HEADROOM).then_some(Room { floor, ceiling })
}
