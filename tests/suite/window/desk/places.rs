//! Where widgets lie in the window, and resting the mouse on one.

use bevy_egui::egui::Rect;

use super::Desk;

impl Desk {
    /// The place of the widget with this label.
    #[track_caller]
    pub fn place_of(&self, label: &str) -> Rect {
        self.labelled(label).rect()
    }

    /// Rests the mouse on a widget for long enough that its tooltip shows.
    #[track_caller]
    pub fn rest_on(&mut self, label: &str) {
        self.monitor().hover_at(self.place_of(label).center());
        for _ in 0..5 {
            self.frame(0.5);
        }
    }
}
