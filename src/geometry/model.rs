//! Points on the table, models that stand at them, and the distance between bases.

use serde::{Deserialize, Serialize};

use super::{Base, BaseShape, CONTACT, DVec2, DVec3, Facing, Length, LengthUnit, Outline, Rim};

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

/// The size of a model: an upright prism on the outline of its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Body {
    pub base: Base,
    pub height: Length,
}

impl Body {
    /// What a model measures when nobody says otherwise.
    pub const STANDARD: Self = Self::round(Length::inches(1), Length::from_inches(1.25));
    /// A bare point, for measuring to.
    pub const POINT: Self = Self::round(Length::ZERO, Length::ZERO);

    /// A body on a round base.
    pub const fn round(diameter: Length, height: Length) -> Self {
        Self {
            base: Base::round(diameter),
            height,
        }
    }

    /// A typed diameter or height, if a model could have it.
    pub fn check_size(size: Length) -> Result<Length, String> {
        let sane = (Length::from_inches(0.01)..=Length::inches(200)).contains(&size);
        if sane {
            Ok(size)
        } else {
            Err("a model's size must be from 0.01 to 200 inches".into())
        }
    }

    /// A typed base, if a model could have it.
    pub fn check_base(base: Base) -> Result<Base, String> {
        if let Some(shape) = base.shape() {
            Self::check_size(shape.length())?;
            Self::check_size(shape.width())?;
        }
        Ok(base)
    }

    /// The outline in plan. A model with no base and no stated outline is taken to be round, in
    /// the proportions of [`Self::STANDARD`].
    pub fn shape(self) -> BaseShape {
        self.base.shape().unwrap_or_else(|| BaseShape::Round {
            diameter: Length::from_inches(self.height.as_inches() * 0.8),
        })
    }

    /// Whether the outline is a circle, so that its facing changes nothing.
    pub fn is_round(self) -> bool {
        matches!(self.shape(), BaseShape::Round { .. })
    }

    pub fn has_base(self) -> bool {
        matches!(self.base, Base::Present(_))
    }

    /// The radius in inches of the circle around the outline, which holds it at any facing.
    pub fn radius(self) -> f64 {
        match self.shape() {
            BaseShape::Rectangle { length, width } => {
                length.as_inches().hypot(width.as_inches()) / 2.0
            }
            shape => shape.length().as_inches() / 2.0,
        }
    }

    /// The radius in inches of the circle inside the outline, which is half its width.
    pub fn inner_radius(self) -> f64 {
        self.shape().width().as_inches() / 2.0
    }

    /// The exact outline around a centre.
    pub fn rim(self, centre: DVec2, facing: Facing) -> Rim {
        Rim::new(self.shape(), centre, facing)
    }

    /// How far above its foot the part reaches that distances are measured to. A base is flat.
    fn measured_height(self) -> Length {
        if self.has_base() {
            Length::ZERO
        } else {
            self.height
        }
    }

    /// The outline in the JSON that commands write.
    pub fn outline_as_json(self) -> serde_json::Value {
        let shape = self.shape();
        let name = match shape {
            BaseShape::Round { .. } => "round",
            BaseShape::Oval { .. } => "oval",
            BaseShape::Rectangle { .. } => "rectangle",
        };
        serde_json::json!({
            "shape": name,
            "length": shape.length(),
            "width": shape.width(),
            "has_base": self.has_base(),
        })
    }

    /// This body at a point, facing along the x axis.
    pub fn at(self, at: Point) -> Model {
        Model {
            at,
            body: self,
            facing: Facing::default(),
            is_sideways: false,
        }
    }
}

/// A body whose base is centred on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub at: Point,
    pub body: Body,
    pub facing: Facing,
    /// Whether the length of its base runs from side to side, and not from back to front.
    pub is_sideways: bool,
}

impl Model {
    /// This model, turned to a facing.
    pub fn turned_to(self, facing: Facing) -> Self {
        Self { facing, ..self }
    }

    /// This model at another point, with the same facing.
    pub fn moved_to(self, at: Point) -> Self {
        Self { at, ..self }
    }

    /// The exact outline, where it stands.
    pub fn rim(self) -> Rim {
        self.body.rim(self.at.plan(), self.lengthways())
    }

    /// The direction in which the length of its base runs.
    pub fn lengthways(self) -> Facing {
        if self.is_sideways {
            self.facing.turned(90.0)
        } else {
            self.facing
        }
    }

    /// This model, turned towards a place.
    pub fn turned_towards(self, place: Point) -> Self {
        let facing = Facing::along(place.plan() - self.at.plan());
        self.turned_to(facing.unwrap_or(self.facing))
    }

    /// The outline as a convex polygon. `None` for a bare point.
    pub fn outline(self) -> Option<Outline> {
        Outline::new(self.rim().corners())
    }

    /// The distance between the closest points of the two bases, which are flat. A model with no
    /// base is measured to the nearest part of its body.
    pub fn distance(self, other: Self) -> Length {
        Length::from_inches(other.gap_from(self.at.vec(), self))
    }

    /// The two points that [`Self::distance`] is measured between, in inches.
    pub fn closest_points(self, other: Self) -> (DVec3, DVec3) {
        let (from, to) = self.rim().closest_points(other.rim());
        let nearest_height = |model: Self, z: Length| {
            z.min(model.at.z + model.body.measured_height())
                .max(model.at.z)
        };
        let from_z = nearest_height(self, other.at.z);
        let to_z = nearest_height(other, from_z);
        (from.extend(from_z.as_inches()), to.extend(to_z.as_inches()))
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
            && self.rim().overlaps(other.rim())
    }

    /// The upright part of the distance, in inches, to a body whose foot is at height `z`.
    fn rise_to(self, body: Body, z: f64) -> f64 {
        let above = z - self.at.z.as_inches();
        let over = above - self.body.measured_height().as_inches();
        let under = -above - body.measured_height().as_inches();
        over.max(under).max(0.0)
    }

    /// The movement that turning on the spot takes: how far the turn pushes the outline out, in the
    /// direction where that is most. No turn can then bring a model nearer to anything for free.
    pub fn turning_cost(self, facing: Facing) -> Length {
        if facing == self.facing || self.body.is_round() {
            return Length::ZERO;
        }
        Length::from_inches(self.turned_to(facing).rim().overhang(self.rim()))
    }

    /// Where the centre of `other` is in plan, once it has gone straight towards this model or away
    /// from it until the two are `distance` apart. `None` if they overlap in plan, or if the
    /// difference in height is already more than that.
    pub fn at_distance(self, other: Self, distance: Length) -> Option<DVec2> {
        let level = self.level_part(distance, other.body, other.at.z.as_inches())?;
        let (from, to) = self.rim().closest_points(other.rim());
        let outwards = (to - from).try_normalize()?;
        Some(other.at.plan() + outwards * (level - from.distance(to)))
    }

    /// The level part, in inches, of a distance to a body whose foot is at height `z`. `None` if
    /// the upright part is already more than the distance.
    pub fn level_part(self, distance: Length, body: Body, z: f64) -> Option<f64> {
        let squared = distance.as_inches().powi(2) - self.rise_to(body, z).powi(2);
        (squared >= 0.0).then(|| squared.sqrt())
    }

    /// Whether `mover` comes closer than `limit` as it is carried straight from `from` to `to`,
    /// without turning.
    pub fn passed_closer(self, mover: Self, from: DVec3, to: DVec3, limit: Length) -> bool {
        self.somewhere_closer(mover, from, to, limit).is_some()
    }

    /// The share of the way from `from` to `to` at which `mover` first comes closer than `limit`.
    pub fn first_closer(self, mover: Self, from: DVec3, to: DVec3, limit: Length) -> Option<f64> {
        let closer =
            |share: f64| Length::from_inches(self.gap_from(from.lerp(to, share), mover)) < limit;
        let mut outside = 0.0;
        let mut inside = self.somewhere_closer(mover, from, to, limit)?;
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

    /// Any share of the way from `from` to `to` at which `mover` is closer than `limit`.
    fn somewhere_closer(self, mover: Self, from: DVec3, to: DVec3, limit: Length) -> Option<f64> {
        let gap = |share: f64| self.gap_from(from.lerp(to, share), mover);
        let closer = |share: &f64| Length::from_inches(gap(*share)) < limit;
        let along = (to - from).truncate();
        let offset = self.at.plan() - from.truncate();
        let abreast =
            (offset.dot(along) / along.length_squared().max(f64::EPSILON)).clamp(0.0, 1.0);
        if offset.distance(along * abreast) - self.body.radius() - mover.body.radius()
            >= limit.as_inches()
        {
            return None;
        }
        let are_round = self.body.is_round() && mover.body.is_round();
        if closer(&abreast) || (are_round && from.z == to.z) {
            return Some(abreast).filter(closer);
        }
        let aside = along.perp().normalize_or(DVec2::X);
        let lane = self.rim().reach(aside) + mover.rim().reach(aside);
        if offset.dot(aside).abs() - lane >= limit.as_inches() {
            return None;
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

    /// The distance in inches to `other`, were that centred on `centre`.
    fn gap_from(self, centre: DVec3, other: Self) -> f64 {
        let level = self
            .rim()
            .gap(other.body.rim(centre.truncate(), other.lengthways()));
        DVec2::new(level, self.rise_to(other.body, centre.z)).length()
    }
}
