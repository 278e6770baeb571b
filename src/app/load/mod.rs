//! Going on with a save, and the screen that lists the saves.

mod panels;
mod save_list;

use std::path::PathBuf;

use bevy::prelude::*;

use crate::app::battle::game::{BeginBattle, Origin};
use crate::app::battle::replay::WatchReplay;
use crate::app::frame::{GoTo, RequestSet, Requests, Screen};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::Notice;
use crate::app::theme::glyph;
use crate::app::user::{FileUsed, LoadedRules, UserFile, UserFolder};
use crate::content::Source;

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
        .add_plugins((save_list::plugin, panels::plugin))
        .add_systems(Requests, load.in_set(RequestSet::Handle));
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
            Ok(game) => {
                if origin == Origin::New {
                    commands.write_message(FileUsed(UserFile::Save, path.clone()));
                }
                commands.write_message(BeginBattle {
                    origin,
                    ..BeginBattle::new(game)
                })
            }
            Err(problem) => commands.write_message(Notice::failure(problem)),
        };
    }
}
