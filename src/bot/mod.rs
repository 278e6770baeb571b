//! Running battles between bots, and counting what comes of them.

mod entrants;
mod table;
mod tally;
mod trial;

pub use tally::{CardRecord, MapRecord, Record, Tally};
pub use trial::{MOST_ROUNDS, Trial, play_out};
