//! Every integration test, in one binary so that Bevy is linked once.

mod bots;
mod cases;
mod commands;
mod conformance;
mod editing;
mod failed_replays;
mod files;
mod fireteam;
mod free_table;
mod fuzz;
mod import;
mod manual;
mod mesh_files;
mod miniatures;
mod movement;
mod names;
mod nebula;
mod old_saves;
mod outpost;
mod playouts;
mod printing;
mod protocol;
mod replacing;
mod scenery;
mod sculpted;
mod shapes;
mod shootout;
mod sight;
mod spreadsheets;
mod squads;
mod stacking;
mod storage;
mod terminal;
mod timeline;
#[cfg(feature = "gui")]
mod window;
