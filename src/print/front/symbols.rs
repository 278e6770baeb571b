//! The symbols of markers, and the legend that explains them. Each kind has a shape of its own, so
//! that the card can be read without its colours.

use super::Subject;
use crate::content::Marker;
use crate::engine::figure::Rgb;
use crate::engine::{Figure, Icon, Player};
use crate::geometry::DVec2;
use crate::miniature::palette;
use crate::print::area::Area;
use crate::print::map_table::marker_letter;
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{GOLD, INK, NIGHT, QUIET, WHITE, regular, star};
use crate::print::typeface::Type;

/// Half the width of a symbol on the plan.
pub const RADIUS: f64 = 2.9;

#[derive(Clone)]
pub struct Symbol {
    pub figure: Figure,
    pub side: Option<Player>,
    pub text: String,
}

impl Symbol {
    pub fn of(marker: &Marker, text: String, subject: &Subject) -> Self {
        let mut kinds = subject.rules.markers.iter();
        let kind = kinds.find(|kind| kind.kind == marker.kind);
        Self {
            figure: kind.map_or(Figure::Pickup(Icon::Unknown), |kind| kind.figure),
            side: subject.owner(marker),
            text,
        }
    }

    pub fn draw(&self, sheet: &mut Sheet, at: DVec2, radius: f64) {
        let side = palette::side(self.side);
        let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let square = square.map(|way| at + DVec2::from(way) * 0.74 * radius);
        let (outline, fill, ink): (_, Rgb, Rgb) = match self.figure {
            Figure::Objective => (star(at, [radius, 0.74 * radius], 16), GOLD, NIGHT),
            Figure::Mine(_) => (regular(at, 0.84 * radius, 24), [0xC8, 0x2E, 0x24], WHITE),
            Figure::Carbon => (regular(at, 0.88 * radius, 6), [0x2C, 0x2C, 0x32], WHITE),
            Figure::Crystal => (regular(at, radius, 4), [0x7C, 0xE6, 0xF0], NIGHT),
            Figure::Base => (regular(at, radius, 6), side, NIGHT),
            Figure::Pickup(Icon::Energy) => {
                (regular(at, radius, 4), palette::hazard(Icon::Energy), NIGHT)
            }
            Figure::Pickup(icon) => (regular(at, 0.8 * radius, 24), palette::hazard(icon), NIGHT),
            _ => (square.into(), side, NIGHT),
        };
        sheet.polygons([outline.clone()], Pen::stroke(NIGHT, 0.25 * radius));
        sheet.polygons([outline], Pen::solid(fill).edged(WHITE, 0.09 * radius));
        let style = Type::bold(0.9 * radius).inked(ink).centred();
        sheet.text(at, &self.text, style.fitting(&self.text, 1.14 * radius));
    }
}

/// The ring round a marker that is under a roof, and the outline of a piece that is.
pub fn hidden() -> Pen {
    Pen::stroke(WHITE, 0.3).dashed()
}

/// A pennant, whose pole is 2.4 mm tall.
pub fn flag(sheet: &mut Sheet, at: DVec2, ink: Rgb) {
    let points = [(-0.8, 1.2), (-0.8, -1.2), (1.1, -0.5), (-0.8, 0.2)];
    let points = points.map(|offset| at + DVec2::from(offset));
    sheet.polygons([points.into()], Pen::solid(ink).edged(ink, 0.25));
}

enum Sample {
    Symbol(Symbol),
    Flag,
    Hidden,
}

pub struct Legend {
    entries: Vec<(Sample, String)>,
    /// Whether the last entry is drawn. It has its room before the plan is known to need it.
    pub explains_hidden: bool,
}

impl Legend {
    const ROW: f64 = 5.6;
    const ABOVE: f64 = 1.6;
    const SAMPLE: f64 = 6.0;
    const WORDS: Type = Type::plain(2.6).inked(INK);

    pub fn new(subject: &Subject) -> Self {
        let mut entries = Vec::new();
        let kinds = subject.rules.markers;
        for kind in kinds {
            let markers = subject.markers.iter();
            let count = markers.filter(|marker| marker.kind == kind.kind).count();
            let symbol = Symbol {
                figure: kind.figure,
                side: None,
                text: marker_letter(kind.name, kinds).into(),
            };
            match count {
                0 => {}
                1 => entries.push((Sample::Symbol(symbol), kind.name.into())),
                _ => entries.push((Sample::Symbol(symbol), format!("{} × {count}", kind.name))),
            }
        }
        if !subject.briefing.scoring.is_empty() {
            let count = subject.briefing.scoring.len();
            entries.push((
                Sample::Flag,
                format!("Flagged piece, which scores × {count}"),
            ));
        }
        if subject.map.board.is_none() {
            entries.push((Sample::Hidden, "Under something else".into()));
        }
        Self {
            entries,
            explains_hidden: false,
        }
    }

    /// Each entry's corner, in rows of a width.
    fn corners(&self, width: f64) -> Vec<DVec2> {
        let mut next = DVec2::new(0.0, Self::ABOVE);
        let corner = |(_, words): &(Sample, String)| {
            let length = Self::SAMPLE + Self::WORDS.width(words);
            if next.x + length > width {
                next = DVec2::new(0.0, next.y + Self::ROW);
            }
            let corner = next;
            next.x += length + 4.0;
            corner
        };
        self.entries.iter().map(corner).collect()
    }

    pub fn height(&self, width: f64) -> f64 {
        let last = self.corners(width).pop();
        last.map_or(0.0, |corner| corner.y + Self::ROW)
    }

    pub fn draw(&self, sheet: &mut Sheet, area: Area) {
        for ((sample, words), corner) in self.entries.iter().zip(self.corners(area.size().x)) {
            let left = area.low + corner + DVec2::Y * Self::ROW / 2.0;
            let at = left + DVec2::X * 2.5;
            let tile = Area::about(at, DVec2::splat(4.4));
            match sample {
                Sample::Symbol(symbol) => symbol.draw(sheet, at, 2.3),
                Sample::Flag => {
                    sheet.panel(tile, 0.9, Pen::solid(GOLD));
                    flag(sheet, at, NIGHT);
                }
                Sample::Hidden if !self.explains_hidden => continue,
                Sample::Hidden => {
                    sheet.panel(tile, 0.9, Pen::solid(QUIET));
                    sheet.circle(at, 1.5, hidden());
                }
            }
            sheet.text(left + DVec2::X * Self::SAMPLE, words, Self::WORDS);
        }
    }
}
