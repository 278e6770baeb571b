//! A base as a flat circle, for distances that are wanted by the thousand and need not be exact.

use super::{DVec3, Model};

/// The circle round a base. Its lengths are in inches.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub centre: DVec3,
    pub radius: f64,
}

impl Disc {
    pub fn of(model: Model) -> Self {
        Self {
            centre: model.at.vec(),
            radius: model.body.radius(),
        }
    }

    pub fn moved_to(self, centre: DVec3) -> Self {
        Self { centre, ..self }
    }

    /// The distance between the closest points of two discs.
    #[inline]
    pub fn gap(self, other: Self) -> f64 {
        let offset = other.centre - self.centre;
        let level = (offset.truncate().length() - self.radius - other.radius).max(0.0);
        if offset.z == 0.0 {
            level
        } else {
            (level * level + offset.z * offset.z).sqrt()
        }
    }

    #[inline]
    pub fn is_within(self, range: f64, other: Self) -> bool {
        let offset = other.centre - self.centre;
        let furthest = range + self.radius + other.radius;
        offset.truncate().length_squared() <= furthest * furthest
            && (offset.z == 0.0 || self.gap(other) <= range)
    }

    /// How close this disc may come to another while it is carried straight to a point. Every
    /// height on the way is taken to be met at the nearest place in plan.
    pub fn least_gap(self, to: DVec3, other: Self) -> f64 {
        let along = (to - self.centre).truncate();
        let offset = (other.centre - self.centre).truncate();
        let share = (offset.dot(along) / along.length_squared().max(f64::EPSILON)).clamp(0.0, 1.0);
        let low = self.centre.z.min(to.z);
        let high = self.centre.z.max(to.z);
        let nearest = self.centre.truncate() + along * share;
        let nearest = nearest.extend(other.centre.z.clamp(low, high));
        self.moved_to(nearest).gap(other)
    }
}
