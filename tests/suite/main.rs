//! Every integration test, in one binary so that Bevy is linked once.

mod cases;
mod commands;
mod editing;
mod files;
mod free_table;
mod import;
mod movement;
mod nebula;
mod playouts;
mod printing;
mod scenery;
mod sight;
mod spreadsheets;
mod squads;
mod terminal;
#[cfg(feature = "gui")]
mod window;
