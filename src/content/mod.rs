//! Files: reading them with errors that point at the line, maps, the library, and safe writes.

mod home;
mod library;
mod locate;
mod map;
mod problem;
mod settings;
mod source;

pub use home::{Home, safe_file_name, unused_path, write_whole};
pub use library::{Entry, Library, Shelf};
pub use map::{Look, Map, MapFile, Marker, Piece, Zone};
pub use problem::{Fault, Key, Problem, ensure, nearest_name, unknown_name};
pub use settings::{DiceMode, Settings};
pub use source::{FORMAT, Kind, Source, to_ron};
