//! A convex space that holds all the lines between two bodies, for leaving out what lies elsewhere.

use super::GRAZE;
use super::gaps::Panel;
use super::prism::{Prism, Span};
use crate::geometry::mesh::HalfSpace;
use crate::geometry::{DVec3, Line, clip};

#[derive(Clone, Copy)]
pub struct Shaft {
    /// The left, the right, the ceiling and the floor.
    pub walls: [HalfSpace; 4],
    pub ends: [HalfSpace; 2],
}

impl Shaft {
    pub fn between(from: &Prism, to: &Prism) -> Self {
        let line = Line::between(from.centre, to.centre);
        let across = Line {
            along: line.along.perp(),
            ..line
        };
        let panels = [from, to].map(|body| Panel {
            span: body.span(line),
            foot: body.foot,
            head: body.head,
        });
        Self::along(line, panels, [from.span(across), to.span(across)])
    }

    /// The shaft between two panels on a line, each of which is as wide as a lane.
    pub fn along(line: Line, [from, to]: [Panel; 2], [from_lane, to_lane]: [Span; 2]) -> Self {
        let origin = line.from.extend(0.0);
        let ahead = line.along.extend(0.0);
        let left = line.along.perp().extend(0.0);
        // The wall that touches both bodies, given how far out each of them reaches.
        let wall = |outwards: DVec3, first: f64, second: f64| {
            let [start, end] = if second > first {
                [from.span.near, to.span.near]
            } else {
                [from.span.far, to.span.far]
            };
            if end - start < GRAZE {
                let reach = first.max(second) + GRAZE;
                return HalfSpace::through(origin + outwards * reach, -outwards);
            }
            let touching = origin + ahead * start + outwards * (first + GRAZE);
            let slope = (second - first) / (end - start);
            HalfSpace::through(touching, ahead * slope - outwards)
        };
        let walls = [
            wall(left, from_lane.far, to_lane.far),
            wall(-left, -from_lane.near, -to_lane.near),
            wall(DVec3::Z, from.head, to.head),
            wall(DVec3::NEG_Z, -from.foot, -to.foot),
        ];
        let length = Span::of([from.span.near, from.span.far, to.span.near, to.span.far]);
        Self {
            walls,
            ends: ends_of(line, length),
        }
    }

    /// The same walls, with the ends moved.
    pub fn cut_to(self, line: Line, length: Span) -> Self {
        Self {
            ends: ends_of(line, length),
            ..self
        }
    }

    pub fn bounds(self) -> [HalfSpace; 6] {
        let [left, right, ceiling, floor] = self.walls;
        let [back, front] = self.ends;
        [left, right, ceiling, floor, back, front]
    }

    /// Whether the box between two corners may reach into it.
    pub fn may_meet(self, low: DVec3, high: DVec3) -> bool {
        self.bounds().iter().all(|bound| bound.meets(low, high))
    }
}

fn ends_of(line: Line, length: Span) -> [HalfSpace; 2] {
    let ahead = line.along.extend(0.0);
    [
        HalfSpace::through(line.at(length.near).extend(0.0), ahead),
        HalfSpace::through(line.at(length.far).extend(0.0), -ahead),
    ]
}

/// The part of a convex polygon that is inside all of some half-spaces.
pub fn part_inside(face: &[DVec3], bounds: &[HalfSpace]) -> Vec<DVec3> {
    let is_outside = |bound: &HalfSpace| face.iter().all(|&at| !bound.holds(at));
    if bounds.iter().any(is_outside) {
        return Vec::new();
    }
    let mut part = face.to_vec();
    for bound in bounds {
        if !part.iter().all(|&at| bound.holds(at)) {
            part = clip(&part, |at| bound.depth_of(at));
        }
    }
    part
}
