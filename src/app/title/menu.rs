//! The menu of the title screen.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Panel, RichText, Ui, vec2};

use super::Unfinished;
use super::file_problems::problem_buttons;
use crate::app::frame::{KeyboardFocus, Panels, RootUi, Screen, UiSet, pressed};
use crate::app::load::LoadBattle;
use crate::app::main_menu::{MainMenu, MenuButton, MenuSlot};
use crate::app::theme::widgets::{self, quiet};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::{LoadedRules, UserFolder};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        show.run_if(in_state(Screen::Title)).in_set(UiSet::Left),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    menu: Res<MainMenu>,
    unfinished: Res<Unfinished>,
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    let can_load = menu.contains_key(&MenuSlot::Load);
    let battle = unfinished.description.as_ref().filter(|_| can_load);
    let resume = battle.map(|battle| {
        MenuButton::new(glyph::PLAY, "Continue", battle, LoadBattle(home.autosave()))
    });
    let entries: Vec<&MenuButton> = resume.iter().chain(menu.values()).collect();

    let frame = widgets::panel_frame().inner_margin(4.0 * GAP);
    Panel::left("title")
        .resizable(false)
        .exact_size(340.0)
        .frame(frame)
        .show(&mut root, |ui| {
            ui.label(
                RichText::new("Sandtable")
                    .font(theme::bold(2.0 * theme::LARGE))
                    .color(theme::ACCENT),
            );
            ui.label(
                RichText::new("A table that knows the rules, and shows its working.")
                    .color(theme::QUIET),
            );
            ui.add_space(2.0 * GAP);
            buttons(ui, &entries, focus.is_free(), &mut commands);
            problem_buttons(ui, &rules, &mut commands);
        });
}

fn buttons(ui: &mut Ui, entries: &[&MenuButton], keys: bool, commands: &mut Commands) {
    let lit = widgets::highlight(ui, "title", entries.len(), keys);
    // Room is left for the hint, and for the two buttons about the user's files.
    let height = ((ui.available_height() - 72.0) / entries.len() as f32 - GAP / 2.0).min(36.0);
    let mut said = &entries[lit].hint;
    for (index, entry) in entries.iter().enumerate() {
        let label = format!("{}  {}", entry.icon, entry.label);
        let size = vec2(ui.available_width(), height);
        let button = ui.add(widgets::answer(label, index == lit).min_size(size));
        if button.clicked() || index == lit && keys && pressed(ui, Key::Enter) {
            entry.click(commands);
        }
        if button.hovered() {
            said = &entry.hint;
        }
    }
    ui.add_space(GAP / 2.0);
    ui.label(quiet(said));
}
