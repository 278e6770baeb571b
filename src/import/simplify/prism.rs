//! A block in the making, measured in cells.

use std::ops::Range;

use super::columns::Columns;
use crate::geometry::{Block, DVec2, DVec3, convex_hull, sides, signed_area};

#[derive(Clone)]
pub struct Prism {
    /// The outline, which is convex and anticlockwise.
    pub corners: Vec<DVec2>,
    pub bottom: f64,
    /// The height of its top's plane over the origin.
    pub top: f64,
    pub slope: DVec2,
}

/// Whether two boxes, each a lowest and a highest corner, come within half a cell of each other.
fn touch((low, high): (DVec3, DVec3), (other_low, other_high): (DVec3, DVec3)) -> bool {
    low.cmple(other_high + 0.5).all() && other_low.cmple(high + 0.5).all()
}

impl Prism {
    pub fn height_at(&self, at: DVec2) -> f64 {
        self.top + self.slope.dot(at)
    }

    pub fn top_corners(&self) -> impl Iterator<Item = DVec3> + Clone {
        self.corners
            .iter()
            .map(|&corner| corner.extend(self.height_at(corner)))
    }

    fn bounds(&self) -> (DVec3, DVec3) {
        let (low, high) = self
            .top_corners()
            .fold((DVec3::MAX, DVec3::MIN), |(low, high), at| {
                (low.min(at), high.max(at))
            });
        (low.with_z(self.bottom), high)
    }

    pub fn volume(&self) -> f64 {
        let (low, high) = self.bounds();
        signed_area(&self.corners) * (self.height_at(low.midpoint(high).truncate()) - self.bottom)
    }

    /// The same prism with the lowest top of this slope that is over some points, and nowhere under
    /// the bottom.
    pub fn covering(self, slope: DVec2, points: impl Iterator<Item = DVec3>) -> Self {
        let feet = self.corners.iter().map(|corner| corner.extend(self.bottom));
        let top = points
            .chain(feet)
            .map(|at| at.z - slope.dot(at.truncate()))
            .fold(f64::MIN, f64::max);
        Self { top, slope, ..self }
    }

    /// The cells whose middles it covers: each row, with its cells in that row.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let (low, high) = self.bounds();
        (low.y as usize..high.y as usize).map(|y| {
            let middle = y as f64 + 0.5;
            let crossings = sides(&self.corners).filter(|(a, b)| (a.y < middle) != (b.y < middle));
            let ends = crossings.map(|(a, b)| a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y));
            let (first, last) = ends.fold((f64::MAX, f64::MIN), |(first, last), x| {
                (first.min(x), last.max(x))
            });
            (y, first.round() as usize..last.round() as usize)
        })
    }

    /// Whether it is inside a volume, at the middle of every cell that it covers.
    pub fn fits(&self, allowed: &Columns) -> bool {
        let fits_at = |x: usize, y: usize| {
            let top = self.height_at(DVec2::new(x as f64, y as f64) + 0.5) as f32;
            let mut spans = allowed.at(x, y).iter();
            spans.any(|&(floor, ceiling)| floor <= self.bottom as f32 && top <= ceiling)
        };
        // Most prisms that do not fit stick out at the end of some row, so those are tried first.
        let fits_at_the_ends = |(y, row): (usize, Range<usize>)| {
            row.is_empty() || (fits_at(row.start, y) && fits_at(row.end - 1, y))
        };
        self.rows().all(fits_at_the_ends)
            && self.rows().all(|(y, mut row)| row.all(|x| fits_at(x, y)))
    }

    /// One prism around both, if there is one that fits.
    fn joined(&self, other: &Self, allowed: &Columns) -> Option<Self> {
        let corners = convex_hull([&self.corners[..], &other.corners].concat());
        let both = Self {
            corners,
            bottom: self.bottom.min(other.bottom),
            ..*self
        };
        let mut slopes = vec![
            DVec2::ZERO,
            self.slope,
            other.slope,
            self.slope.midpoint(other.slope),
        ];
        slopes.dedup();
        let tops = self.top_corners().chain(other.top_corners());
        let candidates = slopes
            .into_iter()
            .map(|slope| both.clone().covering(slope, tops.clone()));
        Self::best_fit(candidates, allowed)
    }

    /// The smallest candidate that fits. A level top wins unless a slope saves a cell's height on
    /// average.
    pub fn best_fit(candidates: impl Iterator<Item = Self>, allowed: &Columns) -> Option<Self> {
        let size = |prism: &Self| {
            let slope_penalty = if prism.slope == DVec2::ZERO {
                0.0
            } else {
                signed_area(&prism.corners)
            };
            prism.volume() + slope_penalty
        };
        let mut candidates: Vec<Self> = candidates.collect();
        candidates.sort_by(|a, b| size(a).total_cmp(&size(b)));
        candidates
            .into_iter()
            .find(|candidate| candidate.fits(allowed))
    }

    /// The prism without the short sides that the grid leaves on a slanting face: their neighbours
    /// run on and meet.
    fn trued(mut self, allowed: &Columns) -> Self {
        let grid = DVec2::new(allowed.width as f64, allowed.depth as f64);
        let mut side = 0;
        while side < self.corners.len() && self.corners.len() > 4 {
            let [before, from, to, after] =
                [0, 1, 2, 3].map(|step| self.corners[(side + step) % self.corners.len()]);
            let onward = from - before;
            let back = to - after;
            let along = (to - from).perp_dot(back) / onward.perp_dot(back);
            let meeting = from + onward * along;
            let near = along > 0.0
                && meeting.clamp(DVec2::ZERO, grid) == meeting
                && (to - from).normalize().perp_dot(from - meeting) <= 1.0;
            let mut wider = self.clone();
            wider.corners[(side + 1) % self.corners.len()] = meeting;
            wider.corners.remove((side + 2) % self.corners.len());
            if near && self.height_at(meeting) >= self.bottom && wider.fits(allowed) {
                self = wider;
            } else {
                side += 1;
            }
        }
        self
    }

    /// Lets each prism, from the largest down, take in whichever neighbours it can.
    pub fn join_all(mut prisms: Vec<Self>, allowed: &Columns) -> Vec<Self> {
        prisms.sort_by(|a, b| a.volume().total_cmp(&b.volume()));
        let mut waiting: Vec<_> = prisms
            .into_iter()
            .map(|prism| (prism.bounds(), prism))
            .collect();
        let mut joined = Vec::new();
        while let Some((mut bounds, mut prism)) = waiting.pop() {
            loop {
                let before = waiting.len();
                waiting.retain(|(other_bounds, other)| {
                    if touch(*other_bounds, bounds)
                        && let Some(both) = prism.joined(other, allowed)
                    {
                        bounds = both.bounds();
                        prism = both;
                        return false;
                    }
                    true
                });
                if waiting.len() == before {
                    break;
                }
            }
            joined.push(prism.trued(allowed));
        }
        joined
    }

    /// The prism as a block, in shares of a piece that is so many cells each way. Equal numbers
    /// round alike, so blocks that touch go on touching.
    pub fn block(&self, cells: DVec3) -> Block {
        let round = |share: f64| (share * 1e5).round() / 1e5;
        let share = |corner: &DVec2| (corner / cells.truncate() - 0.5).map(round).into();
        Block {
            outline: self.corners.iter().map(share).collect(),
            bottom: round(self.bottom / cells.z),
            top: round(self.height_at(cells.truncate() / 2.0) / cells.z),
            slope: (self.slope * cells.truncate() / cells.z).map(round).into(),
        }
    }
}
