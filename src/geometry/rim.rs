//! The exact outline of a base where it stands, seen from above. Lengths are in inches.

use std::f64::consts::TAU;
use std::iter::successors;

use super::{BaseShape, CONTACT, DVec2, Facing, Line, Outline};

/// The search for the closest points stops when it can gain no more than this.
const PRECISION: f64 = 1e-10;
/// That search gains two bits a step on a curve, so it ends long before this.
const MOST_STEPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Curve {
    Circle,
    Ellipse,
    Rectangle,
}

/// A circle, an ellipse or a rectangle on the table, together with its inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rim {
    pub centre: DVec2,
    curve: Curve,
    /// Half the length, and half the width.
    half: DVec2,
    /// The unit vector along the length.
    forwards: DVec2,
}

/// A point on an outline, and the way straight out from there.
#[derive(Clone, Copy, Debug)]
pub struct Spoke {
    pub foot: DVec2,
    pub outwards: DVec2,
}

impl Spoke {
    /// The point so many inches outside the outline.
    pub fn at(self, distance: f64) -> DVec2 {
        self.foot + self.outwards * distance
    }
}

impl Rim {
    pub fn new(shape: BaseShape, centre: DVec2, facing: Facing) -> Self {
        let half = DVec2::new(shape.length().as_inches(), shape.width().as_inches()) / 2.0;
        let curve = match shape {
            BaseShape::Round { .. } => return Self::circle(centre, half.x),
            BaseShape::Oval { .. } => Curve::Ellipse,
            BaseShape::Rectangle { .. } => Curve::Rectangle,
        };
        Self {
            centre,
            curve,
            half,
            forwards: facing.direction(),
        }
    }

    pub fn circle(centre: DVec2, radius: f64) -> Self {
        Self {
            centre,
            curve: Curve::Circle,
            half: DVec2::splat(radius),
            forwards: DVec2::X,
        }
    }

    /// The same outline around another centre.
    pub fn at(self, centre: DVec2) -> Self {
        Self { centre, ..self }
    }

    /// This outline with each side moved in by a small margin.
    pub fn shrunk(self, margin: f64) -> Self {
        let half = (self.half - margin).max(DVec2::ZERO);
        Self { half, ..self }
    }

    /// The point of the outline that lies furthest in a direction.
    pub fn furthest(self, direction: DVec2) -> DVec2 {
        let local = self.to_local(direction);
        let point = match self.curve {
            Curve::Circle | Curve::Ellipse => (local * self.half).normalize_or_zero() * self.half,
            Curve::Rectangle => local.signum() * self.half,
        };
        self.centre + self.forwards.rotate(point)
    }

    /// How far the outline reaches from its centre along a unit vector, and so also against it.
    pub fn reach(self, direction: DVec2) -> f64 {
        let scaled = self.to_local(direction) * self.half;
        match self.curve {
            Curve::Circle => self.half.x,
            Curve::Ellipse => scaled.length(),
            Curve::Rectangle => scaled.abs().element_sum(),
        }
    }

    /// Half the sides of the box around the outline that is square to the table.
    pub fn half_extents(self) -> DVec2 {
        DVec2::new(self.reach(DVec2::X), self.reach(DVec2::Y))
    }

    /// The corners, anticlockwise. A curve is inscribed as [`Outline::circle_corners`] does it.
    pub fn corners(self) -> Vec<DVec2> {
        self.inscribed(Outline::circle_corners)
    }

    /// The same, with so many corners on a curve.
    pub fn so_many_corners(self, count: usize) -> Vec<DVec2> {
        self.inscribed(|radius| {
            let step = DVec2::from_angle(TAU / count as f64);
            let corners = successors(Some(DVec2::X * radius), |&at| Some(step.rotate(at)));
            corners.take(count).collect()
        })
    }

    fn inscribed(self, circle_corners: impl FnOnce(f64) -> Vec<DVec2>) -> Vec<DVec2> {
        let mut corners = match self.curve {
            Curve::Circle | Curve::Ellipse => circle_corners(self.half.x),
            Curve::Rectangle => [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                .map(|signs| DVec2::from(signs) * self.half)
                .into(),
        };
        for corner in &mut corners {
            if self.curve == Curve::Ellipse {
                corner.y *= self.half.y / self.half.x;
            }
            *corner = self.centre + self.forwards.rotate(*corner);
        }
        corners
    }

    /// Whether the outline is within a rectangle that is square to the table. Touching is allowed.
    pub fn is_inside(self, low: DVec2, high: DVec2) -> bool {
        let half = self.half_extents();
        self.centre.cmpge(low + half - CONTACT).all()
            && self.centre.cmple(high - half + CONTACT).all()
    }

    /// Points all the way round, close enough together to draw a line at any distance outside.
    pub fn spokes(self) -> Vec<Spoke> {
        /// The directions in a full turn. It is a multiple of four, so some are square to the sides.
        const DIRECTIONS: u32 = 120;
        /// The most inches between two points on a straight side.
        const STRIDE: f64 = 0.125;
        let outwards = |step: f64| {
            self.forwards
                .rotate(DVec2::from_angle(TAU * step / f64::from(DIRECTIONS)))
        };
        let mut spokes = Vec::new();
        for step in (0..DIRECTIONS).map(f64::from) {
            // Only a rectangle has a whole side that faces one way.
            let aside = if self.curve == Curve::Rectangle {
                0.5
            } else {
                0.0
            };
            let from = self.furthest(outwards(step - aside));
            let to = self.furthest(outwards(step + aside));
            let strides = (from.distance(to) / STRIDE).ceil();
            for stride in 0..=strides as u32 {
                spokes.push(Spoke {
                    foot: from.lerp(to, f64::from(stride) / strides.max(1.0)),
                    outwards: outwards(step),
                });
            }
        }
        spokes
    }

    /// One point of the outline for each of many directions, at which it reaches furthest that way.
    pub fn tangents(self) -> Vec<Spoke> {
        /// The directions in a full turn. It is a multiple of four, so some are square to the sides.
        const DIRECTIONS: usize = 96;
        let step = DVec2::from_angle(TAU / DIRECTIONS as f64);
        let ways = successors(Some(self.forwards), |&way| Some(step.rotate(way)));
        let tangent = |outwards: DVec2| Spoke {
            foot: self.furthest(outwards),
            outwards,
        };
        ways.take(DIRECTIONS).map(tangent).collect()
    }

    /// The point of the outline or its inside that is nearest to `point`.
    pub fn closest(self, point: DVec2) -> DVec2 {
        let (closest, _) = self.closest_points(Self::circle(point, 0.0));
        closest
    }

    /// How far the outline sticks out of another, where that is most.
    pub fn overhang(self, other: Self) -> f64 {
        let beyond = |point: DVec2| point - other.closest(point);
        let corners = self.corners().into_iter().map(beyond);
        let mut most = corners
            .max_by(|a, b| a.length().total_cmp(&b.length()))
            .unwrap_or_default();
        // On a curve, the furthest point lies between two corners.
        for _ in 0..MOST_STEPS {
            let further = beyond(self.furthest(most));
            if further.length() <= most.length() + PRECISION {
                break;
            }
            most = further;
        }
        most.length()
    }

    pub fn is_circle(self) -> bool {
        self.curve == Curve::Circle
    }

    /// The distances between which a line is inside.
    pub fn chord(self, line: Line) -> Option<(f64, f64)> {
        // In these axes the outline is a circle or a square that reaches 1 from the origin.
        let from = self.to_local(line.from - self.centre) / self.half;
        let along = self.to_local(line.along) / self.half;
        let (enter, exit) = if self.curve == Curve::Rectangle {
            let [one, other] = [-1.0, 1.0].map(|side| (side - from) / along);
            (one.min(other).max_element(), one.max(other).min_element())
        } else {
            let (enter, exit) =
                Line::between(from, from + along).through_circle(DVec2::ZERO, 1.0)?;
            (enter / along.length(), exit / along.length())
        };
        (enter < exit).then_some((enter, exit))
    }

    /// Whether the straight line between two points runs through it.
    pub fn meets(self, from: DVec2, to: DVec2) -> bool {
        let chord = self.chord(Line::between(from, to));
        chord.is_some_and(|(enter, exit)| exit > 0.0 && enter < from.distance(to))
    }

    pub fn contains(self, point: DVec2) -> bool {
        let local = self.to_local(point - self.centre) / self.half;
        match self.curve {
            Curve::Circle | Curve::Ellipse => local.length() <= 1.0,
            Curve::Rectangle => local.abs().max_element() <= 1.0,
        }
    }

    /// The level distance between two outlines, which is zero if they touch or overlap.
    pub fn gap(self, other: Self) -> f64 {
        if self.curve == Curve::Circle && other.curve == Curve::Circle {
            return (self.centre.distance(other.centre) - self.half.x - other.half.x).max(0.0);
        }
        let (from, to) = self.closest_points(other);
        from.distance(to)
    }

    /// Whether two outlines reach into each other. Touching is allowed.
    pub fn overlaps(self, other: Self) -> bool {
        if self.curve == Curve::Circle && other.curve == Curve::Circle {
            return self.centre.distance(other.centre) < self.half.x + other.half.x - CONTACT;
        }
        let [one, other] = [self, other].map(|rim| rim.shrunk(CONTACT / 2.0));
        one.gap(other) <= PRECISION
    }

    /// The point of each outline that is nearest to the other. If they overlap, both are one point
    /// that they share.
    pub fn closest_points(self, other: Self) -> (DVec2, DVec2) {
        // A circle is its centre, grown by its radius afterwards, which is exact.
        let (core, radius) = self.core();
        let (other_core, other_radius) = other.core();
        let link = shortest_link(core, other_core);
        let from = link.from.move_towards(link.to, radius);
        (from, link.to.move_towards(from, other_radius))
    }

    fn core(self) -> (Self, f64) {
        match self.curve {
            Curve::Circle => (Self::circle(self.centre, 0.0), self.half.x),
            Curve::Ellipse | Curve::Rectangle => (self, 0.0),
        }
    }

    /// A direction in the outline's own axes, where x is forwards.
    fn to_local(self, direction: DVec2) -> DVec2 {
        DVec2::new(
            self.forwards.dot(direction),
            self.forwards.perp_dot(direction),
        )
    }
}

/// A line from a point of one outline to a point of another.
#[derive(Clone, Copy)]
struct Link {
    from: DVec2,
    to: DVec2,
}

impl Link {
    fn span(self) -> DVec2 {
        self.to - self.from
    }

    /// The shortest of the links that lie between this one and another.
    fn shortest_towards(self, other: Self) -> Self {
        let change = other.span() - self.span();
        if change == DVec2::ZERO {
            return self;
        }
        let share = (-self.span().dot(change) / change.length_squared()).clamp(0.0, 1.0);
        Self {
            from: self.from.lerp(other.from, share),
            to: self.to.lerp(other.to, share),
        }
    }
}

/// The Gilbert-Johnson-Keerthi search. Parry's works in `f32`, which is coarser than a `Length`.
fn shortest_link(one: Rim, other: Rim) -> Link {
    let mut best = Link {
        from: one.centre,
        to: other.centre,
    };
    // `best` always lies between these two.
    let mut ends = [best; 2];
    for _ in 0..MOST_STEPS {
        let span = best.span();
        let length = span.length();
        let next = Link {
            from: one.furthest(span),
            to: other.furthest(-span),
        };
        if length <= PRECISION || length - next.span().dot(span) / length <= PRECISION {
            break;
        }
        if let Some(shared) = shared_point([ends[0], ends[1], next]) {
            return Link {
                from: shared,
                to: shared,
            };
        }
        let options = ends.map(|end| end.shortest_towards(next));
        let [first, second] = options.map(|link| link.span().length());
        if first.min(second) >= length {
            break;
        }
        let kept = usize::from(second < first);
        best = options[kept];
        ends = [ends[kept], next];
    }
    best
}

/// A point of both outlines, if some blend of three links has no length.
fn shared_point(links: [Link; 3]) -> Option<DVec2> {
    let [a, b, c] = links.map(Link::span);
    let weights = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
    let total: f64 = weights.iter().sum();
    if total.abs() < 1e-14 || weights.iter().any(|weight| weight * total < 0.0) {
        return None;
    }
    let parts = links.iter().zip(weights);
    Some(
        parts
            .map(|(link, weight)| link.from * weight)
            .sum::<DVec2>()
            / total,
    )
}
