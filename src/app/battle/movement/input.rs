//! What clicks and keys do to a move or a placement.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::CurrentDraft;
use super::draft::{Draft, Wish};
use super::turning::turnable;
use crate::app::battle::game::{Battle, Composing, in_battle};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::question::{Prompt, Proposal, piece_after};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, UiSet};
use crate::app::table::Pointer;
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;
use crate::engine::{Input, PieceId};
use crate::geometry::{Body, DVec2, Point};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, compose.in_set(Composing::Move))
        .add_systems(Panels, read_floor_key.run_if(in_battle).in_set(UiSet::Keys));
}

/// The draft, and what is needed to aim it.
#[derive(SystemParam)]
struct Mover<'w> {
    current: ResMut<'w, CurrentDraft>,
    battle: Res<'w, Battle>,
    prompt: Res<'w, Prompt>,
    view: Res<'w, BattleView>,
    settings: Res<'w, UserSettings>,
}

fn compose(mut pending: ResMut<PendingInput>, mut mover: Mover) {
    pending.handle(|input| match *input {
        PlayerInput::Accept => mover.accept(),
        PlayerInput::Cancel | PlayerInput::Undo => Handling::take_if(mover.take_back()),
        PlayerInput::ClickTable { pointer, shift } => mover.click_table(pointer, shift),
        PlayerInput::ClickPiece(piece) => {
            mover.pick_up(piece);
            Handling::Pass
        }
        PlayerInput::Drag => {
            if let Some(draft) = &mut **mover.current
                && draft.is_move()
            {
                draft.plant();
            }
            Handling::Take
        }
        PlayerInput::Arrow { on_table, .. } if mover.current.is_some() => {
            mover.nudge(on_table);
            Handling::Take
        }
        PlayerInput::NextPiece => Handling::take_if(mover.next_piece()),
        PlayerInput::Cycle(_) => {
            mover.drop_ghost();
            Handling::Pass
        }
        PlayerInput::Offer(index) => {
            let offer = mover
                .prompt
                .question()
                .and_then(|question| question.menu.get(index));
            if offer.is_some_and(|offer| offer.choices.is_ok()) {
                mover.drop_ghost();
            }
            Handling::Pass
        }
        _ => Handling::Pass,
    });
}

/// Puts the ghost on the next floor at its place.
fn read_floor_key(keys: Keys, mut mover: Mover) {
    if keys.used(Shortcut::NextFloor)
        && let Some(at) = mover.ghost_at()
    {
        let floors: Vec<Point> = mover
            .view
            .map
            .terrain
            .ground(Body::STANDARD)
            .floors(at.plan())
            .collect();
        let above = floors.iter().find(|floor| floor.z > at.z);
        mover.plant_at(above.or(floors.first()).copied());
    }
}

impl Mover<'_> {
    fn draft(&self) -> Option<&Draft> {
        Option::as_ref(&self.current)
    }

    fn accept(&self) -> Handling {
        match self.draft().and_then(|draft| draft.ghost.as_ref()) {
            Some(ghost) => Handling::answer(Some(ghost.proposal.command.clone())),
            None => Handling::Pass,
        }
    }

    fn drop_ghost(&mut self) {
        if let Some(draft) = &mut **self.current {
            draft.ghost = None;
        }
    }

    /// Takes back the ghost, a waypoint or the model in hand. Returns false if there is none.
    fn take_back(&mut self) -> bool {
        let Some(draft) = &mut **self.current else {
            return false;
        };
        if draft.take_back(self.battle.game(), self.settings.unit) {
            return true;
        }
        matches!(self.prompt.input(), Some(Input::Adjust { .. })) && self.current.take().is_some()
    }

    fn click_table(&mut self, pointer: Pointer, adds_waypoint: bool) -> Handling {
        let aimed = Option::as_mut(&mut self.current)
            .filter(|draft| !draft.yields_to(pointer.piece, &self.prompt, &self.view));
        let Some(draft) = aimed else {
            if let Some(piece) = pointer.piece {
                self.pick_up(piece);
            }
            return Handling::Pass;
        };
        let game = self.battle.game();
        draft.point(game, Wish::of(pointer), self.settings.unit);
        let has_facing = turnable(draft, &self.prompt, &self.view).is_some();
        let needs_confirming =
            !self.settings.one_click_moves || has_facing || draft.needs_a_second_look();
        if draft.takes_waypoints() && adds_waypoint {
            draft.add_waypoint(game, self.settings.unit);
            Handling::Take
        } else if let Some(command) = draft.confirmed_by(pointer) {
            Handling::answer(Some(command))
        } else if draft.is_move() && needs_confirming {
            draft.plant();
            Handling::Take
        } else {
            Handling::answer(draft.hover.as_ref().map(|hover| hover.command.clone()))
        }
    }

    /// Takes a piece in hand, if it is one to place and a click on it is no answer.
    fn pick_up(&mut self, piece: PieceId) {
        if let Some(Input::Place { pieces } | Input::Adjust { pieces }) = self.prompt.input()
            && pieces.contains(&piece)
            && self.prompt.choice_for(&self.view, piece).is_none()
        {
            self.start_draft(Some(piece));
        }
    }

    fn start_draft(&mut self, piece: Option<PieceId>) {
        **self.current = self
            .prompt
            .question()
            .and_then(|question| Draft::new(self.battle.game(), question, piece));
    }

    /// Takes up the next piece to be placed. Returns false if there is no choice of them.
    fn next_piece(&mut self) -> bool {
        let in_hand = self.draft().and_then(|draft| draft.piece);
        match self.prompt.input() {
            Some(Input::Place { pieces }) if pieces.len() > 1 && self.current.is_some() => {
                self.start_draft(piece_after(pieces, in_hand));
                self.plant_at(self.ghost_at());
            }
            Some(Input::Adjust { pieces }) => self.start_draft(piece_after(pieces, in_hand)),
            _ => return false,
        }
        true
    }

    fn nudge(&mut self, by: DVec2) {
        let step = self
            .view
            .grid
            .map_or(by, |grid| by.normalize_or_zero() * grid.across);
        self.plant_at(
            self.ghost_at()
                .map(|at| Point::near(at.vec() + step.extend(0.0))),
        );
    }

    /// Where the ghost was asked to be, or else where the highlighted answer or the acting piece
    /// is.
    fn ghost_at(&self) -> Option<Point> {
        let draft = self.draft()?;
        let offered = self.prompt.considered().and_then(Proposal::at);
        draft.wished().or(offered).or_else(|| {
            let acting = draft.piece.or(self.prompt.question()?.subject)?;
            self.view.piece(acting)?.at
        })
    }

    fn plant_at(&mut self, at: Option<Point>) {
        if let Some(draft) = &mut **self.current {
            let wish = at.map(|at| Wish { at, snap: false });
            draft.point(self.battle.game(), wish, self.settings.unit);
            draft.plant();
        }
    }
}
