//! A convex set of directed lines in a plane.
//!
//! A line is kept as the three numbers `(a, b, c)` for which `a·x + b·y + c` is how far a point lies
//! to its left. The lines that leave a point on one side are then a half-plane, so a bundle is a
//! convex polygon of such triples, and is narrowed by clipping.

use smallvec::SmallVec;

use super::prism::{Span, furthest};
use crate::geometry::{DVec2, DVec3, Line};

/// No line that matters passes further than this from the origin, in inches.
const FAR: f64 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// 1 for the left and -1 for the right.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }

    /// How far a point lies on this hand of a line.
    fn clearance(self, line: DVec3, point: DVec2) -> f64 {
        line.dot(point.extend(1.0)) * self.sign()
    }
}

#[derive(Clone, Debug)]
pub struct Bundle {
    /// Bundles are clipped millions of times, so they stay off the heap.
    corners: SmallVec<[DVec3; 8]>,
}

impl Bundle {
    /// All lines that run in a direction, or up to a quarter turn anticlockwise from it.
    pub fn quarter(first: DVec2) -> Self {
        let normals = [first.perp(), -first];
        let corners = [(0, FAR), (1, FAR), (1, -FAR), (0, -FAR)];
        Self {
            corners: corners
                .map(|(end, far)| normals[end].extend(far))
                .into_iter()
                .collect(),
        }
    }

    /// Whether every line leaves a point at least `margin` away on one hand.
    pub fn leaves(&self, point: DVec2, hand: Hand, margin: f64) -> bool {
        let mut corners = self.corners.iter();
        corners.all(|&line| hand.clearance(line, point) >= margin)
    }

    /// Whether some line leaves a point at least `margin` away on one hand.
    pub fn may_leave(&self, point: DVec2, hand: Hand, margin: f64) -> bool {
        let mut corners = self.corners.iter();
        corners.any(|&line| hand.clearance(line, point) >= margin)
    }

    /// Those of its lines that leave a point at least `margin` away on one hand.
    pub fn leaving(self, point: DVec2, hand: Hand, margin: f64) -> Option<Self> {
        if self.leaves(point, hand, margin) {
            return Some(self);
        }
        let mut corners = SmallVec::new();
        let mut last = *self.corners.last()?;
        let mut before = hand.clearance(last, point) - margin;
        for &line in &self.corners {
            let after = hand.clearance(line, point) - margin;
            if (before >= 0.0) != (after >= 0.0) {
                corners.push(last.lerp(line, before / (before - after)));
            }
            if after >= 0.0 {
                corners.push(line);
            }
            last = line;
            before = after;
        }
        (corners.len() > 2).then_some(Self { corners })
    }

    /// Those of its lines that leave all of some points so.
    pub fn leaving_all(&self, points: &[DVec2], hand: Hand, margin: f64) -> Option<Self> {
        if !points.iter().all(|&at| self.may_leave(at, hand, margin)) {
            return None;
        }
        let narrow = |bundle: Self, &at: &DVec2| bundle.leaving(at, hand, margin);
        points.iter().try_fold(self.clone(), narrow)
    }

    /// Whether its lines pass a point on both hands.
    pub fn is_parted_by(&self, point: DVec2, margin: f64) -> bool {
        Hand::BOTH
            .iter()
            .all(|&hand| self.may_leave(point, hand, margin))
    }

    /// Drops lines that miss a convex polygon. The fewer its directions, the fewer such lines stay.
    pub fn aimed_at(self, plan: &[DVec2]) -> Option<Self> {
        let [first, last] = self.directions();
        let mut bundle = self;
        for hand in Hand::BOTH {
            // Where the tangents in the two outermost directions cross.
            let [one, other] = [first, last].map(|way| furthest(plan, way.perp() * hand.sign()));
            let slide = last.perp_dot(other - one) / last.perp_dot(first);
            let apex = if slide.is_finite() {
                one + first * slide
            } else {
                one
            };
            bundle = bundle.leaving(apex, hand, 0.0)?;
        }
        Some(bundle)
    }

    /// The directions of the lines that are turned furthest to the right, and to the left.
    pub fn directions(&self) -> [DVec2; 2] {
        let mut ends = [self.middle().along; 2];
        for line in self.outermost() {
            if ends[0].perp_dot(line.along) < 0.0 {
                ends[0] = line.along;
            }
            if ends[1].perp_dot(line.along) > 0.0 {
                ends[1] = line.along;
            }
        }
        ends
    }

    /// The lines that all the others lie between.
    pub fn outermost(&self) -> impl Iterator<Item = Line> + Clone {
        self.corners.iter().map(|&corner| as_line(corner))
    }

    pub fn middle(&self) -> Line {
        as_line(self.corners.iter().sum::<DVec3>() / self.corners.len() as f64)
    }

    /// Lines that are this share of the way from each of the outermost to the middle.
    pub fn fringe(&self, inwards: f64) -> impl Iterator<Item = Line> {
        let middle = self.corners.iter().sum::<DVec3>() / self.corners.len() as f64;
        let corners = self.corners.iter();
        corners.map(move |corner| as_line(corner.lerp(middle, inwards)))
    }

    /// How far to the left of `line` its lines are, at a distance along that.
    pub fn lane(&self, line: Line, distance: f64) -> Span {
        let point = line.at(distance).extend(1.0);
        let left = line.along.perp();
        let aside = |corner: &DVec3| -corner.dot(point) / corner.truncate().dot(left);
        Span::of(self.corners.iter().map(aside))
    }

    /// A measure of how many lines it has.
    pub fn size(&self) -> f64 {
        let first = self.corners[0];
        let triangles = self.corners.windows(2);
        triangles
            .map(|pair| (pair[0] - first).cross(pair[1] - first).length())
            .sum()
    }
}

fn as_line(numbers: DVec3) -> Line {
    let DVec3 { x, y, z } = numbers / numbers.truncate().length();
    let left = DVec2::new(x, y);
    Line {
        from: -left * z,
        along: -left.perp(),
    }
}
