//! The terrain that is close to a target, which is all that some rules for cover count.

use std::f64::consts::FRAC_PI_2;

use super::obstacles::{Block, Obstacles};
use super::prism::Prism;
use super::shaft::part_inside;
use crate::geometry::mesh::HalfSpace;
use crate::geometry::sight::{Blocker, Scene, Silhouette};
use crate::geometry::{CONTACT, DVec2, DVec3, Rim, clip, convex_hull, sides};

/// The pieces that come within some inches of a body, in three dimensions.
pub fn pieces(scene: Scene, body: &Silhouette, gap: f64) -> Vec<Blocker> {
    let reach = gap + CONTACT;
    let corner = DVec2::splat(body.radius + reach);
    let low = (body.centre - corner).extend(body.foot - reach);
    let high = (body.centre + corner).extend(body.head + reach);
    let [x, y, z] = DVec3::AXES.map(|axis| HalfSpace::through(low, axis));
    let [minus_x, minus_y, minus_z] = DVec3::AXES.map(|axis| HalfSpace::through(high, -axis));
    let around = [x, y, z, minus_x, minus_y, minus_z];

    let mut grown = None;
    let mut is_near = |face: &[DVec3]| {
        let part = part_inside(face, &around);
        !part.is_empty()
            && !part_inside(&part, grown.get_or_insert_with(|| grow(body, reach))).is_empty()
    };
    let mut pieces = Vec::new();
    for solid in scene.solids_along(body.centre, body.centre, body.radius + reach) {
        let block = Block::of(solid);
        if !pieces.contains(&block.blocker) && block.faces().iter().any(|face| is_near(face)) {
            pieces.push(block.blocker);
        }
    }
    for mesh in scene.terrain.meshes() {
        if mesh.triangles_within(around).any(|face| is_near(&face)) {
            pieces.push(Blocker::Piece(mesh.piece));
        }
    }
    pieces
}

/// Planes that enclose all that is within `reach` of a body, and at most a hundredth of `reach` more.
fn grow(body: &Silhouette, reach: f64) -> Vec<HalfSpace> {
    const STEPS: i32 = 6;
    let tangents = body.rim.tangents();
    let mut bounds = Vec::new();
    // The level directions come first, since they leave out most.
    for step in (0..=STEPS).flat_map(|step| [step, -step]).skip(1) {
        let slant = DVec2::from_angle(FRAC_PI_2 * f64::from(step) / f64::from(STEPS));
        let height = if step > 0 { body.head } else { body.foot };
        for tangent in &tangents {
            let outwards = (tangent.outwards * slant.x).extend(slant.y);
            let touching = tangent.foot.extend(height) + outwards * reach;
            bounds.push(HalfSpace::through(touching, -outwards));
        }
    }
    bounds
}

/// Cuts the blocks down to what is within some inches of a base, seen from above.
pub fn trim(obstacles: &mut Obstacles, base: Rim, within: f64) {
    if obstacles.is_empty() {
        return;
    }
    let tangents = base.tangents();
    obstacles.blocks.retain_mut(|block| {
        for tangent in &tangents {
            let inside = |at: DVec2| within + CONTACT - tangent.outwards.dot(at - tangent.foot);
            if block.plan.iter().any(|&at| inside(at) < 0.0) {
                block.plan = clip(&block.plan, inside);
            }
            if block.plan.is_empty() {
                return false;
            }
        }
        true
    });
}

/// A block that some line from one plan to another meets, seen from above.
pub fn across(obstacles: &Obstacles, from: &Prism, to: &Prism) -> Option<Blocker> {
    if obstacles.is_empty() {
        return None;
    }
    let hull = convex_hull([&from.plan[..], &to.plan[..]].concat());
    let inwards = |(from, to): (DVec2, DVec2)| {
        HalfSpace::through(from.extend(0.0), (to - from).perp().extend(0.0))
    };
    let bounds: Vec<HalfSpace> = sides(&hull).map(inwards).collect();
    let is_met = |block: &&Block| {
        let plan: Vec<DVec3> = block.plan.iter().map(|at| at.extend(0.0)).collect();
        !part_inside(&plan, &bounds).is_empty()
    };
    let block = obstacles.blocks.iter().find(is_met)?;
    Some(block.blocker)
}
