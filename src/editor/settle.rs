//! Where things come to rest.

use super::Thing;
use super::contact::balances;
use crate::geometry::{DVec2, LengthUnit, Solid, Terrain, convex_hull};

/// Things this close, in inches, touch.
pub const TOUCH: f64 = 0.01;

/// How far some things must rise, or sink if negative, to rest on the terrain as one body. It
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
    let contacts: Vec<(&Solid, Vec<DVec2>)> = (feet.iter())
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
    let mut z = start;
    while 2 * samples
        .iter()
        .filter(|&&at| contacts.iter().any(|contact| buries(contact.0, at, z)))
        .count()
        > samples.len()
    {
        let burying = contacts
            .iter()
            .filter(|contact| samples.iter().any(|&at| buries(contact.0, at, z)));
        z = burying.map(highest).fold(z + TOUCH, f64::max);
    }

    let mut holds: Vec<(f64, &[DVec2])> = contacts
        .iter()
        .filter(|it| it.0.bottom < z + TOUCH)
        .map(|it| (highest(it).min(z), &it.1[..]))
        .collect();
    holds.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut held = Vec::new();
    let rest = holds.into_iter().find(|(_, shared)| {
        held = convex_hull([&held[..], shared].concat());
        balances(held.clone(), &solids)
    });
    rest.map_or(0.0, |rest| rest.0) - start
}
