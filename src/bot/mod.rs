//! Running battles between bots, and counting what comes of them.

mod entrants;
mod field;
mod table;
mod tally;
mod trial;
mod turn;
mod worth;

pub use field::settle;
pub use tally::{CardRecord, MapRecord, Record, Tally};
pub use trial::{Failures, MOST_ROUNDS, Trial, play_out};
pub use turn::{ask, failure, play_turn, refused};
pub use worth::{CardInSquad, Worth};
