//! What a player's mesh stands on: its feet, or a base that is moulded on to it.
//!
//! The mesh is 1 tall, and its lowest point is at a height of 0.

use parry3d::glamx::{Vec2, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use crate::geometry::mesh::Painted;
use crate::geometry::{DVec2, Outline, convex_hull};

/// Whatever is below this height counts as the feet.
const ANKLE: f32 = 0.06;
/// Whatever is below this height rests on the table.
const SOLE: f32 = 0.01;
/// No base is thicker than this.
const THICKEST_BASE: f32 = 0.25;
/// The number of rays each way with which a base is looked for.
const PROBES: u16 = 24;

/// A base that is part of a mesh. Its sizes are shares of the mesh's height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MouldedBase {
    pub top: f32,
    /// Its longer side.
    pub length: f32,
}

impl MouldedBase {
    /// A mesh has a base if it rests on something broad, and most of that has a low, level top. Two
    /// feet leave a gap, and a robe or a hull has no top so near the table.
    pub(super) fn find(mesh: &Painted, outwards: &TriMesh) -> Option<Self> {
        let (low, high) = bounds_below(mesh, SOLE);
        let size = high - low;
        if size.min_element() < 0.25 {
            return None;
        }
        let soles = below(mesh, SOLE).map(|at| at.as_dvec2());
        let footprint = Outline::new(convex_hull(soles.collect()))?;

        let mut probes = 0;
        let mut gaps = 0;
        let mut tops = Vec::new();
        for probe in 0..PROBES * PROBES {
            let cell = Vec2::new((probe % PROBES).into(), (probe / PROBES).into());
            let at = low + size * (cell + 0.5) / f32::from(PROBES);
            if !footprint.contains(DVec2::from(at), 0.0) {
                continue;
            }
            probes += 1;
            let ray = Ray::new(at.extend(THICKEST_BASE), Vec3::NEG_Z);
            let Some(hit) = outwards.cast_local_ray_and_get_normal(&ray, 1.0, false) else {
                gaps += 1;
                continue;
            };
            let height = THICKEST_BASE - hit.time_of_impact;
            if !outwards.is_backface(hit.feature) && hit.normal.z > 0.7 && height > SOLE / 2.0 {
                tops.push(height);
            }
        }
        if 10 * gaps > probes || 5 * tops.len() <= 2 * probes {
            return None;
        }
        tops.sort_unstable_by(f32::total_cmp);
        Some(Self {
            top: tops[tops.len() / 2],
            length: size.max_element(),
        })
    }
}

/// The point in plan that goes over the middle of a base.
pub(super) fn middle(mesh: &Painted, base: Option<MouldedBase>) -> Vec2 {
    let (low, high) = bounds_below(mesh, if base.is_some() { SOLE } else { ANKLE });
    low.midpoint(high)
}

fn below(mesh: &Painted, height: f32) -> impl Iterator<Item = Vec2> {
    let positions = mesh.vertices.iter().map(|vertex| vertex.position);
    positions
        .filter(move |at| at.z <= height)
        .map(Vec3::truncate)
}

fn bounds_below(mesh: &Painted, height: f32) -> (Vec2, Vec2) {
    let low = below(mesh, height).fold(Vec2::MAX, Vec2::min);
    let high = below(mesh, height).fold(Vec2::MIN, Vec2::max);
    (low, high)
}
