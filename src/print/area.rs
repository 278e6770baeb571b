//! A rectangle on a sheet.

use crate::geometry::DVec2;

/// In millimetres, from its top left corner to its bottom right one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub low: DVec2,
    pub high: DVec2,
}

impl Area {
    pub fn new(low: DVec2, size: DVec2) -> Self {
        Self {
            low,
            high: low + size,
        }
    }

    pub fn about(middle: DVec2, size: DVec2) -> Self {
        Self::new(middle - size / 2.0, size)
    }

    pub fn between(one: DVec2, other: DVec2) -> Self {
        Self {
            low: one.min(other),
            high: one.max(other),
        }
    }

    pub fn size(self) -> DVec2 {
        self.high - self.low
    }

    pub fn middle(self) -> DVec2 {
        self.low.midpoint(self.high)
    }

    /// Larger by so much on every side, or smaller if that is negative.
    pub fn grown(self, by: f64) -> Self {
        Self {
            low: self.low - by,
            high: self.high + by,
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all()
    }

    /// The point of this area that is nearest to another.
    pub fn nearest(self, to: DVec2) -> DVec2 {
        to.max(self.low).min(self.high)
    }

    pub fn holds(self, point: DVec2) -> bool {
        self.nearest(point) == point
    }

    /// Cuts a strip off the top, and returns it.
    pub fn take_top(&mut self, height: f64) -> Self {
        let strip = Self::new(self.low, self.size().with_y(height));
        self.low.y += height;
        strip
    }

    pub fn take_bottom(&mut self, height: f64) -> Self {
        self.high.y -= height;
        Self::new(self.low.with_y(self.high.y), self.size().with_y(height))
    }

    pub fn take_left(&mut self, width: f64) -> Self {
        let strip = Self::new(self.low, self.size().with_x(width));
        self.low.x += width;
        strip
    }
}
