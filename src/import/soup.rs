//! Loose triangles, gathered by material and then welded into one mesh.

use std::sync::Arc;

use parry3d::glamx::{Vec2, Vec3};

use crate::geometry::mesh::{Material, Painted, Part, Vertex};

pub const MOST_TRIANGLES: usize = 5_000_000;

pub fn within_limit(triangles: usize) -> Result<(), String> {
    if triangles <= MOST_TRIANGLES {
        Ok(())
    } else {
        Err("it is over the limit of 5 million triangles".into())
    }
}

/// Readers put plain colours in the vertices, so that a material is needed only for each texture.
#[derive(Default)]
pub struct Soup {
    batches: Vec<Batch>,
    count: usize,
}

struct Batch {
    material: Material,
    triangles: Vec<[Vertex; 3]>,
}

/// The triangles of a [`Soup`] that have one material.
#[derive(Clone, Copy)]
pub struct BatchId(usize);

impl Soup {
    /// How many triangles it has.
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn batch(&mut self, material: &Material) -> BatchId {
        let same = |batch: &Batch| is_same(&batch.material, material);
        BatchId(self.batches.iter().position(same).unwrap_or_else(|| {
            self.batches.push(Batch {
                material: material.clone(),
                triangles: Vec::new(),
            });
            self.batches.len() - 1
        }))
    }

    pub fn add(&mut self, BatchId(batch): BatchId, corners: [Vertex; 3]) -> Result<(), String> {
        self.count += 1;
        within_limit(self.count)?;
        if !corners.iter().all(|corner| corner.position.is_finite()) {
            return Err(format!(
                "a corner of triangle {} is not a number",
                self.count
            ));
        }
        let batch = &mut self.batches[batch];
        let is_textured = batch.material.texture.is_some();
        batch.triangles.push(corners.map(|corner| Vertex {
            // Adding zero turns -0 into 0, since vertices are welded by their bytes.
            position: corner.position + Vec3::ZERO,
            uv: if is_textured && corner.uv.is_finite() {
                corner.uv + Vec2::ZERO
            } else {
                Vec2::ZERO
            },
            colour: corner.colour,
        }));
        Ok(())
    }

    /// A mesh in which a part's equal vertices are one, and no two parts share a vertex.
    pub fn welded(self) -> Painted {
        let mut painted = Painted::default();
        for batch in self.batches {
            let corners = batch.triangles.as_flattened();
            if corners.is_empty() {
                continue;
            }
            let (count, remap) = meshopt::generate_vertex_remap(corners, None);
            let first = painted.vertices.len() as u32;
            let vertices = meshopt::remap_vertex_buffer(corners, count, &remap);
            painted.vertices.extend(vertices);
            let (triangles, _) = remap.as_chunks::<3>();
            let shifted = triangles.iter().map(|own| own.map(|index| first + index));
            painted.parts.push(Part {
                material: batch.material,
                triangles: shifted.collect(),
            });
        }
        painted
    }
}

/// Like `==`, without comparing megabytes of texture.
pub fn is_same(one: &Material, other: &Material) -> bool {
    let address = |material: &Material| {
        let texture = material.texture.as_ref();
        texture.map(|texture| Arc::as_ptr(&texture.0).addr())
    };
    one.colour == other.colour && one.cut_out == other.cut_out && address(one) == address(other)
}

/// The triangles of a mesh that `keeps` says yes to, by their place among all of them, with only
/// the vertices that they use.
pub fn subset(painted: &Painted, mut keeps: impl FnMut(usize) -> bool) -> Painted {
    let mut parts = Vec::new();
    let mut index = 0;
    for part in &painted.parts {
        let mut triangles = Vec::new();
        for &triangle in &part.triangles {
            if keeps(index) {
                triangles.push(triangle);
            }
            index += 1;
        }
        let material = part.material.clone();
        parts.push(Part {
            material,
            triangles,
        });
    }
    compacted(&painted.vertices, parts)
}

/// A mesh of the parts that have triangles, and of only the vertices that they use.
pub fn compacted(vertices: &[Vertex], mut parts: Vec<Part>) -> Painted {
    parts.retain(|part| !part.triangles.is_empty());
    let mut new_places = vec![None; vertices.len()];
    let mut used = Vec::new();
    for part in &mut parts {
        for index in part.triangles.as_flattened_mut() {
            let old = *index as usize;
            *index = *new_places[old].get_or_insert_with(|| {
                used.push(vertices[old]);
                used.len() as u32 - 1
            });
        }
    }
    Painted {
        vertices: used,
        parts,
    }
}
