//! The keyboard in a battle, and wherever there is a table. `docs/playing.md` lists it for the
//! help.

use bevy_egui::egui::{Event, FocusDirection, Key, Modifiers, Ui, vec2};
use parry3d::glamx::IVec2;

use super::pressed;
use crate::app::panels::Out;
use crate::app::shell::{Act, CameraMove, Dialog, Intent, Screen, Session, Shell, Steering, Topic};
use crate::app::tools::{Tool, ToolAct};
use crate::content::{DiceMode, Shortcut};
use crate::engine::{Awaiting, Player};
use crate::geometry::{DVec2, LengthUnit};

/// How far an arrow key takes a ghost, in inches, and how far with Shift.
const NUDGES: [f64; 2] = [0.5, 0.1];

const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

/// A key that the settings name and egui does not know counts as the usual one.
fn key(shell: &Shell, shortcut: Shortcut) -> Option<Key> {
    Key::from_name(shell.settings.key(shortcut)).or(Key::from_name(shortcut.usual_key()))
}

pub fn used(ui: &Ui, shell: &Shell, shortcut: Shortcut) -> bool {
    key(shell, shortcut).is_some_and(|key| pressed(ui, key))
}

fn held(ui: &Ui, shell: &Shell, shortcut: Shortcut) -> bool {
    key(shell, shortcut)
        .is_some_and(|key| ui.input(|input| input.key_down(key) && !input.modifiers.command))
}

pub fn steering(ui: &Ui, shell: &Shell) -> Steering {
    let axis =
        |less, more| f32::from(i8::from(held(ui, shell, more)) - i8::from(held(ui, shell, less)));
    Steering {
        pan: [
            axis(Shortcut::Left, Shortcut::Right),
            axis(Shortcut::Back, Shortcut::Forward),
        ],
        orbit: axis(Shortcut::OrbitLeft, Shortcut::OrbitRight),
        zoom: axis(Shortcut::ZoomOut, Shortcut::ZoomIn),
    }
}

fn arrows(ui: &Ui, shell: &Shell, out: &mut Out) {
    let table = &shell.table;
    let middle = shell.table.rect.center();
    let ground = |offset| Some(table.ray(middle + offset)?.at_height(0.0)?.truncate());
    for (key, way) in [
        (Key::ArrowLeft, IVec2::NEG_X),
        (Key::ArrowRight, IVec2::X),
        (Key::ArrowUp, IVec2::NEG_Y),
        (Key::ArrowDown, IVec2::Y),
    ] {
        let presses = ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let fine = ui.input(|input| input.modifiers.shift);
        let along = ground(vec2(way.x as f32, way.y as f32) * 20.0).zip(ground(vec2(0.0, 0.0)));
        let along = along
            .and_then(|(to, from)| (to - from).try_normalize())
            .unwrap_or(DVec2::ZERO);
        for _ in 0..presses {
            out.act(true, Act::Arrow(way, along * NUDGES[usize::from(fine)]));
        }
    }
}

pub fn battle(ui: &Ui, shell: &Shell, session: &Session, out: &mut Out) {
    // Tab and the arrows move the highlight, so they must not also move egui's focus.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    let any_key = ui.input(|input| {
        input
            .events
            .iter()
            .any(|event| matches!(event, Event::Key { pressed: true, .. }))
    });
    out.act(
        any_key && session.is_acting_out() && session.replay.is_none(),
        Act::Skip,
    );
    let with = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
    out.act(
        with(Modifiers::COMMAND, Key::Y) || with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z),
        Act::Redo,
    );
    out.act(
        with(Modifiers::COMMAND, Key::Z),
        Act::Undo { agreed: false },
    );
    if with(Modifiers::COMMAND, Key::S) {
        out.intents.push(Intent::Open(Dialog::Save {
            name: session.default_name(),
        }));
    }
    out.act(with(Modifiers::SHIFT, Key::Tab), Act::Cycle(-1));
    out.act(pressed(ui, Key::Tab), Act::Cycle(1));
    arrows(ui, shell, out);
    let over = session.view.status.outcome.is_some() && session.replay.is_none();
    out.act(
        pressed(ui, Key::Enter),
        if over {
            Act::ShowResult(true)
        } else {
            Act::Accept
        },
    );
    for (shortcut, act) in [
        (Shortcut::Hint, Act::Hint),
        (Shortcut::NextPiece, Act::NextPiece),
        (Shortcut::NextFloor, Act::NextFloor),
        (Shortcut::NextDescent, Act::NextDescent),
    ] {
        out.act(used(ui, shell, shortcut), act);
    }
    let cancel = if shell.tools.active.is_some() {
        Intent::Tool(ToolAct::Cancel)
    } else {
        Intent::Battle(Act::Cancel)
    };
    out.when(pressed(ui, Key::Escape), cancel);

    if shell.settings.dice == DiceMode::Real
        && matches!(session.game().awaiting(), Awaiting::Roll(_))
    {
        for (face, key) in (1..).zip(DIGITS) {
            out.act(pressed(ui, key), Act::Face(face));
        }
    } else {
        // A peek begins only with a fresh press, as the key may still be down from typing a die.
        out.peek = Player::BOTH.into_iter().find(|&player| {
            let shortcut = [Shortcut::PeekOne, Shortcut::PeekTwo][player];
            held(ui, shell, shortcut)
                && (used(ui, shell, shortcut) || session.peeking == Some(player))
        });
    }
    let subject = session
        .question
        .as_ref()
        .and_then(|question| question.subject);
    let focus = shell.table.hovered_piece().or(session.selected).or(subject);
    if let Some(at) = focus.and_then(|id| session.view.piece(id)?.at) {
        out.when(
            used(ui, shell, Shortcut::Focus),
            Intent::Camera(CameraMove::Focus(at)),
        );
    }
    out.when(
        used(ui, shell, Shortcut::Sight),
        Intent::Tool(ToolAct::Toggle(Tool::Sight)),
    );
    out.when(
        used(ui, shell, Shortcut::Referee) && session.replay.is_none(),
        Intent::Tool(ToolAct::Toggle(Tool::Referee)),
    );
    table(ui, shell, out);
}

/// The keys that work wherever there is a table.
pub fn table(ui: &Ui, shell: &Shell, out: &mut Out) {
    let other = if shell.settings.unit == LengthUnit::Inches {
        LengthUnit::Centimeters
    } else {
        LengthUnit::Inches
    };
    if let Some(ruling) = shell.tools.sight.ruling() {
        out.when(
            used(ui, shell, Shortcut::Eye),
            Intent::Camera(CameraMove::eye(ruling)),
        );
    }
    let topic = match shell.screen {
        Screen::Editor(_) => Topic::Maps,
        Screen::Lab(_) => Topic::Sight,
        _ => Topic::Rules,
    };
    for (shortcut, intent) in [
        (
            Shortcut::Measure,
            Intent::Tool(ToolAct::Toggle(Tool::Ruler)),
        ),
        (
            Shortcut::Unit,
            Intent::Set(shell.settings.with(|settings| settings.unit = other)),
        ),
        (Shortcut::TopView, Intent::Camera(CameraMove::Top)),
        (Shortcut::WholeTable, Intent::Camera(CameraMove::Overview)),
        (Shortcut::CutFloor, Intent::Floors(-1)),
        (Shortcut::RestoreFloor, Intent::Floors(1)),
        (Shortcut::Help, Intent::help(topic)),
    ] {
        out.when(used(ui, shell, shortcut), intent);
    }
}
