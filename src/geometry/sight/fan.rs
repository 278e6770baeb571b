//! The sweep behind every sight query.
//!
//! The target is cut into a fan of upright slices from the eye, with an extra cut at every corner
//! of what stands between. Within a slice each solid hides one range of elevation, exactly, so the
//! only approximation is the sum over the slices.
//!
//! Three choices keep trigonometry and division out of the inner loop. A bearing is the tangent of
//! half its angle. A distance is kept as its reciprocal, its *nearness*, which for a straight edge
//! is linear in the direction. An elevation is a slope, height times nearness, until it is summed.

use std::ops::Range;

use super::{Scene, Silhouette};
use crate::geometry::solid::Solid;
use crate::geometry::{DVec2, DVec3};

/// The nearness of what touches the eye. It is finite, so that a touching surface gives an answer.
const TOUCHING: f64 = 1e4;

/// A range of elevations, as slopes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    pub low: f64,
    pub high: f64,
}

/// A range of bearings. They grow from right to left.
#[derive(Clone, Copy)]
struct Bearings {
    right: f64,
    left: f64,
}

/// The share of a target that an eye sees.
pub fn visible(scene: Scene, eye: DVec3, target: &Silhouette) -> f64 {
    let mut tally = Tally::default();
    for fan in Fan::all(scene, eye, target) {
        if fan.screens.is_empty() && fan.is_whole() {
            return 1.0;
        }
        fan.sweep(Detail::Share, |slice, shadows| tally.add(slice, shadows));
    }
    tally.share()
}

/// The sum over the slices.
#[derive(Default)]
pub struct Tally {
    pub whole: f64,
    seen: f64,
}

impl Tally {
    pub fn add(&mut self, slice: &Slice, shadows: &[Shadow]) {
        let whole = slice.area(slice.target);
        self.whole += whole;
        self.seen += if shadows.is_empty() {
            whole
        } else {
            slice.gaps(shadows).map(|gap| slice.area(gap)).sum()
        };
    }

    /// The share that is seen. Rounding leaves traces where pieces touch, and they do not count as
    /// gaps.
    pub fn share(&self) -> f64 {
        let share = if self.whole > 0.0 {
            self.seen / self.whole
        } else {
            1.0
        };
        ((share * 1e6).round() / 1e6).clamp(0.0, 1.0).abs()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// A slice may stop at the first solid that hides all of it.
    Share,
    EveryShadow,
}

/// The part of a slice's target that one solid hides.
#[derive(Clone, Copy)]
pub struct Shadow<'a> {
    pub slopes: Slopes,
    pub solid: &'a Solid,
}

/// A solid that may hide part of the target, in the fan's own axes: x ahead, y left, z from the
/// eye.
struct Screen<'a> {
    solid: &'a Solid,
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

/// At most half a turn of bearings, in which the target lies.
pub struct Fan<'a> {
    eye: DVec3,
    ahead: DVec2,
    /// How far ahead the target's centre is; negative for the half of it behind an eye above it.
    centre: f64,
    radius: f64,
    foot: f64,
    head: f64,
    /// The bearing of the target's left side.
    widest: f64,
    screens: Vec<Screen<'a>>,
    /// For each edge, the vector whose product with a direction is the edge's nearness that way.
    edges: Vec<DVec2>,
    corners: Vec<f64>,
}

impl<'a> Fan<'a> {
    /// The fans that cover a target: usually one, two if the eye is over or under the target, and
    /// none if the eye is inside it.
    pub fn all(scene: Scene<'a>, eye: DVec3, target: &Silhouette) -> impl Iterator<Item = Self> {
        let offset = target.centre - eye.truncate();
        let distance = offset.length();
        let ahead = offset.normalize_or(DVec2::X);
        let count = if distance > target.radius {
            1
        } else {
            2 * usize::from(!target.holds(eye))
        };
        let ways = [(ahead, distance), (-ahead, -distance)]
            .into_iter()
            .take(count);
        ways.map(move |(ahead, centre)| Self::new(scene, eye, target, ahead, centre))
    }

    fn new(scene: Scene<'a>, eye: DVec3, target: &Silhouette, ahead: DVec2, centre: f64) -> Self {
        let sine = if centre > target.radius {
            target.radius / centre
        } else {
            1.0
        };
        let widest = sine / (1.0 + (1.0 - sine * sine).sqrt());
        let mut fan = Self {
            eye,
            ahead,
            centre,
            radius: target.radius,
            foot: target.foot - eye.z,
            head: target.head - eye.z,
            widest,
            screens: Vec::new(),
            edges: Vec::new(),
            corners: Vec::new(),
        };
        for solid in scene.solids_along(eye.truncate(), target.centre, target.radius) {
            fan.add(solid);
        }
        fan
    }

    fn is_whole(&self) -> bool {
        self.centre > self.radius
    }

    fn local(&self, offset: DVec2) -> DVec2 {
        DVec2::new(self.ahead.dot(offset), self.ahead.perp_dot(offset))
    }

    /// Keeps a solid if it reaches into the fan, between the eye and the target.
    fn add(&mut self, solid: &'a Solid) {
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
                    at.y / (at.length() + at.x)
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
            solid,
            span,
            front: first..first + fronts,
            back: first + fronts..self.edges.len(),
            bottom,
            top,
            top_slope,
        });
    }

    /// Shows `visit` each slice from right to left, with its shadows from the lowest up.
    pub fn sweep(mut self, detail: Detail, mut visit: impl FnMut(&Slice, &[Shadow<'a>])) {
        // Seen steeply or from close by, the target's roundness matters more, and takes more
        // slices.
        let steep =
            (-self.head).max(self.foot) > self.centre / 3.0 || self.centre < 4.0 * self.radius;
        let count = if steep { 48 } else { 16 };
        let mut corners = std::mem::take(&mut self.corners);
        corners.sort_unstable_by(|a, b| b.total_cmp(a));

        let mut shadows = Vec::new();
        let mut from = -self.widest;
        let mut even = 1;
        while even <= count {
            let next = self.widest * (2.0 * f64::from(even) / f64::from(count) - 1.0);
            let to = corners.pop_if(|corner| *corner < next).unwrap_or_else(|| {
                even += 1;
                next
            });
            if let Some(slice) = self.slice(from, to) {
                shadows.clear();
                self.cast_shadows(&slice, detail, &mut shadows);
                visit(&slice, &shadows);
            }
            from = to;
        }
    }

    fn slice(&self, from: f64, to: f64) -> Option<Slice> {
        let bearing = (from + to) / 2.0;
        let along = direction(bearing);
        let half = self.radius * self.radius - (self.centre * along.y).powi(2);
        if to - from < 1e-12 || half <= 0.0 {
            return None;
        }
        let middle = self.centre * along.x;
        let half = half.sqrt();
        let [near, far] =
            [middle - half, middle + half].map(|distance| 1.0 / distance.max(1.0 / TOUCHING));
        let target = Slopes {
            low: self.foot * if self.foot < 0.0 { near } else { far },
            high: self.head * if self.head > 0.0 { near } else { far },
        };
        let width = (to - from) * (1.0 + along.x);
        Some(Slice {
            ahead: self.ahead,
            bearings: Bearings {
                right: from,
                left: to,
            },
            along,
            width,
            near,
            far,
            target,
        })
    }

    /// Fills `shadows` with what the screens hide of a slice, from the lowest up.
    fn cast_shadows(&mut self, slice: &Slice, detail: Detail, shadows: &mut Vec<Shadow<'a>>) {
        let bearing = (slice.bearings.right + slice.bearings.left) / 2.0;
        for (index, screen) in self.screens.iter().enumerate() {
            let covers_slice = screen.span.right < bearing && bearing < screen.span.left;
            if !covers_slice {
                continue;
            }
            let nearness = |edges: &Range<usize>| {
                self.edges[edges.clone()]
                    .iter()
                    .map(|edge| edge.dot(slice.along))
            };
            let enter = nearness(&screen.front).fold(TOUCHING, f64::min);
            let exit = nearness(&screen.back).fold(0.0, f64::max);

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
                    solid: screen.solid,
                });
                // This screen will probably hide the next slice too, so it is tried first.
                self.screens.swap(0, index);
                return;
            }
            if let Some(slopes) = before {
                shadows.push(Shadow {
                    slopes,
                    solid: screen.solid,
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
                        solid: screen.solid,
                    });
                }
            }
        }
        shadows.sort_unstable_by(|a, b| a.slopes.low.total_cmp(&b.slopes.low));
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

/// The unit vector of a bearing, in a fan's own axes.
fn direction(bearing: f64) -> DVec2 {
    DVec2::new(1.0 - bearing * bearing, 2.0 * bearing) / (1.0 + bearing * bearing)
}

/// One upright wedge through the eye.
pub struct Slice {
    ahead: DVec2,
    bearings: Bearings,
    along: DVec2,
    /// The angle between its sides, in radians.
    width: f64,
    /// The nearness of the target's front and back.
    pub near: f64,
    far: f64,
    pub target: Slopes,
}

impl Slice {
    /// The directions of its right and left side, on the table.
    pub fn sides(&self) -> [DVec2; 2] {
        [self.bearings.right, self.bearings.left]
            .map(|bearing| direction(bearing).rotate(self.ahead))
    }

    /// The apparent area, as a solid angle, between two slopes.
    pub fn area(&self, Slopes { low, high }: Slopes) -> f64 {
        let sine = |slope: f64| slope / (1.0 + slope * slope).sqrt();
        (sine(high) - sine(low)) * self.width
    }

    /// The parts of the target that no shadow covers.
    pub fn gaps(&self, shadows: &[Shadow]) -> impl Iterator<Item = Slopes> {
        let mut reached = self.target.low;
        // An empty shadow at the target's top closes the last gap.
        let top = Slopes {
            low: self.target.high,
            high: self.target.high,
        };
        let hidden = shadows.iter().map(|shadow| shadow.slopes).chain([top]);
        hidden.filter_map(move |shadow| {
            let gap = Slopes {
                low: reached,
                high: shadow.low,
            };
            reached = reached.max(shadow.high);
            (gap.low < gap.high).then_some(gap)
        })
    }
}
