//! The top bar: round, phase, the race to win, undo, the unit switch and the menu.

use bevy_egui::egui::{Align, Layout, RichText, Ui};

use super::Out;
use crate::app::shell::{Act, Dialog, Intent, Session, Topic};
use crate::app::theme::widgets::{self, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::content::{Settings, Shortcut};
use crate::engine::Undo;
use crate::geometry::LengthUnit;

pub fn show(ui: &mut Ui, session: &Session, settings: &Settings, out: &mut Out) {
    let view = session.staged();
    ui.horizontal_centered(|ui| {
        ui.label(strong(&view.status.stage));
        ui.add_space(GAP);
        for (index, phase) in view.status.phases.iter().enumerate() {
            if index > 0 {
                ui.label(widgets::quiet(glyph::CARET_RIGHT));
            }
            widgets::term(ui, phase, |word| {
                if view.status.phase == Some(index) {
                    strong(word.to_uppercase()).color(theme::ACCENT)
                } else {
                    RichText::new(word).color(theme::QUIET)
                }
            });
        }
        ui.add_space(2.0 * GAP);
        let (standing, leader) = &view.status.standing;
        if !standing.word.is_empty() {
            widgets::term(ui, standing, |word| {
                strong(format!("{} {word}", glyph::FLAG)).color(theme::side(*leader))
            });
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let mut tool =
                |ui: &mut Ui, icon: &str, word: &str, key: &str, enabled: bool, intent: Intent| {
                    let button = ui
                        .add_enabled_ui(enabled, |ui| {
                            widgets::toggle(ui, format!("{icon} {word}"), false)
                        })
                        .inner;
                    out.when(button.on_hover_text(key).clicked(), intent);
                };
            tool(
                ui,
                glyph::LIST,
                "Menu",
                "Esc",
                true,
                Intent::Open(Dialog::Menu),
            );
            tool(
                ui,
                glyph::QUESTION,
                "Help",
                settings.key(Shortcut::Help),
                true,
                Intent::help(Topic::Rules),
            );
            if session.replay.is_none() {
                tool(
                    ui,
                    glyph::ARROW_U_UP_RIGHT,
                    "Redo",
                    "Ctrl+Y",
                    session.game().can_redo(),
                    Intent::Battle(Act::Redo),
                );
                let undoable = session.game().can_undo() != Undo::NothingToUndo;
                tool(
                    ui,
                    glyph::ARROW_U_UP_LEFT,
                    "Undo",
                    "Ctrl+Z",
                    undoable,
                    Intent::Battle(Act::Undo { agreed: false }),
                );
            }
            if view.unit.is_none() {
                unit_switch(ui, settings, out);
            }
        });
    });
}

/// The switch between inches and centimetres, in the order for a row that runs from right to left.
pub fn unit_switch(ui: &mut Ui, settings: &Settings, out: &mut Out) {
    let units = [LengthUnit::Centimeters, LengthUnit::Inches].map(|unit| (unit, unit.symbol()));
    if let Some(unit) = widgets::one_of(ui, &settings.unit, units) {
        out.intents
            .push(Intent::Set(settings.with(|settings| settings.unit = unit)));
    }
}
