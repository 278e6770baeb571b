//! The places on the grey plan where there is already something to read.

use std::collections::BTreeMap;

use crate::geometry::DVec2;

/// The side of a cell, in millimetres. No badge has a larger radius.
const CELL: f64 = 3.0;

/// Each badge's middle and radius, by the cell that it is in, so that a crowded map stays quick.
#[derive(Default)]
pub struct Badges(BTreeMap<[i32; 2], Vec<(DVec2, f64)>>);

fn cell(at: DVec2) -> [i32; 2] {
    (at / CELL).floor().as_ivec2().to_array()
}

impl Badges {
    pub fn extend(&mut self, badges: impl IntoIterator<Item = (DVec2, f64)>) {
        for (at, radius) in badges {
            self.0.entry(cell(at)).or_default().push((at, radius));
        }
    }

    /// Every badge that comes within a distance of a point, and perhaps a few more.
    pub fn near(&self, at: DVec2, distance: f64) -> impl Iterator<Item = &(DVec2, f64)> {
        let [left, top] = cell(at - distance - CELL);
        let [right, bottom] = cell(at + distance + CELL);
        let cells = (left..=right).flat_map(move |x| self.0.range([x, top]..=[x, bottom]));
        cells.flat_map(|(_, badges)| badges)
    }
}
