//! Cards as the rows of a spreadsheet, for every rule set.
//!
//! A row with a name starts a card. Its parts, such as weapons, are in further rows or in further
//! columns. A rule set lists its columns and reads one card's cells through [`Tabular`], and
//! everything else is done here.

mod cells;
mod column;
mod figure;
mod header;
mod json;
mod layout;
mod lengths;
mod read;
mod report;
mod values;
mod write;

pub use cells::{CardCells, Cells};
pub use column::{
    BASE, Column, FACTION, FIGURE, HEIGHT, HIT_POINTS, MINIATURE, MOVE, NAME, PICTURE, POINTS, Part,
};
pub use read::{fit, read};
pub use values::{Phrase, choice, join_names, letters, names, whole_number};
pub use write::{CardRows, Line, write};

use crate::geometry::LengthUnit;

/// A kind of card, as a spreadsheet holds it.
pub trait Tabular: Sized {
    /// The card's columns, in the order in which they are exported.
    const COLUMNS: &'static [Column];

    /// The unit that the game measures distances in.
    const UNIT: LengthUnit = LengthUnit::Inches;
    /// The kinds of card that the `is` column names, in the sheets of JSON that Sandtable 0.1
    /// exported.
    const JSON_KINDS: &'static [&'static str] = &[];

    /// Reads all of a card but its name, faction, picture and miniature. A cell that is at fault
    /// gives a harmless value, so that the others are still checked. Returns `None` if a fault
    /// leaves it unknown what the other cells mean.
    fn from_cells(cells: &CardCells) -> Option<Self>;

    /// Writes all of the card but its name, faction, picture and miniature.
    fn to_rows(&self, rows: &mut CardRows);

    /// The numbers that `import --json` gives beside the card's name, faction and points.
    fn summary(&self) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }
}
