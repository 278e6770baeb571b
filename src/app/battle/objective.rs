//! Objectives: the flag above each, with its worth, in the colour of whoever holds it.

use bevy::prelude::*;

use crate::app::frame::FrameSet;
use crate::app::table::{Symbol, TablePiece};
use crate::app::theme::{self, glyph};
use crate::engine::Figure;

#[derive(Component)]
pub struct Objective;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (find_objectives, raise_flags)
            .chain()
            .in_set(FrameSet::Mark),
    );
}

fn find_objectives(
    mut commands: Commands,
    pieces: Query<(Entity, &TablePiece), Added<TablePiece>>,
) {
    for (entity, piece) in &pieces {
        if piece.figure == Figure::Objective {
            commands.entity(entity).insert(Objective);
        }
    }
}

fn raise_flags(
    mut commands: Commands,
    objectives: Query<(Entity, &TablePiece), (With<Objective>, Changed<TablePiece>)>,
) {
    for (entity, piece) in &objectives {
        let text = match &piece.badge {
            Some(worth) => format!("{} {worth}", glyph::FLAG),
            None => glyph::FLAG.into(),
        };
        commands.entity(entity).insert(Symbol {
            text,
            colour: theme::side(piece.colours),
        });
    }
}
