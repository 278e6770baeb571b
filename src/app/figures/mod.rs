//! Miniatures and other meshes in Bevy's axes, and the portraits and cards that the panels show.

mod appearance;
mod card;
mod conversions;
mod importing;
pub mod painted;
mod portrait;
mod sculpt;

pub use appearance::Appearance;
pub use card::{paint_points, show_card};
pub use conversions::{UPRIGHT, colour, to_table, to_world};
pub use importing::MiniatureImport;
pub use portrait::portrait;
pub use sculpt::Sculpt;
