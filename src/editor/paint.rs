//! Painting a board of hexes.

use crate::content::{Board, Cell, Footing, Map, MapFile, Symmetry};
use crate::engine::HexMark;
use crate::geometry::{DVec2, Grid, Hex, tidy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Level(u8),
    Footing(Footing),
    Mark(Option<char>),
}

impl Brush {
    fn apply(self, cell: Cell) -> Cell {
        match self {
            Self::Level(level) => Cell { level, ..cell },
            // Nothing could get to a marker on impassable ground.
            Self::Footing(footing @ Footing::Impassable) => Cell {
                footing,
                mark: None,
                ..cell
            },
            Self::Footing(footing) => Cell { footing, ..cell },
            Self::Mark(mark @ Some(_)) if cell.footing == Footing::Impassable => Cell {
                mark,
                footing: Footing::Open,
                ..cell
            },
            Self::Mark(mark) => Cell { mark, ..cell },
        }
    }

    /// The brush that paints the same thing for the other player.
    fn twin(self, marks: &[HexMark]) -> Self {
        let own = marks
            .iter()
            .find(|mark| Self::Mark(Some(mark.letter)) == self);
        let other = |own: &HexMark| {
            marks
                .iter()
                .find(|mark| mark.figure == own.figure && mark.side != own.side)
        };
        own.and_then(other)
            .map_or(self, |other| Self::Mark(Some(other.letter)))
    }
}

/// The hex to which the map's symmetry takes a hex. In some rows a mirror image falls between two
/// hexes, and then one of the two is chosen.
pub fn image_of(map: &Map, hex: Hex) -> Option<Hex> {
    let grid = map.board.as_ref()?.grid;
    let size = map.terrain.size();
    let flip = match map.file.symmetry {
        Symmetry::Off => return None,
        Symmetry::HalfTurn => DVec2::NEG_ONE,
        Symmetry::NorthSouth => DVec2::new(1.0, -1.0),
        Symmetry::EastWest => DVec2::new(-1.0, 1.0),
    };
    let [_, row] = hex.place();
    let aside = if row % 2 == 0 { 0.1 } else { -0.1 } * grid.across;
    let mirrored = size / 2.0 + (grid.centre(hex) - size / 2.0) * flip;
    grid.hex_at(mirrored + DVec2::X * aside)
        .filter(|&image| image != hex)
}

/// Paints some hexes, and their twins.
pub(super) fn paint(map: &Map, hexes: &[Hex], brush: Brush, marks: &[HexMark]) -> MapFile {
    let Some(board) = &map.board else {
        return map.file.clone();
    };
    let twins: Vec<Hex> = hexes.iter().filter_map(|&hex| image_of(map, hex)).collect();
    let cell = |hex| match board.cell(hex).unwrap_or_default() {
        cell if hexes.contains(&hex) => brush.apply(cell),
        cell if twins.contains(&hex) => brush.twin(marks).apply(cell),
        cell => cell,
    };
    MapFile {
        hexes: Board::rows(board.grid.columns, board.grid.rows, cell),
        ..map.file.clone()
    }
}

/// Resizes the board. Hexes come and go at the north and the east, and keep their size.
pub(super) fn resize(map: &Map, columns: i16, rows: i16) -> MapFile {
    let Some(board) = &map.board else {
        return map.file.clone();
    };
    let size = Grid::extent(columns, rows) * board.grid.across / map.file.units.inches();
    let hexes = Board::rows(columns, rows, |hex| board.cell(hex).unwrap_or_default());
    MapFile {
        hexes,
        size: (tidy(size.x), tidy(size.y)),
        ..map.file.clone()
    }
}
