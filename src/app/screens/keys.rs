//! The keyboard in a battle. [`BATTLE`] and [`TABLE`] are what the help shows of it.

use bevy_egui::egui::{FocusDirection, Key, Modifiers, Ui};

use super::pressed;
use crate::app::panels::Out;
use crate::app::shell::{Act, CameraMove, Dialog, Intent, Session, Shell};
use crate::app::tools::{Tool, ToolAct};
use crate::content::DiceMode;
use crate::engine::{Awaiting, Player};
use crate::geometry::Unit;

pub const BATTLE: &[(&str, &str)] = &[
    ("Left click", "Choose. A move's first click plants a ghost, and a click on the ghost commits."),
    ("Enter", "Take the highlighted answer."),
    ("Tab, arrow keys", "Highlight another answer."),
    ("Esc", "Take back the ghost or a waypoint, put a tool down, and then open the menu."),
    ("Shift + click", "Add a waypoint to a move, or a bend to the tape."),
    ("Alt", "Hold to stop the ghost from snapping."),
    ("H", "A hint."),
    ("R", "The referee's tools."),
    ("1, 2", "Hold to peek at the first or the second player's tokens."),
];

/// Wherever there is a table.
pub const TABLE: &[(&str, &str)] = &[
    ("Right drag", "Orbit."),
    ("Middle drag, Shift + right drag, W A S D", "Pan."),
    ("Wheel, pinch", "Zoom."),
    ("F", "Centre on what is under the pointer, acting or selected."),
    ("T, Home", "Top view; the whole table."),
    ("Page Down, Page Up", "Cut away an upper floor; put it back."),
    ("M", "Measure: the tape, range rings and danger areas."),
    ("L", "Line of sight."),
    ("V", "Put the camera at the shooter's eye, or back."),
    ("U", "Inches or centimetres."),
    ("Ctrl+Z, Ctrl+Y, Ctrl+S", "Undo, redo, save. On a Mac, Cmd."),
    ("F1", "Rules and keys."),
];

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

pub fn battle(ui: &Ui, shell: &Shell, session: &Session, out: &mut Out) {
    // Tab and the arrows move the highlight, so they must not also move egui's focus.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let with = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    out.act(with(Modifiers::COMMAND, Key::Y) || with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z), Act::Redo);
    out.act(with(Modifiers::COMMAND, Key::Z), Act::Undo { agreed: false });
    if with(Modifiers::COMMAND, Key::S) {
        out.intents.push(Intent::Open(Dialog::Save { name: session.default_name() }));
    }
    out.act(
        with(Modifiers::SHIFT, Key::Tab) || pressed(ui, Key::ArrowLeft) || pressed(ui, Key::ArrowUp),
        Act::Cycle(-1),
    );
    out.act(pressed(ui, Key::Tab) || pressed(ui, Key::ArrowRight) || pressed(ui, Key::ArrowDown), Act::Cycle(1));
    let over = session.view.outcome.is_some() && session.replay.is_none();
    out.act(pressed(ui, Key::Enter), if over { Act::ShowResult(true) } else { Act::Accept });
    out.act(pressed(ui, Key::H), Act::Hint);
    let cancel = if shell.tools.active.is_some() { Intent::Tool(ToolAct::Cancel) } else { Intent::Battle(Act::Cancel) };
    out.when(pressed(ui, Key::Escape), cancel);

    if shell.settings.dice == DiceMode::Real && matches!(session.game().awaiting(), Awaiting::Roll(_)) {
        (1..).zip(DIGITS).for_each(|(face, key)| out.act(pressed(ui, key), Act::Face(face)));
    } else {
        out.peek = Player::BOTH.into_iter().find(|&player| ui.input(|input| input.key_down(DIGITS[player as usize])));
    }
    let focus =
        shell.table.hovered_piece().or(session.selected).or(session.question.as_ref().and_then(|it| it.subject));
    if let Some(at) = focus.and_then(|id| session.view.piece(id)?.at) {
        out.when(pressed(ui, Key::F), Intent::Camera(CameraMove::Focus(at)));
    }
    out.when(pressed(ui, Key::L), Intent::Tool(ToolAct::Toggle(Tool::Sight)));
    out.when(pressed(ui, Key::R) && session.replay.is_none(), Intent::Tool(ToolAct::Toggle(Tool::Referee)));
    table(ui, shell, out);
}

/// The keys that work wherever there is a table.
pub fn table(ui: &Ui, shell: &Shell, out: &mut Out) {
    let other = if shell.settings.unit == Unit::Inches { Unit::Centimeters } else { Unit::Inches };
    if let Some(ruling) = shell.tools.sight.ruling() {
        out.when(pressed(ui, Key::V), Intent::Camera(CameraMove::eye(ruling)));
    }
    for (key, intent) in [
        (Key::M, Intent::Tool(ToolAct::Toggle(Tool::Ruler))),
        (Key::U, Intent::Set(shell.settings.with(|settings| settings.unit = other))),
        (Key::T, Intent::Camera(CameraMove::Top)),
        (Key::Home, Intent::Camera(CameraMove::Overview)),
        (Key::PageDown, Intent::Floors(-1)),
        (Key::PageUp, Intent::Floors(1)),
        (Key::F1, Intent::Open(Dialog::Help { keys: false })),
    ] {
        out.when(pressed(ui, key), intent);
    }
}
