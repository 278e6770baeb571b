//! A ring under each model that has lost its turn, and round each building that is going up, so
//! that their state can be read from across the table.

use bevy::prelude::*;

use crate::app::battle::game::in_battle;
use crate::app::table::{Overlay, OverlayLayer, TableView};
use crate::app::theme;
use crate::engine::{Icon, PieceView, Sign, View};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_battle).in_set(OverlayLayer::Rings));
}

fn draw(table: Res<TableView>, mut overlay: ResMut<Overlay>) {
    let Some(view) = table.shown() else { return };
    for piece in &view.pieces {
        let Some(model) = piece.model() else { continue };
        if let Some(sign) = disabling_sign(view, piece) {
            overlay.broken_halo(model, 0.22, theme::sign_colour(sign));
        } else if matches!(piece.counters, Some((Icon::Build, _))) {
            overlay.broken_halo(model, 0.15, theme::side(piece.owner));
        }
    }
}

/// A team's state is that of each of its models.
fn disabling_sign(view: &View, piece: &PieceView) -> Option<Sign> {
    let team = view.team_of(piece.id);
    let effects = team.map_or(&piece.effects, |team| &team.effects);
    let signs = effects.iter().filter_map(|effect| effect.sign);
    signs.filter(|sign| sign.disables()).min()
}
