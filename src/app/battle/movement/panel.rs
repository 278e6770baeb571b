//! The buttons that confirm a planted ghost, or take it back.

use bevy::prelude::*;

use super::CurrentDraft;
use crate::app::battle::input::{Controls, PlayerInput};
use crate::app::battle::question::{PromptBar, PromptBarPart, accept_button};
use crate::app::frame::Panels;
use crate::app::theme::widgets;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show_buttons.in_set(PromptBarPart::Answers));
}

pub(super) fn show_buttons(
    mut bar: ResMut<PromptBar>,
    current: Res<CurrentDraft>,
    mut controls: Controls,
) {
    let Some(draft) = &**current else { return };
    if draft.ghost.is_some()
        && let Some(ui) = bar.take_answers()
    {
        if widgets::button(ui, "Take back")
            .on_hover_text("Esc")
            .clicked()
        {
            controls.send(PlayerInput::Cancel);
        }
        let label = if draft.is_move() {
            "Move here"
        } else {
            "Place here"
        };
        accept_button(ui, label, &mut controls);
    }
}
