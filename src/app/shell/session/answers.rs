//! Turning clicks and keys into an answer to the question on show.

use super::Session;
use crate::app::shell::{Board, Draft, Pointer};
use crate::content::Settings;
use crate::engine::{Bot, Command, Input, PieceId, Question};

impl Session {
    pub(super) fn highlighted_answer(&self) -> Option<Command> {
        let question = self.question.as_ref()?;
        let ghost = self.draft.as_ref().and_then(|draft| draft.ghost.as_ref());
        match (&question.input, ghost) {
            (Input::Roll { .. }, _) => self.game.advise(Bot::Quick),
            (Input::Form(form), _) => {
                let pieces = form.rows.iter().map(|row| row.piece);
                Some(Command::Fill(pieces.zip(self.picks.clone()).collect()))
            }
            (Input::Orders(_), _) => self.board.as_ref().map(Board::command),
            (_, Some(ghost)) => Some(ghost.proposal.command.clone()),
            _ => question
                .choices
                .get(self.highlighted)
                .map(|choice| choice.command.clone()),
        }
    }

    pub(super) fn cycle(&mut self, step: i8) {
        if let Some(board) = &mut self.board {
            board.cycle(&self.view, step);
        }
        let count = self
            .question
            .as_ref()
            .map_or(0, |question| question.choices.len())
            .max(1);
        self.highlighted = (self.highlighted + count).saturating_add_signed(step.into()) % count;
        if let Some(draft) = &mut self.draft {
            draft.ghost = None;
        }
    }

    /// Takes back what has been put together but not yet played. False if there is nothing.
    pub(super) fn take_back(&mut self) -> bool {
        if self.faces.pop().is_some() {
            return true;
        }
        if let Some(draft) = &mut self.draft
            && draft.take_back(self.game.as_ref(), self.unit)
        {
            return true;
        }
        if let Some(board) = &mut self.board
            && board.aiming.take().is_some()
        {
            return true;
        }
        !self.adjustable().is_empty() && self.draft.take().is_some()
    }

    fn adjustable(&self) -> &[PieceId] {
        if let Some(Question {
            input: Input::Adjust { pieces },
            ..
        }) = &self.question
        {
            pieces
        } else {
            &[]
        }
    }

    /// Whether a click on a terrain piece means something.
    pub fn picks_terrain(&self) -> bool {
        self.question
            .as_ref()
            .is_some_and(|question| matches!(question.input, Input::Orders(_) | Input::Terrain))
    }

    pub(super) fn click_table(
        &mut self,
        pointer: Pointer,
        waypoint: bool,
        settings: &Settings,
    ) -> Result<Option<Command>, String> {
        if let Some(board) = &mut self.board {
            board.click(&self.view, pointer);
            return Ok(None);
        }
        if self.picks_terrain()
            && let Some(piece) = self.view.feature_at(pointer.at)
        {
            return Ok(Some(Command::option(piece as u8 + 1)));
        }
        let on_piece = self.is_about(pointer.piece);
        let Some(draft) = self.draft.as_mut().filter(|_| !on_piece) else {
            return pointer
                .piece
                .map_or(Ok(None), |piece| self.click_piece(piece));
        };
        draft.point(self.game.as_ref(), pointer.wish(), self.unit);
        if draft.takes_waypoints() && waypoint {
            draft.add_waypoint(self.game.as_ref(), self.unit);
        } else if let Some(command) = draft.confirmed_by(pointer) {
            return Ok(Some(command));
        } else if draft.is_move() && !settings.one_click_moves {
            draft.plant();
        } else {
            return Ok(draft.hover.as_ref().map(|hover| hover.command.clone()));
        }
        Ok(None)
    }

    /// The answer that a click on a piece gives. That is the highlighted answer if it is about the
    /// piece, or else the highlighted action's answer for the piece, or else the piece's best. A
    /// click on a friend never picks an action of the menu other than the highlighted one.
    pub fn choice_for(&self, piece: PieceId) -> Option<usize> {
        let question = self.question.as_ref()?;
        let is_about_piece = |index: &usize| {
            question
                .choices
                .get(*index)
                .is_some_and(|choice| choice.piece == Some(piece))
        };
        let armed = question
            .offer_of(self.highlighted)
            .and_then(|offer| offer.choices.as_deref().ok())
            .unwrap_or_default();
        let friend = !question.menu.is_empty()
            && self
                .view
                .piece(piece)
                .is_some_and(|clicked| clicked.owner == question.player);
        let others = (0..question.choices.len())
            .filter(|&index| !friend || question.offer_of(index).is_none());
        [self.highlighted]
            .into_iter()
            .chain(armed.iter().copied())
            .chain(others)
            .find(is_about_piece)
    }

    /// Whether pointing at this piece means the piece, though a move is being aimed.
    pub fn is_about(&self, piece: Option<PieceId>) -> bool {
        let (Some(piece), Some(question)) = (piece, &self.question) else {
            return false;
        };
        let with_menu = !question.menu.is_empty();
        // While a team is being placed, a piece such as a transport can be an answer.
        let placing = matches!(question.input, Input::Place { .. });
        if (with_menu || placing) && self.choice_for(piece).is_some() {
            return true;
        }
        if with_menu && question.notes.iter().any(|(about, _)| *about == piece) {
            return true;
        }

        let in_hand = self.draft.as_ref().and_then(|draft| draft.piece);
        self.adjustable().contains(&piece) && in_hand != Some(piece)
    }

    /// Takes an entry of the menu. If there is only one way to do it, that is the answer. Otherwise
    /// the best way is highlighted, and a click picks the target.
    pub(super) fn take_offer(&mut self, offer: usize) -> Result<Option<Command>, String> {
        let Some(question) = &self.question else {
            return Ok(None);
        };
        let Some(offer) = question.menu.get(offer) else {
            return Ok(None);
        };
        let choices = offer
            .choices
            .as_deref()
            .map_err(|why| format!("{}: {why}.", offer.name))?;
        match choices {
            &[only] => return Ok(Some(question.choices[only].command.clone())),
            ways => self.highlighted = ways.first().copied().unwrap_or(self.highlighted),
        }
        if let Some(draft) = &mut self.draft {
            draft.ghost = None;
        }
        Ok(None)
    }

    pub(super) fn click_piece(&mut self, piece: PieceId) -> Result<Option<Command>, String> {
        self.selected = Some(piece);
        if let Some(board) = &mut self.board {
            let pointer = Pointer {
                piece: Some(piece),
                ..Pointer::default()
            };
            board.click(&self.view, pointer);
        }
        let Some(question) = &self.question else {
            return Ok(None);
        };
        if let Some(choice) = self.choice_for(piece) {
            return Ok(Some(question.choices[choice].command.clone()));
        }
        if let Input::Place { pieces } | Input::Adjust { pieces } = &question.input
            && pieces.contains(&piece)
        {
            self.draft = Draft::new(self.game.as_ref(), question, Some(piece));
        }
        let refusal = question.notes.iter().find(|(about, _)| *about == piece);
        match (refusal, self.view.piece(piece)) {
            (Some((_, note)), Some(piece)) => Err(format!("{}: {}", piece.name, note.text)),
            _ => Ok(None),
        }
    }
}
