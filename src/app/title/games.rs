//! The row of games along the foot of the title screen.

use bevy::prelude::*;
use bevy_egui::egui::{Panel, vec2};

use crate::app::frame::{Panels, RootUi, Screen, UiSet, remove};
use crate::app::gallery::{GameTile, Pictures};
use crate::app::main_menu::{MainMenu, MenuSlot};
use crate::app::setup::SetUpBattle;
use crate::app::theme::{self, GAP, widgets};
use crate::app::user::LoadedRules;

const TILE_HEIGHT: f32 = 188.0;
const WIDEST_TILE: f32 = 320.0;
const MARGIN: f32 = 2.0 * GAP;

#[derive(Resource)]
struct Games(Vec<GameTile>);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SetUpBattle>()
        .add_systems(OnEnter(Screen::Title), list)
        .add_systems(OnExit(Screen::Title), remove::<Games>)
        .add_systems(Panels, show.in_set(UiSet::Foot));
}

fn list(rules: Res<LoadedRules>, menu: Res<MainMenu>, mut commands: Commands) {
    if menu.contains_key(&MenuSlot::NewBattle) {
        commands.insert_resource(Games(rules.all().map(GameTile::of).collect()));
    }
}

fn show(
    games: If<Res<Games>>,
    mut root: ResMut<RootUi>,
    mut pictures: Pictures,
    mut commands: Commands,
) {
    let Games(games) = &**games;
    let frame = widgets::panel_frame()
        .fill(theme::BACKDROP)
        .inner_margin(MARGIN);
    widgets::side(Panel::bottom("games"), TILE_HEIGHT + 2.0 * MARGIN)
        .frame(frame)
        .show(&mut root, |ui| {
            let gap = 1.5 * GAP;
            let share = (ui.available_width() + gap) / games.len() as f32 - gap;
            let size = vec2(share.min(WIDEST_TILE).floor(), TILE_HEIGHT);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = gap;
                for game in games {
                    if game.poster(ui, size, &mut pictures).clicked() {
                        commands.write_message(SetUpBattle::Game(game.name));
                    }
                }
            });
        });
}
