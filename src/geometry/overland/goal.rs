//! Where a way is to end.

use super::Overland;
use crate::geometry::{CONTACT, DVec2};

/// A base this near to a piece is touching it. It is 1 mm, which is as well as a hand can do.
pub const TOUCH: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Point(DVec2),
    /// Wholly inside the piece of this index if it is an area, and otherwise touching it.
    Piece(usize),
    /// The edge of the table that lies this way.
    Edge(DVec2),
}

impl Overland {
    /// Whether a piece is ground that this model can be wholly inside.
    pub fn is_area(&self, piece: usize) -> bool {
        self.areas[piece]
    }

    pub fn is_at(&self, goal: Goal, at: DVec2) -> bool {
        match goal {
            Goal::Piece(piece) if !self.footprints[piece].touches(at, self.radius, TOUCH) => false,
            Goal::Piece(piece) => {
                !self.is_area(piece) || self.footprints[piece].holds(at, self.radius)
            }
            _ => self.gap(goal, at) <= CONTACT,
        }
    }

    /// How far a base would have to go to be at a goal, in a straight line over anything.
    pub fn distance_to(&self, goal: Goal, at: DVec2) -> f64 {
        if self.is_at(goal, at) {
            return 0.0;
        }
        match (self.nearest_at(goal, at), goal) {
            (Some(nearest), _) => nearest.distance(at),
            // The nearest part of the area is too narrow for the base.
            (None, Goal::Piece(piece)) => {
                self.footprints[piece].closest(at).distance(at) + self.radius
            }
            (None, _) => self.gap(goal, at),
        }
    }

    /// The same distance, if it is less than `limit`. Most places are quickly shown to be further.
    pub(super) fn distance_within(&self, goal: Goal, at: DVec2, limit: f64) -> Option<f64> {
        if let Goal::Piece(piece) = goal {
            // A base goes all the way into an area, and stops at the side of any other piece.
            let footprint = &self.footprints[piece];
            let outside = footprint.least_distance(at);
            let is_convex = footprint.parts().len() == 1;
            let least = if self.is_area(piece) && is_convex && outside > 0.0 {
                outside + self.radius
            } else {
                outside - self.radius
            };
            if least - 2.0 * TOUCH >= limit {
                return None;
            }
        }
        Some(self.distance_to(goal, at)).filter(|&distance| distance < limit)
    }

    /// A quick lower bound on the distance to a goal.
    pub(super) fn gap(&self, goal: Goal, at: DVec2) -> f64 {
        match goal {
            Goal::Piece(piece) => {
                let footprint = &self.footprints[piece];
                (at.clamp(footprint.low, footprint.high).distance(at) - self.radius).max(0.0)
            }
            _ => self.nearest_at(goal, at).map_or(0.0, |to| to.distance(at)),
        }
    }

    /// The place near a point that is at the goal.
    pub fn nearest_at(&self, goal: Goal, near: DVec2) -> Option<DVec2> {
        match goal {
            Goal::Point(at) => Some(at),
            Goal::Edge(way) => Some(self.on_table(near + way * self.size.max_element())),
            Goal::Piece(piece) if self.is_area(piece) => {
                self.footprints[piece].inside_near(near, self.radius)
            }
            Goal::Piece(piece) => {
                let closest = self.footprints[piece].closest(near);
                Some(closest + (near - closest).try_normalize()? * (self.radius + TOUCH / 4.0))
            }
        }
    }
}
