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
use crate::app::user::LoadedRules;
use crate::content::Kind;
use crate::engine::Listing;

/// Opens the dialog in which its map is picked.
#[derive(Message, Clone, Copy, Debug)]
pub struct ChooseFreeTable;

/// Starts a free table on the map of this name.
#[derive(Message, Clone, Debug)]
pub struct StartFreeTable(pub String);

/// The dialog, with each rule set's title and maps.
#[derive(Component)]
struct MapChoice {
    games: Vec<(&'static str, Vec<Listing>)>,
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
        },
    );
}

fn start(
    mut requests: MessageReader<StartFreeTable>,
    rules: Res<LoadedRules>,
    mut commands: Commands,
) {
    for StartFreeTable(map) in requests.read() {
        match rules.free_table(map, rand::random()) {
            Ok(game) => commands.write_message(BeginBattle::new(game)),
            Err(problem) => commands.write_message(Notice::failure(problem)),
        };
    }
}

fn show_choice(choice: Single<&MapChoice>, ui: Res<RootUi>, mut commands: Commands) {
    let enter = pressed(&ui, Key::Enter);
    widgets::modal(&ui, "free table", 520.0, |ui| {
        ui.label(title("Free table"));
        ui.label(
            "Any models on any map, for a game of your own. \
             Nothing is enforced. Pick the map:",
        );
        ScrollArea::vertical()
            .max_height(dialog_height(ui) - 100.0)
            .show(ui, |ui| {
                for (game, maps) in &choice.games {
                    widgets::caption(ui, game);
                    ui.horizontal_wrapped(|ui| {
                        for map in maps {
                            if widgets::button(ui, &map.name)
                                .on_hover_text(&map.notes)
                                .clicked()
                            {
                                commands.write_message(StartFreeTable(map.reference.clone()));
                            }
                        }
                    });
                }
            });
        closing_row(ui, "Back", enter, &mut commands);
    });
}
