//! The calls to meshoptimizer. Every result is a list of triangles between the original's vertices.

use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};
use parry3d::glamx::Vec3;
use rayon::prelude::*;

use crate::geometry::mesh::{Painted, Vertex};
use crate::import::Progress;

/// meshoptimizer cannot be interrupted, so a large mesh is first thinned in patches of this many
/// triangles. The patches also use every processor.
const PATCH: usize = 50_000;

/// Red, green, blue and opacity from 0 to 1, and then the place in the texture.
type Attributes = [f32; 6];
/// A small step across a texture can be a large change of colour.
const WEIGHTS: Attributes = [1.0, 1.0, 1.0, 1.0, 10.0, 10.0];

/// The lines that no collapse may cross.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seams {
    None,
    /// Where the material changes, or the place in the texture jumps.
    OfTextures,
    /// Those, and where the colour jumps.
    All,
}

pub struct Collapser {
    positions: Vec<Vec3>,
    /// In an order that keeps neighbours together.
    triangles: Vec<[u32; 3]>,
    attributes: Vec<Attributes>,
    /// 0 for an attribute that is the same everywhere, which meshoptimizer then leaves out.
    weights: Attributes,
    /// For each vertex that is on a seam, the least choice of seams that keeps it.
    seams: Vec<Option<Seams>>,
    pinned: Vec<bool>,
}

/// For each vertex of a welded mesh, the index of the part that uses it.
pub fn owners(welded: &Painted) -> Vec<usize> {
    let mut owners = vec![0; welded.vertices.len()];
    for (index, part) in welded.parts.iter().enumerate() {
        for &vertex in part.triangles.as_flattened() {
            owners[vertex as usize] = index;
        }
    }
    owners
}

impl Collapser {
    pub fn new(welded: &Painted) -> Self {
        let vertices = &welded.vertices;
        let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position).collect();
        let triangles: Vec<[u32; 3]> = welded.triangles().collect();
        // Doubled faces would make every edge look like a junction.
        let distinct = meshopt::filter_index_buffer(triangles.as_flattened(), &positions);
        let sorted = meshopt::spatial_sort_triangles(&distinct, &adapter(&positions));

        let attributes: Vec<Attributes> = vertices.iter().map(attributes).collect();
        let varies = |which: usize| {
            let mut all = attributes.iter();
            all.any(|own| own[which] != attributes[0][which])
        };
        let weights = std::array::from_fn(|which| if varies(which) { WEIGHTS[which] } else { 0.0 });

        let mut collapser = Self {
            seams: seams(welded, &positions),
            pinned: vec![false; positions.len()],
            triangles: in_threes(&sorted),
            positions,
            attributes,
            weights,
        };
        collapser.pin(&extremes(&collapser.positions));
        collapser
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// Keeps these vertices where they are from now on.
    pub fn pin(&mut self, vertices: &[u32]) {
        for &vertex in vertices {
            self.pinned[vertex as usize] = true;
        }
    }

    /// Collapses the original for as long as meshoptimizer's estimate is within an error.
    pub fn within_error(&self, error: f32, progress: &Progress) -> Result<Vec<[u32; 3]>, String> {
        let flags = self.flags(Seams::All);
        let whole = SimplifyOptions::None;
        if self.triangles.len() <= 2 * PATCH {
            return Ok(self.collapse(&self.triangles, &flags, 0, error, whole));
        }
        let thinned = self.by_patches(&self.triangles, &flags, 0.0, error / 2.0, progress)?;
        Ok(self.collapse(&thinned, &flags, 0, error, whole))
    }

    /// Collapses towards a number of triangles at any error. Seams may keep it from getting there.
    pub fn down_to(
        &self,
        triangles: &[[u32; 3]],
        most: usize,
        seams: Seams,
        progress: &Progress,
    ) -> Result<Vec<[u32; 3]>, String> {
        let flags = self.flags(seams);
        // The last steps are taken on the whole, so that the error is spread evenly.
        let roomy = (4 * most).max(2 * PATCH);
        let whole = SimplifyOptions::None;
        if triangles.len() <= roomy {
            progress.go_on()?;
            return Ok(self.collapse(triangles, &flags, most, f32::MAX, whole));
        }
        let share = roomy as f64 / triangles.len() as f64;
        let thinned = self.by_patches(triangles, &flags, share, f32::MAX, progress)?;
        Ok(self.collapse(&thinned, &flags, most, f32::MAX, whole))
    }

    /// Merges vertices on a grid, which reaches any number of triangles however they are joined.
    pub fn clustered(&self, triangles: &[[u32; 3]], most: usize) -> Vec<[u32; 3]> {
        let positions = adapter(&self.positions);
        let indices = triangles.as_flattened();
        let kept = meshopt::simplify_sloppy(indices, &positions, 3 * most, 1.0, None);
        in_threes(&kept)
    }

    /// Collapses each patch to a share of its triangles or to an error, leaving its border alone.
    fn by_patches(
        &self,
        triangles: &[[u32; 3]],
        flags: &[SimplifyVertex],
        share: f64,
        error: f32,
        progress: &Progress,
    ) -> Result<Vec<[u32; 3]>, String> {
        let options = SimplifyOptions::LockBorder | SimplifyOptions::Sparse;
        let thin = |patch: &[[u32; 3]]| {
            progress.go_on()?;
            let most = (patch.len() as f64 * share) as usize;
            Ok(self.collapse(patch, flags, most, error, options))
        };
        let patches: Result<Vec<_>, String> = triangles.par_chunks(PATCH).map(thin).collect();
        progress.go_on()?;
        Ok(patches?.concat())
    }

    fn collapse(
        &self,
        triangles: &[[u32; 3]],
        flags: &[SimplifyVertex],
        most: usize,
        error: f32,
        options: SimplifyOptions,
    ) -> Vec<[u32; 3]> {
        if triangles.len() <= most {
            return triangles.to_vec();
        }
        let always = SimplifyOptions::ErrorAbsolute
            | SimplifyOptions::ErrorClamped
            | SimplifyOptions::Permissive
            | SimplifyOptions::PreserveFolds;
        in_threes(&meshopt::simplify_with_attributes_and_locks(
            triangles.as_flattened(),
            &adapter(&self.positions),
            self.attributes.as_flattened(),
            &self.weights,
            size_of::<Attributes>(),
            flags,
            3 * most,
            error,
            options | always,
            None,
        ))
    }

    fn flags(&self, kept: Seams) -> Vec<SimplifyVertex> {
        let flag = |(seam, &pinned): (&Option<Seams>, &bool)| {
            let mut flags = SimplifyVertex::None;
            flags.set(SimplifyVertex::Lock, pinned);
            let is_kept = seam.is_some_and(|seam| seam <= kept);
            flags.set(SimplifyVertex::Protect, is_kept);
            flags
        };
        self.seams.iter().zip(&self.pinned).map(flag).collect()
    }
}

fn attributes(vertex: &Vertex) -> Attributes {
    /// Beyond this many repeats of a texture, meshoptimizer's sums would overflow.
    const FURTHEST: f32 = 1e4;
    let [red, green, blue, opacity] = vertex.colour.map(|byte| f32::from(byte) / 255.0);
    let [u, v] = vertex.uv.to_array().map(|at| at.clamp(-FURTHEST, FURTHEST));
    [red, green, blue, opacity, u, v]
}

/// A seam is where two vertices of a welded mesh are in one place.
fn seams(welded: &Painted, positions: &[Vec3]) -> Vec<Option<Seams>> {
    let owners = owners(welded);
    let firsts = meshopt::generate_position_remap(&adapter(positions));
    let seam = |(own, first): (usize, u32)| {
        let first = first as usize;
        if own == first {
            None
        } else if owners[own] != owners[first]
            || welded.vertices[own].uv != welded.vertices[first].uv
        {
            Some(Seams::OfTextures)
        } else {
            Some(Seams::All)
        }
    };
    firsts.into_iter().enumerate().map(seam).collect()
}

/// A vertex on each side of the mesh's box. Pinned, they keep its size exactly.
fn extremes(positions: &[Vec3]) -> Vec<u32> {
    let mut found = Vec::new();
    for axis in Vec3::AXES {
        for way in [axis, -axis] {
            // Leaning a little makes it a corner of a flat side, which would be kept anyway.
            let reach = |index: &u32| {
                let at = positions[*index as usize];
                (at.dot(way), at.dot(Vec3::new(1.0, 0.7, 0.4)))
            };
            let all = 0..positions.len() as u32;
            found.extend(all.reduce(|best, own| {
                if reach(&own) > reach(&best) {
                    own
                } else {
                    best
                }
            }));
        }
    }
    found
}

fn adapter(positions: &[Vec3]) -> VertexDataAdapter<'_> {
    VertexDataAdapter::new(meshopt::typed_to_bytes(positions), size_of::<Vec3>(), 0)
        .expect("the stride is that of the list")
}

fn in_threes(indices: &[u32]) -> Vec<[u32; 3]> {
    indices.as_chunks().0.to_vec()
}
