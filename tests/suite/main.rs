//! Every integration test, in one binary so that Bevy is linked once.

mod cases;
mod commands;
mod files;
mod movement;
mod nebula;
mod playouts;
mod scenery;
mod sight;
mod terminal;
#[cfg(feature = "gui")]
mod window;
