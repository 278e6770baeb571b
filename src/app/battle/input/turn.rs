//! The ways of turning a model: two keys, two buttons, and dragging with Shift.

use bevy_egui::egui::Ui;

use super::{Controls, PlayerInput};
use crate::app::table::Pointer;
use crate::app::theme::{glyph, widgets};
use crate::app::user::Keys;
use crate::content::{Settings, Shortcut};
use crate::geometry::{Facing, Model};

/// The degrees of one step, which dragging snaps to as well.
const STEP: f64 = 15.0;
/// The pointer gives no direction until it is this many inches from the model's centre.
const DEAD_ZONE: f64 = 0.2;

/// Each direction's key, icon, and steps anticlockwise.
const DIRECTIONS: [(Shortcut, &str, i8); 2] = [
    (Shortcut::TurnLeft, glyph::ARROW_COUNTER_CLOCKWISE, 1),
    (Shortcut::TurnRight, glyph::ARROW_CLOCKWISE, -1),
];

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    /// So many steps anticlockwise.
    Steps(i8),
    Towards(Pointer),
}

impl Turn {
    pub fn is_dragged(self) -> bool {
        matches!(self, Self::Towards(_))
    }

    /// The facing that this turn gives a model.
    pub fn facing_of(self, model: Model) -> Facing {
        let snapped =
            |facing: Facing| Facing::from_degrees((facing.degrees() / STEP).round() * STEP);
        match self {
            Self::Steps(steps) => snapped(model.facing).turned(f64::from(steps) * STEP),
            Self::Towards(pointer) => {
                let way = pointer.at.map(|at| at.plan() - model.at.plan());
                match way
                    .filter(|way| way.length() > DEAD_ZONE)
                    .and_then(Facing::along)
                {
                    Some(facing) if pointer.exact => facing,
                    Some(facing) => snapped(facing),
                    None => model.facing,
                }
            }
        }
    }
}

pub(super) fn read_keys(keys: Keys, mut controls: Controls) {
    for (shortcut, _, steps) in DIRECTIONS {
        if keys.used(shortcut) {
            controls.send(PlayerInput::Turn(Turn::Steps(steps)));
        }
    }
}

pub fn turn_buttons(ui: &mut Ui, settings: &Settings, controls: &mut Controls) {
    let mut directions = DIRECTIONS;
    if ui.layout().prefer_right_to_left() {
        directions.reverse();
    }
    for (shortcut, icon, steps) in directions {
        let hint = settings.with_key(shortcut.words(), shortcut);
        let button = widgets::button(ui, icon).on_hover_text(format!(
            "{hint}. Shift + drag turns it towards the pointer."
        ));
        widgets::describe(&button, shortcut.words());
        if button.clicked() {
            controls.send(PlayerInput::Turn(Turn::Steps(steps)));
        }
    }
}
