//! The rings that a piece carries, such as its range or the reach of its trigger.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::app::battle::game::in_battle;
use crate::app::battle::question::Prompt;
use crate::app::table::{Overlay, OverlayLayer, TablePiece, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::ToolInHand;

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
    mut overlay: ResMut<Overlay>,
) {
    let Some(view) = table.shown() else { return };
    let proposal = prompt.proposal().filter(|_| in_hand.is_empty());
    let hovered = pointer.hovered_piece().filter(|_| in_hand.is_empty());
    for (piece, colour) in &pieces {
        let Some(model) = piece.model() else { continue };
        let colour = colour.map_or(theme::side(piece.colours), |colour| **colour);
        let is_hovered = hovered == Some(piece.id);
        let is_involved =
            proposal.is_some_and(|proposal| proposal.preview.involved.contains(&piece.id));
        let is_stressed = is_hovered || is_involved && piece.owner.is_none();
        for (index, ring) in piece
            .rings
            .iter()
            .enumerate()
            .filter(|(_, ring)| ring.always || is_hovered)
        {
            let strength = match index {
                _ if is_stressed => 1.0,
                0 => 0.8,
                _ => 0.3,
            };
            let at = overlay.ring(
                view,
                model,
                ring.distance,
                colour.gamma_multiply(strength),
                is_stressed,
            );
            if let Some(at) = at.filter(|_| is_hovered) {
                overlay.label(at, &ring.label, colour);
            }
        }
    }
}
