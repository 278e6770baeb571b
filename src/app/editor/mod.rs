//! The map editor.

mod dragging;
mod files;
mod generating;
mod importing;
mod keys;
mod marks;
mod mouse;
mod panels;
mod roofs;
mod standing;
mod state;
mod storeys;

pub use files::EditorRequest;
pub use state::Editor;

use bevy::prelude::*;

use crate::app::frame::{Awake, EditorMode, FrameSet, GoTo, Panels, RequestSet, Requests, Screen};
use crate::app::main_menu::{MenuButton, MenuSlot};
use crate::app::notices::report_failure;
use crate::app::quitting::{AskToQuit, Quitting, UnsavedWork};
use crate::app::table::{Overlay, OverlayLayer, TableView};
use crate::app::theme::glyph;
use crate::app::user::{UserFolder, UserSettings};

pub fn plugin(app: &mut App) {
    MenuButton::new(
        glyph::MAP_TRIFOLD,
        "Map editor",
        "Lay out a table, bring your own terrain, print the card",
        GoTo(Screen::Editor),
    )
    .add_to(app, MenuSlot::Editor);
    app.add_plugins((
        files::plugin,
        generating::plugin,
        keys::plugin,
        mouse::plugin,
        panels::plugin,
        roofs::plugin,
        standing::plugin,
    ))
    .configure_sets(Update, InEditor.run_if(is_open))
    .configure_sets(Panels, InEditor.run_if(is_open))
    .add_systems(
        Requests,
        (follow_mode, warn_if_unsaved.run_if(on_message::<AskToQuit>))
            .run_if(resource_exists::<Editor>)
            .after(files::handle)
            .in_set(RequestSet::Handle),
    )
    .add_systems(
        Update,
        (
            (
                follow_document.run_if(resource_exists::<Editor>),
                put_on_table.in_set(InEditor),
            )
                .chain()
                .in_set(FrameSet::Act),
            draw.in_set(InEditor).in_set(OverlayLayer::Screen),
        ),
    );
}

/// The systems that run only while the editor is showing.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct InEditor;

fn is_open(screen: Res<State<Screen>>, editor: Option<Res<Editor>>) -> bool {
    *screen == Screen::Editor && editor.is_some()
}

fn follow_mode(
    editor: Res<Editor>,
    mode: Option<Res<State<EditorMode>>>,
    mut next: ResMut<NextState<EditorMode>>,
) {
    let wanted = if editor.importing.is_some() {
        EditorMode::Importing
    } else {
        EditorMode::Editing
    };
    if mode.map_or(EditorMode::default(), |mode| **mode) != wanted {
        next.set(wanted);
    }
}

/// This runs on every screen, so that unsaved work still reaches the disk after the editor is left.
fn follow_document(
    mut editor: ResMut<Editor>,
    home: Res<UserFolder>,
    mut awake: ResMut<Awake>,
    mut quitting: ResMut<Quitting>,
    mut commands: Commands,
) {
    report_failure(&mut commands, editor.update(&home));
    if editor.is_busy() {
        awake.poll();
    }
    if editor.is_writing() {
        quitting.delay();
    }
}

fn put_on_table(editor: Res<Editor>, mut table: ResMut<TableView>) {
    if !table.has_map(&editor.view().map) {
        *table = TableView::of(editor.view().clone());
    }
}

fn draw(
    editor: Res<Editor>,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    mut overlay: ResMut<Overlay>,
) {
    editor.draw(&mut overlay, table.unit(&settings));
    overlay.mat_picture = editor.tracing();
    overlay.fades_terrain = overlay.mat_picture.is_some();
}

fn warn_if_unsaved(editor: Res<Editor>, mut unsaved: MessageWriter<UnsavedWork>) {
    if editor.is_unsaved() && editor.could_not_keep {
        unsaved.write(UnsavedWork {
            rank: 2,
            heading: "A map is not saved",
            screen: Some(Screen::Editor),
        });
    }
}
