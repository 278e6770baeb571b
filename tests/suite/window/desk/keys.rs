//! The keyboard.

use bevy_egui::egui::{Event, Key, Modifiers};

use super::Desk;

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

    pub fn hold(&mut self, key: Key, down: bool) {
        self.monitor().key(Modifiers::NONE, key, down);
        self.wait();
    }
}
