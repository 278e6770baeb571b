//! The plan for a game in which hexes decide sight: the board with its levels, and what each hex on
//! the line does to that line.

use super::{Diagram, Ink, Ruling};
use crate::content::{Board, Footing};
use crate::engine::Tone;
use crate::geometry::sight::Verdict;
use crate::geometry::{DVec2, Hex};

/// How much of the board shows around the two hexes, in hex widths.
const SURROUNDINGS: f64 = 2.0;
/// The narrowest hex that has room for its name and its level, in pixels.
const ROOM_FOR_WORDS: f64 = 44.0;

pub fn hex_plan(ruling: &Ruling, board: &Board, size: DVec2) -> Diagram {
    let mut diagram = Diagram::new(size);
    let ends = ruling.hexes();
    let [from, to] = match ends {
        Some(ends) => ends.map(|hex| board.grid.centre(hex)),
        None => ruling.models().map(|model| model.at.plan()),
    };
    let span = (to - from).abs() + 2.0 * SURROUNDINGS * board.grid.across;
    let scale = (size / span).min_element();
    let pixel = |at: DVec2| size / 2.0 + (at - from.midpoint(to)) * DVec2::new(scale, -scale);
    let corners = |hex: Hex, share: f64| board.grid.corners(hex, share).map(pixel);
    let width = board.grid.across * scale;

    for (hex, cell) in board.cells() {
        let ink = if cell.footing == Footing::Impassable {
            Ink::MAT
        } else {
            Ink::TERRAIN
        };
        diagram.fill(
            corners(hex, 0.96),
            ink.shaded(0.5 + 0.25 * f64::from(cell.level)),
        );
    }
    let on_the_line = ruling.grounds[0]
        .hexes
        .as_ref()
        .map_or(&[][..], |sight| &sight.hexes);
    for (hex, note) in on_the_line {
        let verdict = match note.tone {
            Tone::Bad => Verdict::Blocked,
            Tone::Caution => Verdict::Cover,
            Tone::Good | Tone::Plain => Verdict::Clear,
        };
        diagram.fill(corners(*hex, 0.96), Ink::verdict(verdict).faded(0x90));
    }
    for hex in ends.into_iter().flatten() {
        diagram.fill(corners(hex, 0.96), Ink::SHOOTER.faded(0x70));
        diagram.outline(&corners(hex, 0.96), Ink::TEXT, false);
    }
    diagram.line([pixel(from), pixel(to)], Ink::TEXT.faded(0x90), true);

    for (hex, cell) in board.cells() {
        let middle = pixel(board.grid.centre(hex));
        let is_whole =
            middle.cmpgt(DVec2::splat(width / 2.0)).all() && middle.cmplt(size - width / 2.0).all();
        let matters = ends.is_some_and(|ends| ends.contains(&hex))
            || on_the_line.iter().any(|(own, _)| *own == hex);
        if is_whole && width >= ROOM_FOR_WORDS {
            let ink = if matters { Ink::TEXT } else { Ink::QUIET };
            diagram.text(middle - DVec2::Y * 9.0, hex.to_string(), ink);
            diagram.text(
                middle + DVec2::Y * 9.0,
                format!("level {}", cell.level),
                ink,
            );
        } else if is_whole && matters {
            diagram.text(middle, cell.level.to_string(), Ink::TEXT);
        }
    }
    diagram
}
