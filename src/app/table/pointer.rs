//! What the mouse points at, on the table or in a list.

use bevy::prelude::*;

use crate::app::frame::{Panels, UiSet};
use crate::engine::PieceId;
use crate::geometry::Point;

/// What is under the mouse.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// On the table or the terrain, behind any model.
    pub at: Option<Point>,
    pub piece: Option<PieceId>,
    /// Where on that piece.
    pub on_piece: Option<Point>,
    pub on_ghost: bool,
    /// Whether snapping is turned off.
    pub exact: bool,
}

impl Pointer {
    /// The pointer on a piece's row in a list.
    pub fn on_row(piece: PieceId) -> Self {
        Self {
            piece: Some(piece),
            ..Self::default()
        }
    }
}

#[derive(Resource, Default)]
pub struct TablePointer {
    /// What the picture has under the mouse, even if a panel is in between.
    pub under: Pointer,
    /// Whether the mouse is over the table, with no panel between.
    pub is_over_table: bool,
    /// Whether the left button is down on the table.
    pub is_held: bool,
    /// The piece whose row, chip or answer was under the mouse in the last pass.
    listed: Option<PieceId>,
}

impl TablePointer {
    /// What is under the mouse, unless a panel is in between.
    pub fn live(&self) -> Pointer {
        if self.is_over_table {
            self.under
        } else {
            Pointer::default()
        }
    }

    /// The piece under the mouse, on the table or in a list.
    pub fn hovered_piece(&self) -> Option<PieceId> {
        self.listed.or(self.live().piece)
    }
}

/// The piece whose row, chip or answer has been found under the mouse in this pass.
#[derive(Resource, Default)]
pub struct ListedPiece {
    piece: Option<PieceId>,
}

impl ListedPiece {
    pub fn point_at(&mut self, piece: PieceId) {
        self.piece.get_or_insert(piece);
    }
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TablePointer>()
        .init_resource::<ListedPiece>()
        .add_systems(Panels, end_pass.in_set(UiSet::End));
}

fn end_pass(mut listed: ResMut<ListedPiece>, mut pointer: ResMut<TablePointer>) {
    pointer.listed = listed.piece.take();
}
