//! The free table, on which any models can be used and no rules are enforced.

use bevy::prelude::*;
use bevy_egui::egui::{Key, ScrollArea};

use crate::app::battle::game::BeginBattle;
use crate::app::frame::{
    Panels, RequestSet, Requests, RootUi, UiSet, closing_row, dialog_height, open_dialog, pressed,
};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::Notice;
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, title};
use crate::app::user::{LoadedRules, UserSettings};
use crate::content::{Kind, Problem};
use crate::engine::{Game, Listing, Player};
use crate::geometry::Length;
use crate::rules::Rulebooks;

/// The usual sizes of a gaming table, in inches.
const BLANK_TABLES: [(u8, u8); 6] = [(24, 24), (30, 22), (36, 36), (48, 48), (60, 44), (72, 48)];

/// Opens the dialog in which its map is picked.
#[derive(Message, Clone, Copy, Debug)]
pub struct ChooseFreeTable;

/// Starts a free table on the map of this name.
#[derive(Message, Clone, Debug)]
pub struct StartFreeTable {
    pub map: String,
    pub players: usize,
}

/// The dialog, with each rule set's title and maps.
#[derive(Component)]
struct MapChoice {
    games: Vec<(&'static str, Vec<Listing>)>,
    players: usize,
}

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::HAND,
        "Free table",
        "Any game, with no rules enforced",
        ChooseFreeTable,
    )
    .add_to(app, MenuSlot::FreeTable);
    app.add_message::<ChooseFreeTable>()
        .add_message::<StartFreeTable>()
        .add_systems(
            Requests,
            (open_choice.run_if(on_message::<ChooseFreeTable>), start).in_set(RequestSet::Handle),
        )
        .add_systems(Panels, show_choice.in_set(UiSet::Dialog));
}

fn open_choice(rules: Res<LoadedRules>, mut commands: Commands) {
    let games = rules
        .all()
        .map(|rulebook| (rulebook.title(), rulebook.list(Kind::Map, None)));
    open_dialog(
        &mut commands,
        MapChoice {
            games: games.collect(),
            players: 2,
        },
    );
}

fn start(
    mut requests: MessageReader<StartFreeTable>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    for StartFreeTable { map, players } in requests.read() {
        begin(
            rules.free_table(map, *players, rand::random()),
            &mut commands,
        );
    }
}

fn begin(table: Result<Box<dyn Game>, Problem>, commands: &mut Commands) {
    match table {
        Ok(game) => commands.write_message(BeginBattle::new(game)),
        Err(problem) => commands.write_message(Notice::failure(problem)),
    };
}

fn show_choice(
    mut choice: Single<&mut MapChoice>,
    ui: Res<RootUi>,
    settings: Res<UserSettings>,
    mut commands: Commands,
) {
    let enter = pressed(&ui, Key::Enter);
    widgets::modal(&ui, "free table", 520.0, |ui| {
        ui.label(title("Free table"));
        ui.label("For a game of your own, with nothing enforced. Pick a table:");
        let hint = "Each has a colour and a score.";
        let picked = widgets::player_count(ui, choice.players, Player::ALL.len(), hint);
        choice.players = picked.unwrap_or(choice.players);
        let players = choice.players;
        // Without a least height, the dialog would grow to its size over several frames.
        let height = dialog_height(ui) - 132.0;
        ScrollArea::vertical()
            .min_scrolled_height(height)
            .max_height(height)
            .show(ui, |ui| {
                widgets::caption(ui, "Blank table");
                ui.horizontal_wrapped(|ui| {
                    for (width, depth) in BLANK_TABLES {
                        let show =
                            |inches: u8| settings.unit.show_to(Length::inches(inches.into()), 0);
                        let label = format!("{} × {}", show(width), show(depth));
                        if widgets::button(ui, label).clicked() {
                            let sides = (width.into(), depth.into());
                            begin(
                                Rulebooks::blank_table(sides, players, rand::random()),
                                &mut commands,
                            );
                        }
                    }
                });
                for (game, maps) in &choice.games {
                    widgets::caption(ui, game);
                    ui.horizontal_wrapped(|ui| {
                        for map in maps {
                            if widgets::button(ui, &map.name)
                                .on_hover_text(&map.notes)
                                .clicked()
                            {
                                let map = map.reference.clone();
                                commands.write_message(StartFreeTable { map, players });
                            }
                        }
                    });
                }
            });
        closing_row(ui, "Back", enter, &mut commands);
    });
}
