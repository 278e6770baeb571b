//! The rings that a piece carries, such as its range or the reach of its trigger. Most are drawn
//! only while they matter.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::app::battle::game::in_battle;
use crate::app::battle::question::Prompt;
use crate::app::table::{Detail, Overlay, OverlayLayer, TablePiece, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::ToolInHand;
use crate::engine::RingUse;

/// A warning shows once the ghost's centre is this near to it, in inches.
const NEAR: f64 = 2.0;

/// The colour of a piece's rings, in place of its side's.
#[derive(Component, Deref)]
pub struct RingColour(pub Color32);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_battle).in_set(OverlayLayer::Rings));
}

fn draw(
    pieces: Query<(&TablePiece, Option<&RingColour>)>,
    table: Res<TableView>,
    prompt: Res<Prompt>,
    pointer: Res<TablePointer>,
    in_hand: Res<ToolInHand>,
    detail: Res<Detail>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(view) = table.shown() else { return };
    let proposal = prompt.proposal().filter(|_| in_hand.is_empty());
    let aimed_at = prompt.tried().and_then(|tried| tried.at());
    let hovered = pointer.hovered_piece().filter(|_| in_hand.is_empty());
    for (piece, colour) in &pieces {
        let Some(model) = piece.model() else { continue };
        let colour = colour.map_or(theme::side(piece.colours), |colour| **colour);
        let is_hovered = hovered == Some(piece.id);
        let is_set_off = piece.owner.is_none()
            && proposal.is_some_and(|proposal| proposal.preview.involved.contains(&piece.id));
        let from_ghost = aimed_at.map(|at| at.vec().distance(model.at.vec()) - model.body.radius());
        for ring in &piece.rings {
            let is_near = from_ghost.is_some_and(|gap| gap < ring.distance.as_inches() + NEAR);
            let is_shown = match ring.purpose {
                RingUse::Goal => true,
                RingUse::Warning => is_near && !is_set_off || *detail == Detail::Full,
                RingUse::Aftermath => is_set_off || *detail == Detail::Full,
                RingUse::Reference => false,
            };
            if !is_shown && !is_hovered {
                continue;
            }
            let is_stressed = is_hovered || is_set_off;
            let strength = if is_stressed { 1.0 } else { 0.8 };
            let ink = colour.gamma_multiply(strength);
            let at = overlay.ring(view, model, ring.distance, ink, is_stressed);
            if let Some(at) = at.filter(|_| is_hovered) {
                overlay.label(at, &ring.label, colour);
            }
        }
    }
}
