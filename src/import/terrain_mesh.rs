//! One mesh, made ready for a map: reduced to fit a file, and given the blocks that models move on.

use parry3d::glamx::Vec2;

use super::simplify::simplify;
use super::soup::is_same;
use super::{Budget, Progress, Reduced, reduce};
use crate::geometry::mesh::{Painted, SharedMesh};
use crate::geometry::{DVec2, DVec3};

/// How far a piece may be from its original in inches, if it then fits in its bytes.
pub const ERROR: f64 = 0.01;
/// A mesh of so few triangles costs little as it is, and loses only those that barely matter.
const FEW_TRIANGLES: usize = 2000;
/// What one file may add to a map, leaving room for the rest of a one-piece map within 2 MB.
const BYTES: f64 = 1_950_000.0;
/// What each of a file's parts may add, however small a share of the file it is.
const FEWEST_BYTES: f64 = 100_000.0;
/// About what a triangle takes in a map: one with no colours, and one with them.
const BYTES_A_BARE_TRIANGLE: f64 = 8.0;
const BYTES_A_PAINTED_TRIANGLE: f64 = 14.0;
/// The share of the bytes that textures may have before they are written as text.
const FOR_TEXTURES: f64 = 0.35;

#[derive(Clone)]
pub struct TerrainMesh {
    pub mesh: SharedMesh,
    /// How far its triangles are from the original's, in inches.
    pub error: f64,
    /// How far its blocks may be from its triangles, in inches.
    pub tolerance: f64,
}

impl TerrainMesh {
    /// `upright` is in inches and stands on the origin. It is a `share` of its file's triangles.
    pub fn new(upright: &Painted, share: f64, progress: &Progress) -> Result<Self, String> {
        let bytes = (BYTES * share).max(FEWEST_BYTES);
        let (low, high) = upright.bounds();
        // A file rounds each corner to one of 65,536 steps across the mesh's box.
        let rounding = f64::from(low.distance(high)) / f64::from(u16::MAX) / 2.0;
        let error = if upright.triangle_count() <= FEW_TRIANGLES {
            ERROR / 10.0
        } else {
            ERROR - rounding
        };
        let mut budget = Budget {
            error,
            triangles: likely_to_fit(upright, bytes),
            texture_bytes: (bytes * FOR_TEXTURES) as usize,
        };
        let mut reduced = progress.stage(0.0..0.7, || standing(upright, budget, progress))?;

        let (low, high) = reduced.painted.bounds();
        let from_its_corner = |triangle| {
            let corners = reduced.painted.corners(triangle);
            corners.map(|corner| (corner - low).as_dvec3())
        };
        let triangles: Vec<[DVec3; 3]> = reduced.painted.triangles().map(from_its_corner).collect();
        let size = (high - low).as_dvec3();
        let simple =
            progress.stage(0.7..1.0, || simplify(triangles.into_iter(), size, progress))?;

        loop {
            let mesh = SharedMesh::new(&reduced.painted, simple.blocks.clone())?;
            let taken = mesh.text().len() as f64;
            // Blocks cannot be made to fit, so a part may go over its share on their account.
            let without_blocks = || SharedMesh::new(&reduced.painted, Vec::new());
            if taken <= bytes || taken <= BYTES && without_blocks()?.text().len() as f64 <= bytes {
                return Ok(Self {
                    mesh,
                    error: reduced.error + rounding,
                    tolerance: simple.tolerance,
                });
            }
            let cut = 0.9 * bytes / taken;
            budget.triangles = (reduced.painted.triangle_count() as f64 * cut) as usize;
            budget.texture_bytes = (budget.texture_bytes as f64 * cut) as usize;
            reduced = progress.stage(0.9..1.0, || standing(upright, budget, progress))?;
        }
    }
}

/// How many of a mesh's triangles will probably fit in some bytes, beside its textures. A guess that
/// is too high only costs a second try.
fn likely_to_fit(painted: &Painted, bytes: f64) -> usize {
    let materials = painted.parts.iter().map(|part| &part.material);
    let textures = materials.filter_map(|material| material.texture.as_ref());
    let texture_bytes: usize = textures.map(|texture| texture.0.len()).sum();
    let as_text = (texture_bytes as f64).min(bytes * FOR_TEXTURES) * 4.0 / 3.0;
    let each = if painted.is_bare() {
        BYTES_A_BARE_TRIANGLE
    } else {
        BYTES_A_PAINTED_TRIANGLE
    };
    ((bytes - as_text) / each) as usize
}

/// Reduces a mesh, and stands it on the origin again in case its box has changed.
fn standing(upright: &Painted, budget: Budget, progress: &Progress) -> Result<Reduced, String> {
    let mut reduced = reduce(upright, budget, progress)?;
    let (low, high) = reduced.painted.bounds();
    let foot = low.midpoint(high).with_z(low.z);
    for vertex in &mut reduced.painted.vertices {
        vertex.position -= foot;
    }
    reduced.error += f64::from(foot.length());
    Ok(reduced)
}

/// How one upright mesh is a copy of another.
#[derive(Default)]
pub struct Likeness {
    /// Radians, anticlockwise from above.
    pub turn: f64,
    /// Where the other's origin is in the copy.
    pub shift: DVec2,
    /// The furthest that a vertex of the copy is from that of the other, in inches.
    pub error: f64,
}

impl Likeness {
    /// Programs copy a part vertex by vertex, and then move it and turn it on the plate.
    pub fn between(first: &Painted, copy: &Painted) -> Option<Self> {
        /// More than the rounding of a file's numbers, in inches.
        const SLACK: f32 = 0.0005;
        let mut parts = first.parts.iter().zip(&copy.parts);
        let is_joined_alike = first.vertices.len() == copy.vertices.len()
            && first.parts.len() == copy.parts.len()
            && parts.all(|(a, b)| is_same(&a.material, &b.material) && a.triangles == b.triangles);
        if !is_joined_alike {
            return None;
        }

        let in_plan = |mesh: &Painted, index: usize| mesh.vertices[index].position.truncate();
        let arm = |mesh: &Painted, index: usize| in_plan(mesh, index) - in_plan(mesh, 0);
        let reach = |index: &usize| arm(first, *index).length();
        let far = (0..first.vertices.len()).max_by(|a, b| reach(a).total_cmp(&reach(b)))?;
        let from = arm(first, far).try_normalize()?;
        let to = arm(copy, far).try_normalize()?;
        let is_turned = arm(first, far).distance(arm(copy, far)) > SLACK / 4.0;
        let turn = if is_turned { from.angle_to(to) } else { 0.0 };
        let rotation = Vec2::from_angle(turn);
        let shift = in_plan(copy, 0) - rotation.rotate(in_plan(first, 0));

        let mut error = 0.0_f32;
        for (own, other) in first.vertices.iter().zip(&copy.vertices) {
            let moved = (rotation.rotate(own.position.truncate()) + shift).extend(own.position.z);
            error = error.max(moved.distance(other.position));
            if error > SLACK || own.uv != other.uv || own.colour != other.colour {
                return None;
            }
        }
        Some(Self {
            turn: turn.into(),
            shift: shift.as_dvec2(),
            error: error.into(),
        })
    }
}
