//! What is written on the plan of a board of hexes: its coordinates, levels and markers.

use super::Subject;
use super::plan::Layout;
use super::symbols::Symbol;
use crate::content::{Board, Footing};
use crate::engine::HexMark;
use crate::geometry::{DVec2, Hex, column_letters};
use crate::print::sheet::{Pen, Sheet};
use crate::print::style::{MIST, NIGHT, WHITE};
use crate::print::typeface::Type;

/// A hex that is narrower than this on the paper has no room for its name.
const NARROWEST_NAMED: f64 = 7.0;

pub fn symbol(mark: &HexMark) -> Symbol {
    Symbol {
        figure: mark.figure,
        side: mark.side,
        text: mark.letter.to_ascii_uppercase().into(),
    }
}

pub fn mark(sheet: &mut Sheet, plan: &Layout, subject: &Subject, board: &Board) {
    let width = board.grid.across * plan.scale;
    for (hex, cell) in board.cells() {
        let at = plan.place(board.grid.centre(hex));
        let mut marks = subject.rules.hex_marks.iter();
        let mark = marks.find(|mark| Some(mark.letter) == cell.mark);
        if let Some(mark) = mark {
            symbol(mark).draw(sheet, at, 0.3 * width);
        } else if width >= NARROWEST_NAMED {
            let ink = if cell.footing == Footing::Open {
                NIGHT
            } else {
                WHITE
            };
            let style = Type::plain(0.17 * width).inked(ink).centred();
            sheet.text(at - DVec2::Y * 0.33 * width, &hex.to_string(), style);
        }
        if cell.level > 0 {
            let foot = at + DVec2::Y * 0.38 * width;
            sheet.circle(foot, 0.125 * width, Pen::solid(NIGHT).faded(0.2));
            let style = Type::bold(0.19 * width).inked(WHITE).centred();
            sheet.text(foot, &cell.level.to_string(), style);
        }
    }

    let style = Type::plain((0.6 * width).min(2.3)).inked(MIST).centred();
    let beyond = (plan.frame().high + plan.table.high) / 2.0;
    let before = (plan.frame().low + plan.table.low) / 2.0;
    let centre = |column, row| plan.place(board.grid.centre(Hex::new(column, row)));
    for column in 0..board.grid.columns {
        let at = centre(column, 0).with_y(beyond.y);
        sheet.text(at, &column_letters(column as usize), style);
    }
    for row in 0..board.grid.rows {
        let at = centre(0, row).with_x(before.x);
        sheet.text(at, &(row + 1).to_string(), style);
    }
}
