//! All that may stop a line between two bodies.

use super::prism::{Prism, Span, span_in_lane};
use super::shaft::Shaft;
use super::{GRAZE, Sightline};
use crate::geometry::mesh::PlacedMesh;
use crate::geometry::sight::{Blocker, Scene};
use crate::geometry::solid::{Solid, Top};
use crate::geometry::{DVec2, DVec3, Line, clip, sides};

/// A convex obstacle with upright sides. Unlike a [`Solid`] it may be a sheet, with two corners.
#[derive(Clone, Debug)]
pub struct Block {
    pub plan: Vec<DVec2>,
    pub bottom: f64,
    pub top: Top,
    pub blocker: Blocker,
}

impl Block {
    pub fn of(solid: &Solid) -> Self {
        Self {
            plan: solid.outline.corners().collect(),
            bottom: solid.bottom,
            top: solid.top,
            blocker: Blocker::of(solid),
        }
    }

    pub fn top_at(&self, at: DVec2) -> f64 {
        self.top.at(at).max(self.bottom)
    }

    /// Where a line runs through it or touches it, seen from above.
    pub fn crossing(&self, line: Line) -> Option<Span> {
        span_in_lane(&self.plan, line, Span::around_zero(GRAZE))
    }

    /// What the upright plane through a line cuts of it.
    pub fn section(&self, line: Line) -> Option<[DVec2; 4]> {
        let span = self.crossing(line)?;
        let tops = [span.near, span.far].map(|distance| self.top_at(line.at(distance)));
        Some(self.section_between(span, tops))
    }

    pub fn section_between(&self, span: Span, [near_top, far_top]: [f64; 2]) -> [DVec2; 4] {
        [
            DVec2::new(span.near, self.bottom),
            DVec2::new(span.far, self.bottom),
            DVec2::new(span.far, far_top),
            DVec2::new(span.near, near_top),
        ]
    }

    pub fn faces(&self) -> Vec<Vec<DVec3>> {
        let low = |at: DVec2| at.extend(self.bottom);
        let high = |at: DVec2| at.extend(self.top_at(at));
        let mut faces: Vec<Vec<DVec3>> = sides(&self.plan)
            .map(|(from, to)| vec![low(from), low(to), high(to), high(from)])
            .collect();
        faces.push(self.plan.iter().copied().map(low).collect());
        faces.push(self.plan.iter().copied().map(high).collect());
        faces
    }

    /// The share of the way along a line at which it is first touched.
    fn first_on(&self, sightline: Sightline) -> Option<f64> {
        let line = Line::between(sightline.from.truncate(), sightline.to.truncate());
        let span = self.crossing(line)?;
        let limits: [&dyn Fn(DVec3) -> f64; 4] = [
            &|at| line.along.dot(at.truncate() - line.from) - span.near + GRAZE,
            &|at| span.far - line.along.dot(at.truncate() - line.from) + GRAZE,
            &|at| at.z - self.bottom + 2.0 * GRAZE,
            &|at| self.top.at(at.truncate()) - at.z + 2.0 * GRAZE,
        ];
        let mut inside = vec![sightline.from, sightline.to];
        for limit in limits {
            inside = clip(&inside, limit);
        }
        let length = sightline.from.distance(sightline.to).max(GRAZE);
        let shares = inside.iter().map(|at| at.distance(sightline.from) / length);
        shares.reduce(f64::min)
    }
}

#[derive(Clone, Default)]
pub struct Obstacles<'a> {
    /// The tallest first, since one of those is likeliest to settle a question alone.
    pub blocks: Vec<Block>,
    pub meshes: Vec<&'a PlacedMesh>,
}

impl<'a> Obstacles<'a> {
    pub fn between(scene: Scene<'a>, from: &Prism, to: &Prism) -> Self {
        let shaft = Shaft::between(from, to);
        let is_in_shaft = |solid: &&Solid| {
            let (low, high) = solid.outline.bounds();
            shaft.may_meet(low.extend(solid.bottom), high.extend(solid.peak))
        };
        let margin = from.radius.max(to.radius);
        let along = scene.solids_along(from.centre, to.centre, margin);
        let mut solids: Vec<&Solid> = along.filter(is_in_shaft).collect();
        solids.sort_by(|a, b| (b.peak - b.bottom).total_cmp(&(a.peak - a.bottom)));
        let meshes = scene.terrain.meshes().iter();
        Self {
            blocks: solids.into_iter().map(Block::of).collect(),
            meshes: meshes
                .filter(|mesh| shaft.may_meet(mesh.low, mesh.high))
                .collect(),
        }
    }

    /// What a level plane cuts of the obstacles, as blocks that reach well over and under it.
    pub fn sliced(scene: Scene<'a>, from: &Prism, to: &Prism, height: f64) -> Self {
        let whole = Self::between(scene, from, to);
        let upright = |plan: Vec<DVec2>, blocker: Blocker| Block {
            plan,
            bottom: height - 1.0,
            top: Top::flat(height + 1.0),
            blocker,
        };
        let mut blocks = Vec::new();
        for block in whole.blocks.iter().filter(|block| block.bottom <= height) {
            let plan = clip(&block.plan, |at| block.top.at(at) - height);
            if !plan.is_empty() {
                blocks.push(upright(plan, block.blocker));
            }
        }
        let bounds = Shaft::between(from, to).bounds();
        for mesh in whole.meshes {
            for triangle in mesh.triangles_within(bounds) {
                if let Some(ends) = level_cut(triangle, height) {
                    blocks.push(upright(ends.into(), Blocker::Piece(mesh.piece)));
                }
            }
        }
        Self {
            blocks,
            meshes: Vec::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.meshes.is_empty()
    }

    /// Only those that are part of some blockers.
    pub fn of(&self, blockers: &[Blocker]) -> Self {
        let blocks = self.blocks.iter();
        let meshes = self.meshes.iter().copied();
        Self {
            blocks: blocks
                .filter(|block| blockers.contains(&block.blocker))
                .cloned()
                .collect(),
            meshes: meshes
                .filter(|mesh| blockers.contains(&Blocker::Piece(mesh.piece)))
                .collect(),
        }
    }

    /// Where a line is first stopped, and by what.
    pub fn first_on(&self, line: Sightline) -> Option<(DVec3, Blocker)> {
        let blocks = self.blocks.iter();
        let on_blocks = blocks.filter_map(|block| Some((block.first_on(line)?, block.blocker)));
        let on_meshes = self.meshes.iter().filter_map(|mesh| {
            let share = mesh.ray_hit(line.from, line.to - line.from, 1.0)?;
            Some((share, Blocker::Piece(mesh.piece)))
        });
        let hits = on_blocks.chain(on_meshes);
        let (share, blocker) = hits.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some((line.from.lerp(line.to, share), blocker))
    }
}

/// Where a triangle crosses a level plane.
fn level_cut([a, b, c]: [DVec3; 3], height: f64) -> Option<[DVec2; 2]> {
    let edges = [(a, b), (b, c), (c, a)].into_iter();
    let mut ends = edges
        .filter(|(from, to)| (from.z > height) != (to.z > height))
        .map(|(from, to)| from.lerp(to, (height - from.z) / (to.z - from.z)));
    Some([ends.next()?.truncate(), ends.next()?.truncate()])
}
