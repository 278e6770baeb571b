//! Points on the table, models that stand at them, and the distance between bases.

use serde::{Deserialize, Serialize};

use super::{CONTACT, DVec2, DVec3, Length, LengthUnit};

/// A place on or above the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Length, Length, Length)", into = "(Length, Length, Length)")]
#[non_exhaustive]
pub struct Point {
    /// Across the table.
    pub x: Length,
    /// Along the table.
    pub y: Length,
    /// Up from the table.
    pub z: Length,
}

impl Point {
    /// The point at these distances from the table's corner.
    pub const fn new(x: Length, y: Length, z: Length) -> Self {
        Self { x, y, z }
    }

    /// The point nearest to these coordinates in inches.
    pub const fn inches(x: f64, y: f64, z: f64) -> Self {
        Self::new(
            Length::from_inches(x),
            Length::from_inches(y),
            Length::from_inches(z),
        )
    }

    #[doc(hidden)]
    pub fn near(inches: DVec3) -> Self {
        Self::inches(inches.x, inches.y, inches.z)
    }

    #[doc(hidden)]
    pub fn vec(self) -> DVec3 {
        DVec3::new(self.x.as_inches(), self.y.as_inches(), self.z.as_inches())
    }

    #[doc(hidden)]
    pub fn plan(self) -> DVec2 {
        self.vec().truncate()
    }
}

impl From<(Length, Length, Length)> for Point {
    fn from((x, y, z): (Length, Length, Length)) -> Self {
        Self { x, y, z }
    }
}

impl From<Point> for (Length, Length, Length) {
    fn from(point: Point) -> Self {
        (point.x, point.y, point.z)
    }
}

/// The size of a model: a cylinder as wide as its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Body {
    pub base: Length,
    pub height: Length,
}

impl Body {
    /// What a model measures when nobody says otherwise.
    pub const STANDARD: Self = Self {
        base: Length::inches(1),
        height: Length::from_inches(1.25),
    };
    /// A bare point, for measuring to.
    pub const POINT: Self = Self {
        base: Length::ZERO,
        height: Length::ZERO,
    };

    /// A typed diameter or height, if a model could have it.
    pub fn check_size(size: Length) -> Result<Length, String> {
        let sane = (Length::from_inches(0.01)..=Length::inches(200)).contains(&size);
        if sane {
            Ok(size)
        } else {
            Err("a model's size must be from 0.01 to 200 inches".into())
        }
    }

    /// The radius of the base, in inches.
    pub fn radius(self) -> f64 {
        self.base.as_inches() / 2.0
    }

    pub fn at(self, at: Point) -> Model {
        Model { at, body: self }
    }
}

/// A body whose base is centred on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub at: Point,
    pub body: Body,
}

impl Model {
    /// The distance between the closest points of the two bases, which are flat discs.
    pub fn distance(self, other: Self) -> Length {
        Length::from_inches(other.gap_from(self.at.vec(), self.body))
    }

    /// The two points that [`Self::distance`] is measured between, in inches.
    pub fn closest_points(self, other: Self) -> (DVec3, DVec3) {
        let from = self
            .at
            .plan()
            .move_towards(other.at.plan(), self.body.radius());
        let to = other.at.plan().move_towards(from, other.body.radius());
        (
            from.extend(self.at.z.as_inches()),
            to.extend(other.at.z.as_inches()),
        )
    }

    /// The level and the upright part of [`Self::distance`].
    pub fn parts_of_distance(self, other: Self) -> (Length, Length) {
        let (from, to) = self.closest_points(other);
        (
            Length::from_inches((to - from).truncate().length()),
            Length::from_inches((to.z - from.z).abs()),
        )
    }

    /// The level and upright parts of the distance in brackets, to follow it in a sentence. Empty
    /// if the two models are level.
    pub fn parts_in_words(self, other: Self, unit: LengthUnit) -> String {
        match self.parts_of_distance(other) {
            (_, Length::ZERO) => String::new(),
            (level, height) => format!(
                " ({} level, {} height)",
                unit.show_to(level, 2),
                unit.show_to(height, 2)
            ),
        }
    }

    /// Whether the two would take up the same space. Touching is allowed.
    pub fn overlaps(self, other: Self) -> bool {
        let apart = self.at.plan().distance(other.at.plan());
        let below = |a: Self, b: Self| a.at.z + a.body.height <= b.at.z + Length::CONTACT;
        apart < self.body.radius() + other.body.radius() - CONTACT
            && !below(self, other)
            && !below(other, self)
    }

    /// How far from this model's centre, in plan, the centre of `body` at height `z` is when the
    /// bases are `distance` apart. `None` if the difference in height is already more than that.
    pub fn ring(self, body: Body, z: Length, distance: Length) -> Option<f64> {
        let level = distance.as_inches().powi(2) - (z - self.at.z).as_inches().powi(2);
        (level >= 0.0).then(|| level.sqrt() + self.body.radius() + body.radius())
    }

    /// Whether `body` comes closer than `limit` on its straight way from `from` to `to`.
    pub fn passed_closer(self, body: Body, from: DVec3, to: DVec3, limit: Length) -> bool {
        self.somewhere_closer(body, from, to, limit).is_some()
    }

    /// The share of the way from `from` to `to` at which `body` first comes closer than `limit`.
    pub fn first_closer(self, body: Body, from: DVec3, to: DVec3, limit: Length) -> Option<f64> {
        let closer =
            |share: f64| Length::from_inches(self.gap_from(from.lerp(to, share), body)) < limit;
        let mut outside = 0.0;
        let mut inside = self.somewhere_closer(body, from, to, limit)?;
        if closer(outside) {
            return Some(outside);
        }
        for _ in 0..40 {
            let middle = (outside + inside) / 2.0;
            if closer(middle) {
                inside = middle
            } else {
                outside = middle
            }
        }
        Some(inside)
    }

    /// Any share of the way from `from` to `to` at which `body` is closer than `limit`.
    fn somewhere_closer(self, body: Body, from: DVec3, to: DVec3, limit: Length) -> Option<f64> {
        let gap = |share: f64| self.gap_from(from.lerp(to, share), body);
        let closer = |share: &f64| Length::from_inches(gap(*share)) < limit;
        let along = (to - from).truncate();
        let offset = self.at.plan() - from.truncate();
        let abreast =
            (offset.dot(along) / along.length_squared().max(f64::EPSILON)).clamp(0.0, 1.0);
        if offset.distance(along * abreast) - self.body.radius() - body.radius()
            >= limit.as_inches()
        {
            return None;
        }
        if closer(&abreast) || from.z == to.z {
            return Some(abreast).filter(closer);
        }
        // The gap between convex shapes is convex along a straight line, so it has one minimum.
        let mut low = 0.0;
        let mut high = 1.0;
        for _ in 0..40 {
            let third = (high - low) / 3.0;
            if gap(low + third) < gap(high - third) {
                high -= third
            } else {
                low += third
            }
        }
        [low, high].into_iter().find(closer)
    }

    fn gap_from(self, centre: DVec3, body: Body) -> f64 {
        let offset = self.at.vec() - centre;
        let level = offset.truncate().length() - self.body.radius() - body.radius();
        DVec2::new(level.max(0.0), offset.z).length()
    }
}
