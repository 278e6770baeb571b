//! An entity for every piece of the view. Features add their own components to these.

use bevy::prelude::*;

use super::view::TableView;
use crate::app::frame::FrameSet;
use crate::engine::PieceView;

/// A model or a marker as the table shows it now. Its figure never changes.
#[derive(Component, Deref, PartialEq)]
pub struct TablePiece(PieceView);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        sync.run_if(resource_changed::<TableView>)
            .in_set(FrameSet::Sync),
    );
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    mut pieces: Query<(Entity, &mut TablePiece)>,
) {
    let mut missing: Vec<&PieceView> = table.shown().iter().flat_map(|view| &view.pieces).collect();
    for (entity, mut piece) in &mut pieces {
        let same = |other: &&PieceView| other.id == piece.id && other.figure == piece.figure;
        let Some(index) = missing.iter().position(same) else {
            commands.entity(entity).despawn();
            continue;
        };
        let latest = missing.remove(index);
        if **piece != *latest {
            *piece = TablePiece(latest.clone());
        }
    }
    for piece in missing {
        commands.spawn(TablePiece(piece.clone()));
    }
}
