//! The list from which a sight rule is chosen, wherever one can be.

use bevy_egui::egui::{ComboBox, TextWrapMode, Ui};

use crate::app::theme::widgets::{self, quiet};
use crate::sight_rules::{SightRule, SightRules, presets};

/// Shows the list, and changes `rule` if another is picked. `None` stands for the rule of the map's
/// game. Returns whether it changed.
pub fn pick_rule(ui: &mut Ui, rule: &mut Option<SightRule>, rules: &SightRules) -> bool {
    const USUAL: &str = "The map's own game";
    let before = rule.clone();
    let list = ComboBox::from_id_salt("sight rule")
        .width(ui.available_width())
        .height(420.0)
        .truncate()
        .selected_text(before.as_ref().map_or(USUAL, |rule| &rule.name));
    let list = list.show_ui(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.selectable_value(rule, None, USUAL);
        for preset in presets() {
            ui.selectable_value(rule, Some(preset.clone()), preset.title())
                .on_hover_text(preset.summary());
        }
        if !rules.own.is_empty() {
            widgets::caption(ui, "Your rules");
        }
        for own in &rules.own {
            ui.selectable_value(rule, Some(own.rule.clone()), own.rule.title())
                .on_hover_text(own.rule.summary());
        }
    });
    widgets::describe(&list.response, "Sight rule");
    if let Some(rule) = &before {
        list.response.on_hover_text(rule.summary());
        if let Some(disclaimer) = rule.disclaimer() {
            ui.label(quiet(disclaimer));
        }
    }
    *rule != before
}
