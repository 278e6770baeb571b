//! Every integration test, in one binary so that Bevy is linked once.

mod cases;
mod commands;
mod editing;
mod files;
mod import;
mod movement;
mod nebula;
mod playouts;
mod printing;
mod scenery;
mod sight;
mod terminal;
#[cfg(feature = "gui")]
mod window;
