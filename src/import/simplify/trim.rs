//! Takes back what a prism has gained over the volume, wherever a walker would notice it.

use super::columns::{Columns, Span, THINNEST, gaps};
use super::prism::Prism;
use crate::geometry::movement::STEP;
use crate::geometry::{DVec2, clip, sides, signed_area};

/// Two faces that are at most this many inches apart may be the sides of a doorway.
const WIDEST_DOOR: f64 = 3.5;
/// The least thickness that is left to a prism, in cells.
const SLIVER: f64 = 0.05;

/// What prisms are trimmed to. Lengths are in cells.
pub struct Trim<'a> {
    volume: &'a Columns,
    /// How far a prism may stick out of the volume.
    tolerance: f64,
    step: f64,
    widest_door: f64,
}

impl<'a> Trim<'a> {
    /// `cell` is the side of a cell in inches.
    pub fn new(volume: &'a Columns, tolerance: usize, cell: f64) -> Self {
        Self {
            volume,
            tolerance: tolerance as f64,
            step: STEP / cell,
            widest_door: WIDEST_DOOR / cell,
        }
    }

    pub fn apply(&self, mut prism: Prism) -> Prism {
        self.lower_top(&mut prism);
        self.raise_underside(&mut prism);
        let whole = prism.clone();
        for (from, to) in sides(&whole.corners) {
            if let Some(depth) = self.depth_in_doorway(&whole, from, to) {
                let inwards = (to - from).normalize().perp();
                keep_part(&mut prism, |at| inwards.dot(at - from) - depth);
            }
        }
        prism
    }

    /// The middle of each cell that a prism covers, and the column there.
    fn columns(&self, prism: &Prism) -> Vec<(DVec2, &'a [Span])> {
        let mut columns = Vec::new();
        for (y, row) in prism.rows() {
            for x in row {
                let middle = DVec2::new(x as f64, y as f64) + 0.5;
                columns.push((middle, self.volume.under(middle)));
            }
        }
        columns
    }

    /// Lays the top at the height of most of the floor under it, and not of that floor's bumps.
    fn lower_top(&self, prism: &mut Prism) {
        let steepness = prism.slope.abs().element_sum();
        let most = self.tolerance * (1.0 + steepness);
        let mut excesses = Vec::new();
        for (middle, column) in self.columns(prism) {
            // A column is as tall as the highest corner of its cell.
            let top = prism.height_at(middle) + steepness / 2.0;
            let under = column.iter().rfind(|&&(low, _)| f64::from(low) < top);
            let excess = under.map(|&(_, floor)| top - f64::from(floor));
            excesses.extend(excess.filter(|excess| (-1e-3..=most).contains(excess)));
        }
        if excesses.is_empty() {
            return;
        }
        let middle = excesses.len() / 2;
        let (_, &mut median, _) = excesses.select_nth_unstable_by(middle, f64::total_cmp);
        let mut lowered = prism.clone();
        lowered.top -= median;
        let plane = lowered.clone();
        if keep_part(&mut lowered, |at| {
            plane.height_at(at) - plane.bottom - SLIVER
        }) {
            *prism = lowered;
        }
    }

    /// Lifts the underside to the highest ceiling over it, so that no headroom is lost.
    fn raise_underside(&self, prism: &mut Prism) {
        if prism.bottom <= 0.0 {
            return;
        }
        let lowest_top = prism.top_corners().fold(f64::MAX, |z, at| z.min(at.z));
        let highest = prism.bottom + self.tolerance;
        let mut underside = prism.bottom;
        for (_, column) in self.columns(prism) {
            for &(ceiling, _) in column {
                if f64::from(ceiling) <= highest {
                    // A level face is drawn into the columns with some thickness under it.
                    underside = underside.max(f64::from(ceiling + THINNEST));
                }
            }
        }
        // A top that slopes down to the underside loses its thin edge, but no more.
        let most = (lowest_top - SLIVER).max(prism.bottom + f64::from(THINNEST));
        let raised = underside.min(most);
        let plane = prism.clone();
        prism.bottom = if keep_part(prism, |at| plane.height_at(at) - raised - SLIVER) {
            raised
        } else {
            prism.bottom.max(lowest_top - SLIVER)
        };
    }

    /// How far one side of a prism must move in to leave a doorway all of its real width. `None` if
    /// the side faces no doorway.
    fn depth_in_doorway(&self, prism: &Prism, from: DVec2, to: DVec2) -> Option<f64> {
        let length = from.distance(to);
        let inwards = (to - from).try_normalize()?.perp();
        // The ends of a side may stick out past the real corners.
        let margin = self.tolerance.min(length / 3.0);
        let places = (0..=(length - 2.0 * margin) as usize)
            .map(|cells| from.move_towards(to, margin + cells as f64));
        let depths = places.filter_map(|at| {
            let is_open = |depth: f64| self.is_open(prism, at, at + inwards * depth);
            let mut across = (2..self.widest_door as usize).map(|cells| -(cells as f64));
            if !is_open(-0.5) || across.all(is_open) {
                return None;
            }
            let mut depths = (0..=2 * self.tolerance as usize).map(|halves| halves as f64 / 2.0);
            depths.find(|&depth| !is_open(depth + 0.25))
        });
        // The real face may be anywhere in the first cell that is solid.
        let cell = inwards.abs().element_sum();
        Some(depths.reduce(f64::max)? + cell)
    }

    /// Whether a walker at a place could have a prism in their way, given its heights at `side`.
    fn is_open(&self, prism: &Prism, side: DVec2, at: DVec2) -> bool {
        let top = prism.height_at(side);
        gaps(self.volume.under(at)).any(|(floor, ceiling)| {
            f64::from(floor) + self.step < top && f64::from(ceiling) > prism.bottom + 0.5
        })
    }
}

/// Cuts a prism down to where `height` is not negative, unless that leaves next to nothing. Returns
/// whether it did.
fn keep_part(prism: &mut Prism, height: impl Fn(DVec2) -> f64) -> bool {
    let mut part = clip(&prism.corners, height);
    part.dedup_by(|next, kept| next.distance(*kept) < 1e-3);
    let is_enough = signed_area(&part) > 0.1 * signed_area(&prism.corners);
    if is_enough {
        prism.corners = part;
    }
    is_enough
}
