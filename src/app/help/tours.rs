//! The tours that the program has, and the buttons that show one again.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::app::frame::{Screen, close_dialog};
use crate::app::theme::{glyph, widgets};

/// Each screen that has a tour, and the words that offer it. The tours' plugin inserts this.
#[derive(Resource, Default, Deref)]
pub struct OfferedTours(pub Vec<(Screen, &'static str)>);

/// Goes to a screen, and shows its tour from the beginning.
#[derive(Message, Clone, Copy, Debug)]
pub struct StartTour(pub Screen);

impl OfferedTours {
    /// A button for each tour that can be reached from this screen without leaving any work.
    pub fn show_buttons(&self, ui: &mut Ui, from: Screen, commands: &mut Commands) {
        for &(screen, words) in self.iter() {
            let is_in_reach = from == Screen::Title || from == screen;
            if is_in_reach && widgets::button(ui, format!("{} {words}", glyph::SIGNPOST)).clicked()
            {
                close_dialog(commands);
                commands.write_message(StartTour(screen));
            }
        }
    }
}
