//! Finds the gaps that meshes leave in a fan's slices, without looking at most of their triangles.
//!
//! A mesh's hierarchy is walked from the eye outwards, and each triangle closes part of the gaps in
//! the slices that cut it. A branch that lies behind closed parts is skipped, so only the nearest
//! layer costs anything. On the way, the upright edges of the mesh's outline are noted, since a slit
//! or a bar between two slices needs a slice of its own.

use std::cell::RefCell;
use std::ops::Range;

use parry3d::glamx::{Affine3A, DAffine3, Mat3A, Vec3A};
use parry3d::partitioning::BvhNode;

use super::facets::Stroke;
use super::slice::{Slice, Slopes, TOUCHING, bearing_of};
use crate::geometry::mesh::{PlacedMesh, SharedMesh};
use crate::geometry::{DVec2, DVec3};

/// A slice, and what is still open of it.
pub struct Trace {
    pub slice: Slice,
    /// From the lowest up.
    pub gaps: Vec<Slopes>,
    /// How far its middle goes to the left for each inch ahead.
    aside: f64,
    /// How far ahead the furthest triangle that closed any of it reaches.
    depth: f64,
}

impl Trace {
    pub fn new(slice: Slice, gaps: Vec<Slopes>) -> Self {
        Self {
            aside: slice.along.y / slice.along.x,
            slice,
            gaps,
            depth: 0.0,
        }
    }

    /// The share of its height that is open.
    pub fn openness(&self) -> f64 {
        let open: f64 = self.gaps.iter().map(|gap| gap.high - gap.low).sum();
        open / (self.slice.target.high - self.slice.target.low)
    }

    fn is_open_within(&self, slopes: Slopes) -> bool {
        self.gaps
            .iter()
            .any(|gap| gap.low < slopes.high && slopes.low < gap.high)
    }

    fn close(&mut self, shadow: Slopes, depth: f64) {
        let mut index = 0;
        while let Some(&gap) = self.gaps.get(index).filter(|gap| gap.low < shadow.high) {
            if shadow.low >= gap.high {
                index += 1;
                continue;
            }
            self.depth = self.depth.max(depth);
            let under = Slopes {
                high: shadow.low,
                ..gap
            };
            let over = Slopes {
                low: shadow.high,
                ..gap
            };
            match (under.is_gap(), over.is_gap()) {
                (true, true) => {
                    self.gaps[index] = under;
                    return self.gaps.insert(index + 1, over);
                }
                (true, false) => {
                    self.gaps[index] = under;
                    index += 1;
                }
                (false, true) => {
                    self.gaps[index] = over;
                    return;
                }
                (false, false) => {
                    self.gaps.remove(index);
                }
            }
        }
    }
}

/// One end of an edge of a mesh's outline that looks upright.
pub struct Corner {
    pub bearing: f64,
    /// The slopes that the edge spans.
    pub rise: f64,
}

/// The fan that is traced, in its own axes.
#[derive(Clone, Copy)]
pub struct Space {
    pub from_table: DAffine3,
    /// How far ahead the target begins and ends.
    pub front: f64,
    pub back: f64,
    /// The heights of its underside and its top.
    pub foot: f64,
    pub head: f64,
}

/// Closes what some meshes hide of some slices, which come from right to left. If `corners` is
/// given, the corners of all that is not hidden by something nearer are added to it.
pub fn trace(
    space: Space,
    meshes: &[&PlacedMesh],
    traces: &mut [Trace],
    mut corners: Option<&mut Vec<Corner>>,
) {
    let asides: Vec<f64> = traces.iter().map(|trace| trace.aside).collect();
    for placed in meshes {
        let to_fan = space.from_table * placed.to_table();
        let tracer = RefCell::new(Tracer {
            space,
            mesh: &placed.mesh,
            to_fan,
            boxes_to_fan: to_fan.as_affine3a(),
            spread: to_fan.as_affine3a().matrix3.abs() / 2.0,
            asides: &asides,
            traces,
            corners: corners.as_deref_mut(),
        });
        // The search for a least cost takes the cheaper branch first. It never finds a leaf.
        placed.mesh.shape().bvh().find_best(
            f32::MAX,
            |node, _| tracer.borrow().distance_to(node).unwrap_or(f32::MAX),
            |triangle, _| {
                tracer.borrow_mut().draw(triangle as usize);
                None::<f32>
            },
        );
    }
}

struct Tracer<'a> {
    space: Space,
    mesh: &'a SharedMesh,
    to_fan: DAffine3,
    boxes_to_fan: Affine3A,
    /// Turns a box's size into half that of the box round it in the fan's axes.
    spread: Mat3A,
    asides: &'a [f64],
    traces: &'a mut [Trace],
    corners: Option<&'a mut Vec<Corner>>,
}

impl Tracer<'_> {
    /// How far ahead a branch begins, unless it can change nothing.
    fn distance_to(&self, node: &BvhNode) -> Option<f32> {
        /// The boxes are worked out in `f32`, and this many inches cover its rounding.
        const ROUNDING: f32 = 1e-4;
        let own_low = Vec3A::from(node.mins());
        let own_high = Vec3A::from(node.maxs());
        let middle = self
            .boxes_to_fan
            .transform_point3a(own_low.midpoint(own_high));
        // Testing the box round one triangle would take as long as drawing the triangle.
        if node.is_leaf() {
            return Some(middle.x);
        }
        let half = self.spread * (own_high - own_low) + ROUNDING;
        let low = middle - half;
        let high = middle + half;
        let begins = f64::from(low.x);
        if high.x <= 0.0 || begins >= self.space.back {
            return None;
        }
        let near = 1.0 / low.x.max(1e-9);
        let far = 1.0 / high.x;
        let least = (low * near).min(low * far).as_dvec3();
        let most = (high * near).max(high * far).as_dvec3();

        let mut slices = self.slices_between(least.y, most.y);
        let seeks_corners = self.corners.is_some();
        if seeks_corners {
            let bounds = |trace: &Trace| trace.slice.bearings;
            let aside = |bearing: f64| 2.0 * bearing / (1.0 - bearing * bearing);
            let is_right = slices.end == 0 && most.y < aside(bounds(self.traces.first()?).right);
            let is_left = slices.start == self.traces.len()
                && least.y > aside(bounds(self.traces.last()?).left);
            if is_right || is_left {
                return None;
            }
            slices = slices.start.saturating_sub(1)..(slices.end + 1).min(self.traces.len());
        }
        let matters = self.traces[slices].iter().any(|trace| {
            let slopes = Slopes {
                low: least.z * trace.slice.along.x,
                high: most.z * trace.slice.along.x,
            };
            // The layer that closed a slice may have a slit just beside it.
            if seeks_corners && begins <= trace.depth {
                slopes.low < trace.slice.target.high && trace.slice.target.low < slopes.high
            } else {
                trace.is_open_within(slopes)
            }
        });
        matters.then_some(low.x)
    }

    fn slices_between(&self, right: f64, left: f64) -> Range<usize> {
        let first = self.asides.partition_point(|&aside| aside < right);
        let within = self.asides[first..]
            .iter()
            .take_while(|&&aside| aside <= left);
        first..first + within.count()
    }

    fn vertex(&self, index: u32) -> DVec3 {
        let own = self.mesh.shape().vertices()[index as usize];
        self.to_fan.transform_point3(own.as_dvec3())
    }

    fn draw(&mut self, triangle: usize) {
        let [a, b, c] = self.mesh.shape().indices()[triangle];
        let corners = [self.vertex(a), self.vertex(b), self.vertex(c)];
        let [a, b, c] = corners;
        let depth = a.x.max(b.x).max(c.x);
        if self.corners.is_some() {
            self.note_corners(triangle, corners);
        }
        if a.x.min(b.x).min(c.x) <= 1.0 / TOUCHING {
            return self.draw_clipped(corners, 0..self.traces.len(), depth);
        }

        // In a picture from the eye, the triangle's edges and the slices are straight lines.
        let pictured = |at: DVec3| DVec2::new(at.y, at.z) / at.x;
        let [mut right, mut middle, mut left] = [pictured(a), pictured(b), pictured(c)];
        if right.x > middle.x {
            (right, middle) = (middle, right);
        }
        if middle.x > left.x {
            (middle, left) = (left, middle);
        }
        if right.x > middle.x {
            (right, middle) = (middle, right);
        }
        let slices = self.slices_between(right.x, left.x);
        if depth > self.space.front {
            return self.draw_clipped(corners, slices, depth);
        }
        for trace in &mut self.traces[slices] {
            if trace.gaps.is_empty() || trace.aside == left.x {
                continue;
            }
            let aside = trace.aside;
            let crossing = |from: DVec2, to: DVec2| {
                (from.y + (to.y - from.y) * (aside - from.x) / (to.x - from.x))
                    * trace.slice.along.x
            };
            let one = crossing(right, left);
            let other = if aside < middle.x {
                crossing(right, middle)
            } else {
                crossing(middle, left)
            };
            let shadow = Slopes {
                low: one.min(other),
                high: one.max(other),
            };
            if shadow.low < shadow.high {
                trace.close(shadow, depth);
            }
        }
    }

    /// Draws a triangle that may reach behind the eye, or past the target's front.
    fn draw_clipped(&mut self, corners: [DVec3; 3], slices: Range<usize>, depth: f64) {
        let Space { foot, head, .. } = self.space;
        for trace in &mut self.traces[slices] {
            if trace.gaps.is_empty() {
                continue;
            }
            if let Some(stroke) = Stroke::ahead(corners, trace.slice.along) {
                for shadow in stroke
                    .shadows(&trace.slice, foot, head)
                    .into_iter()
                    .flatten()
                {
                    trace.close(shadow, depth);
                }
            }
        }
    }

    fn note_corners(&mut self, triangle: usize, corners: [DVec3; 3]) {
        /// An edge looks upright if it rises so many times as far as it goes sideways.
        const STEEPNESS: f64 = 3.0;
        for edge in 0..3 {
            let from = corners[edge];
            let to = corners[(edge + 1) % 3];
            // Both are scaled by the product of the ends' distances.
            let sideways = to.y * from.x - from.y * to.x;
            let upwards = to.z * from.x - from.z * to.x;
            if upwards.abs() < STEEPNESS * sideways.abs() || from.x <= 0.0 || to.x <= 0.0 {
                continue;
            }
            // An edge is on the outline unless a neighbour carries on from it, as the eye sees it.
            let side = |at: DVec3| from.cross(to).dot(at);
            let own_side = side(corners[(edge + 2) % 3]);
            let neighbour = self.mesh.neighbours()[triangle][edge];
            if neighbour.is_some_and(|next| side(self.vertex(next.far)) * own_side < 0.0) {
                continue;
            }
            let rise = upwards.abs() / (from.x * to.x);
            if let Some(noted) = &mut self.corners {
                for end in [from, to] {
                    let bearing = bearing_of(end.truncate());
                    noted.push(Corner { bearing, rise });
                }
            }
        }
    }
}

/// The bearings at which slices that have been traced should be cut again. `height` is the target's,
/// as a slope.
pub fn further_cuts(traces: &[Trace], mut corners: Vec<Corner>, height: f64) -> Vec<f64> {
    /// With more corners than this, each changes little, and those of the longest edges are kept.
    const MOST_CORNERS: usize = 40;
    /// The least share of the target's height that the edges at one bearing must span.
    const SHORTEST: f64 = 0.1;
    /// Two neighbouring slices whose openness differs by more than this have a rough outline between
    /// them, which gets a few even cuts.
    const SUDDEN: f64 = 0.2;
    let (Some(first), Some(last)) = (traces.first(), traces.last()) else {
        return Vec::new();
    };
    let span = first.slice.bearings.right..last.slice.bearings.left;
    let closest = (span.end - span.start) / 2000.0;
    corners.retain(|corner| span.contains(&corner.bearing));
    corners.sort_unstable_by(|a, b| a.bearing.total_cmp(&b.bearing));
    corners.dedup_by(|next, kept| {
        let is_same = next.bearing - kept.bearing < closest;
        if is_same {
            kept.rise += next.rise;
        }
        is_same
    });
    corners.retain(|corner| corner.rise > SHORTEST * height);
    if corners.len() > MOST_CORNERS {
        corners.select_nth_unstable_by(MOST_CORNERS, |a, b| b.rise.total_cmp(&a.rise));
        corners.truncate(MOST_CORNERS);
    }

    let mut cuts: Vec<f64> = corners.iter().map(|corner| corner.bearing).collect();
    for pair in traces.windows(2) {
        if (pair[0].openness() - pair[1].openness()).abs() > SUDDEN {
            let right = pair[0].slice.bearing();
            let left = pair[1].slice.bearing();
            cuts.extend([0.0, 0.25, 0.75, 1.0].map(|share| right + (left - right) * share));
        }
    }
    cuts
}
