//! The top bar: round, phase, the race to win, undo, the unit switch and the menu.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Panel, RichText, Ui};

use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::input::PlayerInput;
use crate::app::battle::menu::OpenMenu;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::help::{OpenHelp, Topic};
use crate::app::table::TableView;
use crate::app::theme::widgets::{self, strong};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{UserSettings, unit_switch};
use crate::content::{Settings, Shortcut};
use crate::engine::{Undo, View};

pub fn plugin(app: &mut App) {
    app.add_message::<OpenMenu>()
        .add_message::<OpenHelp>()
        .add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Top));
}

fn show(
    mut root: ResMut<RootUi>,
    battle: Res<Battle>,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let Some(view) = table.shown() else { return };
    widgets::bar(Panel::top("header"), 34.0).show(&mut root, |ui| {
        contents(ui, &battle, view, &settings, &mut commands)
    });
}

fn contents(
    ui: &mut Ui,
    battle: &Battle,
    view: &View,
    settings: &Settings,
    commands: &mut Commands,
) {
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
            buttons(ui, battle, settings, commands);
            if view.unit.is_none() {
                unit_switch(ui, settings, commands);
            }
        });
    });
}

/// Shows the buttons from right to left.
fn buttons(ui: &mut Ui, battle: &Battle, settings: &Settings, commands: &mut Commands) {
    let mut button = |icon: &str, word: &str, key: &str, enabled: bool| {
        let button = ui.add_enabled_ui(enabled, |ui| {
            widgets::toggle(ui, format!("{icon} {word}"), false)
        });
        button.inner.on_hover_text(key).clicked()
    };
    if button(glyph::LIST, "Menu", "Esc", true) {
        commands.write_message(OpenMenu);
    }
    if button(glyph::QUESTION, "Help", settings.key(Shortcut::Help), true) {
        commands.write_message(OpenHelp(Topic::Rules));
    }
    if battle.is_replay() {
        return;
    }
    if button(
        glyph::ARROW_U_UP_RIGHT,
        "Redo",
        "Ctrl+Y",
        battle.game().can_redo(),
    ) {
        commands.write_message(PlayerInput::Redo);
    }
    let can_undo = battle.game().can_undo() != Undo::NoChoiceYet;
    if button(glyph::ARROW_U_UP_LEFT, "Undo", "Ctrl+Z", can_undo) {
        commands.write_message(PlayerInput::Undo);
    }
}
