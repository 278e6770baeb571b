//! The back of a hex board's card, in grey: each hex's name, level, ground and marker.

use super::sheet::{MARGIN, Paper, Pen, Sheet};
use super::typeface::Type;
use crate::content::{Board, Cell, Footing, HIGHEST_LEVEL, Map};
use crate::engine::{HexMark, Player};
use crate::geometry::{DVec2, Hex};

/// The room for the title above the drawing, and for the legend below.
const TITLE: f64 = 28.0;
const LEGEND: f64 = 44.0;
/// The grey of each level, from the lowest.
const GREYS: [u8; HIGHEST_LEVEL as usize + 1] = [255, 212, 165];

pub fn hex_card(map: &Map, board: &Board, marks: &[HexMark], paper: Paper) -> Sheet {
    let mut sheet = Sheet::new(paper);
    let table = map.terrain.size();
    let room = sheet.size - 2.0 * MARGIN - DVec2::Y * (TITLE + LEGEND);
    let scale = (room / table).min_element();
    let south_west = DVec2::new(
        (sheet.size.x - table.x * scale) / 2.0,
        MARGIN + TITLE + table.y * scale,
    );

    let author = if map.file.author.is_empty() {
        String::new()
    } else {
        format!("By {}. ", map.file.author)
    };
    let facts = format!(
        "{author}{} × {} hexes, north at the top.",
        board.grid.columns, board.grid.rows
    );
    for (y, words, style) in [
        (3.0, &map.file.name, Type::bold(7.0)),
        (10.5, &facts, Type::plain(3.2)),
    ] {
        sheet.text(
            DVec2::new(MARGIN, MARGIN + y),
            words,
            style.fitting(words, room.x),
        );
    }
    let notes = Type::plain(2.8).wrap(&map.file.notes, room.x);
    sheet.paragraph(
        DVec2::new(MARGIN, MARGIN + 14.0),
        &notes[..notes.len().min(3)],
        Type::plain(2.8),
    );

    let width = board.grid.across * scale;
    for (hex, cell) in board.cells() {
        let at = south_west + board.grid.centre(hex) * DVec2::new(scale, -scale);
        draw(&mut sheet, at, width, cell, marks);
        let ink = Type {
            ink: if cell.footing == Footing::Impassable {
                [255; 3]
            } else {
                [70; 3]
            },
            ..Type::plain(0.16 * width)
        };
        sheet.text(
            at - DVec2::Y * 0.35 * width,
            &Hex::to_string(&hex),
            ink.centred(),
        );
    }

    for (index, (cell, words)) in (0..).zip(legend(board, marks)) {
        let at = DVec2::new(
            MARGIN + 4.0 + room.x / 4.0 * f64::from(index % 4),
            south_west.y + 8.0 + 10.0 * f64::from(index / 4),
        );
        draw(&mut sheet, at, 7.5, cell, marks);
        sheet.text(at + DVec2::X * 5.5, &words, Type::plain(2.8));
    }
    sheet
}

/// A sample hex and its name for every level and footing, and for each mark that the board uses.
fn legend(board: &Board, marks: &[HexMark]) -> Vec<(Cell, String)> {
    let plain = Cell::default();
    let mut entries: Vec<(Cell, String)> = Vec::new();
    for level in 0..=HIGHEST_LEVEL {
        entries.push((Cell { level, ..plain }, format!("Level {level}")));
    }
    for &(footing, _, name) in &Footing::ALL[1..] {
        entries.push((Cell { footing, ..plain }, name.into()));
    }
    for HexMark { letter, name, .. } in marks {
        let mark = Some(*letter);
        if board.cells().any(|(_, cell)| cell.mark == mark) {
            entries.push((Cell { mark, ..plain }, name.to_string()));
        }
    }
    entries
}

/// Draws one hex, given its middle and its width on the paper.
fn draw(sheet: &mut Sheet, at: DVec2, width: f64, cell: Cell, marks: &[HexMark]) {
    let corner = |step: u8| {
        at + DVec2::from_angle((30.0 + 60.0 * f64::from(step)).to_radians()) * width / 3f64.sqrt()
    };
    let grey = if cell.footing == Footing::Impassable {
        50
    } else {
        GREYS[usize::from(cell.level)]
    };
    sheet.polygons(
        [(0..6).map(corner).collect()],
        Pen::line(90, 0.2).filled(grey),
    );

    let spot = |x: f64, y: f64| at + DVec2::new(x, y) * width;
    if cell.footing == Footing::Water {
        for y in [-0.12, 0.04, 0.2] {
            let wave = (0..=16)
                .map(f64::from)
                .map(|step| spot(step * 0.045 - 0.36, y + 0.03 * (step * 1.2).sin()));
            sheet.line(wave, Pen::line(60, 0.2));
        }
    }
    if cell.footing == Footing::Debris {
        for (x, y) in [
            (-0.3, -0.08),
            (0.3, 0.1),
            (-0.2, 0.24),
            (0.2, -0.14),
            (0.0, 0.04),
        ] {
            let stone = vec![
                spot(x - 0.06, y + 0.04),
                spot(x + 0.06, y + 0.05),
                spot(x, y - 0.06),
            ];
            sheet.polygons([stone], Pen::default().filled(70));
        }
    }

    if cell.level > 0 {
        let ink = Type {
            ink: [if grey < 128 { 255 } else { 0 }; 3],
            ..Type::bold(0.2 * width)
        };
        sheet.text(spot(0.0, 0.39), &cell.level.to_string(), ink.centred());
    }
    if let Some(mark) = marks.iter().find(|mark| Some(mark.letter) == cell.mark) {
        let [fill, ink] = if mark.side == Some(Player::Two) {
            [0, 255]
        } else {
            [255, 0]
        };
        sheet.circle(at, 0.24 * width, Pen::line(0, 0.35).filled(fill));
        sheet.text(
            at,
            &mark.letter.to_uppercase().to_string(),
            Type {
                ink: [ink; 3],
                ..Type::bold(0.3 * width).centred()
            },
        );
    }
}
