//! Lights a figure as a photographer would, for its portrait.

use parry3d::glamx::Vec3;

use super::{Canvas, Corner, Finish, shares};
use crate::geometry::mesh::Painted;
use crate::geometry::{DVec2, DVec3};

/// The directions towards the lamps, as right, down and ahead in the picture.
const KEY: DVec3 = DVec3::new(-0.44, -0.62, -0.65);
const RIM: DVec3 = DVec3::new(0.8, -0.36, 0.48);
/// A surface that faces this way mirrors the key lamp.
const GLINT: DVec3 = DVec3::new(-0.242, -0.341, -0.908);

const AMBIENT: DVec3 = DVec3::new(0.76, 0.77, 0.82);
const KEY_COLOUR: DVec3 = DVec3::new(0.44, 0.41, 0.33);
const RIM_COLOUR: DVec3 = DVec3::new(0.2, 0.25, 0.32);

impl Canvas {
    /// A figure with no texture whose triangles all face outwards, shaded smoothly by the normals at
    /// its vertices. The lens must have parallel rays.
    pub fn in_studio(&mut self, figure: &Painted, normals: &[Vec3]) {
        let vertices = figure.vertices.iter().zip(normals);
        let corners = vertices.map(|(vertex, normal)| {
            let normal = self.lens.relative(self.lens.origin + normal.as_dvec3());
            let light = AMBIENT + KEY_COLOUR * normal.dot(KEY).max(0.0);
            let rim = RIM_COLOUR * normal.dot(RIM).max(0.0).powi(2);
            let varnish = 0.07 * normal.dot(GLINT).max(0.0).powi(20);
            let colour = shares(vertex.colour).truncate() * light + rim + varnish;
            Corner {
                at: self.lens.relative(vertex.position.as_dvec3()),
                uv: DVec2::ZERO,
                colour: colour.min(DVec3::ONE).extend(1.0),
            }
        });
        let corners: Vec<Corner> = corners.collect();
        for triangle in figure.triangles() {
            let [a, b, c] = triangle.map(|index| corners[index as usize]);
            let faces_us = (b.at - a.at).cross(c.at - a.at).z < 0.0;
            if faces_us {
                self.triangle([a, b, c], Finish::default());
            }
        }
    }
}
