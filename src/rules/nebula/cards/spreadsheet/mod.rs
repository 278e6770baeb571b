//! Cards as the rows of a spreadsheet. A row with a name starts a card, and one without adds a weapon.

mod columns;
mod read;
mod write;

pub use read::read;
pub use write::write;

/// What the ability in a Notes cell is called.
const NOTE: &str = "Note";
/// The token of a unit that has no other.
const HOLD: &str = "Hold";
