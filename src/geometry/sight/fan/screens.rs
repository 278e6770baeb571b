//! The solids in a fan, and the shadows that they cast in its slices.

use std::ops::Range;

use super::Fan;
use crate::geometry::DVec2;
use crate::geometry::sight::Blocker;
use crate::geometry::sight::slice::{
    Bearings, Shadow, Slice, Slopes, TOUCHING, bearing_of, direction,
};
use crate::geometry::solid::Solid;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// A slice may stop at the first solid that hides all of it.
    Share,
    EveryShadow,
}

/// A solid that may hide part of the target, in the fan's own axes: x ahead, y left, z from the
/// eye.
pub(super) struct Screen {
    blocker: Blocker,
    /// The bearings that it covers.
    span: Bearings,
    /// Its edges in `Fan::edges`: those that face the eye, and those that face away.
    front: Range<usize>,
    back: Range<usize>,
    bottom: f64,
    /// The height of its top's plane at the eye.
    top: f64,
    /// The slope of its top's plane.
    top_slope: DVec2,
}

impl Fan<'_> {
    /// Keeps a solid if it reaches into the fan, between the eye and the target.
    pub(super) fn add(&mut self, solid: &Solid) {
        let bottom = solid.bottom - self.eye.z;
        let peak = solid.peak - self.eye.z;
        if peak <= self.foot.min(0.0) || bottom >= self.head.max(0.0) {
            return;
        }

        let eye = self.eye.truncate();
        let left = direction(self.widest);
        let right = left.with_y(-left.y);
        let mut nearest = f64::MAX;
        let mut furthest = f64::MIN;
        let mut leftmost = f64::MIN;
        let mut rightmost = f64::MAX;
        for corner in solid.outline.corners() {
            let corner = self.local(corner - eye);
            nearest = nearest.min(corner.x);
            furthest = furthest.max(corner.x);
            leftmost = leftmost.max(right.perp_dot(corner));
            rightmost = rightmost.min(left.perp_dot(corner));
        }
        if furthest <= 0.0
            || nearest >= self.centre + self.radius
            || leftmost <= 0.0
            || rightmost >= 0.0
        {
            return;
        }

        // Of a solid that is wholly ahead, only the edges that reach into the fan matter.
        let ahead = nearest > 0.0;
        let first = self.edges.len();
        // Where there are many corners each is slight, and only the outermost two are worth a cut.
        let rounded = ahead && solid.outline.edges().len() > 4;
        if self.screens.is_empty() {
            self.edges.reserve(32);
            self.corners.reserve(32);
        }
        let mut fronts = 0;
        let mut span = if ahead {
            Bearings {
                right: f64::MAX,
                left: f64::MIN,
            }
        } else {
            Bearings {
                right: f64::MIN,
                left: f64::MAX,
            }
        };
        for edge in solid.outline.edges() {
            let from = self.local(edge.from - eye);
            let to = self.local(edge.to - eye);
            let side =
                |at: DVec2| i8::from(left.perp_dot(at) > 0.0) - i8::from(right.perp_dot(at) < 0.0);
            if ahead && side(from) != 0 && side(from) == side(to) {
                continue;
            }
            let bearing = |at: DVec2| {
                if side(at) == 0 && at.x > 0.0 {
                    bearing_of(at)
                } else {
                    f64::from(side(at))
                }
            };
            let from = bearing(from);
            let to = bearing(to);
            span.right = span.right.min(from).min(to);
            span.left = span.left.max(from).max(to);
            if from.abs() < self.widest && !rounded {
                self.corners.push(from);
            }

            // An eye that touches a face is outside it.
            let outside = edge.outside(eye);
            let outside = if outside.abs() < 1e-9 { 1e-9 } else { outside };
            self.edges.push(self.local(edge.normal) / -outside);
            if outside > 0.0 {
                let last = self.edges.len() - 1;
                self.edges.swap(first + fronts, last);
                fronts += 1;
            }
        }
        if rounded {
            for end in [span.right, span.left] {
                if end.abs() < self.widest {
                    self.corners.push(end);
                }
            }
        }

        let top = solid.top.at(eye) - self.eye.z;
        let top_slope = self.local(solid.top.slope);
        self.screens.push(Screen {
            blocker: Blocker::of(solid),
            span,
            front: first..first + fronts,
            back: first + fronts..self.edges.len(),
            bottom,
            top,
            top_slope,
        });
    }

    /// Shows `visit` the section of each solid in a slice: a convex polygon whose
    /// corners are distances and heights from the eye.
    pub fn sections(&self, slice: &Slice, mut visit: impl FnMut(Vec<DVec2>, Blocker)) {
        for screen in self.screens.iter().filter(|screen| screen.covers(slice)) {
            let (enter, exit) = self.crossing(screen, slice);
            let exit = exit.max(slice.far);
            if enter > exit {
                let rise = screen.top_slope.dot(slice.along);
                let top = |distance: f64| (screen.top + rise * distance).max(screen.bottom);
                let [front, back] = [1.0 / enter, 1.0 / exit];
                let corners = [
                    (front, screen.bottom),
                    (back, screen.bottom),
                    (back, top(back)),
                    (front, top(front)),
                ];
                visit(corners.map(DVec2::from).to_vec(), screen.blocker);
            }
        }
    }

    /// The nearnesses at which a slice enters and leaves a screen.
    fn crossing(&self, screen: &Screen, slice: &Slice) -> (f64, f64) {
        let nearness = |edges: &Range<usize>| {
            self.edges[edges.clone()]
                .iter()
                .map(|edge| edge.dot(slice.along))
        };
        let enter = nearness(&screen.front).fold(TOUCHING, f64::min);
        let exit = nearness(&screen.back).fold(0.0, f64::max);
        (enter, exit)
    }

    /// Fills `shadows` with what the screens hide of a slice, from the lowest up.
    pub(super) fn cast_shadows(
        &mut self,
        slice: &Slice,
        detail: Detail,
        shadows: &mut Vec<Shadow>,
    ) {
        shadows.clear();
        for (index, screen) in self.screens.iter().enumerate() {
            if !screen.covers(slice) {
                continue;
            }
            let (enter, exit) = self.crossing(screen, slice);

            // What is nearer than the target, and what is between the eye and its top or underside.
            let before = shadow(
                screen,
                slice,
                (enter, exit.max(slice.near)),
                (f64::MIN, f64::MAX),
            );
            if before == Some(slice.target) && detail == Detail::Share {
                shadows.clear();
                shadows.push(Shadow {
                    slopes: slice.target,
                    blocker: screen.blocker,
                });
                // This screen will probably hide the next slice too, so it is tried first.
                self.screens.swap(0, index);
                return;
            }
            if let Some(slopes) = before {
                shadows.push(Shadow {
                    slopes,
                    blocker: screen.blocker,
                });
            }
            if exit < slice.near && (self.head < 0.0 || self.foot > 0.0) {
                let heights = if self.head < 0.0 {
                    (self.head, f64::MAX)
                } else {
                    (f64::MIN, self.foot)
                };
                let over = shadow(
                    screen,
                    slice,
                    (enter.min(slice.near), exit.max(slice.far)),
                    heights,
                );
                if let Some(slopes) = over {
                    shadows.push(Shadow {
                        slopes,
                        blocker: screen.blocker,
                    });
                }
            }
        }
        shadows.sort_unstable_by(|a, b| a.slopes.low.total_cmp(&b.slopes.low));
    }
}

impl Screen {
    fn covers(&self, slice: &Slice) -> bool {
        self.span.holds(slice.bearing())
    }
}

/// The shadow of the part of a screen between two nearnesses and two heights.
fn shadow(
    screen: &Screen,
    slice: &Slice,
    (enter, exit): (f64, f64),
    (floor, ceiling): (f64, f64),
) -> Option<Slopes> {
    let bottom = screen.bottom.max(floor);
    if enter <= exit * (1.0 + 1e-12) || bottom >= ceiling {
        return None;
    }
    let rise = screen.top_slope.dot(slice.along);
    let tops = [enter, exit].map(|nearness| (screen.top * nearness + rise).min(ceiling * nearness));
    if tops[0] <= bottom * enter && tops[1] <= bottom * exit {
        return None;
    }
    let low = (bottom * enter).min(bottom * exit).max(slice.target.low);
    let high = tops[0].max(tops[1]).min(slice.target.high);
    (low < high).then_some(Slopes { low, high })
}
