//! A whole terrain piece as seen from above. Lengths are in inches.

use super::outline::Edge;
use super::{CONTACT, DVec2, Line, Outline, Solid, convex_hull};

/// A piece of more solids than this, such as an imported mesh, counts by its hull.
const MOST_PARTS: usize = 48;
/// The tallest piece that is ground to stand in, and not a thing to stand on or beside.
const FLAT: f64 = 0.25;
/// Parts this close leave no seam.
const SEAM: f64 = 1e-6;

/// What is quick to tell of a straight line and a piece.
pub(super) enum Encounter {
    Outside,
    Inside,
    Unsure,
}

#[derive(Clone, Debug)]
pub struct Footprint {
    parts: Vec<Outline>,
    /// The sides that no other part lies against, anticlockwise.
    rim: Vec<(DVec2, DVec2)>,
    pub low: DVec2,
    pub high: DVec2,
    /// A point inside the piece, as near to its middle as possible.
    pub heart: DVec2,
    /// The height of the piece's underside.
    pub foot: f64,
    /// The height of the piece's highest point.
    pub peak: f64,
}

impl Footprint {
    pub(super) fn of(solids: &[Solid]) -> Self {
        let corners = || solids.iter().flat_map(|solid| solid.outline.corners());
        let hull = (solids.len() > MOST_PARTS)
            .then(|| Outline::new(convex_hull(corners().collect())))
            .flatten();
        let parts = hull.map_or_else(
            || solids.iter().map(|solid| solid.outline.clone()).collect(),
            |hull| vec![hull],
        );
        let (low, high) = corners().fold((DVec2::MAX, DVec2::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        let foot = solids
            .iter()
            .map(|solid| solid.bottom)
            .fold(f64::MAX, f64::min);
        let peak = solids.iter().map(|solid| solid.peak).fold(0.0, f64::max);
        let mut footprint = Self {
            parts,
            rim: Vec::new(),
            low,
            high,
            heart: low.midpoint(high),
            foot,
            peak,
        };

        let edges = footprint.parts.iter().flat_map(Outline::edges);
        let outer = edges
            .filter(|edge| !footprint.contains(edge.from.midpoint(edge.to) + edge.normal * 1e-3));
        footprint.rim = outer.map(|edge| (edge.from, edge.to)).collect();
        if !footprint.contains(footprint.heart) {
            let centres = footprint.parts.iter().map(Outline::centre);
            footprint.heart = nearest(centres, footprint.heart);
        }
        footprint
    }

    /// The part of this piece, made of these solids, that is in the way of a model of some height at
    /// its foot. `None` if no part is.
    pub(super) fn walls(&self, solids: &[Solid], height: f64) -> Option<Self> {
        let is_wall = |solid: &&Solid| {
            solid.bottom < self.foot + height - CONTACT && solid.peak > self.foot + FLAT
        };
        let walls: Vec<Solid> = solids.iter().filter(is_wall).cloned().collect();
        (!walls.is_empty()).then(|| Self::of(&walls))
    }

    pub fn is_flat(&self) -> bool {
        self.peak - self.foot <= FLAT
    }

    pub fn parts(&self) -> &[Outline] {
        &self.parts
    }

    pub fn rim(&self) -> &[(DVec2, DVec2)] {
        &self.rim
    }

    /// Whether the piece may come within `margin` of the line between two points.
    pub fn is_near(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        let boxed = (from.min(to) - margin).cmple(self.high).all()
            && (from.max(to) + margin).cmpge(self.low).all();
        let across = (to - from).perp();
        let half = (self.high - self.low) / 2.0 + margin;
        boxed && across.dot(self.low.midpoint(self.high) - from).abs() <= across.abs().dot(half)
    }

    pub fn contains(&self, at: DVec2) -> bool {
        self.is_near(at, at, SEAM) && self.parts.iter().any(|part| part.contains(at, SEAM))
    }

    /// The point of the piece that is nearest to `at`.
    pub fn closest(&self, at: DVec2) -> DVec2 {
        nearest(self.parts.iter().map(|part| part.closest(at)), at)
    }

    /// A quick lower bound on the distance to the piece.
    pub(super) fn least_distance(&self, at: DVec2) -> f64 {
        let to_part = |part: &Outline| {
            let edges = part.edges().iter();
            edges.fold(0.0, |most, edge| edge.outside(at).max(most))
        };
        self.parts.iter().map(to_part).fold(f64::MAX, f64::min)
    }

    /// Whether the line between two points is plainly all outside the piece, or all inside it.
    #[inline]
    pub(super) fn encounter(&self, from: DVec2, to: DVec2) -> Encounter {
        const PLAINLY: f64 = 100.0 * SEAM;
        let [part] = &self.parts[..] else {
            return Encounter::Unsure;
        };
        let mut is_outside = false;
        let mut is_inside = true;
        for edge in part.edges() {
            let [start, end] = [edge.outside(from), edge.outside(to)];
            is_outside |= (start > PLAINLY) & (end > PLAINLY);
            is_inside &= (start < -PLAINLY) & (end < -PLAINLY);
        }
        match (is_outside, is_inside) {
            (true, _) => Encounter::Outside,
            (_, true) => Encounter::Inside,
            _ => Encounter::Unsure,
        }
    }

    /// Whether a disc is on the piece, or within `gap` of it.
    pub fn touches(&self, centre: DVec2, radius: f64, gap: f64) -> bool {
        self.is_near(centre, centre, radius + gap)
            && self.closest(centre).distance(centre) <= radius + gap
    }

    /// Whether a disc is wholly inside.
    pub fn holds(&self, centre: DVec2, radius: f64) -> bool {
        if !self.contains(centre) {
            return false;
        }
        let (rim, _) = self.nearest_side(centre);
        rim.distance(centre) >= radius - CONTACT
    }

    /// The nearest point of its rim, and the direction of the rim there.
    pub fn nearest_side(&self, at: DVec2) -> (DVec2, DVec2) {
        let mut nearest = at;
        let mut along = DVec2::X;
        let mut least = f64::INFINITY;
        for &(from, to) in &self.rim {
            let point = on_segment(from, to, at);
            let away = point.distance_squared(at);
            if away < least {
                nearest = point;
                along = to - from;
                least = away;
            }
        }
        (nearest, along.normalize())
    }

    /// A place near `at` where a disc is wholly inside the piece.
    pub fn inside_near(&self, at: DVec2, radius: f64) -> Option<DVec2> {
        let mut at = self.closest(at);
        for _ in 0..12 {
            let (rim, along) = self.nearest_side(at);
            if rim.distance(at) >= radius {
                return Some(at).filter(|&at| self.contains(at));
            }
            let inward = if rim.distance(at) > CONTACT {
                (at - rim).normalize()
            } else {
                along.perp()
            };
            at = rim + inward * (radius + CONTACT);
        }
        None
    }

    /// The distances between which a line is inside, in order. They may lie before its start.
    pub fn spans(&self, line: Line) -> impl Iterator<Item = (f64, f64)> {
        let span = move |part: &Outline| {
            part.cross(line, SEAM)
                .map(|crossing| (crossing.enter, crossing.exit))
        };
        let (only, mut several) = match &self.parts[..] {
            [part] => (span(part), Vec::new()),
            parts => (None, parts.iter().filter_map(span).collect()),
        };
        several.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        several.dedup_by(|(next_enter, next_exit), (_, kept_exit)| {
            let joined = *next_enter <= *kept_exit;
            if joined {
                *kept_exit = f64::max(*kept_exit, *next_exit);
            }
            joined
        });
        only.into_iter().chain(several)
    }

    /// Whether the line between two points runs through the piece.
    pub fn is_crossed(&self, from: DVec2, to: DVec2) -> bool {
        if !self.is_near(from, to, 0.0) {
            return false;
        }
        let line = Line::between(from, to);
        let between =
            |(enter, exit): (f64, f64)| exit.min(from.distance(to)) - enter.max(0.0) > CONTACT;
        let near = self
            .parts
            .iter()
            .filter(|part| part.is_near(from, to, CONTACT));
        let mut crossings = near.filter_map(|part| part.cross(line, SEAM)).peekable();
        // Joining the spans is slow, and only matters if each part is barely crossed.
        crossings.peek().is_some()
            && (crossings.any(|crossing| between((crossing.enter, crossing.exit)))
                || self.spans(line).any(between))
    }

    /// Whether a disc would hit the piece on its way between two points.
    pub fn bars(&self, from: DVec2, to: DVec2, radius: f64) -> bool {
        let is_beyond = |edge: &Edge| edge.outside(from) > radius && edge.outside(to) > radius;
        let hits = |part: &Outline| {
            if !part.is_near(from, to, radius) || part.edges().iter().any(is_beyond) {
                return false;
            }
            let span = part.graze(Line::between(from, to), radius - CONTACT);
            span.is_some_and(|(enter, exit)| enter < from.distance(to) && exit > 0.0)
        };
        self.is_near(from, to, radius) && self.parts.iter().any(hits)
    }
}

fn nearest(points: impl Iterator<Item = DVec2>, to: DVec2) -> DVec2 {
    points
        .min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
        .unwrap_or(to)
}

/// The point of a segment that is nearest to `at`.
pub(super) fn on_segment(from: DVec2, to: DVec2, at: DVec2) -> DVec2 {
    let share = (at - from).dot(to - from) / from.distance_squared(to).max(f64::EPSILON);
    from.lerp(to, share.clamp(0.0, 1.0))
}
