//! Triangles in a fan of slices. A slice cuts a triangle in one straight stroke, whichever way the
//! triangle faces, so open meshes and single sheets hide as well as closed ones.

use super::Blocker;
use super::slice::{Bearings, Slice, Slopes, TOUCHING, bearing_of};
use crate::geometry::{DVec2, DVec3};

/// A triangle in a fan's own axes: x ahead, y left, z from the eye.
pub struct Facet {
    corners: [DVec3; 3],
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
            span,
            blocker,
        }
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
        let aside_of = |corner: usize| along.perp_dot(corners[corner].truncate());
        let aside = [aside_of(0), aside_of(1), aside_of(2)];
        let [lone, a, b] = match [aside[0] > 0.0, aside[1] > 0.0, aside[2] > 0.0] {
            [true, false, false] | [false, true, true] => [0, 1, 2],
            [false, true, false] | [true, false, true] => [1, 2, 0],
            [false, false, true] | [true, true, false] => [2, 0, 1],
            _ => return None,
        };
        let [a, b] = if aside[lone] > 0.0 { [a, b] } else { [b, a] };
        let end = |other: usize| {
            let share = aside[lone] / (aside[lone] - aside[other]);
            let at = corners[lone].lerp(corners[other], share);
            DVec2::new(along.dot(at.truncate()), at.z)
        };
        Some(Self {
            ends: [end(a), end(b)],
        })
    }

    /// The same, but only ahead of the eye.
    pub fn ahead(corners: [DVec3; 3], along: DVec2) -> Option<Self> {
        Self::across(corners, along)?.keeping(|at| at.x - 1.0 / TOUCHING)
    }

    /// What it hides of a slice's target, whose underside and top are at these heights: by being
    /// nearer than the target, and by lying between the eye and the target's top or underside.
    pub fn shadows(self, slice: &Slice, foot: f64, head: f64) -> [Option<Slopes>; 2] {
        let front = 1.0 / slice.near;
        let before = self.keeping(|at| front - at.x);
        let over = || {
            let clearance = |at: DVec2| if head < 0.0 { at.y - head } else { foot - at.y };
            self.keeping(|at| at.x - front)?
                .keeping(|at| 1.0 / slice.far - at.x)?
                .keeping(clearance)
        };
        let over = if head < 0.0 || foot > 0.0 {
            over()
        } else {
            None
        };
        let shadow = |part: Option<Self>| part?.slopes().within(slice.target);
        [shadow(before), shadow(over)]
    }

    /// The part on which a linear `height` is above zero.
    pub fn keeping(self, height: impl Fn(DVec2) -> f64) -> Option<Self> {
        let [from, to] = self.ends;
        let before = height(from);
        let after = height(to);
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
            if let Some(stroke) = Stroke::ahead(facet.corners, slice.along) {
                visit(stroke, facet.blocker);
            }
        }
    }
}
