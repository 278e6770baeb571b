//! The one kind of block that all terrain is made of, and a set of them indexed by place.

use std::ops::Range;
use std::sync::Arc;

use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Vec2;
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::shape::SharedShape;

use super::outline::{Line, Outline};
use super::{DVec2, DVec3};

/// The plane of a solid's top.
#[derive(Clone, Copy, Debug)]
pub struct Top {
    /// Its height above the table's corner, if it were extended that far.
    height: f64,
    /// The rise for each inch along x and y.
    pub slope: DVec2,
}

impl Top {
    pub fn flat(height: f64) -> Self {
        Self {
            height,
            slope: DVec2::ZERO,
        }
    }

    pub fn through(point: DVec3, slope: DVec2) -> Self {
        Self {
            height: point.z - slope.dot(point.truncate()),
            slope,
        }
    }

    pub fn at(self, point: DVec2) -> f64 {
        self.height + self.slope.dot(point)
    }

    pub fn normal(self) -> DVec3 {
        (-self.slope).extend(1.0).normalize()
    }

    /// A face of 45° or more is vertical, as far as the rules go.
    pub fn is_steep(self) -> bool {
        self.slope.length_squared() >= 1.0 - 1e-9
    }
}

/// A convex block with upright sides, a level underside and a flat top that may slope. Inches.
#[derive(Clone, Debug)]
pub struct Solid {
    pub outline: Outline,
    pub bottom: f64,
    pub top: Top,
    /// The height of its highest corner.
    pub peak: f64,
    /// The index of the terrain piece that it is part of.
    pub piece: usize,
}

impl Solid {
    pub fn new(outline: Outline, bottom: f64, top: Top, piece: usize) -> Self {
        let peak = outline
            .corners()
            .map(|corner| top.at(corner))
            .fold(bottom, f64::max);
        Self {
            outline,
            bottom,
            top,
            peak,
            piece,
        }
    }

    pub fn top_corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.outline
            .corners()
            .map(|corner| corner.extend(self.top.at(corner)))
    }

    /// Each face's corners, anticlockwise from outside, and its normal.
    pub fn faces(&self) -> impl Iterator<Item = (Vec<DVec3>, DVec3)> {
        let sides = self.outline.edges().iter().map(|edge| {
            let feet = [edge.from, edge.to].map(|at| at.extend(self.bottom));
            let tops = [edge.to, edge.from].map(|at| at.extend(self.top.at(at)));
            ([feet, tops].concat(), edge.normal.extend(0.0))
        });
        let under = self
            .outline
            .edges()
            .iter()
            .rev()
            .map(|edge| edge.from.extend(self.bottom));
        sides.chain([
            (self.top_corners().collect(), self.top.normal()),
            (under.collect(), DVec3::NEG_Z),
        ])
    }

    /// How far along a ray this solid is first met; 0 from inside. A ray that only touches it
    /// passes.
    pub fn ray_hit(&self, from: DVec3, along: DVec3) -> Option<f64> {
        let plan = from.truncate();
        // For each face: how far outside it the ray starts, and how fast that grows.
        let sides = self
            .outline
            .edges()
            .iter()
            .map(|edge| (edge.outside(plan), edge.normal.dot(along.truncate())));
        let top = (
            from.z - self.top.at(plan),
            along.z - self.top.slope.dot(along.truncate()),
        );
        let mut enter = 0.0_f64;
        let mut exit = f64::INFINITY;
        for (outside, leaving) in sides.chain([top, (self.bottom - from.z, -along.z)]) {
            match leaving {
                0.0 if outside > 0.0 => return None,
                0.0 => {}
                ..0.0 => enter = enter.max(-outside / leaving),
                _ => exit = exit.min(-outside / leaving),
            }
        }
        (enter < exit - 1e-9).then_some(enter)
    }

    /// What is left of this solid under a height. A slope is kept whole.
    pub fn cut_at(&self, height: f64) -> Option<Self> {
        let top = if self.top.slope == DVec2::ZERO {
            Top::flat(self.peak.min(height))
        } else {
            self.top
        };
        (self.bottom < height)
            .then(|| Self::new(self.outline.clone(), self.bottom, top, self.piece))
    }

    /// The same block as a parry shape, in table coordinates.
    pub fn collider(&self) -> Option<SharedShape> {
        let raised = self
            .top_corners()
            .filter(|corner| corner.z > self.bottom + 1e-9);
        let under = self
            .outline
            .corners()
            .map(|corner| corner.extend(self.bottom));
        let corners: Vec<Vector> = raised.chain(under).map(|corner| corner.as_vec3()).collect();
        SharedShape::convex_hull(&corners)
    }

    /// The highest point of the top within a disc; `None` if they do not overlap in plan.
    pub fn highest_within(&self, centre: DVec2, radius: f64) -> Option<f64> {
        let nearest = self.outline.closest(centre);
        if nearest.distance_squared(centre) >= radius * radius {
            return None;
        }
        let Some(uphill) = self.top.slope.try_normalize() else {
            return Some(self.peak);
        };
        let rim = centre + uphill * radius;
        if self.outline.contains(rim, 0.0) {
            return Some(self.top.at(rim));
        }
        let edge_ends = self.outline.edges().iter().filter_map(|edge| {
            let line = Line::between(edge.from, edge.to);
            let (enter, exit) = line.through_circle(centre, radius)?;
            let enter = enter.max(0.0);
            let exit = exit.min(edge.from.distance(edge.to));
            (enter <= exit).then(|| self.top.at(line.at(enter)).max(self.top.at(line.at(exit))))
        });
        Some(edge_ends.fold(self.top.at(nearest), f64::max))
    }

    fn bounds(&self) -> Aabb {
        let (low, high) = self.outline.bounds();
        Aabb::new(
            low.extend(self.bottom).as_vec3(),
            high.extend(self.peak).as_vec3(),
        )
    }
}

/// Solids under parry's bounding volume hierarchy. A clone shares them.
#[derive(Clone, Debug)]
pub struct Solids {
    solids: Arc<[Solid]>,
    bvh: Arc<Bvh>,
}

impl Solids {
    /// The hierarchy is in `f32`; this margin covers its rounding.
    pub const ROUNDING: f64 = 1e-3;
    pub const ANY_HEIGHT: Range<f64> = f64::NEG_INFINITY..f64::INFINITY;

    pub fn new(solids: Vec<Solid>) -> Self {
        let bounds: Vec<Aabb> = solids.iter().map(Solid::bounds).collect();
        Self {
            bvh: Arc::new(Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds)),
            solids: solids.into(),
        }
    }

    pub fn all(&self) -> &[Solid] {
        &self.solids
    }

    /// Every solid within `margin` of a point in plan, and perhaps a few more.
    pub fn near(&self, point: DVec2, margin: f64) -> impl Iterator<Item = &Solid> {
        self.along(point, point, margin)
    }

    /// Every solid within `margin` of a segment in plan, and perhaps a few more.
    pub fn along(&self, from: DVec2, to: DVec2, margin: f64) -> impl Iterator<Item = &Solid> {
        self.within(Corridor::new(from, to, margin), Self::ANY_HEIGHT)
            .map(|index| &self.solids[index])
    }

    /// The index of every solid that reaches into a corridor between two heights, and perhaps of a
    /// few more.
    pub fn within(&self, corridor: Corridor, heights: Range<f64>) -> impl Iterator<Item = usize> {
        let lowest = (heights.start - Self::ROUNDING) as f32;
        let highest = (heights.end + Self::ROUNDING) as f32;
        let leaves = self.bvh.leaves(move |node| {
            let low = node.mins();
            let high = node.maxs();
            low.z <= highest && high.z >= lowest && corridor.meets(low.truncate(), high.truncate())
        });
        leaves.map(|index| index as usize)
    }
}

/// The part of the plan that is near a segment, for a quick test against boxes.
#[derive(Clone, Copy)]
pub struct Corridor {
    middle: Vec2,
    /// Half the sides of the box round the corridor.
    reach: Vec2,
    across: Vec2,
    margin: f32,
}

impl Corridor {
    pub fn new(from: DVec2, to: DVec2, margin: f64) -> Self {
        let margin = (margin + Solids::ROUNDING) as f32;
        let from = from.as_vec2();
        let to = to.as_vec2();
        Self {
            middle: (from + to) / 2.0,
            reach: (to - from).abs() / 2.0 + margin,
            across: (to - from).perp().normalize_or_zero(),
            margin,
        }
    }

    /// Whether an outline may reach into the corridor.
    #[inline]
    pub fn may_hold(self, outline: &Outline) -> bool {
        let (low, high) = outline.bounds();
        self.meets(low.as_vec2(), high.as_vec2())
    }

    #[inline]
    fn meets(self, low: Vec2, high: Vec2) -> bool {
        let offset = (low + high) * 0.5 - self.middle;
        let half = (high - low) * 0.5;
        offset.x.abs() <= half.x + self.reach.x
            && offset.y.abs() <= half.y + self.reach.y
            && offset.dot(self.across).abs() <= half.dot(self.across.abs()) + self.margin
    }
}
