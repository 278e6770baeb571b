//! The keyboard, as the settings bind it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

use super::settings::UserSettings;
use crate::app::frame::{RootUi, pressed};
use crate::content::Shortcut;

/// Reads keys in a system of [`Panels`]. A key that is found pressed reaches no later system.
#[derive(SystemParam)]
pub struct Keys<'w> {
    ui: Res<'w, RootUi>,
    settings: Res<'w, UserSettings>,
}

impl Keys<'_> {
    /// A key that the settings name and egui does not know counts as the usual one.
    fn bound_to(&self, shortcut: Shortcut) -> Option<Key> {
        Key::from_name(self.settings.key(shortcut)).or(Key::from_name(shortcut.usual_key()))
    }

    pub fn used(&self, shortcut: Shortcut) -> bool {
        self.bound_to(shortcut).is_some_and(|key| self.pressed(key))
    }

    pub fn held(&self, shortcut: Shortcut) -> bool {
        self.bound_to(shortcut).is_some_and(|key| {
            self.ui
                .input(|input| input.key_down(key) && !input.modifiers.command)
        })
    }

    /// Holding a key down does not press it again.
    pub fn pressed(&self, key: Key) -> bool {
        pressed(&self.ui, key)
    }

    /// Holding these keys down repeats them.
    pub fn pressed_with(&self, modifiers: Modifiers, key: Key) -> bool {
        self.ui.input_mut(|input| input.consume_key(modifiers, key))
    }
}
