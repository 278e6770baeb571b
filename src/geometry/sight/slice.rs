//! One upright slice of a sight query, the shadows in it, and the sum over many.
//!
//! Three choices keep trigonometry and division out of the inner loop. A bearing is the tangent of
//! half its angle. A distance is kept as its reciprocal, its *nearness*, which for a straight edge
//! is linear in the direction. An elevation is a slope, height times nearness, until it is summed.

use super::Blocker;
use crate::geometry::DVec2;

/// The nearness of what touches the eye. It is finite, so that a touching surface gives an answer.
pub const TOUCHING: f64 = 1e4;

/// Shadows whose slopes are this close leave no gap.
const SEAM: f64 = 1e-10;

/// A range of elevations, as slopes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    pub low: f64,
    pub high: f64,
}

impl Slopes {
    /// Whether it is more than the seam that rounding leaves between two shadows.
    pub fn is_gap(self) -> bool {
        self.high - self.low > SEAM
    }

    /// The part that lies within another range, if there is any.
    pub fn within(self, other: Self) -> Option<Self> {
        let low = self.low.max(other.low);
        let high = self.high.min(other.high);
        (low < high).then_some(Self { low, high })
    }
}

/// A range of bearings. They grow from right to left.
#[derive(Clone, Copy)]
pub struct Bearings {
    pub right: f64,
    pub left: f64,
}

impl Bearings {
    pub fn holds(self, bearing: f64) -> bool {
        self.right < bearing && bearing < self.left
    }
}

/// The part of a slice's target that one solid or triangle hides.
#[derive(Clone, Copy)]
pub struct Shadow {
    pub slopes: Slopes,
    pub blocker: Blocker,
}

/// The bearing of a point that is ahead of the eye, in a fan's own axes.
pub fn bearing_of(at: DVec2) -> f64 {
    at.y / (at.length() + at.x)
}

/// The unit vector of a bearing, in a fan's own axes.
pub fn direction(bearing: f64) -> DVec2 {
    DVec2::new(1.0 - bearing * bearing, 2.0 * bearing) / (1.0 + bearing * bearing)
}

/// One upright wedge through the eye.
#[derive(Clone, Copy)]
pub struct Slice {
    /// The fan's own x axis, on the table.
    pub ahead: DVec2,
    pub bearings: Bearings,
    /// The direction of its middle, in the fan's own axes.
    pub along: DVec2,
    /// The angle between its sides, in radians.
    pub width: f64,
    /// The nearness of the target's front and back.
    pub near: f64,
    pub far: f64,
    pub target: Slopes,
}

impl Slice {
    pub fn bearing(&self) -> f64 {
        self.bearings.right.midpoint(self.bearings.left)
    }

    /// The directions of its right and left side, on the table.
    pub fn sides(&self) -> [DVec2; 2] {
        [self.bearings.right, self.bearings.left]
            .map(|bearing| direction(bearing).rotate(self.ahead))
    }

    /// The apparent area, as a solid angle, between two slopes.
    pub fn area(&self, Slopes { low, high }: Slopes) -> f64 {
        let sine = |slope: f64| slope / (1.0 + slope * slope).sqrt();
        (sine(high) - sine(low)) * self.width
    }

    /// The parts of the target that no shadow covers.
    pub fn gaps(&self, shadows: &[Shadow]) -> impl Iterator<Item = Slopes> {
        let mut reached = self.target.low;
        // An empty shadow at the target's top closes the last gap.
        let top = Slopes {
            low: self.target.high,
            high: self.target.high,
        };
        let hidden = shadows.iter().map(|shadow| shadow.slopes).chain([top]);
        hidden.filter_map(move |shadow| {
            let gap = Slopes {
                low: reached,
                high: shadow.low,
            };
            reached = reached.max(shadow.high);
            gap.is_gap().then_some(gap)
        })
    }
}

/// The sum over the slices.
#[derive(Default)]
pub struct Tally {
    pub whole: f64,
    seen: f64,
}

impl Tally {
    pub fn add(&mut self, slice: &Slice, shadows: &[Shadow]) {
        let whole = slice.area(slice.target);
        self.whole += whole;
        self.seen += if shadows.is_empty() {
            whole
        } else {
            slice.gaps(shadows).map(|gap| slice.area(gap)).sum()
        };
    }

    pub fn add_gaps(&mut self, slice: &Slice, gaps: &[Slopes]) {
        self.whole += slice.area(slice.target);
        self.seen += gaps.iter().map(|&gap| slice.area(gap)).sum::<f64>();
    }

    /// The share that is seen. Rounding leaves traces where pieces touch, and they do not count as
    /// gaps.
    pub fn share(&self) -> f64 {
        let share = if self.whole > 0.0 {
            self.seen / self.whole
        } else {
            1.0
        };
        ((share * 1e6).round() / 1e6).clamp(0.0, 1.0).abs()
    }
}
