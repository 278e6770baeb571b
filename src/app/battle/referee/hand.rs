//! The referee's hand on the table: picking a piece, dragging it, and putting things down.

use bevy::prelude::*;

use super::alteration::Alteration;
use super::loose_dice::DiceInHand;
use crate::app::battle::input::Turn;
use crate::app::table::{Ghost, Overlay, Pointer};
use crate::app::theme;
use crate::engine::{Figure, PieceId, PieceTemplate, Player, RefereeAction, View};
use crate::geometry::{Body, DVec2, Facing, Length, LengthUnit, Model, Point};

#[derive(Resource)]
pub struct RefereeHand {
    pub piece: Option<PieceId>,
    /// The piece that a drag would move or is moving, and where it is from the pointer.
    grip: Option<(PieceId, DVec2)>,
    /// Where it has been dragged to.
    carried: Option<Point>,
    /// The facing that the picked piece has been dragged round to.
    twisted: Option<Facing>,
    /// What the next click puts down, and for whom.
    pub placing: Option<PieceTemplate>,
    pub owner: Player,
    pub dice: DiceInHand,
    pub alteration: Option<Alteration>,
    /// What is being typed.
    pub effect: String,
    pub note: String,
}

impl Default for RefereeHand {
    fn default() -> Self {
        Self {
            piece: None,
            grip: None,
            carried: None,
            twisted: None,
            placing: None,
            owner: Player::One,
            dice: DiceInHand::default(),
            alteration: None,
            effect: String::new(),
            note: String::new(),
        }
    }
}

/// The floor that the pointer means. With snapping off, the very point.
fn floor(view: &View, body: Body, pointer: Pointer, offset: DVec2) -> Option<Point> {
    let at = pointer.at?.vec();
    let at = (at.truncate() + offset)
        .clamp(DVec2::ZERO, view.map.terrain.size())
        .extend(at.z.max(0.0));
    let nearest = view.map.terrain.ground(body).nearest_floor(at);
    Some(
        nearest
            .filter(|_| !pointer.exact)
            .unwrap_or(Point::near(at)),
    )
}

impl RefereeHand {
    /// With `more`, what is put down stays in hand.
    pub fn click(&mut self, view: &View, pointer: Pointer, more: bool) -> Option<RefereeAction> {
        let Some(what) = self.placing.clone() else {
            self.piece = pointer.piece;
            return None;
        };
        let at = floor(view, what.body(), pointer, DVec2::ZERO)?;
        if !more {
            self.placing = None;
        }
        Some(RefereeAction::Place {
            owner: what.figure.is_model().then_some(self.owner),
            what,
            at,
        })
    }

    /// Follows the mouse, and returns a move when a piece that was dragged is let go.
    pub fn carry(
        &mut self,
        view: &View,
        pointer: Pointer,
        pressed: bool,
        dragged: bool,
    ) -> Option<RefereeAction> {
        if dragged
            && let Some((id, offset)) = self.grip
            && let Some(piece) = view.piece(id)
        {
            self.piece = Some(piece.id);
            self.carried = floor(view, piece.body, pointer, offset).or(self.carried);
        }
        if pressed || dragged {
            return None;
        }
        let under = pointer
            .piece
            .and_then(|id| Some((id, view.piece(id)?.at?.plan() - pointer.at?.plan())));
        let released = std::mem::replace(&mut self.grip, under);
        let to = self.carried.take()?;
        let (piece, _) = released?;
        Some(RefereeAction::Move { piece, to })
    }

    /// The picked piece and its model, if it can be turned.
    pub fn turnable(&self, view: &View) -> Option<(PieceId, Model)> {
        let piece = view.piece(self.piece?)?;
        piece.facing?;
        Some((piece.id, piece.model()?))
    }

    /// Turns the picked piece by a key or a button.
    pub fn turn(&self, view: &View, turn: Turn) -> Option<RefereeAction> {
        let (piece, model) = self.turnable(view)?;
        let facing = turn.facing_of(model);
        Some(RefereeAction::Turn { piece, facing })
    }

    /// Follows a drag that turns the picked piece, or the one that the drag began on, and returns
    /// the turn when the drag ends.
    pub fn twist(&mut self, view: &View, pointer: Pointer, dragged: bool) -> Option<RefereeAction> {
        if dragged {
            self.piece = self.grip.map(|(piece, _)| piece).or(self.piece);
            let (_, model) = self.turnable(view)?;
            self.twisted = Some(Turn::Towards(pointer).facing_of(model));
            return None;
        }
        let facing = self.twisted.take()?;
        Some(RefereeAction::Turn {
            piece: self.piece?,
            facing,
        })
    }

    /// Drops what is in hand, or else the picked piece. Returns false if there was neither.
    pub fn take_back(&mut self) -> bool {
        self.placing.take().is_some() || self.piece.take().is_some()
    }

    pub fn draw(&self, overlay: &mut Overlay, view: &View, pointer: Pointer, unit: LengthUnit) {
        let picked = self.piece.and_then(|id| view.piece(id));
        if let Some(piece) = picked
            && let Some(from) = piece.model()
        {
            overlay.halo(from, 0.15, theme::POINTS);
            if let Some(facing) = self.twisted {
                let model = from.turned_to(facing);
                overlay.halo(model, 0.0, theme::TEXT);
                let nose =
                    model.at.vec() + (facing.direction() * (model.body.radius() + 0.5)).extend(0.0);
                overlay.stroke([model.at.vec(), nose], theme::POINTS, true);
                overlay.label(nose, facing.to_string(), theme::POINTS);
            }
            if let Some(to) = self.carried {
                overlay.ghosts.push(Ghost {
                    like: Some(piece.id),
                    figure: piece.figure,
                    owner: piece.owner,
                    model: piece.model_at(to),
                    planted: false,
                });
                overlay.stroke([from.at.vec(), to.vec()], theme::POINTS, true);
                let moved = Length::from_inches(from.at.vec().distance(to.vec()));
                overlay.label(
                    from.at.vec().midpoint(to.vec()),
                    unit.show_to(moved, 2),
                    theme::POINTS,
                );
            }
        }
        if let Some(what) = &self.placing
            && let Some(at) = floor(view, what.body(), pointer, DVec2::ZERO)
        {
            overlay.halo(what.body().at(at), 0.0, theme::POINTS);
            let ghost = Ghost {
                like: None,
                figure: what.figure,
                owner: Some(self.owner),
                model: what.body().at(at),
                planted: false,
            };
            if what.figure != Figure::Smoke {
                overlay.ghosts.push(ghost);
            }
        }
    }
}
