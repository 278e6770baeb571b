//! The title screen.

mod file_problems;
mod games;
mod menu;

use bevy::prelude::*;

use crate::app::frame::{Screen, remove};
use crate::app::gallery::BattleOutline;
use crate::app::notices::Notice;
use crate::app::setup::ShowBackdrop;
use crate::app::table::{CameraMove, TableView};
use crate::app::user::{LoadedRules, UserFolder, UserSettings};
use crate::content::recover;
use crate::engine::{BattleSpec, Viewer};

/// The battle that Continue goes on with, if the autosave holds an unfinished one.
#[derive(Resource, Deref)]
pub struct Unfinished(BattleOutline);

pub fn plugin(app: &mut App) {
    app.add_message::<ShowBackdrop>()
        .add_plugins((menu::plugin, games::plugin, file_problems::plugin))
        .add_systems(OnEnter(Screen::Title), lay_the_table)
        .add_systems(OnExit(Screen::Title), remove::<Unfinished>);
}

/// Puts the unfinished battle on the table, without its secrets, or else two ready squads. A
/// damaged autosave gives way to the one before it.
fn lay_the_table(
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    settings: Res<UserSettings>,
    mut table: ResMut<TableView>,
    mut commands: Commands,
) {
    let (game, problem) = recover(&home.autosave(), |source| rules.load(source));
    if let Some(problem) = problem {
        commands.write_message(Notice::failure(problem));
    }
    let Some(game) = game.filter(|game| !game.is_over()) else {
        commands.write_message(ShowBackdrop {
            spec: BattleSpec::default(),
            is_deployed: true,
        });
        return;
    };
    let view = game.view(Viewer::Everyone, settings.unit);
    let outline = BattleOutline::of(rules.title_of(game.as_ref()), &view);
    commands.insert_resource(Unfinished(outline));
    *table = TableView::of(view);
    commands.write_message(CameraMove::Showcase);
}
