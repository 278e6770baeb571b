//! Turning clicks and keys into one of the question's choices.

use bevy::prelude::*;

use super::prompt::Prompt;
use crate::app::battle::game::{Battle, BattleSet};
use crate::app::battle::input::{Handling, PendingInput, PlayerInput};
use crate::app::battle::secrets::BattleView;
use crate::app::notices::Notice;
use crate::app::table::Pointer;
use crate::engine::{Bot, Command, Game, Input, PieceId, Selection, TerrainNumber, View};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, choose.in_set(BattleSet::Choose));
}

fn choose(
    mut pending: ResMut<PendingInput>,
    mut prompt: ResMut<Prompt>,
    battle: Res<Battle>,
    view: Res<BattleView>,
    mut notices: MessageWriter<Notice>,
) {
    pending.handle(|input| {
        let answer = match *input {
            PlayerInput::Accept => Ok(prompt.highlighted_answer(battle.game())),
            PlayerInput::Offer(offer) => prompt.take_offer(offer),
            PlayerInput::ClickTable { pointer, .. } => prompt.click_table(&view, pointer),
            PlayerInput::ClickPiece(piece) => prompt.click_piece(&view, piece),
            PlayerInput::Cycle(step) => {
                prompt.cycle(step);
                Ok(None)
            }
            PlayerInput::Arrow { on_screen, .. } => {
                prompt.cycle(on_screen.element_sum() as i8);
                Ok(None)
            }
            PlayerInput::NextPiece => {
                let standing = view.pieces.iter().filter(|piece| piece.at.is_some());
                let standing: Vec<PieceId> = standing.map(|piece| piece.id).collect();
                prompt.selected = piece_after(&standing, prompt.selected);
                Ok(None)
            }
            _ => return Handling::Pass,
        };
        Handling::answer(answer.unwrap_or_else(|reason| {
            notices.write(Notice::refusal(reason));
            None
        }))
    });
}

/// The piece that follows `now` in a list that goes round.
pub fn piece_after(pieces: &[PieceId], now: Option<PieceId>) -> Option<PieceId> {
    let next = pieces.iter().skip_while(|&&id| Some(id) != now).nth(1);
    next.or(pieces.first()).copied()
}

impl Prompt {
    fn highlighted_answer(&self, game: &dyn Game) -> Option<Command> {
        let question = self.question()?;
        match question.input {
            Input::Roll { .. } => game.advise(Bot::Quick),
            _ => Some(question.choices.get(self.highlighted)?.command.clone()),
        }
    }

    fn cycle(&mut self, step: i8) {
        let count = self
            .question()
            .map_or(0, |question| question.choices.len())
            .max(1);
        self.highlighted = (self.highlighted + count).saturating_add_signed(step.into()) % count;
    }

    /// Takes an entry of the menu. If there is only one way to do it, that is the answer. Otherwise
    /// the best way is highlighted, and a click picks the target.
    fn take_offer(&mut self, offer: usize) -> Result<Option<Command>, String> {
        let Some(question) = self.question() else {
            return Ok(None);
        };
        let Some(offer) = question.menu.get(offer) else {
            return Ok(None);
        };
        let choices = offer
            .choices
            .as_deref()
            .map_err(|why| format!("{}: {why}.", offer.name))?;
        match *choices {
            [only] => return Ok(Some(question.choices[only].command.clone())),
            [best, ..] => self.highlighted = best,
            [] => {}
        }
        Ok(None)
    }

    fn click_table(&mut self, view: &View, pointer: Pointer) -> Result<Option<Command>, String> {
        if self.picks_terrain()
            && let Some(piece) = view.feature_at(pointer.at)
        {
            return Ok(Some(TerrainNumber(piece as u8 + 1).command()));
        }
        pointer
            .piece
            .map_or(Ok(None), |piece| self.click_piece(view, piece))
    }

    fn click_piece(&mut self, view: &View, piece: PieceId) -> Result<Option<Command>, String> {
        self.selected = Some(piece);
        let Some(question) = self.question() else {
            return Ok(None);
        };
        if let Some(choice) = self.choice_for(view, piece) {
            return Ok(Some(question.choices[choice].command.clone()));
        }
        let refusal = question.notes.iter().find(|(about, _)| *about == piece);
        match (refusal, view.piece(piece)) {
            (Some((_, note)), Some(piece)) => Err(format!("{}: {}", piece.name, note.text)),
            _ => Ok(None),
        }
    }
}
