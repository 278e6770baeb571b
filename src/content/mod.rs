//! Files: reading them with errors that point at the line, maps, the library, and safe writes.

mod home;
mod library;
mod locate;
mod map;
mod problem;
mod read;
mod settings;
mod source;

pub use home::{Home, safe_file_name, unused_path, write_whole};
pub use library::{Entry, Library, Shelf};
pub use map::{Look, Map, MapFile, Marker, Piece, Symmetry, Tracing, USUAL_MAT, Zone};
pub use problem::{Fault, Key, Problem, ensure, nearest_name, unknown_name};
pub use read::{beside, decode, open_or_set_aside, read_bytes};
pub use settings::{DiceMode, Settings};
pub use source::{FORMAT, Kind, Source, is_default, to_ron};
