//! The usual panel on the right: the card under the pointer, the odds and the log.

mod log;
mod odds;

use bevy::prelude::*;
use bevy_egui::egui::{Panel, ScrollArea, Ui};

use crate::app::battle::game::BattleLog;
use crate::app::battle::layout::{DETAILS_WIDTH, RightPanel, RightPanelPart};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{Prompt, featured_piece};
use crate::app::figures::{Appearance, show_card};
use crate::app::frame::{Panels, RootUi};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet};
use crate::app::user::UserFolder;
use crate::content::Home;
use crate::engine::{Input, PieceView};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            show_card_and_odds.in_set(RightPanelPart::Details),
            show_log.in_set(RightPanelPart::Log),
        ),
    );
}

fn show_card_and_odds(
    mut root: ResMut<RootUi>,
    mut right: ResMut<RightPanel>,
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    table: Res<TableView>,
    pointer: Res<TablePointer>,
    home: Res<UserFolder>,
) {
    if right.ui().is_some() {
        return;
    }
    let question = prompt.asked();
    let rolling = match question.map(|question| &question.input) {
        Some(Input::Roll { odds, .. }) => odds.as_ref(),
        _ => None,
    };
    let odds = rolling.or(prompt
        .proposal()
        .and_then(|proposal| proposal.preview.odds.as_ref()));
    let offered = question.and_then(|question| question.choices.get(prompt.highlighted())?.piece);
    let subject = pointer
        .hovered_piece()
        .or(prompt.selected())
        .or(prompt.aiming().piece)
        .or(featured_piece(&prompt, &playback, &log))
        .or(offered);
    let piece = subject.and_then(|id| table.shown()?.piece(id));

    right.open(
        &mut root,
        widgets::side(Panel::right("details"), DETAILS_WIDTH),
        |ui| {
            let share = if odds.is_some() { 0.3 } else { 0.42 };
            ScrollArea::vertical()
                .id_salt("card")
                .auto_shrink(false)
                .max_height((ui.available_height() * share).floor())
                .show(ui, |ui| card(ui, piece, &home));
            if let Some(odds) = odds {
                ui.separator();
                ui.scope(|ui| odds::show(ui, odds));
            }
        },
    );
}

fn card(ui: &mut Ui, piece: Option<&PieceView>, home: &Home) {
    if let Some(piece) = piece {
        show_card(
            ui,
            &piece.name,
            Appearance::of_piece(piece),
            &piece.sheet,
            home,
        );
    } else {
        ui.label(quiet("Point at a model or a marker to read its card."));
    }
}

fn show_log(mut right: ResMut<RightPanel>, playback: Res<Playback>, log: Res<BattleLog>) {
    if let Some(ui) = right.ui() {
        ui.separator();
        log::show(ui, playback.told(&log));
    }
}
