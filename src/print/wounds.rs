//! The boxes in which wounds are ticked off.

use super::area::Area;
use super::sheet::{Pen, Sheet};
use super::style::{INK, WHITE};
use crate::engine::{Pick, PieceTemplate, Roster, SquadList};
use crate::geometry::DVec2;

/// The distance from one box to the next, and the extra space between two models' boxes, as shares of
/// a box's side.
const STEP: f64 = 1.2;
const BETWEEN_MODELS: f64 = 0.35;

/// The models of a unit that is made of several, as it is fitted out. A single model has none.
pub fn members(squad: &SquadList, pick: &Pick, roster: &dyn Roster) -> Vec<PieceTemplate> {
    let fittings = roster.outfit(squad, pick).fittings.into_iter();
    let models =
        fittings.flat_map(|fitting| std::iter::repeat_n(fitting.model, fitting.count.into()));
    models.filter(|model| model.figure.is_model()).collect()
}

/// A box for each wound of each model, in rows.
pub struct WoundBoxes {
    side: f64,
    corners: Vec<DVec2>,
}

impl WoundBoxes {
    /// `wounds` has each model's number of them.
    pub fn new(wounds: &[u8], side: f64, width: f64) -> Self {
        let mut corners = Vec::new();
        let mut next = DVec2::ZERO;
        for &count in wounds {
            for _ in 0..count {
                if next.x + side > width {
                    next = DVec2::new(0.0, next.y + STEP * side);
                }
                corners.push(next);
                next.x += STEP * side;
            }
            next.x += BETWEEN_MODELS * side;
        }
        Self { side, corners }
    }

    /// The largest boxes, up to this side, that fit in some room.
    pub fn fitted(wounds: &[u8], side: f64, room: DVec2) -> Self {
        let boxes = Self::new(wounds, side, room.x);
        if boxes.height() <= room.y {
            boxes
        } else {
            Self::fitted(wounds, 0.92 * side, room)
        }
    }

    pub fn width(&self) -> f64 {
        let ends = self.corners.iter().map(|corner| corner.x + self.side);
        ends.fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.corners.last().map_or(0.0, |last| last.y + self.side)
    }

    pub fn draw(&self, sheet: &mut Sheet, corner: DVec2) {
        for &offset in &self.corners {
            let area = Area::new(corner + offset, DVec2::splat(self.side));
            sheet.panel(area, 0.15 * self.side, Pen::solid(WHITE).edged(INK, 0.22));
        }
    }
}
