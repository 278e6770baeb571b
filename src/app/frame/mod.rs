//! What every feature builds on: the order of a frame, the screens, the root of the panels, the
//! keyboard's focus and the dialog that is open.

mod awake;
pub mod desktop;
mod dialog;
mod keyboard;
mod panels;
mod schedule;
mod screen;

pub use awake::Awake;
pub use dialog::{Dialog, close_dialog, closing_row, dialog_height, open_dialog, row_of_answers};
pub use keyboard::{KeyboardFocus, keys_are_free, pressed};
pub use panels::{RootUi, draw_panels};
pub use schedule::{FrameSet, Panels, RequestSet, Requests, UiSet};
pub use screen::{EditorMode, GoTo, OnLeavingAnyScreen, Screen, remove, reset};

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        schedule::plugin,
        screen::plugin,
        awake::plugin,
        keyboard::plugin,
        dialog::plugin,
    ));
}
