//! Convex outlines in plan, and where straight lines meet them. Lengths are in inches.

use std::f64::consts::{PI, TAU};

use super::DVec2;

/// A straight line in plan, measured from `from` along a unit vector.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub from: DVec2,
    pub along: DVec2,
}

impl Line {
    pub fn between(from: DVec2, to: DVec2) -> Self {
        Self {
            from,
            along: (to - from).normalize_or(DVec2::X),
        }
    }

    pub fn at(self, distance: f64) -> DVec2 {
        self.from + self.along * distance
    }

    /// The distances between which the line is inside a circle.
    pub fn through_circle(self, centre: DVec2, radius: f64) -> Option<(f64, f64)> {
        let offset = centre - self.from;
        let half = radius * radius - self.along.perp_dot(offset).powi(2);
        (half > 0.0).then(|| {
            let middle = self.along.dot(offset);
            let half = half.sqrt();
            (middle - half, middle + half)
        })
    }
}

/// One side of an outline.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: DVec2,
    pub to: DVec2,
    /// Points out of the outline.
    pub normal: DVec2,
}

impl Edge {
    /// How far outside this edge a point is; negative inside.
    pub fn outside(&self, point: DVec2) -> f64 {
        self.normal.dot(point - self.from)
    }

    fn closest(&self, point: DVec2) -> DVec2 {
        let along = self.to - self.from;
        let share = (point - self.from).dot(along) / along.length_squared();
        self.from + along * share.clamp(0.0, 1.0)
    }
}

/// Where a line enters and leaves an outline, and the normals of the edges that it crosses there.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub enter: f64,
    pub exit: f64,
    pub enter_normal: DVec2,
    pub exit_normal: DVec2,
}

/// A convex polygon whose edges run anticlockwise.
#[derive(Clone, Debug)]
pub struct Outline {
    edges: Vec<Edge>,
    centre: DVec2,
    /// The lowest and the highest corner of the box round it.
    low: DVec2,
    high: DVec2,
}

impl Outline {
    /// The outline through these corners, in either order. `None` if they enclose no area.
    pub fn new(mut corners: Vec<DVec2>) -> Option<Self> {
        const SLIVER: f64 = 1e-9;
        let area = signed_area(&corners);
        if area.abs() < SLIVER {
            return None;
        }
        if area < 0.0 {
            corners.reverse();
        }
        let edges = sides(&corners)
            .filter(|(from, to)| from.distance(*to) > SLIVER)
            .map(|(from, to)| Edge {
                from,
                to,
                normal: -(to - from).normalize().perp(),
            })
            .collect();
        let centre = corners.iter().sum::<DVec2>() / corners.len() as f64;
        Some(Self {
            edges,
            centre,
            low: corners.iter().copied().fold(centre, DVec2::min),
            high: corners.iter().copied().fold(centre, DVec2::max),
        })
    }

    /// The corners of a polygon inscribed in a circle, with enough sides to stay within 0.1 mm of
    /// it up to a diameter of 7".
    pub fn circle_corners(radius: f64) -> Vec<DVec2> {
        const STRAY: f64 = 0.004;
        let needed = PI / (1.0 - STRAY / radius).clamp(0.0, 1.0).acos();
        let count = (needed.clamp(24.0, 64.0) as usize).next_multiple_of(4);
        (0..count)
            .map(|i| DVec2::from_angle(TAU * i as f64 / count as f64) * radius)
            .collect()
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn corners(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.edges.iter().map(|edge| edge.from)
    }

    pub fn centre(&self) -> DVec2 {
        self.centre
    }

    /// The lowest and the highest corner of the box round it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        (self.low, self.high)
    }

    /// Whether its box comes within `margin` of the box that two points span.
    #[inline]
    pub fn is_near(&self, from: DVec2, to: DVec2, margin: f64) -> bool {
        self.low.x - margin <= from.x.max(to.x)
            && self.high.x + margin >= from.x.min(to.x)
            && self.low.y - margin <= from.y.max(to.y)
            && self.high.y + margin >= from.y.min(to.y)
    }

    /// Whether a point is inside, or at most `slack` outside. A negative slack asks for a margin.
    pub fn contains(&self, point: DVec2, slack: f64) -> bool {
        self.edges.iter().all(|edge| edge.outside(point) <= slack)
    }

    /// The point of the outline or its inside that is nearest to `point`.
    pub fn closest(&self, point: DVec2) -> DVec2 {
        let mut closest = point;
        let mut least = f64::INFINITY;
        for edge in &self.edges {
            if edge.outside(point) > 0.0 {
                let on_edge = edge.closest(point);
                let away = on_edge.distance_squared(point);
                if away < least {
                    closest = on_edge;
                    least = away;
                }
            }
        }
        closest
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        self.closest(point).distance(point)
    }

    /// The corners of the part of a convex polygon that is inside the outline.
    pub fn shared_with(&self, polygon: &[DVec2]) -> Vec<DVec2> {
        let within = |shared: Vec<DVec2>, edge: &Edge| clip(&shared, |at| -edge.outside(at));
        self.edges.iter().fold(polygon.to_vec(), within)
    }

    /// Where a line runs through the outline with each edge moved out by `slack`.
    pub fn cross(&self, line: Line, slack: f64) -> Option<Crossing> {
        let mut crossing = Crossing {
            enter: f64::NEG_INFINITY,
            exit: f64::INFINITY,
            enter_normal: DVec2::ZERO,
            exit_normal: DVec2::ZERO,
        };
        for edge in &self.edges {
            let outside = edge.outside(line.from) - slack;
            let leaving = edge.normal.dot(line.along);
            if leaving.abs() < 1e-12 {
                if outside > 0.0 {
                    return None;
                }
                continue;
            }
            let distance = -outside / leaving;
            if leaving < 0.0 && distance > crossing.enter {
                crossing.enter = distance;
                crossing.enter_normal = edge.normal;
            } else if leaving > 0.0 && distance < crossing.exit {
                crossing.exit = distance;
                crossing.exit_normal = edge.normal;
            }
        }
        (crossing.enter < crossing.exit).then_some(crossing)
    }

    /// The distances between which a disc that slides along the line overlaps the outline.
    pub fn graze(&self, line: Line, radius: f64) -> Option<(f64, f64)> {
        let mut first = f64::INFINITY;
        let mut last = f64::NEG_INFINITY;
        for edge in &self.edges {
            if let Some((enter, exit)) = line.through_circle(edge.from, radius) {
                first = first.min(enter);
                last = last.max(exit);
            }
            let shift = edge.normal * radius - line.from;
            let from = edge.from + shift;
            let to = edge.to + shift;
            let before = line.along.perp_dot(from);
            let after = line.along.perp_dot(to);
            if before * after <= 0.0 && before != after {
                let distance = line.along.dot(from.lerp(to, before / (before - after)));
                first = first.min(distance);
                last = last.max(distance);
            }
        }
        (first < last).then_some((first, last))
    }
}

/// Each corner of a closed polygon with the next.
pub fn sides(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> + Clone {
    corners
        .iter()
        .copied()
        .zip(corners.iter().copied().cycle().skip(1))
}

/// Positive when the corners run anticlockwise.
pub fn signed_area(corners: &[DVec2]) -> f64 {
    sides(corners)
        .map(|(from, to)| from.perp_dot(to))
        .sum::<f64>()
        / 2.0
}

/// The part of a convex polygon on which `height` is not negative.
pub fn clip<P: Copy + std::ops::Add<Output = P> + std::ops::Mul<f64, Output = P>>(
    polygon: &[P],
    height: impl Fn(P) -> f64,
) -> Vec<P> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let before = height(from);
        let after = height(to);
        if before >= 0.0 {
            kept.push(from);
        }
        if (before >= 0.0) != (after >= 0.0) {
            let share = before / (before - after);
            kept.push(from * (1.0 - share) + to * share);
        }
    }
    kept
}

/// The corners of the smallest convex polygon around some points, anticlockwise.
pub fn convex_hull(mut points: Vec<DVec2>) -> Vec<DVec2> {
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    // Andrew's monotone chain: the lower hull, then the upper.
    let chain = |points: &mut dyn Iterator<Item = &DVec2>| {
        let mut hull: Vec<DVec2> = Vec::new();
        for &point in points {
            while matches!(hull[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        hull
    };
    [chain(&mut points.iter()), chain(&mut points.iter().rev())].concat()
}
