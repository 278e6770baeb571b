//! What the mouse points at, on the table or in a list.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;

use crate::app::frame::{Panels, RootUi, UiSet};
use crate::engine::PieceId;
use crate::geometry::Point;

/// How far a hand drifts in letting go of a button, in points.
const DRIFT: f32 = 8.0;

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
    /// Where the mouse was in the window in the last pass.
    mouse: Option<Pos2>,
    /// Where the mouse was left by the last answer, until it moves on or clicks.
    resting_at: Option<Pos2>,
}

impl TablePointer {
    /// What is under the mouse, unless a panel is in between or the mouse is at rest.
    pub fn live(&self) -> Pointer {
        if self.is_over_table && self.resting_at.is_none() {
            self.under
        } else {
            Pointer::default()
        }
    }

    /// The piece under the mouse, on the table or in a list.
    pub fn hovered_piece(&self) -> Option<PieceId> {
        let listed = self.listed.filter(|_| self.resting_at.is_none());
        listed.or(self.live().piece)
    }

    /// Makes the mouse point at nothing until it moves or clicks.
    pub fn rest(&mut self) {
        self.resting_at = self.mouse;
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

fn end_pass(ui: Res<RootUi>, mut listed: ResMut<ListedPiece>, mut pointer: ResMut<TablePointer>) {
    pointer.listed = listed.piece.take();

    let mouse = ui.ctx().pointer_latest_pos();
    let is_pressed = ui.input(|input| input.pointer.any_pressed());
    let has_left = |place: Pos2| mouse.is_none_or(|mouse| mouse.distance(place) > DRIFT);
    pointer.mouse = mouse;
    pointer
        .resting_at
        .take_if(|place| is_pressed || has_left(*place));
}
