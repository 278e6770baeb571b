//! Turning the ghost of a model that has a facing.

use bevy::prelude::*;

use super::CurrentDraft;
use super::draft::{Draft, Wish};
use crate::app::battle::game::{Battle, BattleSet};
use crate::app::battle::input::{Controls, Handling, PendingInput, PlayerInput, turn_buttons};
use crate::app::battle::question::{Prompt, PromptBar, PromptBarPart, Proposal};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::Panels;
use crate::app::tools::ToolInHand;
use crate::app::user::UserSettings;
use crate::engine::{PieceView, View};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, turn.in_set(BattleSet::Compose))
        .add_systems(
            Panels,
            show_buttons
                .before(super::panel::show_buttons)
                .in_set(PromptBarPart::Answers),
        );
}

/// The piece that is being placed or moved, if it can be turned.
pub(super) fn turnable<'a>(
    draft: &Draft,
    prompt: &Prompt,
    view: &'a View,
) -> Option<&'a PieceView> {
    let mover = prompt.question()?.subject.filter(|_| draft.is_move());
    let piece = view.piece(draft.piece.or(mover)?)?;
    piece.facing.is_some().then_some(piece)
}

fn turn(
    mut pending: ResMut<PendingInput>,
    mut current: ResMut<CurrentDraft>,
    battle: Res<Battle>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    settings: Res<UserSettings>,
) {
    pending.handle(|input| {
        let &PlayerInput::Turn(turn) = input else {
            return Handling::Pass;
        };
        let Some(draft) = &mut **current else {
            return Handling::Pass;
        };
        let Some(piece) = turnable(draft, &prompt, &view) else {
            return Handling::Pass;
        };
        let game = battle.game();
        if draft.ghost.is_none() && draft.hover.is_none() {
            // With nothing pointed at, it turns where it stands, or where it would be placed.
            let at = piece.at.or(prompt.considered().and_then(Proposal::at));
            draft.point(game, at.map(|at| Wish { at, snap: false }), settings.unit);
            draft.plant();
        } else if draft.ghost.is_none() && turn.is_dragged() {
            draft.plant();
        }
        let planted = draft.ghost.as_ref().map(|ghost| &ghost.proposal);
        let shown = planted.or(draft.hover.as_ref());
        let ghost = shown.and_then(|proposal| proposal.preview.ghost_in(&view));
        let model = ghost.map(|(_, model)| model).or(piece.model());
        if let Some(model) = model {
            // A facing that was asked for and does not fit is turned on from, so keys get past it.
            let model = model.turned_to(draft.facing.unwrap_or(model.facing));
            draft.turn_to(game, turn.facing_of(model), settings.unit);
        }
        Handling::Take
    });
}

/// They come before the answers, which change, so that they stay under the mouse.
fn show_buttons(
    mut bar: ResMut<PromptBar>,
    current: Res<CurrentDraft>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
    mut controls: Controls,
) {
    if let Some(draft) = &**current
        && in_hand.is_empty()
        && turnable(draft, &prompt, &view).is_some()
        && let Some(ui) = bar.ui()
    {
        turn_buttons(ui, &settings, &mut controls);
    }
}
