//! Triangles in a fan of slices. A slice cuts a triangle in one straight stroke, whichever way the
//! triangle faces, so open meshes and single sheets hide as well as closed ones.

use super::Blocker;
use super::slice::{Bearings, Slice, Slopes, TOUCHING, bearing_of};
use crate::geometry::{DVec2, DVec3};

/// A triangle in a fan's own axes: x ahead, y left, z from the eye.
pub struct Facet {
    corners: [DVec3; 3],
    /// The bearings of those corners that are ahead of the eye.
    bearings: [Option<f64>; 3],
    span: Bearings,
    blocker: Blocker,
}

impl Facet {
    pub fn new(corners: [DVec3; 3], blocker: Blocker) -> Self {
        let bearings = corners.map(|at| (at.x > 0.0).then(|| bearing_of(at.truncate())));
        let span = match bearings {
            [Some(a), Some(b), Some(c)] => Bearings {
                right: a.min(b).min(c),
                left: a.max(b).max(c),
            },
            _ => Bearings {
                right: f64::MIN,
                left: f64::MAX,
            },
        };
        Self {
            corners,
            bearings,
            span,
            blocker,
        }
    }

    /// Where the upright plane in a direction cuts it, ahead of the eye.
    fn cut(&self, along: DVec2) -> Option<Stroke> {
        Stroke::across(self.corners, along)?.keeping(|at| at.x - 1.0 / TOUCHING)
    }
}

/// A straight line in an upright plane. Its ends are distances and heights.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub ends: [DVec2; 2],
}

impl Stroke {
    /// Where a triangle meets the upright plane that runs through the origin in a direction. The
    /// strokes of a closed mesh all run the same way round it.
    pub fn across(corners: [DVec3; 3], along: DVec2) -> Option<Self> {
        let aside = corners.map(|at| along.perp_dot(at.truncate()));
        let [lone, a, b] = match aside.map(|aside| aside > 0.0) {
            [true, false, false] | [false, true, true] => [0, 1, 2],
            [false, true, false] | [true, false, true] => [1, 2, 0],
            [false, false, true] | [true, true, false] => [2, 0, 1],
            _ => return None,
        };
        let [a, b] = if aside[lone] > 0.0 { [a, b] } else { [b, a] };
        let ends = [a, b].map(|other| {
            let share = aside[lone] / (aside[lone] - aside[other]);
            let at = corners[lone].lerp(corners[other], share);
            DVec2::new(along.dot(at.truncate()), at.z)
        });
        Some(Self { ends })
    }

    /// The part on which a linear `height` is above zero.
    pub fn keeping(self, height: impl Fn(DVec2) -> f64) -> Option<Self> {
        let [from, to] = self.ends;
        let [before, after] = self.ends.map(height);
        let crossing = || from.lerp(to, before / (before - after));
        let ends = match (before > 0.0, after > 0.0) {
            (true, true) => [from, to],
            (true, false) => [from, crossing()],
            (false, true) => [crossing(), to],
            (false, false) => return None,
        };
        Some(Self { ends })
    }

    pub fn slopes(self) -> Slopes {
        let [a, b] = self.ends.map(|at| at.y / at.x);
        Slopes {
            low: a.min(b),
            high: a.max(b),
        }
    }

    /// How far off in plan the ray from the eye with this slope meets the stroke's line.
    pub fn distance_at(self, slope: f64) -> f64 {
        let [from, to] = self.ends;
        let [before, after] = self.ends.map(|at| at.y - slope * at.x);
        from.x + (to.x - from.x) * (before / (before - after)).clamp(0.0, 1.0)
    }
}

/// The facets of a fan, which is swept once from right to left.
#[derive(Default)]
pub struct Facets {
    /// In the order in which the sweep comes to them.
    all: Vec<Facet>,
    /// How many of them the sweep has come to.
    reached: usize,
    /// Those that the sweep has come to and not yet passed.
    current: Vec<usize>,
}

impl Facets {
    pub fn new(mut all: Vec<Facet>) -> Self {
        all.sort_unstable_by(|a, b| a.span.right.total_cmp(&b.span.right));
        Self {
            all,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Shows `visit` the stroke of each facet in a slice. Slices must come from right to left.
    pub fn cut(&mut self, slice: &Slice, mut visit: impl FnMut(Stroke, Blocker)) {
        let bearing = slice.bearing();
        while self
            .all
            .get(self.reached)
            .is_some_and(|next| next.span.right <= bearing)
        {
            self.current.push(self.reached);
            self.reached += 1;
        }
        self.current
            .retain(|&index| self.all[index].span.left >= bearing);
        for &index in &self.current {
            let facet = &self.all[index];
            if let Some(stroke) = facet.cut(slice.along) {
                visit(stroke, facet.blocker);
            }
        }
    }

    /// The bearings at which what is hidden may change at a stroke: the ends of the edges that look
    /// upright, such as the sides of a bar. The middle of a slice stands well for any other edge.
    /// `width` is a slice's, and `height` is the target's as a slope.
    pub fn upright_edges(&self, widest: f64, width: f64, height: f64) -> Vec<f64> {
        /// With more cuts than this, each changes little, and those of the longest edges are kept.
        const MOST_CUTS: usize = 64;
        /// The least share of the target's height that an edge must span.
        const SHORTEST: f64 = 0.03;
        struct Cut {
            bearing: f64,
            rise: f64,
        }
        let mut cuts = Vec::new();
        for facet in &self.all {
            for [from, to] in [[0, 1], [1, 2], [2, 0]] {
                let (Some(first), Some(second)) = (facet.bearings[from], facet.bearings[to]) else {
                    continue;
                };
                if (first - second).abs() > width {
                    continue;
                }
                let [low, high] = [from, to].map(|end| facet.corners[end].z / facet.corners[end].x);
                let rise = (high - low).abs();
                if rise > SHORTEST * height {
                    let ends = [first, second].into_iter().filter(|end| end.abs() < widest);
                    cuts.extend(ends.map(|bearing| Cut { bearing, rise }));
                }
            }
        }
        cuts.sort_unstable_by(|a, b| a.bearing.total_cmp(&b.bearing));
        cuts.dedup_by(|next, kept| {
            let is_same = next.bearing - kept.bearing < width / 100.0;
            if is_same {
                kept.rise += next.rise;
            }
            is_same
        });
        if cuts.len() > MOST_CUTS {
            cuts.select_nth_unstable_by(MOST_CUTS, |a, b| b.rise.total_cmp(&a.rise));
            cuts.truncate(MOST_CUTS);
        }
        cuts.iter().map(|cut| cut.bearing).collect()
    }
}
