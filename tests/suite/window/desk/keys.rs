//! The keyboard.

use bevy::prelude::{IntoScheduleConfigs, ResMut, Resource};
use bevy_egui::egui::{Event, Key, Modifiers};
use sandtable::app::frame::{Panels, UiSet};
use sandtable::app::user::Keys;
use sandtable::content::Shortcut;

use super::Desk;

#[derive(Resource, Default)]
struct Held(Vec<Shortcut>);

impl Desk {
    /// Replaces what is in the field that has the keys.
    pub fn type_over(&mut self, text: &str) {
        self.monitor()
            .key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.monitor().event(Event::Text(text.into()));
        self.wait();
        self.press(Key::Enter);
    }

    /// Types into the field that has the keys, as it is, and goes on to the next.
    pub fn type_and_tab(&mut self, text: &str) {
        self.monitor().event(Event::Text(text.into()));
        self.wait();
        self.press(Key::Tab);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    /// A key, and then only so many seconds.
    pub fn strike(&mut self, key: Key, seconds: f64) {
        self.monitor().key_press(key);
        self.frame(0.0);
        self.frame(seconds);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.monitor().key_press_modifiers(modifiers, key);
        self.wait();
    }

    /// What the app takes a key for that has one letter on it, and lies where QWERTY has another.
    pub fn shortcuts_held_by(&mut self, key: Key, place: Key) -> Vec<Shortcut> {
        let held = self.shortcuts_after(key, place, true);
        assert_eq!(self.shortcuts_after(key, place, false), []);
        held
    }

    /// The shortcuts that are held once such a key has gone down or up.
    pub fn shortcuts_after(&mut self, key: Key, place: Key, pressed: bool) -> Vec<Shortcut> {
        fn note(keys: Keys, mut held: ResMut<Held>) {
            held.0 = Shortcut::all().filter(|&it| keys.held(it)).collect();
        }
        if self.try_get::<Held>().is_none() {
            let app = self.app.init_resource::<Held>();
            app.add_systems(Panels, note.in_set(UiSet::End));
        }
        self.monitor().event(Event::Key {
            key,
            physical_key: Some(place),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
        self.frame(0.0);
        self.get::<Held>().0.clone()
    }

    pub fn hold(&mut self, key: Key, down: bool) {
        self.monitor().key(Modifiers::NONE, key, down);
        self.wait();
    }
}
