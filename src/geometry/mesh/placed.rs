//! A mesh at a place on the table. It shares its triangles with every other copy, and a query is
//! turned into the mesh's own axes.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use parry3d::glamx::{DAffine3, DQuat};
use parry3d::query::{Ray, RayCast};

use super::SharedMesh;
use crate::geometry::{DVec2, DVec3, Rim};

#[derive(Clone, Debug)]
pub struct PlacedMesh {
    pub mesh: SharedMesh,
    /// The index of the terrain piece that it is.
    pub piece: usize,
    /// How much it is stretched along its own axes. x is negative in a mirror image.
    pub scale: DVec3,
    /// Radians, anticlockwise from above.
    pub turn: f64,
    to_table: DAffine3,
    from_table: DAffine3,
    /// The corners of the box round it, on the table.
    pub low: DVec3,
    pub high: DVec3,
}

/// The points whose product with `normal` is at least `least`.
#[derive(Clone, Copy, Debug)]
pub struct HalfSpace {
    pub normal: DVec3,
    pub least: f64,
}

impl HalfSpace {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self {
            normal,
            least: normal.dot(point),
        }
    }

    pub fn holds(self, point: DVec3) -> bool {
        self.normal.dot(point) >= self.least
    }

    /// A measure of how far inside a point is. It is negative outside.
    pub fn depth_of(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.least
    }

    /// Whether some of the box between two corners is inside.
    pub fn meets(self, low: DVec3, high: DVec3) -> bool {
        let deepest = (self.normal * low).max(self.normal * high);
        deepest.element_sum() >= self.least
    }
}

impl PlacedMesh {
    pub fn new(mesh: SharedMesh, at: DVec3, turn: f64, scale: DVec3, piece: usize) -> Self {
        let rotation = DQuat::from_rotation_z(turn);
        let to_table = DAffine3::from_scale_rotation_translation(scale, rotation, at);
        let (own_low, own_high) = mesh.bounds();
        let middle = to_table.transform_point3(own_low.midpoint(own_high));
        let half = to_table.matrix3.abs() * (own_high - own_low) / 2.0;
        Self {
            mesh,
            piece,
            scale,
            turn,
            to_table,
            from_table: to_table.inverse(),
            low: middle - half,
            high: middle + half,
        }
    }

    /// Where the mesh's origin is on the table.
    pub fn at(&self) -> DVec3 {
        self.to_table.translation
    }

    pub fn to_table(&self) -> DAffine3 {
        self.to_table
    }

    /// Where a point in the mesh's own axes is on the table.
    pub fn place(&self, own: DVec3) -> DVec3 {
        self.to_table.transform_point3(own)
    }

    /// Every triangle, on the table.
    pub fn triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let triangles = self.mesh.painted().triangles();
        triangles.map(|triangle| self.corners(triangle))
    }

    /// Every triangle that reaches into all of some half-spaces, and perhaps a few more.
    pub fn triangles_within<const N: usize>(
        &self,
        bounds: [HalfSpace; N],
    ) -> impl Iterator<Item = [DVec3; 3]> {
        self.indices_within(bounds)
            .map(|index| self.triangle(index))
    }

    /// The same triangles, by their indices.
    pub fn indices_within<const N: usize>(
        &self,
        bounds: [HalfSpace; N],
    ) -> impl Iterator<Item = usize> {
        let own_bounds = bounds.map(|bound| HalfSpace {
            normal: self.to_table.matrix3.transpose() * bound.normal,
            least: bound.least - bound.normal.dot(self.at()),
        });
        let leaves = self.mesh.shape().bvh().leaves(move |node| {
            let low = node.mins().as_dvec3();
            let high = node.maxs().as_dvec3();
            own_bounds.iter().all(|bound| bound.meets(low, high))
        });
        leaves.map(|index| index as usize)
    }

    /// The corners of a triangle, on the table.
    pub fn triangle(&self, index: usize) -> [DVec3; 3] {
        self.mesh.shape().indices()[index].map(|vertex| self.vertex(vertex))
    }

    pub fn vertex(&self, index: u32) -> DVec3 {
        self.place(self.mesh.shape().vertices()[index as usize].as_dvec3())
    }

    /// How far along a ray, up to `furthest`, a triangle is first met from either side.
    pub fn ray_hit(&self, from: DVec3, along: DVec3, furthest: f64) -> Option<f64> {
        let ray = Ray::new(
            self.from_table.transform_point3(from).as_vec3(),
            self.from_table.transform_vector3(along).as_vec3(),
        );
        let shape = self.mesh.shape();
        let hit = shape.cast_local_ray(&ray, furthest as f32, false);
        hit.map(f64::from)
    }

    /// The highest of its surfaces under a base, of those between two heights. The base is tried at
    /// its centre and on two rings.
    pub fn highest_floor(&self, base: Rim, heights: RangeInclusive<f64>) -> Option<f64> {
        const SPOKES: u32 = 12;
        /// The outer ring keeps clear of a wall that the base touches.
        const RINGS: [f64; 2] = [0.45, 0.85];
        let centre = base.centre;
        let ways =
            (0..SPOKES).map(|spoke| DVec2::from_angle(TAU * f64::from(spoke) / f64::from(SPOKES)));
        let offsets = ways.flat_map(|way| RINGS.map(|ring| (base.furthest(way) - centre) * ring));
        let (lowest, highest) = heights.into_inner();
        let drops = offsets.chain([DVec2::ZERO]).filter_map(|offset| {
            self.ray_hit(
                (centre + offset).extend(highest),
                DVec3::NEG_Z,
                highest - lowest,
            )
        });
        drops.reduce(f64::min).map(|drop| highest - drop)
    }

    /// Whether it may come within `margin` of a segment in plan.
    pub fn is_near(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        (from.min(to) - margin).cmple(self.high.truncate()).all()
            && (from.max(to) + margin).cmpge(self.low.truncate()).all()
    }

    fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        let corners = self.mesh.painted().corners(triangle);
        corners.map(|corner| self.place(corner.as_dvec3()))
    }
}
