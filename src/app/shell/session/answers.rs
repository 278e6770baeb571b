//! From clicks and keys to an answer.

use super::Session;
use crate::app::shell::{Board, Draft, Pointer};
use crate::content::Settings;
use crate::engine::{Bot, Command, Input, PieceId, Question};

impl Session {
    pub(super) fn highlighted_answer(&self) -> Option<Command> {
        let question = self.question.as_ref()?;
        match (
            &question.input,
            self.draft.as_ref().and_then(|draft| draft.ghost.as_ref()),
        ) {
            (Input::Roll { .. }, _) => self.game.advise(Bot::Quick),
            (Input::Form(form), _) => Some(Command::Fill(
                form.rows
                    .iter()
                    .map(|row| row.piece)
                    .zip(self.picks.clone())
                    .collect(),
            )),
            (Input::Orders(_), _) => self.board.as_ref().map(Board::command),
            (_, Some((ghost, _))) => Some(ghost.command.clone()),
            _ => question
                .choices
                .get(self.highlighted)
                .map(|choice| choice.command.clone()),
        }
    }

    pub(super) fn cycle(&mut self, step: i8) {
        for board in self.board.iter_mut() {
            board.cycle(&self.view, step);
        }
        let count = self
            .question
            .as_ref()
            .map_or(0, |question| question.choices.len())
            .max(1);
        self.highlighted = (self.highlighted + count).saturating_add_signed(step.into()) % count;
        for draft in self.draft.iter_mut() {
            draft.ghost = None;
        }
    }

    /// Takes back what has been put together but not yet played. False if there is nothing.
    pub(super) fn take_back(&mut self) -> bool {
        self.faces.pop().is_some()
            || self
                .draft
                .as_mut()
                .is_some_and(|draft| draft.take_back(self.game.as_ref(), self.unit))
            || self
                .board
                .as_mut()
                .is_some_and(|board| board.aiming.take().is_some())
            || !self.adjustable().is_empty() && self.draft.take().is_some()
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
        if let Some(piece) = self
            .view
            .feature_at(pointer.at)
            .filter(|_| self.picks_terrain())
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

    /// The answer that a click on a piece gives: the highlighted one if that is the piece's, else the highlighted
    /// action's, else its best. A click on a friend picks no other action of the menu than the highlighted one.
    pub fn choice_for(&self, piece: PieceId) -> Option<usize> {
        let question = self.question.as_ref()?;
        let its = |index: &usize| {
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
                .is_some_and(|it| it.owner == question.player);
        let others = (0..question.choices.len())
            .filter(|&index| !friend || question.offer_of(index).is_none());
        [self.highlighted]
            .into_iter()
            .chain(armed.iter().copied())
            .chain(others)
            .find(its)
    }

    /// Whether pointing at this piece means the piece, though a move is being aimed.
    pub fn is_about(&self, piece: Option<PieceId>) -> bool {
        let noted = |piece| {
            self.question
                .iter()
                .flat_map(|it| &it.notes)
                .any(|note| note.0 == piece)
        };
        let with_menu = self
            .question
            .as_ref()
            .is_some_and(|question| !question.menu.is_empty());
        let another = |piece| {
            self.adjustable().contains(&piece)
                && self.draft.as_ref().is_none_or(|it| it.piece != Some(piece))
        };
        // A transport, say, while a team is being placed.
        let placing = self
            .question
            .as_ref()
            .is_some_and(|question| matches!(question.input, Input::Place { .. }));
        let answers = |piece| {
            (with_menu || placing) && self.choice_for(piece).is_some() || with_menu && noted(piece)
        };
        piece.is_some_and(|piece| answers(piece) || another(piece))
    }

    /// An action that can be taken in one way is taken. Otherwise its best is highlighted, and a click picks its target.
    pub(super) fn take_offer(&mut self, offer: usize) -> Result<Option<Command>, String> {
        let Some((question, offer)) = self
            .question
            .as_ref()
            .and_then(|it| Some((it, it.menu.get(offer)?)))
        else {
            return Ok(None);
        };
        match offer
            .choices
            .as_deref()
            .map_err(|why| format!("{}: {why}.", offer.name))?
        {
            &[only] => return Ok(Some(question.choices[only].command.clone())),
            ways => self.highlighted = ways.first().copied().unwrap_or(self.highlighted),
        }
        for draft in self.draft.iter_mut() {
            draft.ghost = None;
        }
        Ok(None)
    }

    pub(super) fn click_piece(&mut self, piece: PieceId) -> Result<Option<Command>, String> {
        self.selected = Some(piece);
        for board in self.board.iter_mut() {
            board.click(
                &self.view,
                Pointer {
                    piece: Some(piece),
                    ..Pointer::default()
                },
            );
        }
        let Some(question) = &self.question else {
            return Ok(None);
        };
        if let Some(choice) = self.choice_for(piece) {
            return Ok(Some(question.choices[choice].command.clone()));
        }
        if matches!(&question.input, Input::Place { pieces } | Input::Adjust { pieces } if pieces.contains(&piece))
        {
            self.draft = Draft::new(self.game.as_ref(), question, Some(piece));
        }
        let refusal = question
            .notes
            .iter()
            .find(|note| note.0 == piece)
            .zip(self.view.piece(piece));
        refusal.map_or(Ok(None), |((_, note), piece)| {
            Err(format!("{}: {}", piece.name, note.text))
        })
    }
}
