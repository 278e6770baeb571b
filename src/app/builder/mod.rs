//! The squad builder and the card editor.

mod card_editor;
mod compare;
mod dialogs;
mod fields;
mod files;
mod gallery;
mod own_art;
mod panels;
mod parade;
mod squad;
mod state;

pub use files::BuilderRequest;
pub use state::Builder;

use bevy::prelude::*;

use crate::app::frame::{GoTo, RequestSet, Requests, Screen};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::quitting::{AskToQuit, UnsavedWork};
use crate::app::table::CameraMove;
use crate::app::theme::glyph;
use crate::app::user::LoadedRules;

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::CARDS,
        "Squads and cards",
        "Build a squad, or enter your own cards",
        GoTo(Screen::Builder),
    )
    .add_to(app, MenuSlot::Builder);
    app.add_plugins((files::plugin, panels::plugin, parade::plugin))
        .add_systems(
            OnEnter(Screen::Builder),
            (create.run_if(not(resource_exists::<Builder>)), enter),
        )
        .add_systems(
            Requests,
            warn_if_unsaved
                .run_if(on_message::<AskToQuit>)
                .in_set(RequestSet::Handle),
        );
}

fn create(rules: Res<LoadedRules>, mut commands: Commands) {
    commands.insert_resource(Builder::new(rules.main()));
}

fn enter(mut camera: MessageWriter<CameraMove>) {
    camera.write(CameraMove::Parade);
}

fn warn_if_unsaved(builder: If<Res<Builder>>, mut unsaved: MessageWriter<UnsavedWork>) {
    if builder.is_unsaved() || builder.draft.is_some() {
        unsaved.write(UnsavedWork {
            rank: 0,
            heading: "A squad or a card is not saved",
            screen: Some(Screen::Builder),
        });
    }
}
