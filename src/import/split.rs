//! Finds the loose parts of a file, such as the pieces on a print plate or in a kit.
//!
//! A shell is a set of triangles that share corners. Shells that touch, overlap or lie one within
//! the other are one part, so a building that was modelled brick by brick stays whole. So is a shell
//! that hangs just over another, as a game's tree crown may over its trunk.

use std::cell::OnceCell;

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::glamx::Vec3;
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::shape::Triangle;

use super::soup::subset;
use super::surface::Surface;
use super::{Fit, Progress, Up};
use crate::geometry::mesh::Painted;

const MOST_PARTS: usize = 200;
/// Shells touch if they come within this share of the file's longest side. On a print plate that
/// is a quarter of a millimetre.
const TOUCHING: f32 = 0.001;
/// The gap under a shell that hangs over another, as a share of the file's longest side.
const HANGING: f32 = 0.02;
/// A part smaller than this share of the file's longest side is a crumb, and goes with the nearest.
const CRUMB: f32 = 0.01;

/// The parts of a mesh, in the order of the file.
pub fn split(painted: &Painted, up: Up, progress: &Progress) -> Result<Vec<Painted>, String> {
    // Working upright at a size of 1 makes the distances mean the same in any unit.
    let (low, high) = painted.bounds();
    let scale = 1.0 / f64::from((high - low).max_element());
    let fit = Fit { scale, up };
    let vertices = painted.vertices.iter();
    let positions: Vec<Vec3> = vertices
        .map(|vertex| fit.apply((vertex.position - low).as_dvec3()).as_vec3())
        .collect();
    let triangles: Vec<[u32; 3]> = painted.triangles().collect();

    let shell_of = shell_of_each(&positions, &triangles);
    let mut members = vec![Vec::new(); shell_of.iter().max().map_or(0, |last| last + 1)];
    for (&triangle, &shell) in triangles.iter().zip(&shell_of) {
        members[shell].push(triangle);
    }
    progress.reach(0.2)?;
    let shells: Vec<Shell> = members
        .iter()
        .map(|triangles| Shell::new(&positions, triangles))
        .collect();
    let mut groups = progress.stage(0.2..0.9, || joined(&shells, progress))?;
    sweep_up_crumbs(&shells, &mut groups)?;

    let part_of = groups.numbered();
    let count = part_of.iter().max().map_or(0, |last| last + 1);
    let mut parts = Vec::new();
    for part in 0..count {
        progress.go_on()?;
        parts.push(subset(painted, |index| part_of[shell_of[index]] == part));
    }
    progress.reach(1.0)?;
    Ok(parts)
}

/// For each triangle, the number of its shell.
fn shell_of_each(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<usize> {
    let (count, places) = meshopt::generate_vertex_remap(positions, None);
    let mut first_users = vec![None; count];
    let mut groups = Groups::new(triangles.len());
    for (index, triangle) in triangles.iter().enumerate() {
        for &corner in triangle {
            let place = places[corner as usize] as usize;
            groups.join(*first_users[place].get_or_insert(index), index);
        }
    }
    groups.numbered()
}

fn joined(shells: &[Shell], progress: &Progress) -> Result<Groups, String> {
    let boxes: Vec<Aabb> = shells.iter().map(|shell| shell.extent.aabb()).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    let mut groups = Groups::new(shells.len());
    for (index, shell) in shells.iter().enumerate() {
        progress.reach(index as f64 / shells.len() as f64)?;
        for near in tree.intersect_aabb(&boxes[index].loosened(HANGING)) {
            let near = near as usize;
            if near < index
                && groups.root(near) != groups.root(index)
                && shell.belongs_with(&shells[near], progress)?
            {
                groups.join(near, index);
            }
        }
    }
    Ok(groups)
}

fn sweep_up_crumbs(shells: &[Shell], groups: &mut Groups) -> Result<(), String> {
    let mut boxes = vec![Aabb::new_invalid(); shells.len()];
    for (index, shell) in shells.iter().enumerate() {
        boxes[groups.root(index)].merge(&shell.extent.aabb());
    }
    let roots = (0..shells.len()).filter(|&shell| groups.root(shell) == shell);
    let (crumbs, parts): (Vec<usize>, Vec<usize>) =
        roots.partition(|&root| boxes[root].extents().max_element() < CRUMB);
    if parts.len() > MOST_PARTS {
        return Err(format!(
            "it has {} loose parts, which is over the limit of {MOST_PARTS} for splitting",
            parts.len()
        ));
    }
    for crumb in crumbs {
        let at = boxes[crumb].center();
        let away = |part: &usize| at.distance(at.clamp(boxes[*part].mins, boxes[*part].maxs));
        let nearest = parts.iter().min_by(|a, b| away(a).total_cmp(&away(b)));
        // A file of nothing but crumbs stays in one piece.
        groups.join(crumb, nearest.copied().unwrap_or(0));
    }
    Ok(())
}

struct Shell<'a> {
    positions: &'a [Vec3],
    triangles: &'a [[u32; 3]],
    extent: Extent,
    surface: OnceCell<Box<Surface<'a>>>,
}

impl<'a> Shell<'a> {
    fn new(positions: &'a [Vec3], triangles: &'a [[u32; 3]]) -> Self {
        let corners = triangles.as_flattened().iter();
        Self {
            positions,
            triangles,
            extent: Extent::of(corners.map(|&index| positions[index as usize])),
            surface: OnceCell::new(),
        }
    }

    fn belongs_with(&self, other: &Self, progress: &Progress) -> Result<bool, String> {
        let keeps = |one: &Extent, other: &Extent| one.holds(other) || other.hangs_over(one);
        let reach = self.extent.aabb().loosened(TOUCHING);
        if keeps(&self.extent, &other.extent) || keeps(&other.extent, &self.extent) {
            Ok(true)
        } else if !reach.intersects(&other.extent.aabb()) {
            Ok(false)
        } else if self.triangles.len() < other.triangles.len() {
            self.touches(other, progress)
        } else {
            other.touches(self, progress)
        }
    }

    fn touches(&self, other: &Self, progress: &Progress) -> Result<bool, String> {
        let build = || Box::new(Surface::new(other.positions, other.triangles));
        let surface = other.surface.get_or_init(build);
        for triangle in self.triangles {
            progress.go_on()?;
            let corners = triangle.map(|index| self.positions[index as usize]);
            let reach = Aabb::from_points(corners).loosened(TOUCHING);
            let own = Triangle::from(corners);
            for near in surface.tree.intersect_aabb(&reach) {
                let near = Triangle::from(surface.corners(near as usize));
                let gap = parry3d::query::distance(&Pose::IDENTITY, &own, &Pose::IDENTITY, &near);
                if gap.is_ok_and(|gap| gap <= TOUCHING) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The axes and the diagonals between them. Along the axes alone, a long wall that lies askew on a
/// plate would seem to hold its neighbours.
const WAYS: [Vec3; 9] = [
    Vec3::X,
    Vec3::Y,
    Vec3::Z,
    Vec3::new(1.0, 1.0, 0.0),
    Vec3::new(1.0, -1.0, 0.0),
    Vec3::new(1.0, 0.0, 1.0),
    Vec3::new(1.0, 0.0, -1.0),
    Vec3::new(0.0, 1.0, 1.0),
    Vec3::new(0.0, 1.0, -1.0),
];

/// How far some points reach along each of [`WAYS`].
struct Extent {
    low: [f32; WAYS.len()],
    high: [f32; WAYS.len()],
}

impl Extent {
    fn of(points: impl Iterator<Item = Vec3>) -> Self {
        let mut low = [f32::MAX; WAYS.len()];
        let mut high = [f32::MIN; WAYS.len()];
        for point in points {
            for (index, way) in WAYS.iter().enumerate() {
                low[index] = low[index].min(way.dot(point));
                high[index] = high[index].max(way.dot(point));
            }
        }
        Self { low, high }
    }

    fn aabb(&self) -> Aabb {
        Aabb::new(Vec3::from_slice(&self.low), Vec3::from_slice(&self.high))
    }

    fn hangs_over(&self, other: &Self) -> bool {
        let own = self.aabb();
        let under = other.aabb();
        let is_over = |(index, way): (usize, &Vec3)| {
            way.z != 0.0 || (other.low[index]..=other.high[index]).contains(&way.dot(own.center()))
        };
        (under.mins.z + TOUCHING..under.maxs.z + HANGING).contains(&own.mins.z)
            && WAYS.iter().enumerate().all(is_over)
    }

    fn holds(&self, other: &Self) -> bool {
        (0..WAYS.len()).all(|way| {
            self.low[way] - TOUCHING <= other.low[way]
                && other.high[way] <= self.high[way] + TOUCHING
        })
    }
}

/// Disjoint sets of numbers. The root of each set is its least member.
struct Groups {
    parents: Vec<usize>,
}

impl Groups {
    fn new(count: usize) -> Self {
        Self {
            parents: (0..count).collect(),
        }
    }

    fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    fn join(&mut self, one: usize, other: usize) {
        let one = self.root(one);
        let other = self.root(other);
        self.parents[one.max(other)] = one.min(other);
    }

    /// For each member, the number of its set. Sets count from 0, in the order of their roots.
    fn numbered(mut self) -> Vec<usize> {
        let mut numbers = Vec::new();
        let mut count = 0;
        for member in 0..self.parents.len() {
            let root = self.root(member);
            if root == member {
                numbers.push(count);
                count += 1;
            } else {
                numbers.push(numbers[root]);
            }
        }
        numbers
    }
}
