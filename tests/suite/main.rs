//! Every integration test, in one binary so that Bevy is linked once.

mod cases;
mod movement;
mod nebula;
mod playouts;
mod scenery;
