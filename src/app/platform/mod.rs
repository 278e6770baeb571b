//! What the real window does to be at home on the player's desktop.

#[cfg(windows)]
pub mod association;
#[cfg(windows)]
pub mod console;
mod icon;
mod screen_reader;
mod window_size;

pub use screen_reader::ReaderIsListening;
pub use window_size::{Fit, window_mode};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((icon::plugin, screen_reader::plugin, window_size::plugin));
}
