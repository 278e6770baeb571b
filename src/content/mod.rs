//! Files: reading them with errors that point at the line, maps, the library, and safe writes.

mod art_names;
mod backup;
mod bindings;
mod board;
mod crash;
mod home;
mod learned;
mod library;
mod locate;
mod map;
mod meshes;
mod migration;
mod mission;
mod names;
mod problem;
mod read;
mod settings;
mod shelf;
mod shortcut;
mod source;
pub mod table;
mod write;

pub use art_names::rename_art;
pub use backup::{
    Backup, MOST_BACKUPS, delete_keeping, previous_version, recover, store, store_latest,
    store_through,
};
pub use board::{Board, Cell, Footing, HIGHEST_LEVEL, MOST_HEXES};
pub use crash::report_panics;
pub use home::{Home, safe_file_name, unused_path};
pub use learned::{Bookmark, Course, Learned};
pub use library::Library;
pub use map::{Look, Map, MapFile, Marker, Piece, Scenery, Symmetry, Tracing, Zone};
pub use meshes::{MOST_TRIANGLES, Written};
pub use migration::{Migration, MigrationError, Stored};
pub use mission::{
    Goal, HIGHEST_TARGET, LONGEST_BRIEFING, MOST_GOAL_POINTS, MOST_GOALS, MOST_MISSION_ROUNDS,
    Mission, Scorer, Task,
};
pub use names::{Label, Named, labels, name_key, unused_name};
pub use problem::{Fault, Key, Problem, ensure, nearest_name, unknown_name};
pub use read::{beside, decode, open_or_set_aside, read_bytes};
pub use settings::{DiceMode, Pace, Quality, Reach, Settings};
pub use shelf::{Entry, Shelf};
pub use shortcut::Shortcut;
pub use source::{FORMAT, Kind, Source, from_inline_ron, is_default, to_inline_ron, to_ron};
pub use table::{SPREADSHEET_EXTENSIONS, write_csv};
pub use write::{ensure_not_an_input, write_whole};
