//! How well a mesh would stand with one axis up, for formats that do not say which it is.

use super::mesh::bounds;
use super::{Fit, Mesh, Up};
use crate::geometry::{DVec2, DVec3};

/// Points within this share of the longest side of each other are at the same height.
const SAME_HEIGHT: f64 = 0.005;

pub struct Stance {
    /// Whether its lowest point is at zero, where modellers put the floor.
    on_the_floor: bool,
    /// From 0 if it would topple, to 1 if its centre is over the middle of a base as wide as
    /// itself.
    steadiness: f64,
    /// From 0 if its centre is at half its height, to 1 if clearly not. Most things look the same
    /// from the front and the back, but few from above and below.
    lopsidedness: f64,
}

impl Stance {
    pub fn of(meshes: &[Mesh], up: Up) -> Self {
        let upright = Fit { scale: 1.0, up };
        let size = upright.size(meshes);
        let (low, high) = bounds(meshes);
        let floor = upright.apply(low).z;
        let slack = SAME_HEIGHT * size.max_element();

        let mut base_low = DVec2::MAX;
        let mut base_high = DVec2::MIN;
        let mut area = 0.0;
        let mut moment = DVec3::ZERO;
        for triangle in meshes.iter().flat_map(Mesh::triangles) {
            let [a, b, c] = triangle.map(|corner| upright.apply(corner.as_dvec3()));
            let own_area = (b - a).cross(c - a).length() / 2.0;
            area += own_area;
            moment += own_area * (a + b + c) / 3.0;
            for foot in [a, b, c]
                .into_iter()
                .filter(|corner| corner.z <= floor + slack)
            {
                base_low = base_low.min(foot.truncate());
                base_high = base_high.max(foot.truncate());
            }
        }
        // The centre of its surface, since a mesh need not enclose a volume.
        let centre = if area > 0.0 {
            moment / area
        } else {
            upright.apply(low.midpoint(high))
        };

        // The slack lets a sheet with no thickness stand on its edge.
        let room = (centre.truncate() - base_low).min(base_high - centre.truncate()) + slack;
        let steadiness = (room / (size.truncate() / 2.0 + slack)).min_element();
        let off_centre = (centre.z - floor - size.z / 2.0).abs() / (size.z + slack);
        Self {
            on_the_floor: floor.abs() <= slack,
            steadiness: steadiness.clamp(0.0, 1.0),
            lopsidedness: (40.0 * off_centre).min(1.0),
        }
    }

    /// How well the mesh stands, from 0 to 8.5. The weights are rounded from a fit to some 700 real
    /// models, each tried both ways up. Standing at all says more than standing very firmly does,
    /// hence the root.
    pub fn score(&self) -> f64 {
        3.5 * f64::from(self.on_the_floor) + 4.0 * self.steadiness.sqrt() + self.lopsidedness
    }
}
