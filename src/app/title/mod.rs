//! The title screen.

mod file_problems;
mod menu;

use bevy::prelude::*;

use crate::app::frame::Screen;
use crate::app::notices::Notice;
use crate::app::setup::ShowBackdrop;
use crate::app::user::{LoadedRules, UserFolder, describe_battle};
use crate::content::recover;
use crate::engine::BattleSpec;

/// What the autosave holds, if that is an unfinished battle.
#[derive(Resource, Default)]
struct Unfinished {
    description: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.add_message::<ShowBackdrop>()
        .init_resource::<Unfinished>()
        .add_plugins((menu::plugin, file_problems::plugin))
        .add_systems(OnEnter(Screen::Title), (find_unfinished, set_backdrop));
}

/// Looks at what Continue would go on with. A damaged autosave gives way to the one before it.
fn find_unfinished(
    home: Res<UserFolder>,
    rules: Res<LoadedRules>,
    mut unfinished: ResMut<Unfinished>,
    mut notices: MessageWriter<Notice>,
) {
    let (game, problem) = recover(&home.autosave(), |source| rules.load(source));
    unfinished.description = game
        .filter(|game| !game.is_over())
        .map(|game| describe_battle(game.as_ref()));
    if let Some(problem) = problem {
        notices.write(Notice::failure(problem));
    }
}

fn set_backdrop(mut commands: Commands) {
    commands.write_message(ShowBackdrop {
        spec: BattleSpec::default(),
        is_deployed: true,
    });
}
