//! Tools that anyone may use at any time. They read a view, and only the referee's changes
//! anything.

mod background;
mod hex_sight;
mod ranges;
mod referee;
mod ruler;
mod sight;
mod survey;

pub use background::Background;
pub use hex_sight::HexLook;
pub use ranges::Ranges;
pub use referee::Referee;
pub use ruler::Ruler;
pub use sight::SightTool;

use super::shell::{Overlay, Pointer};
use crate::content::Problem;
use crate::engine::{PieceId, View};
use crate::geometry::sight::Direction;
use crate::geometry::{Body, DVec3, Hex, Length, LengthUnit, Model, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Ruler,
    /// Pins range rings.
    Ring,
    /// Pins the area that a unit threatens.
    Danger,
    Sight,
    Referee,
}

#[derive(Clone, Copy, Debug)]
pub enum ToolAct {
    /// Takes a tool up, or puts it down if it is in hand.
    Toggle(Tool),
    /// Takes back the tool's last pick; if it has none, puts it down.
    Cancel,
    /// `shift` bends the tape, or picks the shooter.
    Click {
        pointer: Pointer,
        shift: bool,
    },
    RingDistance(Length),
    ClearPins,
    /// Makes the target the shooter.
    Swap,
    Survey(Option<Direction>),
    /// Points the laser from the inset.
    Laser(Option<DVec3>),
}

/// Something that a tool is held against: a piece, wherever it goes, or a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Piece(PieceId),
    Point(Point),
}

impl Anchor {
    fn under(pointer: Pointer) -> Option<Self> {
        pointer
            .piece
            .map(Self::Piece)
            .or(pointer.at.map(Self::Point))
    }

    fn model(self, view: &View) -> Option<Model> {
        match self {
            Self::Piece(id) => view.piece(id)?.model(),
            Self::Point(at) => Some(Body::POINT.at(at)),
        }
    }

    fn hex(self, view: &View) -> Option<Hex> {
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

#[derive(Default)]
pub struct Tools {
    /// The tool that has the pointer.
    pub active: Option<Tool>,
    pub ruler: Ruler,
    pub ranges: Ranges,
    pub sight: SightTool,
    pub referee: Referee,
}

impl Tools {
    /// `acting` is the piece that the sight tool starts from.
    pub(super) fn act(&mut self, act: ToolAct, acting: Option<PieceId>) {
        match (act, self.active) {
            (ToolAct::Toggle(tool), active) => {
                self.active = (active != Some(tool)).then_some(tool);
                self.ruler.clear();
                self.sight.pick([acting.map(Anchor::Piece), None]);
            }
            (ToolAct::Cancel, Some(Tool::Sight)) if self.sight.take_back() => {}
            (ToolAct::Cancel, Some(Tool::Referee)) if self.referee.take_back() => {}
            (ToolAct::Cancel, _) => {
                if self.active.is_some() && !self.ruler.clear() {
                    self.active = None;
                }
            }
            (ToolAct::Click { pointer, shift }, Some(Tool::Ruler)) => {
                self.ruler.click(pointer, shift)
            }
            (ToolAct::Click { pointer, .. }, Some(Tool::Ring)) => self.ranges.pin_ring(pointer),
            (ToolAct::Click { pointer, .. }, Some(Tool::Danger)) => self.ranges.pin_danger(pointer),
            (ToolAct::Click { pointer, shift }, Some(Tool::Sight)) => {
                self.sight.click(pointer, shift)
            }
            (ToolAct::Click { .. }, None | Some(Tool::Referee)) => {}
            (ToolAct::RingDistance(distance), _) => self.ranges.distance = distance,
            (ToolAct::ClearPins, _) => self.ranges.clear(),
            (ToolAct::Swap, _) => self.sight.swap(),
            (ToolAct::Survey(direction), _) => self.sight.direction = direction,
            (ToolAct::Laser(direction), _) => self.sight.laser = direction,
        }
    }

    /// `sighting` says whether the sight tool is in use.
    pub(super) fn update(&mut self, view: &View, pointer: Pointer, sighting: bool) {
        self.ranges.update(view);
        self.sight.update(sighting.then_some(view), pointer);
    }

    /// Fails once after any of the tools' background work has.
    pub(super) fn check(&mut self) -> Result<(), Problem> {
        self.ranges.check()?;
        self.sight.check()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.ranges.is_busy() || self.sight.is_busy()
    }

    pub(super) fn draw(
        &self,
        overlay: &mut Overlay,
        view: &View,
        pointer: Pointer,
        unit: LengthUnit,
    ) {
        if self.active == Some(Tool::Ruler) {
            self.ruler.draw(overlay, view, pointer, unit);
        }
        let pinning = self.active == Some(Tool::Ring);
        self.ranges
            .draw(overlay, view, pinning.then_some(pointer), unit);
        self.sight.draw(overlay, pointer, unit);
    }
}
