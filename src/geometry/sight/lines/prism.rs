//! A body as the searches see it: a convex polygon, drawn straight up. Lengths are in inches.

use std::f64::consts::{FRAC_PI_2, PI};

use super::gaps::Panel;
use super::{FieldOfView, SHRINK};
use crate::geometry::sight::Silhouette;
use crate::geometry::{DVec2, DVec3, Line, clip};

/// A range of distances along a line, or across it.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub near: f64,
    pub far: f64,
}

impl Span {
    pub const fn around_zero(reach: f64) -> Self {
        Self {
            near: -reach,
            far: reach,
        }
    }

    pub const fn at(distance: f64) -> Self {
        Self {
            near: distance,
            far: distance,
        }
    }

    /// The least span that holds some distances. If there are none, `near` is beyond `far`.
    pub fn of(distances: impl IntoIterator<Item = f64>) -> Self {
        let nothing = Self::around_zero(f64::NEG_INFINITY);
        distances.into_iter().fold(nothing, Self::including)
    }

    pub fn including(self, distance: f64) -> Self {
        Self {
            near: self.near.min(distance),
            far: self.far.max(distance),
        }
    }

    pub fn length(self) -> f64 {
        self.far - self.near
    }

    pub fn middle(self) -> f64 {
        self.near.midpoint(self.far)
    }
}

/// A point in a line's own axes: along it, and to its left.
pub fn relative_to(line: Line, point: DVec2) -> DVec2 {
    let offset = point - line.from;
    DVec2::new(line.along.dot(offset), line.along.perp_dot(offset))
}

/// How far along a line a convex polygon reaches, within a lane beside the line.
pub fn span_in_lane(plan: &[DVec2], line: Line, lane: Span) -> Option<Span> {
    let mut span = Span::of([]);
    let mut before = relative_to(line, *plan.last()?);
    for &corner in plan {
        let at = relative_to(line, corner);
        if lane.near <= at.y && at.y <= lane.far {
            span = span.including(at.x);
        }
        for edge in [lane.near, lane.far] {
            if (before.y < edge) != (at.y < edge) {
                let share = (edge - before.y) / (at.y - before.y);
                span = span.including(before.x + (at.x - before.x) * share);
            }
        }
        before = at;
    }
    (span.near <= span.far).then_some(span)
}

/// The corner of a polygon that lies furthest in a direction.
pub fn furthest(plan: &[DVec2], direction: DVec2) -> DVec2 {
    let mut best = DVec2::ZERO;
    let mut reach = f64::NEG_INFINITY;
    for &corner in plan {
        if direction.dot(corner) > reach {
            best = corner;
            reach = direction.dot(corner);
        }
    }
    best
}

#[derive(Clone, Debug)]
pub struct Prism {
    /// Anticlockwise.
    pub plan: Vec<DVec2>,
    pub foot: f64,
    pub head: f64,
    /// A circle that holds the plan.
    pub centre: DVec2,
    pub radius: f64,
}

impl Prism {
    /// How far a point reaches each way.
    const POINT: f64 = 1e-6;

    /// A model's body, shrunk.
    pub fn body(silhouette: &Silhouette) -> Self {
        /// How far the polygon may fall short of a curved rim.
        const STRAY: f64 = 0.0005;
        let needed = PI / (1.0 - STRAY / silhouette.radius).acos();
        let count = (needed.clamp(16.0, 256.0) as usize).next_multiple_of(4);
        Self {
            plan: silhouette.rim.shrunk(SHRINK).so_many_corners(count),
            foot: silhouette.foot + SHRINK,
            head: silhouette.head - SHRINK,
            centre: silhouette.centre,
            radius: silhouette.radius,
        }
    }

    /// A point, as a prism so small that it makes no difference.
    pub fn point(at: DVec3) -> Self {
        let ways = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        Self {
            plan: ways.map(|way| at.truncate() + way * Self::POINT).into(),
            foot: at.z - Self::POINT,
            head: at.z + Self::POINT,
            centre: at.truncate(),
            radius: Self::POINT,
        }
    }

    pub fn is_a_point(&self) -> bool {
        self.radius == Self::POINT
    }

    /// The same plan as a thin plate.
    pub fn flattened_at(self, height: f64) -> Self {
        const HALF_THICKNESS: f64 = 0.001;
        Self {
            foot: height - HALF_THICKNESS,
            head: height + HALF_THICKNESS,
            ..self
        }
    }

    /// The same heights on a part of the plan, unless nothing is left of it.
    pub fn on(&self, plan: Vec<DVec2>) -> Option<Self> {
        (plan.len() > 2).then_some(Self { plan, ..*self })
    }

    pub fn middle(&self) -> DVec3 {
        self.centre.extend(self.foot.midpoint(self.head))
    }

    /// How far it reaches along a line.
    pub fn span(&self, line: Line) -> Span {
        Span::of(self.plan.iter().map(|&at| line.along.dot(at - line.from)))
    }

    /// What is in a lane beside a line, seen from the side.
    pub fn panel(&self, line: Line, lane: Span) -> Option<Panel> {
        Some(Panel {
            span: span_in_lane(&self.plan, line, lane)?,
            foot: self.foot,
            head: self.head,
        })
    }

    /// Convex parts that together are all of it that lies in a field of view.
    pub fn parts_within(&self, field: Option<FieldOfView>) -> Vec<Self> {
        let Some(field) = field.filter(|field| field.half_angle < PI) else {
            return vec![self.clone()];
        };
        let inside = |plan: &[DVec2], side: f64| {
            let edge = DVec2::from_angle(field.half_angle * side).rotate(field.ahead);
            clip(plan, |at| (at - field.apex).perp_dot(edge) * side)
        };
        let left = inside(&self.plan, 1.0);
        let plans = if field.half_angle <= FRAC_PI_2 {
            vec![inside(&left, -1.0)]
        } else {
            vec![left, inside(&self.plan, -1.0)]
        };
        plans.into_iter().filter_map(|plan| self.on(plan)).collect()
    }
}
