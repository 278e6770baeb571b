//! The keyboard in the editor. `docs/maps.md` lists it for the help.

use bevy::prelude::*;
use bevy_egui::egui::{FocusDirection, Key, Modifiers};

use super::InEditor;
use super::files::EditorRequest;
use super::state::Editor;
use crate::app::frame::{EditorMode, Panels, RootUi, UiSet, keys_are_free};
use crate::app::table::CameraMove;
use crate::app::user::Keys;
use crate::content::Shortcut;
use crate::editor::{Edit, Thing};
use crate::geometry::{DVec3, Point};

pub(super) fn plugin(app: &mut App) {
    // The keys are read after the panels, so that a widget in them gets its own first.
    app.add_systems(
        Panels,
        read_keys
            .run_if(keys_are_free)
            .run_if(in_state(EditorMode::Editing))
            .in_set(InEditor)
            .in_set(UiSet::Between),
    );
}

fn read_keys(ui: Res<RootUi>, keys: Keys, mut editor: ResMut<Editor>, mut commands: Commands) {
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let focus = keys.used(Shortcut::Focus);
    if editor.is_dragging() {
        return;
    }
    let editor = &mut *editor;
    let with = |modifiers, key| keys.pressed_with(modifiers, key);
    let command = |key| with(Modifiers::COMMAND, key);

    if command(Key::S) {
        commands.write_message(EditorRequest::Save);
    }
    if command(Key::Y) || with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) {
        editor.document.redo();
    } else if command(Key::Z) {
        editor.document.undo();
    } else if command(Key::A) {
        let all = Thing::all(editor.document.file())
            .enumerate()
            .filter(|(_, thing)| !matches!(thing, Thing::Zone(_)));
        editor
            .document
            .select(all.map(|(index, _)| index).collect::<Vec<_>>());
    } else if command(Key::G) {
        editor.edit(Edit::Group, None);
    }
    let [copy, cut, paste, duplicate] = [Key::C, Key::X, Key::V, Key::D].map(command);
    if copy || cut || duplicate {
        editor.copy();
    }
    if paste || duplicate {
        if paste && editor.clipboard.is_none() {
            commands.write_message(EditorRequest::Trace(None));
        }
        editor.paste();
    }
    if cut || keys.pressed(Key::Delete) || keys.pressed(Key::Backspace) {
        editor.edit(Edit::Delete, None);
    }

    if with(Modifiers::SHIFT, Key::R) {
        editor.turn(-15.0);
    } else if with(Modifiers::NONE, Key::R) {
        editor.turn(15.0);
    } else if keys.pressed(Key::Enter) {
        editor.finish_drawing();
    } else if keys.pressed(Key::Escape) {
        editor.cancel();
    }
    let step = editor
        .snapping
        .grid
        .map_or(1.0 / 16.0, |grid| grid.as_inches());
    for (key, way) in [
        (Key::ArrowLeft, DVec3::NEG_X),
        (Key::ArrowRight, DVec3::X),
        (Key::ArrowDown, DVec3::NEG_Y),
        (Key::ArrowUp, DVec3::Y),
    ] {
        if with(Modifiers::NONE, key) {
            editor.edit(editor.document.settling(way * step, None), None);
        }
    }
    if let Some(bounds) = editor.document.bounds().filter(|_| focus) {
        commands.write_message(CameraMove::Focus(Point::near(bounds.foot)));
    }
}
