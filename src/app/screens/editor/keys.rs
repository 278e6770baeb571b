//! The keyboard in the editor. `docs/maps.md` lists it for the help.

use bevy_egui::egui::{FocusDirection, Key, Modifiers, Ui};

use crate::app::panels::Out;
use crate::app::screens::{keys, pressed};
use crate::app::shell::{CameraMove, EditorAct, Intent, Shell};
use crate::app::tools::{Tool, ToolAct};
use crate::content::Shortcut;
use crate::editor::{Edit, Thing};
use crate::geometry::{DVec3, Point};

pub fn press(ui: &Ui, shell: &mut Shell, out: &mut Out) {
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    keys::table(ui, shell, out);
    out.when(
        keys::used(ui, shell, Shortcut::Sight),
        Intent::Tool(ToolAct::Toggle(Tool::Sight)),
    );
    out.when(
        shell.tools.active.is_some() && pressed(ui, Key::Escape),
        Intent::Tool(ToolAct::Cancel),
    );
    let focus = keys::used(ui, shell, Shortcut::Focus);
    let Some(editor) = shell.editor.as_mut().filter(|editor| !editor.is_dragging()) else {
        return;
    };
    let with = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    let command = |key| with(Modifiers::COMMAND, key);

    out.edit(command(Key::S), EditorAct::Save);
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
        out.edit(paste && editor.clipboard.is_none(), EditorAct::Trace(None));
        editor.paste();
    }
    if cut || pressed(ui, Key::Delete) || pressed(ui, Key::Backspace) {
        editor.edit(Edit::Delete, None);
    }

    if with(Modifiers::SHIFT, Key::R) {
        editor.turn(-15.0);
    } else if with(Modifiers::NONE, Key::R) {
        editor.turn(15.0);
    } else if pressed(ui, Key::Enter) {
        editor.finish_drawing();
    } else if pressed(ui, Key::Escape) {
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
    if let Some(bounds) = editor.document.bounds() {
        out.when(
            focus,
            Intent::Camera(CameraMove::Focus(Point::near(bounds.foot))),
        );
    }
}
