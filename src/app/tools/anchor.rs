//! What a tool is held against.

use crate::app::table::Pointer;
use crate::engine::{PieceId, View};
use crate::geometry::{Body, Hex, Model, Point};

/// Something that a tool is held against: a piece, wherever it goes, or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Piece(PieceId),
    Point(Point),
}

impl Anchor {
    pub fn under(pointer: Pointer) -> Option<Self> {
        pointer
            .piece
            .map(Self::Piece)
            .or(pointer.at.map(Self::Point))
    }

    pub fn model(self, view: &View) -> Option<Model> {
        match self {
            Self::Piece(id) => view.piece(id)?.model(),
            Self::Point(at) => Some(Body::POINT.at(at)),
        }
    }

    pub fn hex(self, view: &View) -> Option<Hex> {
        view.grid?.hex_at(self.model(view)?.at.plan())
    }

    pub fn piece(self) -> Option<PieceId> {
        if let Self::Piece(id) = self {
            Some(id)
        } else {
            None
        }
    }
}
