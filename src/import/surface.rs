//! Distances between sets of triangles.

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::{DVec3, Vec3};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::PointQuery;

/// Triangles in a tree of boxes.
pub struct Surface<'a> {
    pub positions: &'a [Vec3],
    pub triangles: &'a [[u32; 3]],
    pub tree: Bvh,
}

impl<'a> Surface<'a> {
    pub fn new(positions: &'a [Vec3], triangles: &'a [[u32; 3]]) -> Self {
        let boxes = triangles
            .iter()
            .map(|triangle| Aabb::from_points(triangle.map(|index| positions[index as usize])));
        Self {
            positions,
            triangles,
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()),
        }
    }

    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|index| self.positions[index as usize])
    }

    pub fn distance(&self, triangle: usize, point: Vec3) -> f32 {
        let corners = self.corners(triangle);
        distance_from_origin(corners.map(|corner| (corner - point).as_dvec3())) as f32
    }

    /// The triangle nearest to a point and its distance, if any is nearer than `within`.
    pub fn nearest(&self, point: Vec3, within: f32) -> Option<(usize, f32)> {
        let (triangle, distance) = self.tree.find_best(
            within,
            |node, _| node.aabb().distance_to_local_point(point, true),
            |triangle, _| Some(self.distance(triangle as usize, point)),
        )?;
        Some((triangle as usize, distance))
    }
}

/// This is worked out in `f64`, because CAD programs make triangles too thin for parry's `f32`.
fn distance_from_origin([a, b, c]: [DVec3; 3]) -> f64 {
    let normal = (b - a).cross(c - a);
    let edges = [(a, b), (b, c), (c, a)];
    let is_over_it = edges
        .iter()
        .all(|(from, to)| from.cross(*to).dot(normal) > 0.0);
    if is_over_it {
        return a.dot(normal).abs() / normal.length();
    }
    let mut least = f64::MAX;
    for (from, to) in edges {
        let along = to - from;
        let share = -from.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
        least = least.min((from + along * share.clamp(0.0, 1.0)).length_squared());
    }
    least.sqrt()
}
