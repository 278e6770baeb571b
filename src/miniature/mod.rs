//! Miniatures as coloured triangles: the built-in figures, and a player's own meshes and standees.
//! The table draws what this module makes, and sight can be judged against the same triangles.
//!
//! A miniature is in inches, with z up. It stands on the origin and faces along x. It belongs to
//! neither player until [`in_colours`] paints it for one, so one mesh serves both sides.

mod base;
mod casting;
mod colour;
mod feet;
pub mod palette;
mod primer;
mod sculpt;
mod standee;
mod stock;

pub use base::{arrow, arrow_distance, footprint};
pub use casting::{Casting, MOST_TRIANGLES};
pub use colour::{in_colours, scheme};
pub use feet::MouldedBase;
pub use sculpt::Detail;
pub use standee::standee;
pub use stock::{stock, stock_in};

use parry3d::glamx::Vec3;

use crate::geometry::mesh::{Painted, Part};

/// Adds one mesh to another. Their parts of equal material become one.
pub fn join(whole: &mut Painted, more: Painted) {
    let first = whole.vertices.len() as u32;
    whole.vertices.extend(more.vertices);
    for mut part in more.parts {
        for index in part.triangles.as_flattened_mut() {
            *index += first;
        }
        let is_alike = |own: &&mut Part| own.material == part.material;
        match whole.parts.iter_mut().find(is_alike) {
            Some(own) => own.triangles.extend(part.triangles),
            None => whole.parts.push(part),
        }
    }
}

/// The normal at each point of a mesh that is smooth wherever its triangles share a point.
pub fn normals(points: &[Vec3], triangles: impl Iterator<Item = [u32; 3]>) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; points.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| points[index as usize]);
        let area = (b - a).cross(c - a);
        for index in triangle {
            sums[index as usize] += area;
        }
    }
    sums.iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}
