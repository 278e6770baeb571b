//! The mouse on the table, and the notes beside it that say what a click would do.

use bevy::prelude::*;
use bevy_egui::egui::{PointerButton, Rect, Ui, Vec2};

use super::prompt::Prompt;
use crate::app::battle::game::{BattleSet, Change, GameChanged, in_battle};
use crate::app::battle::input::{Controls, PlayerInput, Turn};

use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{
    Content, Label, LabelKind, Labels, Pointer, Side, TableArea, TableMouse, TablePointer,
};
use crate::app::theme;
use crate::engine::{Note, Preview, ThreatWay, Tone, View};

/// The square that a callout leaves clear for the mouse, in points.
const AROUND_THE_MOUSE: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, use_mouse.run_if(in_battle).in_set(UiSet::Mouse))
        .add_systems(Update, rest_after_an_answer.in_set(BattleSet::Prepare));
}

/// The mouse's place was meant for the last question, so the next one opens with nothing pointed at.
fn rest_after_an_answer(
    mut changes: MessageReader<GameChanged>,
    mut pointer: ResMut<TablePointer>,
) {
    for changed in changes.read() {
        if changed.change == Change::Answered {
            pointer.rest();
        }
    }
}

fn use_mouse(
    ui: Res<RootUi>,
    mut mouse: ResMut<TableMouse>,
    area: Res<TableArea>,
    pointer: Res<TablePointer>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    mut labels: ResMut<Labels>,
    mut controls: Controls,
) {
    let Some(table) = mouse.take() else { return };
    if !prompt.is_held_back
        && let Some(label) = callout(&ui, &area, pointer.live(), &prompt, &view)
    {
        labels.add(label);
    }
    let shift = ui.input(|input| input.modifiers.shift);
    if table.clicked() {
        controls.send(PlayerInput::ClickTable {
            pointer: pointer.under,
            shift,
        });
    }
    if table.dragged_by(PointerButton::Primary) {
        controls.send(if shift {
            PlayerInput::Turn(Turn::Towards(pointer.under))
        } else {
            PlayerInput::Drag
        });
    }
}

/// While the pointer is off the table, any warnings are shown beside the ghost instead.
fn callout(
    ui: &Ui,
    area: &TableArea,
    pointer: Pointer,
    prompt: &Prompt,
    view: &View,
) -> Option<Label> {
    let is_on_table = pointer.at.is_some() || pointer.piece.is_some();
    let (beside, notes) = match ui.ctx().pointer_hover_pos().filter(|_| is_on_table) {
        Some(mouse) => {
            let mut notes = prompt.notes_at(view, pointer);
            if let Some(aimed) = &prompt.aiming().proposal {
                notes.extend(threat_counts(&aimed.preview));
            }
            (mouse, notes)
        }
        None => {
            let proposal = prompt.proposal().filter(|it| it.preview.has_warning())?;
            let ghost = area.project(proposal.at()?.vec())?;
            (ghost, proposal.preview.notes.clone())
        }
    };
    (!notes.is_empty()).then(|| Label {
        kind: LabelKind::Callout,
        anchor: Rect::from_center_size(beside, Vec2::splat(AROUND_THE_MOUSE)),
        side: Side::BelowRight,
        content: Content::Notes(notes),
    })
}

impl Prompt {
    /// What a click here would do, or why it cannot.
    pub fn notes_at(&self, view: &View, pointer: Pointer) -> Vec<Note> {
        if let Some(notes) = &self.aiming().notes {
            return notes.clone();
        }
        let mut notes = Vec::new();
        if let Some(piece) = pointer.piece.and_then(|id| view.piece(id)) {
            notes.push(Note::new(Tone::Plain, &piece.name));
            for effect in &piece.effects {
                let icon = effect.sign.map_or("", theme::sign);
                let words = format!("{icon} {}", effect.word);
                notes.push(Note::new(Tone::Caution, words.trim_start()));
            }
            for (about, note) in self
                .question()
                .into_iter()
                .flat_map(|question| &question.notes)
            {
                if *about == piece.id {
                    notes.push(note.clone());
                }
            }
            if let Some(proposal) = self.considered()
                && self.choice_for(view, piece.id).is_some()
            {
                notes.extend(proposal.preview.notes.clone());
            }
        } else if let Some(piece) = view.feature_at(pointer.at) {
            notes.push(Note::new(Tone::Plain, view.map.terrain.name(piece)));
            for rule in &view.parts.features[piece].rules {
                notes.push(Note::new(
                    Tone::Caution,
                    format!("{}: {}", rule.word, rule.meaning),
                ));
            }
        }
        notes
    }
}

/// How many enemies could be attacked after a move, and how many could attack. The lines also say
/// what the chips on those enemies mean.
fn threat_counts(preview: &Preview) -> Vec<Note> {
    let threats = preview.standings.iter();
    let ways: Vec<ThreatWay> = threats
        .filter_map(|(_, note)| Some(note.threat.as_ref()?.way))
        .collect();
    let mut notes = Vec::new();
    for (way, words) in [
        (ThreatWay::Dealt, "could attack"),
        (ThreatWay::Suffered, "could be attacked by"),
    ] {
        let count = ways.iter().filter(|other| **other == way).count();
        if count > 0 {
            let text = format!("{} {words} {count}", theme::threat(way));
            notes.push(Note::new(way.into(), text));
        }
    }
    notes
}
