//! The list of saves, the chosen one under the table, and the question before one is deleted.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align, Align2, Key, Label, Layout, Panel, Rect, Response, ScrollArea, Sense, Ui, Vec2, vec2,
};

use super::LoadBattle;
use super::save_list::{Save, SaveList, SaveRequest};
use crate::app::battle::replay::WatchReplay;
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{
    Awake, GoTo, KeyboardFocus, Panels, RootUi, Screen, UiSet, close_dialog, open_dialog, pressed,
    row_of_answers,
};
use crate::app::gallery::Pictures;
use crate::app::gallery::tile::{self, Lettering};
use crate::app::theme::widgets::{self, quiet, small, title};
use crate::app::theme::{self, GAP, glyph};
use crate::app::user::UserFolder;
use crate::content::Home;
use crate::engine::Tone;

const SAVES: FileKind = FileKind::new("Saves", &["ron"]);
const LIST_WIDTH: f32 = 500.0;
const ROW_HEIGHT: f32 = 76.0;
const SQUADS_HEIGHT: f32 = 76.0;

/// The dialog that asks whether a save is to be deleted.
#[derive(Component)]
struct AskToDelete {
    name: String,
    path: PathBuf,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            ask_to_delete.in_set(UiSet::Dialog),
            show.run_if(in_state(Screen::Load)).in_set(UiSet::Left),
        ),
    );
}

fn show(
    mut root: ResMut<RootUi>,
    mut list: ResMut<SaveList>,
    home: Res<UserFolder>,
    focus: Res<KeyboardFocus>,
    mut awake: ResMut<Awake>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let keys = focus.is_free();
    let frame = widgets::panel_frame().inner_margin(2.0 * GAP);
    widgets::side(Panel::left("load"), LIST_WIDTH)
        .frame(frame)
        .show(&mut root, |ui| {
            Panel::bottom("browse")
                .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)))
                .show(ui, |ui| footer(ui, &list, keys, &mut commands));
            heading(ui, &list, &home);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                rows(ui, &mut list, keys, &mut pictures, &mut commands)
            });
        });
    if let Some(save) = list.saves.get(list.chosen) {
        widgets::side(Panel::bottom("chosen save"), SQUADS_HEIGHT + 10.0 * GAP)
            .frame(frame)
            .show(&mut root, |ui| {
                chosen(ui, save, keys, &mut pictures, &mut commands)
            });
    }
    if list.is_reading() {
        awake.stay();
    }
}

fn heading(ui: &mut Ui, list: &SaveList, home: &Home) {
    ui.label(title("Load a battle").color(theme::ACCENT));
    ui.add(Label::new(quiet(home.saves().display().to_string())).truncate());
    ui.add_space(GAP);
    if list.saves.is_empty() {
        ui.label("There are no saves yet.");
    }
}

fn footer(ui: &mut Ui, list: &SaveList, keys: bool, commands: &mut Commands) {
    if let Some(deleted) = &list.deleted {
        widgets::row(ui, |ui| {
            if widgets::toggle(ui, "Put it back", true).clicked() {
                commands.write_message(SaveRequest::Restore);
            }
            ui.add(Label::new(small(format!("“{}” is deleted.", deleted.name))).truncate());
        });
    }
    ui.horizontal(|ui| {
        if widgets::button(ui, "Back").clicked() || keys && pressed(ui, Key::Escape) {
            commands.write_message(GoTo(Screen::Title));
        }
        if widgets::button(ui, "Open another file…").clicked() {
            commands.write_message(Browse::open("Open a save", SAVES, LoadBattle));
        }
        if widgets::button(ui, "Replay another…").clicked() {
            let watch = WatchReplay::Save;
            commands.write_message(Browse::open("Open a save", SAVES, watch));
        }
    });
}

fn rows(
    ui: &mut Ui,
    list: &mut SaveList,
    keys: bool,
    pictures: &mut Pictures,
    commands: &mut Commands,
) {
    let before = list.chosen;
    if keys && pressed(ui, Key::ArrowDown) && list.chosen + 1 < list.saves.len() {
        list.chosen += 1;
    }
    if keys && pressed(ui, Key::ArrowUp) {
        list.chosen = list.chosen.saturating_sub(1);
    }
    let chosen = list.chosen;
    ui.spacing_mut().item_spacing.y = GAP;
    for (index, save) in list.saves.iter_mut().enumerate() {
        let button = row(ui, save, index == chosen, pictures);
        save.is_in_view = ui.is_rect_visible(button.rect);
        if index == chosen && chosen != before {
            button.scroll_to_me(None);
        }
        if button.double_clicked() {
            commands.write_message(LoadBattle(save.file.path.clone()));
        }
        if button.clicked() {
            list.chosen = index;
        }
    }
}

fn row(ui: &mut Ui, save: &Save, is_chosen: bool, pictures: &mut Pictures) -> Response {
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let button = tile::button(ui, size, &save.file.name, is_chosen);
    if !ui.is_rect_visible(button.rect) {
        return button;
    }
    let picture = Rect::from_min_size(button.rect.min, vec2(120.0, ROW_HEIGHT)).shrink(GAP / 2.0);
    let words = button.rect.shrink(GAP).with_min_x(picture.right() + GAP);
    let [game, squads] = match &save.contents {
        Some(Ok(contents)) => {
            let outline = &contents.outline;
            pictures.map(ui, &outline.map, picture, tile::CORNER);
            let named = outline.squads.iter().filter(|name| !name.is_empty());
            let squads: Vec<&str> = named.map(String::as_str).collect();
            [outline.in_words(), squads.join(" against ")]
        }
        Some(Err(_)) => {
            let warning = Lettering::new(theme::regular(26.0), theme::ink(Tone::Caution));
            let warning = warning.aligned(Align2::CENTER_CENTER);
            warning.paint(ui, picture.center(), glyph::WARNING, picture.width());
            ["This file cannot be read.".into(), String::new()]
        }
        None => Default::default(),
    };
    // The time is painted first and whole, and the name has what is left of the line.
    let age = age(save.file.modified);
    let time = Lettering::detail().aligned(Align2::RIGHT_TOP);
    let time = time.paint(ui, words.right_top() + Vec2::Y * 2.0, &age, words.width());
    let room = time.left() - words.left() - GAP;
    Lettering::name().paint(ui, words.min, &save.file.name, room);
    let plain = Lettering::new(theme::regular(theme::SMALL), theme::TEXT);
    plain.paint(ui, words.min + Vec2::Y * 23.0, &game, words.width());
    Lettering::detail().paint(ui, words.min + Vec2::Y * 41.0, &squads, words.width());
    tile::frame(ui, &button, is_chosen);
    widgets::describe(&button, &format!("{game}. Saved {age}"));
    button
}

fn chosen(ui: &mut Ui, save: &Save, keys: bool, pictures: &mut Pictures, commands: &mut Commands) {
    let size = vec2(ui.available_width(), SQUADS_HEIGHT);
    match &save.contents {
        Some(Ok(contents)) => {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            contents.outline.paint_squads(ui, rect, pictures);
        }
        Some(Err(problem)) => {
            ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(size.y)
                .show(ui, |ui| {
                    let problem = widgets::requoted(&problem.to_string());
                    ui.label(small(problem).color(theme::ink(Tone::Bad)));
                });
        }
        None => ui.add_space(size.y),
    }
    ui.add_space(GAP);
    let path = &save.file.path;
    let is_sound = !matches!(save.contents, Some(Err(_)));
    let sized = |label: String, is_lit: bool, width: f32| {
        widgets::answer(label, is_lit).min_size(vec2(width, 34.0))
    };
    ui.horizontal(|ui| {
        let open = sized(format!("{}  Load this battle", glyph::PLAY), true, 180.0);
        if ui.add_enabled(is_sound, open).clicked() || is_sound && keys && pressed(ui, Key::Enter) {
            commands.write_message(LoadBattle(path.clone()));
        }
        let replay = sized(format!("{}  Replay", glyph::FILM_STRIP), false, 96.0);
        if ui.add_enabled(is_sound, replay).clicked() {
            commands.write_message(WatchReplay::Save(path.clone()));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let delete = sized(format!("{}  Delete…", glyph::TRASH), false, 0.0);
            if ui.add(delete).clicked() || keys && pressed(ui, Key::Delete) {
                let question = AskToDelete {
                    name: save.file.name.clone(),
                    path: path.clone(),
                };
                open_dialog(commands, question);
            }
        });
    });
}

fn ask_to_delete(save: Single<&AskToDelete>, ui: Res<RootUi>, mut commands: Commands) {
    let enter = pressed(&ui, Key::Enter);
    let answer = widgets::modal(&ui, "delete save", 420.0, |ui| {
        ui.label(title("Delete this save?"));
        ui.label(format!(
            "“{}” leaves the list. Its file is moved to the folder “deleted”, among your saves.",
            save.name
        ));
        let answers = ["Keep it", "Delete it"];
        ui.horizontal(|ui| row_of_answers(ui, "delete save", &answers, enter))
            .inner
    });
    if answer == Some(1) {
        commands.write_message(SaveRequest::Delete(save.path.clone()));
    }
    if answer.is_some() {
        close_dialog(&mut commands);
    }
}

fn age(modified: Option<SystemTime>) -> String {
    match modified
        .and_then(|modified| modified.elapsed().ok())
        .map_or(0, |elapsed| elapsed.as_secs() / 60)
    {
        0..2 => "just now".into(),
        minutes @ 2..120 => format!("{minutes} minutes ago"),
        minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
