//! Between a mesh's real surface, which is seen and pointed at, and its blocks, which models move
//! over.

use super::PlacedMesh;
use crate::geometry::{DVec3, Solid, Terrain};

/// The furthest that the surface and the blocks are taken to be from each other, in inches.
const APART: f64 = 0.4;
/// Heights that differ by less than this many inches are the same floor.
const LEVEL: f64 = 0.03;

impl Terrain {
    /// The place that is meant by a point of a mesh's surface, whose `normal` faces the viewer. For
    /// a floor it is on top of the blocks, and for a wall it is in front of them.
    pub fn onto_blocks(&self, at: DVec3, normal: DVec3) -> DVec3 {
        /// A surface is a floor if it slopes by less than about 55°.
        const LEAST_UPWARD: f64 = 0.57;
        const STEPS: u32 = 16;
        if normal.z >= LEAST_UPWARD {
            let tops = self.solids_at(at).map(|solid| top_of(solid, at));
            let floors = tops
                .chain([0.0])
                .filter(|&z| self.is_open(at.with_z(z + LEVEL)));
            let off = |z: f64| (z - at.z).abs();
            if let Some(z) = floors.min_by(|&a, &b| off(a).total_cmp(&off(b)))
                && (off(z) <= APART || !self.is_open(at))
            {
                return at.with_z(z);
            }
        }
        let outwards = normal.with_z(0.0).normalize_or_zero() * APART / f64::from(STEPS);
        let mut steps = (1..=STEPS).map(|step| at + outwards * f64::from(step));
        steps.find(|&point| self.is_open(point)).unwrap_or(at)
    }

    /// Where to draw a point that lies on top of a mesh's blocks, so that it lies on the real
    /// surface. Any other point stays where it is.
    pub fn onto_meshes(&self, at: DVec3) -> DVec3 {
        let plan = at.truncate();
        if !self
            .meshes()
            .iter()
            .any(|mesh| mesh.is_near(plan, plan, 0.0))
        {
            return at;
        }
        let carriers = self
            .solids_at(at)
            .filter(|solid| (top_of(solid, at) - at.z).abs() <= LEVEL);
        let Some(mesh) = carriers.filter_map(|solid| self.mesh(solid.piece)).next() else {
            return at;
        };
        surface_near(mesh, at).unwrap_or(at)
    }

    /// A triangle that lies on the floors, in pieces small enough to follow the real surface of any
    /// mesh that it is on.
    pub fn lay_on_meshes(&self, triangle: [DVec3; 3]) -> Vec<[DVec3; 3]> {
        /// The longest side of a piece, in inches.
        const FINE: f64 = 0.4;
        const MOST_HALVINGS: u32 = 3;
        let corners = triangle.map(|corner| self.onto_meshes(corner));
        let mut pieces = vec![corners];
        if corners == triangle {
            return pieces;
        }
        let middle = |from: DVec3, to: DVec3| {
            let at = from.midpoint(to);
            let plan = at.truncate();
            let mut near = self
                .meshes()
                .iter()
                .filter(|mesh| mesh.is_near(plan, plan, 0.0));
            near.find_map(|mesh| surface_near(mesh, at)).unwrap_or(at)
        };
        let quarters = |[a, b, c]: [DVec3; 3]| {
            let [ab, bc, ca] = [middle(a, b), middle(b, c), middle(c, a)];
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        let [a, b, c] = corners.map(DVec3::truncate);
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        let halvings = (longest / FINE).log2().ceil() as u32;
        for _ in 0..halvings.min(MOST_HALVINGS) {
            pieces = pieces.into_iter().flat_map(quarters).collect();
        }
        pieces
    }

    fn solids_at(&self, at: DVec3) -> impl Iterator<Item = &Solid> {
        const SEAM: f64 = 1e-4;
        let plan = at.truncate();
        let near = self.solids.near(plan, SEAM);
        near.filter(move |solid| solid.outline.contains(plan, SEAM))
    }

    fn is_open(&self, at: DVec3) -> bool {
        !self
            .solids_at(at)
            .any(|solid| (solid.bottom..top_of(solid, at)).contains(&at.z))
    }
}

fn top_of(solid: &Solid, at: DVec3) -> f64 {
    solid.top.at(at.truncate()).min(solid.peak)
}

/// The point of a mesh that is a little over or under another point.
fn surface_near(mesh: &PlacedMesh, at: DVec3) -> Option<DVec3> {
    let above = at + DVec3::Z * APART / 2.0;
    let drop = mesh.ray_hit(above, DVec3::NEG_Z, 1.5 * APART)?;
    Some(above - DVec3::Z * drop)
}
