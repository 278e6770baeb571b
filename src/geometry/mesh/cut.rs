//! Cutting the top off a mesh, to see into it.

use super::{Painted, Part, Vertex};

impl Painted {
    /// What lies at or under a height. Every part is still there, though it may have no triangles.
    pub fn below(&self, height: f32) -> Self {
        let mut vertices = self.vertices.clone();
        let mut parts = Vec::new();
        for part in &self.parts {
            let mut triangles = Vec::new();
            for &triangle in &part.triangles {
                let corners = clip(triangle, height, &mut vertices);
                for pair in corners.windows(2).skip(1) {
                    triangles.push([corners[0], pair[0], pair[1]]);
                }
            }
            parts.push(Part {
                material: part.material.clone(),
                triangles,
            });
        }
        Self { vertices, parts }
    }
}

/// The corners of what is left of a triangle. A vertex is added wherever an edge is cut.
fn clip([a, b, c]: [u32; 3], height: f32, vertices: &mut Vec<Vertex>) -> Vec<u32> {
    let mut corners = Vec::new();
    for (index, next) in [(a, b), (b, c), (c, a)] {
        let from = vertices[index as usize];
        let to = vertices[next as usize];
        let is_kept = from.position.z <= height;
        if is_kept {
            corners.push(index);
        }
        if is_kept != (to.position.z <= height) {
            corners.push(vertices.len() as u32);
            vertices.push(between(from, to, height));
        }
    }
    corners
}

fn between(from: Vertex, to: Vertex, height: f32) -> Vertex {
    let share = (height - from.position.z) / (to.position.z - from.position.z);
    let channel = |index: usize| {
        let mixed =
            f32::from(from.colour[index]) * (1.0 - share) + f32::from(to.colour[index]) * share;
        mixed.round() as u8
    };
    Vertex {
        position: from.position.lerp(to.position, share),
        uv: from.uv.lerp(to.uv, share),
        colour: std::array::from_fn(channel),
    }
}
