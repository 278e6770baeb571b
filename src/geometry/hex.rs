//! Hexes, with a point to the north. Rows run west to east, and every second one is half a hex
//! further east.

use std::fmt;

use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

use super::DVec2;

/// The distance from one row to the next, as a share of a hex's width.
const ROW: f64 = 0.866_025_403_784_438_6;

/// One hex of a board. Files hold its column and its row, from 0 at the south-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Hex(hexx::Hex);

impl Hex {
    pub const fn new(column: i16, row: i16) -> Self {
        let offset = [column as i32, row as i32];
        Self(hexx::Hex::from_offset_coordinates(
            offset,
            OffsetHexMode::Odd,
            HexOrientation::Pointy,
        ))
    }

    /// Its column and its row.
    pub const fn place(self) -> [i32; 2] {
        self.0
            .to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy)
    }

    pub fn distance(self, other: Self) -> u32 {
        self.0.unsigned_distance_to(other.0)
    }

    /// The six neighbours, anticlockwise from the east.
    pub fn neighbours(self) -> [Self; 6] {
        self.0.all_neighbors().map(Self)
    }

    /// This hex, and every hex no further off than `range`.
    pub fn within(self, range: u32) -> impl Iterator<Item = Self> {
        self.0.range(range).map(Self)
    }

    /// Its middle, in hex widths from that of the first hex.
    pub fn plan(self) -> DVec2 {
        DVec2::new(
            f64::from(self.0.x) + f64::from(self.0.y) / 2.0,
            f64::from(self.0.y) * ROW,
        )
    }

    /// The hexes that the line from its middle to another's passes through, less those two, in no
    /// order.
    ///
    /// Where the line runs exactly between two hexes, both are given, each with the side that it
    /// lies on. A hex that is touched only at a corner is not. It is all in whole numbers, so
    /// "exactly" is exact.
    pub fn crossed(self, to: Self) -> impl Iterator<Item = (Self, Option<Flank>)> {
        /// A hex's corners, in thirds of a hex from its middle.
        const CORNERS: [(i32, i32); 6] = [(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)];
        let way = to.0 - self.0;
        let along =
            move |at: hexx::Hex| 2 * (at.x * way.x + at.y * way.y) + at.x * way.y + at.y * way.x;
        let around = |end: i32| end.min(0) - 1..=end.max(0) + 1;
        let near =
            around(way.x).flat_map(move |x| around(way.y).map(move |y| hexx::Hex::new(x, y)));
        near.filter(move |&at| (1..along(way)).contains(&along(at)))
            .filter_map(move |at| {
                let leftness = CORNERS
                    .map(|(x, y)| (way.x * (3 * at.y + y) - way.y * (3 * at.x + x)).signum());
                let [right, on, left] =
                    [-1, 0, 1].map(|sign| leftness.iter().filter(|&&side| side == sign).count());
                let flank = match (left, on, right) {
                    (1.., _, 1..) => None,
                    (1.., 2, _) => Some(Flank::Left),
                    (_, 2, _) => Some(Flank::Right),
                    _ => return None,
                };
                Some((Self(self.0 + at), flank))
            })
    }
}

/// The side of a line on which a hex lies, when the line runs along the hex's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flank {
    Left,
    Right,
}

impl From<(i16, i16)> for Hex {
    fn from((column, row): (i16, i16)) -> Self {
        Self::new(column, row)
    }
}

impl From<Hex> for (i16, i16) {
    fn from(hex: Hex) -> Self {
        hex.place().map(|number| number as i16).into()
    }
}

/// Writes the column's letters and the row's number, such as "C7".
impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [column, row] = self.place();
        write!(
            f,
            "{}{}",
            column_letters(column.unsigned_abs() as usize),
            row + 1
        )
    }
}

/// The name of a column: A for the first, and AA for the twenty-seventh.
pub fn column_letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 {
        last.into()
    } else {
        format!("{}{last}", column_letters(index / 26 - 1))
    }
}

/// Hexes laid over a table, in the middle of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    pub columns: i16,
    pub rows: i16,
    /// From one side of a hex to the other, in inches.
    pub across: f64,
    /// The middle of the first hex.
    origin: DVec2,
}

impl Grid {
    /// The size of the table that a grid just covers, in hex widths.
    pub fn extent(columns: i16, rows: i16) -> DVec2 {
        DVec2::new(
            f64::from(columns) + 0.5,
            f64::from(rows - 1) * ROW + 1.0 / ROW,
        )
    }

    /// A grid of the given columns and rows, with the largest hexes that fit the table.
    pub fn fitted(columns: i16, rows: i16, table: DVec2) -> Self {
        let across = (table / Self::extent(columns, rows)).min_element();
        Self::centred(columns, rows, across, table)
    }

    /// A grid of as many hexes of this width as fit. The number of rows is even, so that the board
    /// is the same from both ends.
    pub fn covering(table: DVec2, across: f64) -> Self {
        let room = table / across + 1e-3;
        let columns = room.x - 0.5;
        let rows = (room.y - 1.0 / ROW) / ROW + 1.0;
        Self::centred(
            (columns as i16).max(1),
            (rows as i16 / 2 * 2).max(2),
            across,
            table,
        )
    }

    fn centred(columns: i16, rows: i16, across: f64, table: DVec2) -> Self {
        let origin =
            (table - (Self::extent(columns, rows) - DVec2::new(1.0, 1.0 / ROW)) * across) / 2.0;
        Self {
            columns,
            rows,
            across,
            origin,
        }
    }

    pub fn count(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// A hex's place among [`Self::hexes`], unless it is off the grid.
    pub fn index(self, hex: Hex) -> Option<usize> {
        let [column, row] = hex.place();
        let columns = i32::from(self.columns);
        ((0..columns).contains(&column) && (0..self.rows.into()).contains(&row))
            .then(|| (row * columns + column) as usize)
    }

    /// Every hex, row by row from the south.
    pub fn hexes(self) -> impl Iterator<Item = Hex> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Hex::new(column, row)))
    }

    pub fn centre(self, hex: Hex) -> DVec2 {
        self.origin + hex.plan() * self.across
    }

    pub fn hex_at(self, at: DVec2) -> Option<Hex> {
        let at = ((at - self.origin) / self.across).clamp(DVec2::splat(-1e4), DVec2::splat(1e4));
        let hex = Hex(hexx::Hex::round(
            [at.x - at.y / ROW / 2.0, at.y / ROW].map(|number| number as f32),
        ));
        self.index(hex).and(Some(hex))
    }

    /// A hex's corners, anticlockwise, at this share of its size. The side that faces each
    /// neighbour runs from the corner of that index to the next.
    pub fn corners(self, hex: Hex, share: f64) -> [DVec2; 6] {
        let reach = self.across * share / (2.0 * ROW);
        [-30.0, 30.0, 90.0, 150.0, 210.0, 270.0]
            .map(|degrees| self.centre(hex) + DVec2::from_angle(f64::to_radians(degrees)) * reach)
    }
}
