//! Mines: the sign above each, the colour of its trigger ring, a mark on those that a planned move
//! would wake, and the blast when one goes off.

mod blast;

use bevy::prelude::*;

use crate::app::battle::movement::is_affected_by_move;
use crate::app::battle::question::{Prompt, WhileAnswering};
use crate::app::battle::rings::RingColour;
use crate::app::frame::FrameSet;
use crate::app::table::{Overlay, OverlayLayer, Symbol, TablePiece};
use crate::app::theme;
use crate::engine::{Figure, Icon, Tone};

#[derive(Component)]
pub struct Mine {
    pub kind: Icon,
}

pub fn plugin(app: &mut App) {
    app.add_plugins(blast::plugin).add_systems(
        Update,
        (
            (find_mines, dress_mines).chain().in_set(FrameSet::Mark),
            mark_woken
                .in_set(OverlayLayer::Preview)
                .in_set(WhileAnswering),
        ),
    );
}

fn find_mines(mut commands: Commands, pieces: Query<(Entity, &TablePiece), Added<TablePiece>>) {
    for (entity, piece) in &pieces {
        if let Figure::Mine(kind) = piece.figure {
            commands.entity(entity).insert(Mine { kind });
        }
    }
}

fn dress_mines(mut commands: Commands, mines: Query<(Entity, &Mine), Added<Mine>>) {
    for (entity, mine) in &mines {
        let colour = theme::hazard(mine.kind);
        let text = theme::icon(mine.kind).into();
        commands
            .entity(entity)
            .insert((Symbol { text, colour }, RingColour(colour)));
    }
}

fn mark_woken(
    prompt: Res<Prompt>,
    mines: Query<&TablePiece, With<Mine>>,
    mut overlay: ResMut<Overlay>,
) {
    for mine in mines
        .iter()
        .filter(|mine| is_affected_by_move(&prompt, mine.id))
    {
        if let Some(model) = mine.model() {
            overlay.halo(model, 0.12, theme::tone(Tone::Bad));
        }
    }
}
