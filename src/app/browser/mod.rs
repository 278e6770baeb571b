//! Choosing a file to read or to write, over any screen: in the system's own dialog, or in a built-in
//! one where the system has none.

mod built_in;
mod folders;
mod request;
pub mod system;

pub use built_in::Browser;
pub use request::{Browse, FileKind};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<Browse>().add_plugins(built_in::plugin);
}
