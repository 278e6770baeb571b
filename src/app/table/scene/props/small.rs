//! Tufts, stones, bushes and the like. Each is of a few triangles, and no taller than its `size`.

use super::super::carving::{Carving, Corner, Finish, Jitter, Surface, rectangle, ways};
use super::super::paint::{Ground, Setting};
use crate::content::Scenery;
use crate::geometry::{DVec2, DVec3, Solid};

/// Litter is no higher than a model's base.
pub const LITTER_HEIGHT: f64 = 0.14;

pub fn foliage(scenery: Scenery) -> Surface {
    Finish::Leaves.coloured(match scenery {
        Scenery::Industrial => [78, 112, 48],
        Scenery::Desert => [92, 122, 52],
        Scenery::Frozen => [50, 88, 66],
    })
}

/// Chips and weeds along the foot of whatever stands on the mat.
pub fn litter(
    carving: &mut Carving,
    solids: &[Solid],
    chips: Surface,
    setting: Setting,
    jitter: &mut Jitter,
) {
    let weeds = Finish::Plain.coloured(match setting.ground() {
        Ground::Meadow => [112, 140, 62],
        Ground::Yard => [104, 120, 58],
        Ground::Sand => [150, 138, 76],
        Ground::Snow => [134, 120, 88],
    });
    let grounded = || solids.iter().filter(|solid| solid.bottom < 0.01);
    for edge in grounded().flat_map(|solid| solid.outline.edges()) {
        let count = edge.from.distance(edge.to).min(30.0) * 1.1 + jitter.between(0.0, 1.0);
        for _ in 0..count as u32 {
            let foot = edge.from.lerp(edge.to, jitter.between(0.0, 1.0));
            let at = foot + edge.normal * (0.04 + jitter.between(0.0, 0.5).powi(2));
            let is_on_mat = at.cmpgt(DVec2::splat(0.2)).all() && at.cmplt(setting.size - 0.2).all();
            if !is_on_mat || grounded().any(|solid| solid.outline.contains(at, 0.0)) {
                continue;
            }
            if jitter.chance(0.5) {
                tuft(carving, at.extend(0.0), LITTER_HEIGHT, weeds, jitter);
            } else {
                stone(carving, at.extend(0.0), 0.1, chips, jitter);
            }
        }
    }
}

/// Blades that lean outwards. They are lit as the ground is, so that none is black.
pub fn tuft(carving: &mut Carving, at: DVec3, size: f64, surface: Surface, jitter: &mut Jitter) {
    let surface = surface
        .with(Finish::Plain)
        .shaded(jitter.between(0.75, 1.2));
    for way in ways(6, jitter.angle()) {
        let height = size * jitter.between(0.6, 1.0);
        let tip = at + (way * jitter.between(0.05, 0.14)).extend(height);
        let aside = way.perp().extend(0.0) * 0.03;
        let [left, right] =
            [aside, -aside].map(|off| Corner::new(at + off, DVec3::Z, surface.shaded(0.5)));
        let tip = Corner::new(tip, DVec3::Z, surface.shaded(1.4));
        carving.face([left, right, tip]);
        // A tall blade stands upright enough for its back to be seen.
        if size > LITTER_HEIGHT {
            carving.face([right, left, tip]);
        }
    }
}

pub fn stone(carving: &mut Carving, at: DVec3, size: f64, surface: Surface, jitter: &mut Jitter) {
    let size = size * jitter.between(0.5, 1.0);
    let surface = surface.shaded(jitter.between(0.7, 1.25));
    let foot: Vec<DVec3> = ways(5, jitter.angle())
        .map(|way| at + (way * size * jitter.between(0.8, 1.35)).extend(0.0))
        .collect();
    let crown = at + (jitter.way() * size * 0.3).extend(size * 0.85);
    // A larger stone has a flat top, and a chip comes to a point.
    let flatness = if size > 0.1 { 0.55 } else { 0.0 };
    let top: Vec<DVec3> = foot
        .iter()
        .map(|corner| crown + (corner - at) * flatness)
        .collect();
    for side in 0..5 {
        let next = (side + 1) % 5;
        let quad = [foot[side], foot[next], top[next], top[side]];
        carving.facet(&quad[..if flatness > 0.0 { 4 } else { 3 }], surface);
    }
    if flatness > 0.0 {
        carving.facet(&top, surface.shaded(1.15));
    }
}

/// A lumpy ball that is darker underneath. Each ring is a height and a radius, as shares of `radii`.
pub fn clump(
    carving: &mut Carving,
    centre: DVec3,
    radii: DVec3,
    rings: &[(f64, f64)],
    surface: Surface,
    jitter: &mut Jitter,
) {
    let first = jitter.angle();
    let mut skin = Vec::new();
    for (index, &(height, radius)) in rings.iter().enumerate() {
        let corner = |way: DVec2| {
            let lump = if radius > 0.0 {
                jitter.between(0.82, 1.18)
            } else {
                1.0
            };
            let outwards = (way * radius).extend(height);
            let at = centre + outwards * radii * DVec3::new(lump, lump, lump.min(1.0));
            let normal = (outwards + DVec3::Z * 0.3).normalize_or(DVec3::Z);
            Corner::new(at, normal, surface.shaded(0.8 + 0.45 * height))
        };
        skin.push(ways(6, first + 0.5 * index as f64).map(corner).collect());
    }
    carving.skin(&skin);
}

const DOME: [(f64, f64); 3] = [(0.0, 1.0), (0.68, 0.75), (1.0, 0.0)];

pub fn bush(carving: &mut Carving, at: DVec3, size: f64, leaves: Surface, jitter: &mut Jitter) {
    let leaves = leaves.shaded(jitter.between(0.8, 1.35));
    for way in ways(3, jitter.angle()) {
        let radii = DVec3::new(0.8, 0.8, 1.0) * size * jitter.between(0.55, 1.0);
        clump(
            carving,
            at + way.extend(0.0) * size * 0.5,
            radii,
            &DOME,
            leaves,
            jitter,
        );
    }
}

pub fn bubble(carving: &mut Carving, at: DVec3, size: f64, surface: Surface, jitter: &mut Jitter) {
    let radii = DVec3::new(1.0, 1.0, 0.7) * size * jitter.between(0.4, 1.0);
    clump(carving, at, radii, &DOME, surface, jitter);
}

/// Three spikes from one root.
pub fn shard(carving: &mut Carving, at: DVec3, size: f64, surface: Surface, jitter: &mut Jitter) {
    for lean in ways(3, jitter.angle()) {
        let length = size * jitter.between(0.45, 1.0);
        let root = at + lean.extend(0.0) * size * 0.1;
        let tip = root + (lean * jitter.between(0.1, 0.5)).extend(1.0) * length;
        let foot: Vec<DVec3> = ways(4, jitter.angle())
            .map(|way| root + way.extend(0.0) * length * 0.26)
            .collect();
        for side in 0..4 {
            let facet = surface.shaded(jitter.between(0.6, 1.3));
            carving.facet(&[foot[side], foot[(side + 1) % 4], tip], facet);
        }
    }
}

/// A fallen timber.
pub fn beam(carving: &mut Carving, at: DVec3, length: f64, jitter: &mut Jitter) {
    let half = DVec2::new(length * jitter.between(0.3, 0.5), 0.05);
    let foot = rectangle(at.truncate(), half, jitter.way()).map(|corner| corner.extend(at.z));
    carving.block(foot, DVec3::Z * 0.07, Finish::Plain.coloured([74, 56, 42]));
}

/// The stump of a wall's corner, whose arms are about `length` long and step down to the ground.
pub fn masonry(
    carving: &mut Carving,
    at: DVec3,
    length: f64,
    surface: Surface,
    jitter: &mut Jitter,
) {
    let first = jitter.way();
    let step = length / 3.0;
    let corner = at - (first + first.perp()).extend(0.0) * step * 0.6;
    for (way, blocks) in [(first, 0..3), (first.perp(), 1..3)] {
        for block in blocks {
            let along = f64::from(block);
            let centre = corner.truncate() + way * step * along;
            let foot = rectangle(
                centre,
                DVec2::new(step * 0.6, step * 0.3 - along * 0.002),
                way,
            );
            let height = step * (1.25 - 0.36 * along) * jitter.between(0.7, 1.0);
            carving.block(
                foot.map(|corner| corner.extend(at.z)),
                DVec3::Z * height,
                surface,
            );
        }
    }
}
