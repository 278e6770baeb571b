//! The table from above, in a frame that is marked as a ruler.

use image::RgbaImage;

use super::Subject;
use crate::content::Map;
use crate::engine::ZoneView;
use crate::geometry::{DVec2, LengthUnit};
use crate::miniature::palette;
use crate::print::area::Area;
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{GOLD, MIST, NIGHT, WHITE};
use crate::print::typeface::Type;

/// The width of the frame.
const FRAME: f64 = 4.6;
/// The pixels to a millimetre, which make about 280 to an inch.
const SHARPNESS: f64 = 11.0;

/// Where the table is on the sheet.
pub struct Layout {
    pub table: Area,
    /// The width of the column that holds the plan and its legend.
    pub column: f64,
    /// Millimetres of paper to an inch of table.
    pub scale: f64,
}

impl Layout {
    /// The largest plan that fits at the top of an area with its frame. It is centred in a column that is
    /// at least `narrowest` wide.
    pub fn fitted(map: &Map, room: Area, narrowest: f64) -> Self {
        let table = map.terrain.size();
        let scale = (room.grown(-FRAME).size() / table).min_element();
        let size = table * scale;
        let column = (size.x + 2.0 * FRAME).max(narrowest);
        let corner = room.low + DVec2::new((column - size.x) / 2.0, FRAME);
        Self {
            table: Area::new(corner, size),
            column,
            scale,
        }
    }

    pub fn frame(&self) -> Area {
        self.table.grown(FRAME)
    }

    pub fn pixels_an_inch(&self) -> f64 {
        self.scale * SHARPNESS
    }

    /// Where a place on the table is on the sheet.
    pub fn place(&self, at: DVec2) -> DVec2 {
        self.table.low.with_y(self.table.high.y) + at * DVec2::new(self.scale, -self.scale)
    }

    /// The place on the table that a point of the sheet shows.
    pub fn on_table(&self, at: DVec2) -> DVec2 {
        (at - self.place(DVec2::ZERO)) / DVec2::new(self.scale, -self.scale)
    }

    /// As much of a zone as is on the table.
    pub fn zone(&self, zone: &ZoneView) -> Area {
        let (low, high) = zone.corners;
        let [low, high] = [low, high].map(|corner| self.table.nearest(self.place(corner)));
        Area::between(low, high)
    }

    pub fn draw(&self, sheet: &mut Sheet, subject: &Subject, picture: &RgbaImage) {
        sheet.panel(self.frame(), 1.5, Pen::solid(NIGHT));
        sheet.opaque_picture(self.table, picture);
        if subject.map.board.is_none() {
            self.rulers(sheet, subject.map.terrain.size(), subject.unit);
        }
        for zone in subject
            .zones
            .iter()
            .filter(|zone| zone.owner.is_some() || zone.is_goal)
        {
            let edge = self.zone(zone).grown(-0.3);
            if edge.size().min_element() > 0.0 {
                sheet.panel(edge, 0.0, Pen::stroke(NIGHT, 0.9).faded(0.55));
                sheet.panel(edge, 0.0, Pen::stroke(palette::side(zone.owner), 0.55));
            }
        }
        let north = DVec2::new(self.table.middle().x, self.table.low.y - FRAME / 2.0);
        let style = Type::bold(2.6).inked(GOLD).centred();
        sheet.text(
            north,
            "NORTH",
            style.fitting("NORTH", self.frame().size().x),
        );
    }

    /// Numbers along the south and the west edge, and a faint line across the table from each.
    fn rulers(&self, sheet: &mut Sheet, table: DVec2, unit: LengthUnit) {
        const TICKS_A_NUMBER: u32 = 5;
        const TICK: f64 = 0.8;
        let is_legible = |step: &f64| step * unit.inches() * self.scale >= 2.0;
        let step = [1.0, 2.0, 5.0, 10.0].into_iter().find(is_legible);
        let step = step.unwrap_or(20.0);
        let digits = Type::plain(2.1).inked(MIST).centred();
        for (axis, outwards) in [(0, DVec2::Y), (1, DVec2::NEG_X)] {
            for tick in 0..=(table[axis] / unit.inches() / step + 1e-9) as u32 {
                let number = f64::from(tick) * step;
                let start = DVec2::AXES[axis] * number * unit.inches();
                let edge = self.place(start);
                sheet.line([edge, edge + outwards * TICK], Pen::stroke(MIST, 0.15));
                if tick % TICKS_A_NUMBER == 0 && tick > 0 {
                    let far = self.place(start + DVec2::AXES[1 - axis] * table);
                    sheet.line([edge, far], Pen::stroke(WHITE, 0.12).faded(0.68));
                    sheet.text(edge + outwards * 2.7, &number.to_string(), digits);
                }
            }
        }
        let corner = self.place(DVec2::ZERO) + DVec2::new(-1.0, 1.0) * FRAME / 2.0;
        sheet.text(corner, unit.symbol(), digits.inked(GOLD));
    }
}
