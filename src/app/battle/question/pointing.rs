//! The mouse on the table, and the notes beside it that say what a click would do.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, PointerButton, Pos2, Ui, Vec2, vec2};

use super::prompt::Prompt;
use crate::app::battle::game::{BattleSet, Change, GameChanged, in_battle};
use crate::app::battle::input::{Controls, PlayerInput, Turn};

use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{Pointer, TableArea, TableMouse, TablePointer};
use crate::app::theme::{self, SMALL};
use crate::engine::{Note, Tone, View};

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
    mut controls: Controls,
) {
    let Some(table) = mouse.take() else { return };
    if !prompt.is_held_back {
        show_notes(&ui, &area, pointer.live(), &prompt, &view);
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
fn show_notes(ui: &Ui, area: &TableArea, pointer: Pointer, prompt: &Prompt, view: &View) {
    let is_on_table = pointer.at.is_some() || pointer.piece.is_some();
    if let Some(mouse) = ui.ctx().pointer_hover_pos().filter(|_| is_on_table) {
        callout(ui, area, mouse, prompt.notes_at(view, pointer));
    } else if let Some(proposal) = prompt.proposal()
        && proposal
            .preview
            .notes
            .iter()
            .any(|note| note.tone == Tone::Bad)
        && let Some(ghost) = proposal.at().and_then(|at| area.project(at.vec()))
        && area.rect.contains(ghost)
    {
        callout(ui, area, ghost, proposal.preview.notes.clone());
    }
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

fn callout(ui: &Ui, area: &TableArea, beside: Pos2, notes: Vec<Note>) {
    let painter = ui
        .ctx()
        .layer_painter(egui::LayerId::new(egui::Order::Tooltip, "pointer".into()));
    let lines: Vec<_> = notes
        .into_iter()
        .map(|note| {
            painter.layout(
                note.text,
                theme::regular(SMALL),
                theme::ink(note.tone),
                260.0,
            )
        })
        .collect();
    let Some(size) = lines
        .iter()
        .map(|line| line.size())
        .reduce(|a, b| vec2(a.x.max(b.x), a.y + b.y))
    else {
        return;
    };

    let padding = vec2(6.0, 3.0);
    let fits = (beside + size + Vec2::splat(40.0)).x < area.rect.right();
    let (align, offset) = if fits {
        (Align2::LEFT_TOP, vec2(22.0, 16.0))
    } else {
        (Align2::RIGHT_TOP, vec2(-22.0, 16.0))
    };
    let rect = align.anchor_size(beside + offset, size + 2.0 * padding);
    let rect = rect.translate(vec2(0.0, (area.rect.bottom() - rect.bottom()).min(0.0)));
    painter.rect_filled(rect, 4.0, theme::VEIL);
    let mut at = rect.min + padding;
    for line in lines {
        let height = line.size().y;
        painter.galley(at, line, theme::TEXT);
        at.y += height;
    }
}
