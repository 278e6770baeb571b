//! The usual panel on the right: the card under the pointer, the odds and the log.

mod card;
mod log;
mod odds;

use bevy::prelude::*;
use bevy_egui::egui::Panel;

use crate::app::battle::game::BattleLog;
use crate::app::battle::layout::{DETAILS_WIDTH, LEAST_LOG, RightPanel, RightPanelPart};
use crate::app::battle::playback::Playback;
use crate::app::battle::question::{Prompt, featured_piece};
use crate::app::frame::{Panels, RootUi};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::GAP;
use crate::app::theme::widgets::{self, quiet};
use crate::app::user::UserFolder;
use crate::engine::Input;

/// The room that is left for the dice tray.
const FOR_DICE: f32 = 140.0;

/// The most that the card and the odds take together, in a tall window.
const TALLEST: f32 = 540.0;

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
    mut forms: Local<card::Forms>,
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

    let reserved = right.reserved();
    let panel = widgets::side(Panel::right("details"), DETAILS_WIDTH);
    right.open(&mut root, panel, |ui| {
        // The height does not depend on the card, so that what is below holds still.
        let height = (ui.available_height() - LEAST_LOG - FOR_DICE).min(TALLEST) - reserved;
        let bottom = ui.cursor().top() + height;
        let for_odds = odds.map_or(0.0, |odds| {
            card::measure(ui, "odds", |ui| odds::show(ui, odds)) + 2.0 * GAP
        });
        if let Some(piece) = piece {
            forms.show(ui, piece, height - for_odds, &home);
        } else {
            ui.label(quiet("Point at a model or a marker to read its card."));
        }
        if let Some(odds) = odds {
            ui.separator();
            ui.scope(|ui| odds::show(ui, odds));
        }
        ui.add_space((bottom - ui.cursor().top()).max(0.0));
    });
}

fn show_log(mut right: ResMut<RightPanel>, playback: Res<Playback>, log: Res<BattleLog>) {
    if let Some(ui) = right.ui() {
        ui.separator();
        log::show(ui, playback.told(&log));
    }
}
