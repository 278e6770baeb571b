//! The round and the score, on a table where the players keep them by hand.

use bevy_egui::egui::{Align, Layout, RichText, Ui};

use crate::app::theme::widgets::{self, strong, toggle};
use crate::app::theme::{self, glyph};
use crate::engine::{RefereeAction, Tally, View};

/// A click with Shift counts this many.
const BIG_STEP: u16 = 5;
const IN_A_ROW: usize = 3;

/// Shows each tally between its two buttons, and returns the action of one that is clicked.
pub fn show(ui: &mut Ui, view: &View, tallies: &[(Tally, u16)]) -> Option<RefereeAction> {
    if tallies.is_empty() {
        return None;
    }
    let mut action = None;
    for row in tallies.chunks(IN_A_ROW) {
        ui.columns(tallies.len().min(IN_A_ROW), |columns| {
            for (ui, &(tally, value)) in columns.iter_mut().zip(row) {
                if let Some(value) = counter(ui, view, tally, value) {
                    action = Some(RefereeAction::Tally { tally, value });
                }
            }
        });
    }
    ui.separator();
    action
}

/// Returns the new value, if a button is clicked.
fn counter(ui: &mut Ui, view: &View, tally: Tally, value: u16) -> Option<u16> {
    let (name, colour) = match tally {
        Tally::Round => ("Round", theme::QUIET),
        Tally::Score(player) => (&*view.status.players[player], theme::side(Some(player))),
    };
    let range = tally.range();
    let step = if ui.input(|input| input.modifiers.shift) {
        BIG_STEP
    } else {
        1
    };
    let mut wanted = None;
    let mut button = |ui: &mut Ui, icon: &str, word: &str, to: u16| {
        let to = to.clamp(*range.start(), *range.end());
        let button = ui
            .add_enabled_ui(to != value, |ui| toggle(ui, icon, false))
            .inner;
        widgets::describe(&button, &format!("{word} {name}"));
        let hint = format!("Shift + click counts {BIG_STEP}");
        if button.on_hover_text(hint).clicked() {
            wanted = Some(to);
        }
    };
    ui.vertical_centered(|ui| ui.label(RichText::new(name).color(colour)));
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 3.0;
        ui.spacing_mut().item_spacing.x = 0.0;
        button(ui, glyph::MINUS, "Less", value.saturating_sub(step));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, glyph::PLUS, "More", value.saturating_add(step));
            ui.centered_and_justified(|ui| ui.label(strong(value.to_string())));
        });
    });
    wanted
}
