//! The rulebook's own numbers, which few change, and which therefore wait behind a button.

use bevy_egui::egui::{Grid, Popup, PopupCloseBehavior, RectAlign, Ui};

use super::form::SetupForm;
use super::panels;
use crate::app::theme::widgets::{self, small};
use crate::engine::Rulebook;

/// The button says how many are changed, so that none is in force unseen.
pub fn button(ui: &mut Ui, form: &mut SetupForm, rulebook: &dyn Rulebook) {
    let mut rules = Vec::new();
    for option in rulebook.options() {
        if let Some(number) = option.as_written {
            rules.push((option, number.to_string()));
        }
    }
    if rules.is_empty() {
        return;
    }
    let chosen = &form.spec.options;
    let changed = rules
        .iter()
        .filter(|(option, _)| option.changed_in(chosen).is_some())
        .count();
    let label = match changed {
        0 => "House rules".to_owned(),
        _ => format!("House rules: {changed} changed"),
    };
    let button = widgets::toggle(ui, label, changed > 0);
    Popup::from_toggle_button_response(&button)
        .align(RectAlign::RIGHT_START)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            Grid::new("house rules").show(ui, |ui| {
                for (option, _) in &rules {
                    ui.label(small(option.label)).on_hover_text(option.help);
                    panels::option(ui, form, option);
                    ui.end_row();
                }
            });
            if widgets::button(ui, "As written").clicked() {
                for (option, written) in rules {
                    form.spec.options.insert(option.key.into(), written);
                }
            }
        });
}
