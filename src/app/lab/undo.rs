//! Undo in the lab, which also brings back a dispute that another has replaced.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Modifiers};

use super::state::Lab;
use crate::app::frame::{Awake, FrameSet, KeyboardFocus, Panels, Screen, UiSet};
use crate::app::table::TablePointer;
use crate::app::user::Keys;
use crate::dispute::Dispute;

const MOST_STEPS: usize = 200;

#[derive(Message, Clone, Copy, Debug)]
pub struct UndoInLab;

/// The disputes that the lab has held, each with its name. The last is the present one, unless that
/// is still being typed or dragged.
#[derive(Resource, Default)]
pub struct LabHistory {
    steps: Vec<(Dispute, String)>,
}

impl LabHistory {
    pub fn can_undo(&self) -> bool {
        self.steps.len() > 1
    }

    pub fn note(&mut self, lab: &Lab) {
        match self.steps.last_mut() {
            Some((last, name)) if last.asks_the_same_as(&lab.dispute) => name.clone_from(&lab.name),
            _ => self.steps.push((lab.dispute.clone(), lab.name.clone())),
        }
        if self.steps.len() > MOST_STEPS {
            self.steps.remove(0);
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<UndoInLab>()
        .init_resource::<LabHistory>()
        .add_systems(
            Update,
            (undo.run_if(on_message::<UndoInLab>), note_changes)
                .chain()
                .run_if(in_state(Screen::Lab))
                .in_set(FrameSet::Sync),
        )
        .add_systems(
            Panels,
            read_key.run_if(in_state(Screen::Lab)).in_set(UiSet::Keys),
        );
}

fn read_key(keys: Keys, mut requests: MessageWriter<UndoInLab>) {
    if keys.pressed_with(Modifiers::COMMAND, Key::Z) {
        requests.write(UndoInLab);
    }
}

/// What is typed into one field, dragged in one go or marked in one dialog is one step.
fn note_changes(
    lab: Res<Lab>,
    focus: Res<KeyboardFocus>,
    pointer: Res<TablePointer>,
    mut history: ResMut<LabHistory>,
) {
    if history.steps.is_empty() || (focus.is_free() && !pointer.is_held) {
        history.note(&lab);
    }
}

fn undo(mut lab: ResMut<Lab>, mut history: ResMut<LabHistory>, mut awake: ResMut<Awake>) {
    history.note(&lab);
    if history.can_undo() {
        history.steps.pop();
    }
    if let Some((dispute, name)) = history.steps.last() {
        lab.open(dispute.clone());
        lab.name.clone_from(name);
        awake.stay();
    }
}
