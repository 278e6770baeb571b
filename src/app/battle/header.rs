//! The top bar: round, phase, the race to win, undo, the unit switch and the menu.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Layout, Panel, RichText, Ui, UiBuilder};

use crate::app::battle::game::{Battle, in_battle};
use crate::app::battle::input::PlayerInput;
use crate::app::battle::menu::OpenMenu;
use crate::app::battle::mission::ShowMission;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::help::{OpenHelp, Topic};
use crate::app::table::TableView;
use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, GAP, SMALL, glyph};
use crate::app::user::{UserSettings, unit_switch};
use crate::content::{Settings, Shortcut};
use crate::engine::{GameStatus, Undo};

/// What the top bar has left between the state of the game and its buttons, in this pass.
#[derive(Resource, Default)]
pub struct HeaderRoom {
    ui: Option<Ui>,
}

impl HeaderRoom {
    /// The room, if it is at least this wide.
    pub fn take(&mut self, width: f32) -> Option<Ui> {
        self.ui.take().filter(|ui| ui.available_width() >= width)
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<OpenMenu>()
        .add_message::<OpenHelp>()
        .add_message::<ShowMission>()
        .init_resource::<HeaderRoom>()
        .add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Top));
}

fn show(
    mut root: ResMut<RootUi>,
    battle: Res<Battle>,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    mut room: ResMut<HeaderRoom>,
    mut commands: Commands,
) {
    let Some(view) = table.shown() else { return };
    widgets::bar(Panel::top("header"), 34.0).show(&mut root, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, &battle, &settings, &mut commands);
            if view.status.mission.is_some() {
                let button = widgets::toggle(ui, format!("{} Mission", glyph::SCROLL), false);
                if button
                    .on_hover_text("What scores, and how to win")
                    .clicked()
                {
                    commands.write_message(ShowMission);
                }
            }
            if view.unit.is_none() && view.map.board.is_none() {
                unit_switch(ui, &settings, &mut commands);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                state_of_play(ui, &view.status);
                let rest = UiBuilder::new().max_rect(ui.available_rect_before_wrap());
                room.ui = Some(ui.new_child(rest));
            });
        });
    });
}

fn state_of_play(ui: &mut Ui, status: &GameStatus) {
    ui.label(strong(&status.stage));
    for (index, phase) in status.phases.iter().enumerate() {
        if index == 0 {
            ui.add_space(GAP);
        } else {
            ui.label(quiet(glyph::CARET_RIGHT));
        }
        widgets::term(ui, phase, |word| {
            if status.phase == Some(index) {
                strong(word.to_uppercase()).color(theme::ACCENT)
            } else {
                RichText::new(word).color(theme::QUIET)
            }
        });
    }
    let (standing, leader) = &status.standing;
    if standing.word.is_empty() {
        return;
    }
    ui.add_space(GAP);
    widgets::term(ui, standing, |word| {
        strong(format!("{} {word}", glyph::TROPHY)).color(theme::side(*leader))
    });
    // In a narrow window the goal gives way whole, since the standing's tooltip also tells it.
    let goal =
        ui.painter()
            .layout_no_wrap(status.goal.clone(), theme::regular(SMALL), theme::QUIET);
    if goal.size().x <= ui.available_width() {
        ui.label(quiet(&status.goal))
            .on_hover_text(&standing.meaning);
    }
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
        battle.apart.is_none() && battle.game().can_redo(),
    ) {
        commands.write_message(PlayerInput::Redo);
    }
    let can_undo = battle.game().can_undo() != Undo::NoChoiceYet;
    if button(glyph::ARROW_U_UP_LEFT, "Undo", "Ctrl+Z", can_undo) {
        commands.write_message(PlayerInput::Undo);
    }
}
