//! A sight query with its working shown: which parts are seen, and what hides the rest.

use std::ops::Range;

use super::slice::{Slopes, Tally};
use super::target::Target;
use super::{Blocker, FieldOfView, Scene, Sightline, Silhouette};
use crate::geometry::mesh::PlacedMesh;
use crate::geometry::{DVec2, DVec3, Line, Terrain};

/// A piece of the target's apparent area that is wholly seen or wholly hidden.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    pub seen: bool,
    /// The directions in plan of its right and left side.
    sides: [DVec2; 2],
    slopes: Slopes,
    /// How far off in plan a miniature's body is, at the patch's lower and upper side.
    distances: Option<[f64; 2]>,
}

impl Patch {
    /// The directions from the eye to its four corners.
    pub fn directions(&self) -> [DVec3; 4] {
        let [right, left] = self.sides;
        let Slopes { low, high } = self.slopes;
        [
            left.extend(low),
            right.extend(low),
            right.extend(high),
            left.extend(high),
        ]
        .map(DVec3::normalize)
    }

    /// Its apparent area, as a solid angle.
    pub fn area(&self) -> f64 {
        let [left_low, _, right_high, _] = self.directions();
        let [right, left] = self.sides;
        (right_high.z - left_low.z) * right.angle_to(left)
    }

    /// The part of it that is within a field of view whose apex is the eye.
    fn within(self, field: FieldOfView) -> Option<Self> {
        let [right, left] = self.sides;
        let middle = field.ahead.angle_to(right + left);
        let half = right.angle_to(left) / 2.0;
        let ends = [middle - half, middle + half]
            .map(|bearing| bearing.clamp(-field.half_angle, field.half_angle));
        let sides = ends.map(|bearing| DVec2::from_angle(bearing).rotate(field.ahead));
        (ends[0] < ends[1]).then_some(Self { sides, ..self })
    }
}

#[derive(Clone, Debug)]
pub struct Study {
    pub eye: DVec3,
    pub target: Silhouette,
    /// The target's own body, if that was judged in place of its silhouette.
    pub miniature: Option<PlacedMesh>,
    /// The share of the target that is seen, from 0 to 1.
    pub visible: f64,
    /// What hides the rest, the greatest first.
    pub blockers: Vec<Blocker>,
    /// The very slices that `visible` is the sum of.
    pub patches: Vec<Patch>,
}

impl Study {
    pub(super) fn new(scene: Scene, eye: DVec3, aim: Target) -> Self {
        let target = aim.silhouette;
        let mut tally = Tally::default();
        let mut patches = Vec::new();
        let mut blame: Vec<(Blocker, f64)> = Vec::new();
        aim.sweep(scene, eye, |slice, shadows, body| {
            tally.add(slice, shadows);
            for shadow in shadows {
                let blocker = shadow.blocker;
                let area = slice.area(shadow.slopes);
                match blame.iter_mut().find(|(known, _)| *known == blocker) {
                    Some((_, total)) => *total += area,
                    None => blame.push((blocker, area)),
                }
            }

            // A patch also ends at the target's rim, so that each lies on one face of it.
            let rims = [target.foot, target.head].map(|z| (z - eye.z) * slice.near);
            let rims = rims.into_iter().filter(|_| body.is_none());
            let gaps: Vec<Slopes> = slice.gaps(shadows).collect();
            let ends = gaps
                .iter()
                .chain([&slice.target])
                .flat_map(|gap| [gap.low, gap.high]);
            let mut cuts: Vec<f64> = ends
                .chain(rims.map(|rim| rim.max(slice.target.low).min(slice.target.high)))
                .collect();
            cuts.sort_unstable_by(f64::total_cmp);
            cuts.dedup();
            patches.extend(cuts.windows(2).map(|cut| {
                let seen = gaps
                    .iter()
                    .any(|gap| gap.low <= cut[0] && cut[1] <= gap.high);
                Patch {
                    seen,
                    sides: slice.sides(),
                    slopes: Slopes {
                        low: cut[0],
                        high: cut[1],
                    },
                    distances: body
                        .map(|body| [cut[0], cut[1]].map(|slope| body.distance_at(slope))),
                }
            }));
        });

        blame.retain(|&(_, area)| area > tally.whole * 1e-4);
        blame.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Self {
            eye,
            target,
            miniature: aim.miniature,
            visible: tally.share(),
            blockers: blame.into_iter().map(|(blocker, _)| blocker).collect(),
            patches,
        }
    }

    /// Makes one piece hide the whole target, as a game's rule may whatever the eye could see.
    pub fn screen_by(&mut self, piece: usize) {
        self.visible = 0.0;
        self.blockers = vec![Blocker::Piece(piece)];
        for patch in &mut self.patches {
            patch.seen = false;
        }
    }

    /// The patches that are seen, and are in the field of view if there is one.
    fn seen_within(&self, field: Option<FieldOfView>) -> impl Iterator<Item = Patch> {
        let seen = self.patches.iter().filter(|patch| patch.seen);
        seen.filter_map(move |patch| field.map_or(Some(*patch), |field| patch.within(field)))
    }

    /// The share of the target that is seen within a field of view, from 0 to 1.
    pub fn visible_within(&self, field: FieldOfView) -> f64 {
        let whole: f64 = self.patches.iter().map(Patch::area).sum();
        let seen: f64 = self
            .seen_within(Some(field))
            .map(|patch| patch.area())
            .sum();
        if whole > 0.0 {
            seen / whole
        } else {
            self.visible
        }
    }

    /// The line through the middle of a large patch that is seen, near the middle of all of them.
    pub fn sightline(&self, field: Option<FieldOfView>) -> Option<Sightline> {
        // An eye inside the target has no patches.
        if self.patches.is_empty() {
            let to = self.target.middle();
            return (self.visible > 0.0).then_some(Sightline { from: self.eye, to });
        }
        let largest = self.seen_within(field).map(|patch| patch.area());
        let largest = largest.reduce(f64::max)?;
        let large = self
            .seen_within(field)
            .filter(|patch| patch.area() >= 0.8 * largest);
        let large: Vec<Patch> = large.collect();
        let patch = large[large.len() / 2];
        let slope = patch.slopes.low.midpoint(patch.slopes.high);
        let [right, left] = patch.sides;
        let [to, ..] = self.on_target(&Patch {
            sides: [(right + left).normalize(); 2],
            slopes: Slopes {
                low: slope,
                high: slope,
            },
            distances: patch.distances.map(|[low, high]| [low.midpoint(high); 2]),
            ..patch
        });
        Some(Sightline { from: self.eye, to })
    }

    /// The blockers' names, each once.
    pub fn blocker_names(&self, terrain: &Terrain) -> Vec<String> {
        Blocker::names(&self.blockers, terrain)
    }

    /// An upright line at a place on the target, cut into heights that are seen or hidden, from the
    /// lowest up.
    pub fn upright(&self, at: DVec2) -> Vec<(Range<f64>, bool)> {
        let way = at - self.eye.truncate();
        let miss = |patch: &Patch| {
            let [right, left] = patch
                .sides
                .map(|side| side.normalize_or(DVec2::X).angle_to(way));
            if right * left <= 0.0 && right.abs() < 1.0 {
                0.0
            } else {
                right.abs().min(left.abs())
            }
        };
        let Some(nearest) = self
            .patches
            .iter()
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
        else {
            return Vec::new();
        };
        let height = |slope: f64| self.eye.z + slope * way.length();
        let slice = self
            .patches
            .iter()
            .filter(|patch| patch.sides == nearest.sides);
        let mut parts: Vec<(Range<f64>, bool)> = slice
            .map(|patch| {
                (
                    height(patch.slopes.low)..height(patch.slopes.high),
                    patch.seen,
                )
            })
            .collect();
        // A slice is measured along its middle, so its ends may fall a little short of the target's
        // here.
        if let Some((lowest, _)) = parts.first_mut() {
            lowest.start = f64::MIN;
        }
        if let Some((highest, _)) = parts.last_mut() {
            highest.end = f64::MAX;
        }
        parts
    }

    /// Where a patch's corners fall on the target's surface.
    pub fn on_target(&self, patch: &Patch) -> [DVec3; 4] {
        if let Some([low, high]) = patch.distances {
            let distances = [low, low, high, high];
            let directions = patch.directions();
            return std::array::from_fn(|corner| {
                let direction = directions[corner];
                self.eye + direction * distances[corner] / direction.truncate().length()
            });
        }
        let Silhouette {
            rim, foot, head, ..
        } = self.target;
        let eye = self.eye.truncate();
        patch.directions().map(|direction| {
            let along = direction.truncate().normalize_or(DVec2::X);
            let slope = direction.z / direction.truncate().length();
            // The outermost rays only touch the rim.
            let touching = || {
                let towards = -along.perp() * along.perp_dot(rim.centre - eye).signum();
                let distance = along.dot(rim.furthest(towards) - eye);
                (distance, distance)
            };
            let (enter, exit) = rim
                .chord(Line { from: eye, along })
                .unwrap_or_else(touching);
            let near = enter.max(0.0);
            let far = exit.max(0.0);
            let z = (self.eye.z + slope * near).clamp(foot, head);
            // A ray that passes over or under the front comes down on the top, or up at the
            // underside.
            let distance = if slope == 0.0 {
                near
            } else {
                ((z - self.eye.z) / slope).max(near).min(far)
            };
            (self.eye.truncate() + along * distance).extend(z)
        })
    }
}
