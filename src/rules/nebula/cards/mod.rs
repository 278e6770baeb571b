//! The library's cards: their files, the form that edits one, and spreadsheets of them.

mod draft;
mod files;
mod form;
mod roster;
mod spreadsheet;

pub use files::{Faction, FactionFile, load_turret};
pub use roster::Cards;
