//! Where things come to rest.

use super::Thing;
use super::contact::balances;
use crate::geometry::{DVec2, LengthUnit, Solid, Terrain, convex_hull};

/// Things this close, in inches, touch.
pub const TOUCH: f64 = 0.01;

/// How far some things must rise, or sink if negative, to rest on the terrain as one body. The body
/// climbs onto whatever most of it is inside, and then falls until it balances. So walls may cross,
/// a bridge spans a gap, and a crate stays on its storey. `absent` are pieces to leave out.
pub fn resting_rise(
    terrain: &Terrain,
    absent: &[usize],
    things: &[Thing],
    unit: LengthUnit,
) -> f64 {
    let solids: Vec<Solid> = things.iter().flat_map(|thing| thing.solids(unit)).collect();
    let Some(start) = solids.iter().map(|solid| solid.bottom).reduce(f64::min) else {
        return 0.0;
    };
    let feet: Vec<&Solid> = solids
        .iter()
        .filter(|solid| solid.bottom < start + TOUCH)
        .collect();
    let contacts: Vec<(&Solid, Vec<DVec2>)> = feet
        .iter()
        .flat_map(|foot| terrain.under(&foot.outline, TOUCH))
        .filter(|(solid, _)| !absent.contains(&solid.piece))
        .collect();
    let highest = |(solid, shared): &(&Solid, Vec<DVec2>)| {
        shared
            .iter()
            .map(|&at| solid.top.at(at))
            .fold(0.0, f64::max)
            .min(solid.peak)
    };

    let samples: Vec<DVec2> = feet
        .iter()
        .flat_map(|foot| {
            foot.outline
                .corners()
                .map(|at| at.midpoint(foot.outline.centre()))
        })
        .collect();
    let buries = |solid: &Solid, at: DVec2, z: f64| {
        solid.outline.contains(at, 0.0) && solid.bottom < z + TOUCH && solid.top.at(at) > z + TOUCH
    };
    let is_mostly_buried = |z: f64| {
        let is_buried = |at: DVec2| contacts.iter().any(|(solid, _)| buries(solid, at, z));
        let buried = samples.iter().filter(|&&at| is_buried(at)).count();
        2 * buried > samples.len()
    };

    // Climb out of whatever buries most of the body's feet.
    let mut z = start;
    while is_mostly_buried(z) {
        let burying = contacts
            .iter()
            .filter(|(solid, _)| samples.iter().any(|&at| buries(solid, at, z)));
        z = burying.map(highest).fold(z + TOUCH, f64::max);
    }

    // Fall past the holds, from the highest down, until they balance the body.
    let mut holds: Vec<(f64, &[DVec2])> = Vec::new();
    for contact in &contacts {
        let (solid, shared) = contact;
        if solid.bottom < z + TOUCH {
            holds.push((highest(contact).min(z), shared.as_slice()));
        }
    }
    holds.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let mut held: Vec<DVec2> = Vec::new();
    let mut rest = 0.0;
    for (height, shared) in holds {
        held.extend_from_slice(shared);
        held = convex_hull(held);
        if balances(held.clone(), &solids) {
            rest = height;
            break;
        }
    }
    rest - start
}
