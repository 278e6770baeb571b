//! Who has the keys: an open list, a text field, a dialog, or else the screen.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, Popup, Ui};

use super::panels::RootUi;
use super::schedule::{Panels, UiSet};

#[derive(Resource, Default)]
pub struct KeyboardFocus {
    /// Whether a dialog, the file browser or a card lies over the screen.
    is_covered: bool,
    /// Whether a list or a text field has the keys.
    is_in_widget: bool,
    /// Whether a text field had the keys at the end of the last pass.
    was_typing: bool,
}

impl KeyboardFocus {
    /// Takes the keys from the screen for this pass.
    pub fn cover(&mut self) {
        self.is_covered = true;
    }

    pub fn is_covered(&self) -> bool {
        self.is_covered
    }

    /// Whether the keys are the screen's.
    pub fn is_free(&self) -> bool {
        !self.is_covered && !self.is_in_widget
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyboardFocus>()
        .configure_sets(
            Panels,
            (
                UiSet::ToolKeys.run_if(keys_are_free),
                UiSet::Keys.run_if(keys_are_free),
            ),
        )
        .add_systems(
            Panels,
            (
                begin_pass.in_set(UiSet::Begin),
                yield_to_text_field.in_set(UiSet::Focus),
                end_pass.in_set(UiSet::End),
            ),
        );
}

pub fn keys_are_free(focus: Res<KeyboardFocus>) -> bool {
    focus.is_free()
}

fn begin_pass(ui: Res<RootUi>, mut focus: ResMut<KeyboardFocus>) {
    // An open list has the keys, and Esc closes it and nothing else.
    let is_listing = Popup::is_any_open(ui.ctx());
    if is_listing && pressed(&ui, Key::Escape) {
        Popup::close_all(ui.ctx());
    }
    focus.is_covered = false;
    // Esc has already taken the focus from a field that had it, and must do nothing more.
    focus.is_in_widget = is_listing || focus.was_typing;
}

fn yield_to_text_field(ui: Res<RootUi>, mut focus: ResMut<KeyboardFocus>) {
    focus.is_in_widget |= ui.ctx().text_edit_focused();
}

fn end_pass(ui: Res<RootUi>, mut focus: ResMut<KeyboardFocus>) {
    focus.was_typing = ui.ctx().text_edit_focused();
}

/// Whether a key was pressed, which then reaches no widget. Holding it down does not press it
/// again.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    ui.input_mut(|input| {
        let is_fresh = input.events.iter().any(|event| match event {
            egui::Event::Key {
                key: this,
                pressed: true,
                repeat: false,
                ..
            } => *this == key,
            _ => false,
        });
        // A repeat is consumed too, so that no widget sees it.
        let consumed = input.consume_key(Modifiers::NONE, key);
        is_fresh && consumed
    })
}
