//! The keyboard, as the settings bind it.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Event, Key, Modifiers};

use super::settings::UserSettings;
use crate::app::frame::{Panels, RootUi, UiSet, pressed};
use crate::content::Shortcut;

/// The letter of each key that is down, by its place. A place is named by the key that QWERTY has
/// there.
///
/// egui knows only the letters, so it misses a release once Shift has changed the key's letter.
#[derive(Resource, Default)]
struct KeysDown(HashMap<Key, Key>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeysDown>()
        .add_systems(Panels, follow_keys.in_set(UiSet::Begin));
}

fn follow_keys(ui: Res<RootUi>, mut down: ResMut<KeysDown>) {
    ui.input(|input| {
        for event in &input.events {
            if let Event::Key {
                key,
                physical_key,
                pressed,
                ..
            } = *event
            {
                let place = physical_key.unwrap_or(key);
                if pressed {
                    down.0.insert(place, key);
                } else {
                    down.0.remove(&place);
                }
            }
        }
        // egui lets go of every key when the window loses the focus.
        down.0.retain(|_, letter| input.key_down(*letter));
    });
}

/// Reads keys in a system of [`Panels`]. A key that is found pressed reaches no later system.
#[derive(SystemParam)]
pub struct Keys<'w> {
    ui: Res<'w, RootUi>,
    settings: Res<'w, UserSettings>,
    down: Res<'w, KeysDown>,
}

impl Keys<'_> {
    fn shortcut_of(&self, letter: Key, place: Key) -> Option<Shortcut> {
        self.settings.shortcut_of(letter, place, Key::from_name)
    }

    pub fn used(&self, shortcut: Shortcut) -> bool {
        let key_for_it = |event: &Event| match *event {
            Event::Key {
                key, physical_key, ..
            } => {
                let meaning = self.shortcut_of(key, physical_key.unwrap_or(key));
                (meaning == Some(shortcut)).then_some(key)
            }
            _ => None,
        };
        let key = self
            .ui
            .input(|input| input.events.iter().find_map(key_for_it));
        key.is_some_and(|key| self.pressed(key))
    }

    pub fn held(&self, shortcut: Shortcut) -> bool {
        let is_for_it = |(&place, &key)| self.shortcut_of(key, place) == Some(shortcut);
        self.down.0.iter().any(is_for_it) && !self.ui.input(|input| input.modifiers.command)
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
