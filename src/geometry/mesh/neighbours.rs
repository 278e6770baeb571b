//! Which triangles of a mesh lie side by side.

use std::collections::HashMap;

use super::Painted;

/// The triangle across an edge.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub triangle: u32,
    /// Its vertex that is not on the edge.
    pub far: u32,
}

/// The neighbour across each edge of a triangle, from each corner to the next. `None` where there
/// is not exactly one.
pub type Neighbours = [Option<Neighbour>; 3];

/// The neighbours of every triangle. Vertices at one place count as one, whatever their colours.
pub fn neighbours(painted: &Painted) -> Vec<Neighbours> {
    struct Side {
        ends: [u32; 2],
        triangle: usize,
        edge: usize,
        far: u32,
    }
    let mut first_at = HashMap::new();
    let mut welded = Vec::new();
    for (index, vertex) in (0..).zip(&painted.vertices) {
        let place = vertex.position.to_array().map(f32::to_bits);
        welded.push(*first_at.entry(place).or_insert(index));
    }

    let mut sides = Vec::new();
    for (triangle, corners) in painted.triangles().enumerate() {
        for edge in 0..3 {
            let [from, to, far] = [0, 1, 2].map(|step| welded[corners[(edge + step) % 3] as usize]);
            let ends = [u32::min(from, to), u32::max(from, to)];
            sides.push(Side {
                ends,
                triangle,
                edge,
                far,
            });
        }
    }
    sides.sort_unstable_by_key(|side| side.ends);

    let mut neighbours = vec![[None; 3]; painted.triangle_count()];
    for shared in sides.chunk_by(|a, b| a.ends == b.ends) {
        if let [one, other] = shared {
            for (side, across) in [(one, other), (other, one)] {
                neighbours[side.triangle][side.edge] = Some(Neighbour {
                    triangle: across.triangle as u32,
                    far: across.far,
                });
            }
        }
    }
    neighbours
}
