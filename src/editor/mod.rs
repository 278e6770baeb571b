//! Laying out a map: edits that can be undone, with settling, snapping and live symmetry. No UI.
//!
//! Edits and queries are in inches. The file keeps its own unit, and an edit rewrites only the
//! numbers that it changes.

mod checks;
mod contact;
mod document;
mod edit;
mod paint;
mod palette;
mod piercing;
mod seating;
mod settle;
mod snap;
mod stacking;
mod storage;
mod symmetry;
mod thing;

pub use checks::misplaced;
pub use document::{Document, Gesture};
pub use edit::{Edit, Heading};
pub use paint::{Brush, image_of};
pub use palette::{Palette, Stamp, by_group};
pub use piercing::{OpeningKind, Piercing};
pub use seating::{CROWD_TABLE, seat, with_mission_of};
pub use snap::Snapping;
pub use storage::{Unsaved, map_text, read_tracing, write_map};
pub use thing::{Bounds, Thing};
