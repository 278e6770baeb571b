//! Tools that anyone may use at any time. They read a view and change nothing.

mod ruler;

pub use ruler::Ruler;

use super::shell::{Overlay, Pointer, Shell};
use crate::engine::{PieceId, View};
use crate::geometry::{Body, Model, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Ruler,
}

#[derive(Clone, Copy, Debug)]
pub enum ToolAct {
    /// Takes a tool up, or puts it down if it is in hand.
    Toggle(Tool),
    /// Clears what the tool shows; if it shows nothing, puts it down.
    Cancel,
    Click { pointer: Pointer, more: bool },
}

/// Something that a tool is held against: a piece, wherever it goes, or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Piece(PieceId),
    Point(Point),
}

impl Anchor {
    fn under(pointer: Pointer) -> Option<Self> {
        pointer.piece.map(Self::Piece).or(pointer.at.map(Self::Point))
    }

    fn model(self, view: &View) -> Option<Model> {
        match self {
            Self::Piece(id) => view.piece(id)?.model(),
            Self::Point(at) => Some(Body::POINT.at(at)),
        }
    }
}

#[derive(Default)]
pub struct Tools {
    /// The one that has the pointer.
    pub active: Option<Tool>,
    pub ruler: Ruler,
}

impl Tools {
    pub(super) fn act(&mut self, act: ToolAct, _view: Option<&View>) {
        match (act, self.active) {
            (ToolAct::Toggle(tool), active) => {
                self.active = Some(tool).filter(|_| active != Some(tool));
                self.ruler.clear();
            }
            (ToolAct::Cancel, _) => self.active = self.active.filter(|_| self.ruler.clear()),
            (ToolAct::Click { pointer, more }, Some(Tool::Ruler)) => self.ruler.click(pointer, more),
            (ToolAct::Click { .. }, None) => {}
        }
    }

    pub(super) fn draw(&self, overlay: &mut Overlay, view: &View, shell: &Shell) {
        if self.active == Some(Tool::Ruler) {
            self.ruler.draw(overlay, view, shell.table.pointer, shell.settings.unit);
        }
    }
}
