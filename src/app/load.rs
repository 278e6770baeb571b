//! The list of saves.

use std::path::PathBuf;
use std::time::SystemTime;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Key, Layout, Panel, ScrollArea, Ui, vec2};

use crate::app::battle::game::{Battle, BeginBattle, Origin};
use crate::app::battle::replay::WatchReplay;
use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{
    GoTo, KeyboardFocus, Panels, RequestSet, Requests, RootUi, Screen, UiSet, pressed, remove,
};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::Notice;
use crate::app::table::TableView;
use crate::app::theme::GAP;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::user::{LoadedRules, SaveListing, UserFolder, UserSettings, list_saves};
use crate::content::{Home, Source};
use crate::engine::Viewer;

const SAVES: FileKind = FileKind::new("Saves", &["ron"]);

/// Goes on with the battle in this file.
#[derive(Message, Clone, Debug)]
pub struct LoadBattle(pub PathBuf);

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::FOLDER_OPEN,
        "Load",
        "Go on with a save, or watch it again",
        GoTo(Screen::Load),
    )
    .add_to(app, MenuSlot::Load);
    app.add_message::<WatchReplay>()
        .add_message::<LoadBattle>()
        .add_systems(Requests, load.in_set(RequestSet::Handle))
        .add_systems(OnEnter(Screen::Load), (list, keep_battle_as_backdrop))
        .add_systems(OnExit(Screen::Load), remove::<SaveList>)
        .add_systems(
            Panels,
            show.run_if(in_state(Screen::Load)).in_set(UiSet::Left),
        );
}

fn load(
    mut requests: MessageReader<LoadBattle>,
    rules: Res<LoadedRules>,
    home: Res<UserFolder>,
    mut commands: Commands,
) {
    for LoadBattle(path) in requests.read() {
        let origin = if *path == home.autosave() {
            Origin::Continued
        } else {
            Origin::New
        };
        match Source::read(path).and_then(|source| rules.load(&source)) {
            Ok(game) => commands.write_message(BeginBattle {
                origin,
                ..BeginBattle::new(game)
            }),
            Err(problem) => commands.write_message(Notice::failure(problem)),
        };
    }
}

fn list(home: Res<UserFolder>, mut commands: Commands) {
    commands.insert_resource(SaveList::new(&home));
}

/// The battle that has just been left stays on the table, without its secrets.
fn keep_battle_as_backdrop(
    battle: If<Res<Battle>>,
    settings: Res<UserSettings>,
    mut table: ResMut<TableView>,
) {
    *table = TableView::of(battle.game().view(Viewer::Both, settings.unit));
}

fn show(
    mut root: ResMut<RootUi>,
    saves: Res<SaveList>,
    focus: Res<KeyboardFocus>,
    mut commands: Commands,
) {
    saves.show(&mut root, focus.is_free(), &mut commands);
}

#[derive(Resource)]
struct SaveList {
    saves: Vec<SaveListing>,
    folder: String,
}

impl SaveList {
    fn new(home: &Home) -> Self {
        Self {
            saves: list_saves(&home.saves()),
            folder: home.saves().display().to_string(),
        }
    }

    fn show(&self, ui: &mut Ui, keys: bool, commands: &mut Commands) {
        let frame = widgets::panel_frame().inner_margin(2.0 * GAP);
        Panel::left("load")
            .resizable(false)
            .exact_size(420.0)
            .frame(frame)
            .show(ui, |ui| {
                Panel::bottom("browse")
                    .frame(widgets::panel_frame().inner_margin(vec2(0.0, GAP)))
                    .show(ui, |ui| {
                        ui.horizontal(|ui| {
                            if widgets::button(ui, "Back").clicked()
                                || keys && pressed(ui, Key::Escape)
                            {
                                commands.write_message(GoTo(Screen::Title));
                            }
                            if widgets::button(ui, "Open another file…").clicked() {
                                commands.write_message(Browse::open(
                                    "Open a save",
                                    SAVES,
                                    LoadBattle,
                                ));
                            }
                            if widgets::button(ui, "Replay another…").clicked() {
                                commands.write_message(Browse::open(
                                    "Open a save",
                                    SAVES,
                                    |path| WatchReplay(Some(path)),
                                ));
                            }
                        });
                    });
                ui.label(title("Load a battle"));
                ui.label(quiet(&self.folder));
                ui.add_space(GAP);
                if self.saves.is_empty() {
                    ui.label("There are no saves yet.");
                }
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    for (index, save) in self.saves.iter().enumerate() {
                        let label = format!("{}   ·   {}", save.name, age(save.modified));
                        let row = |ui: &mut Ui| {
                            let replay = widgets::answer("Replay", false).min_size(vec2(0.0, 32.0));
                            if ui.add(replay).clicked() {
                                commands.write_message(WatchReplay(Some(save.path.clone())));
                            }
                            let button = widgets::answer(label, index == 0)
                                .truncate()
                                .min_size(vec2(ui.available_width(), 32.0));
                            let entered = index == 0 && keys && pressed(ui, Key::Enter);
                            if ui.add(button).clicked() || entered {
                                commands.write_message(LoadBattle(save.path.clone()));
                            }
                        };
                        ui.horizontal(|ui| {
                            ui.with_layout(Layout::right_to_left(Align::Center), row)
                        });
                    }
                });
            });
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
