//! A board of hexes, and the rows of text that a map file holds it as.

use super::{Fault, ensure};
use crate::geometry::{DVec2, DVec3, Grid, Hex, Outline, Point, Solid, Top};

pub const HIGHEST_LEVEL: u8 = 2;
/// The most hexes along either side of a board.
pub const MOST_HEXES: i16 = 60;
/// The height of a level, as a share of a hex's width.
const LEVEL: f64 = 0.26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Open,
    Water,
    Debris,
    Impassable,
}

impl Footing {
    /// Every footing in the order of the enum, with its sign in a file and its name.
    pub const ALL: [(Self, char, &str); 4] = [
        (Self::Open, '.', "Open"),
        (Self::Water, '~', "Water"),
        (Self::Debris, '%', "Debris"),
        (Self::Impassable, '#', "Impassable"),
    ];

    pub fn name(self) -> &'static str {
        let (_, _, name) = Self::ALL[self as usize];
        name
    }

    fn sign(self) -> char {
        let (_, sign, _) = Self::ALL[self as usize];
        sign
    }

    fn with_sign(wanted: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find_map(|(footing, sign, _)| (sign == wanted).then_some(footing))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub level: u8,
    pub footing: Footing,
    /// What starts there, by a letter that the rule set understands.
    pub mark: Option<char>,
}

impl Cell {
    fn parse(text: &str) -> Option<Self> {
        let [level, footing, mark] = text.chars().collect::<Vec<_>>()[..] else {
            return None;
        };
        Some(Self {
            level: level.to_digit(u32::from(HIGHEST_LEVEL) + 1)? as u8,
            footing: Footing::with_sign(footing)?,
            mark: Some(mark).filter(|&mark| mark != '.'),
        })
    }

    fn text(self) -> String {
        format!(
            "{}{}{}",
            self.level,
            self.footing.sign(),
            self.mark.unwrap_or('.')
        )
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    pub grid: Grid,
    cells: Vec<Cell>,
}

impl Board {
    /// Reads a board from a file's rows, which run from north to south.
    pub(super) fn parse(rows: &[String], table: DVec2) -> Result<Self, Fault> {
        let columns = rows.first().map_or(0, |row| row.split_whitespace().count());
        let mut cells = Vec::new();
        let fits = |count: usize| (2..=MOST_HEXES as usize).contains(&count);
        ensure(
            fits(rows.len()) && fits(columns),
            "hexes",
            format!("a board's side is 2 to {MOST_HEXES} hexes"),
        )?;
        for (index, row) in rows.iter().enumerate().rev() {
            let fault = |cause| Fault::at(index, cause).inside("hexes");
            let count = row.split_whitespace().count();
            if count != columns {
                return Err(fault(format!(
                    "this row has {count} hexes, and the first has {columns}"
                )));
            }
            for text in row.split_whitespace() {
                let form = "a level from 0 to 2, one of . ~ % #, and a marker or a dot";
                let cell = Cell::parse(text)
                    .ok_or_else(|| fault(format!("`{text}` is no hex: write {form}")))?;
                cells.push(cell);
            }
        }
        Ok(Self {
            grid: Grid::fitted(columns as i16, rows.len() as i16, table),
            cells,
        })
    }

    /// The rows for a file, with the odd ones indented as the hexes are.
    pub fn rows(columns: i16, rows: i16, cell: impl Fn(Hex) -> Cell) -> Vec<String> {
        let row = |row: i16| {
            let cells: Vec<String> = (0..columns)
                .map(|column| cell(Hex::new(column, row)).text())
                .collect();
            let indent = if row % 2 == 1 { "  " } else { "" };
            format!("{indent}{}", cells.join(" "))
        };
        (0..rows).rev().map(row).collect()
    }

    pub fn cell(&self, hex: Hex) -> Option<Cell> {
        self.grid.index(hex).map(|index| self.cells[index])
    }

    pub fn cells(&self) -> impl Iterator<Item = (Hex, Cell)> {
        self.grid.hexes().zip(self.cells.iter().copied())
    }

    /// The level of a hex, or 0 if it is off the board.
    pub fn level(&self, hex: Hex) -> u8 {
        self.cell(hex).map_or(0, |cell| cell.level)
    }

    /// A fault in the row that a hex is in.
    pub fn fault(&self, hex: Hex, cause: String) -> Fault {
        let row_from_north = i32::from(self.grid.rows) - 1 - hex.place()[1];
        Fault::at(row_from_north as usize, cause).inside("hexes")
    }

    /// The height of a hex's top, in inches.
    pub fn height(&self, hex: Hex) -> f64 {
        f64::from(self.level(hex)) * LEVEL * self.grid.across
    }

    /// The point where a model on a hex stands.
    pub fn point(&self, hex: Hex) -> Point {
        Point::near(self.grid.centre(hex).extend(self.height(hex)))
    }

    /// The corners of a hex's top, scaled to `share` of its size.
    pub fn rim(&self, hex: Hex, share: f64) -> [DVec3; 6] {
        self.grid
            .corners(hex, share)
            .map(|corner| corner.extend(self.height(hex)))
    }

    /// The raised hexes, all as one piece.
    pub(super) fn solids(&self) -> impl Iterator<Item = Solid> {
        self.cells()
            .filter(|(_, cell)| cell.level > 0)
            .filter_map(|(hex, _)| {
                let outline = Outline::new(self.grid.corners(hex, 1.0).into())?;
                Some(Solid::new(outline, 0.0, Top::flat(self.height(hex)), 0))
            })
    }
}
