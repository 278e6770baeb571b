//! What a move adds to the overlay: the area in reach, its waypoints, and whom it would affect.

use bevy::prelude::*;

use super::CurrentDraft;
use crate::app::battle::question::{Prompt, WhileAnswering};
use crate::app::battle::secrets::BattleView;
use crate::app::table::{Detail, Overlay, OverlayLayer, TablePiece, Trace};
use crate::app::theme;
use crate::engine::{Command, Figure, Input, PieceId, Tone};
use crate::geometry::Body;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (draw_draft, draw_affected)
            .in_set(OverlayLayer::Answer)
            .in_set(WhileAnswering),
    );
}

fn draw_draft(
    current: Res<CurrentDraft>,
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    detail: Res<Detail>,
    mut overlay: ResMut<Overlay>,
) {
    if let Some(Input::Adjust { pieces }) = prompt.input() {
        for model in pieces.iter().filter_map(|&id| view.piece(id)?.model()) {
            overlay.halo(model, 0.06, theme::REACH);
        }
    }
    let Some(draft) = &**current else { return };
    overlay.wash(&draft.wash);
    if draft.has_left_safe_ground() || *detail == Detail::Full {
        overlay.traces.push(Trace {
            segments: draft.wash.risky_border.clone(),
            colour: theme::ink(Tone::Bad),
            bold: false,
        });
    }
    for leg in draft.waypoints.iter().filter_map(|route| route.last()) {
        overlay.halo(Body::POINT.at(leg.to), 0.2, theme::TEXT);
    }
    // Enter would take the suggestion, so it stays in sight while the pointer tries other spots.
    if draft.hover.is_some()
        && draft.ghost.is_none()
        && let Some(offered) = prompt.considered()
        && matches!(offered.command, Command::Move(_))
        && let Some((_, model)) = offered.preview.ghost_in(&view)
    {
        overlay.halo(model, 0.0, theme::ACCENT.gamma_multiply(0.6));
    }
}

/// Whether the move in view would affect this piece.
pub fn is_affected_by_move(prompt: &Prompt, piece: PieceId) -> bool {
    prompt.proposal().is_some_and(|proposal| {
        !proposal.preview.track.is_empty() && proposal.preview.involved.contains(&piece)
    })
}

/// Mines are marked by their own plugin.
fn draw_affected(prompt: Res<Prompt>, pieces: Query<&TablePiece>, mut overlay: ResMut<Overlay>) {
    for piece in pieces
        .iter()
        .filter(|piece| !matches!(piece.figure, Figure::Mine(_)))
    {
        if let Some(model) = piece
            .model()
            .filter(|_| is_affected_by_move(&prompt, piece.id))
        {
            overlay.halo(model, 0.12, theme::tone(Tone::Bad));
        }
    }
}
