//! The question, the answer that is highlighted, and what that answer would do.

use std::sync::Arc;

use bevy::prelude::*;

use super::Suggest;
use crate::engine::{Choice, Command, Game, Input, Note, PieceId, Preview, Question, View};
use crate::geometry::{LengthUnit, Point};

/// A legal answer that has not been given yet, and what would come of it.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub command: Command,
    pub preview: Arc<Preview>,
}

impl Proposal {
    pub fn new(game: &dyn Game, command: Command, unit: LengthUnit) -> Option<Self> {
        Some(Self {
            preview: Arc::new(game.preview(&command, unit).ok()?),
            command,
        })
    }

    /// Where it puts something.
    pub fn at(&self) -> Option<Point> {
        let Preview {
            ghost,
            marker,
            newcomer,
            marches,
            ..
        } = &*self.preview;
        let moved = ghost.map(|(_, at)| at);
        let marked = marker.map(|(at, ..)| at);
        let placed = newcomer.map(|(.., model)| model.at);
        let led = marches.first().and_then(|(_, way)| way.last().copied());
        moved.or(marked).or(placed).or(led)
    }
}

/// What is being aimed on the table, as far as other features need to know.
#[derive(Default)]
pub struct Aiming {
    /// The piece that is being placed.
    pub piece: Option<PieceId>,
    /// The answer under the pointer, or the one that has been planted.
    pub proposal: Option<Proposal>,
    pub is_planted: bool,
    /// What a click would do, if it is for the aim.
    pub notes: Option<Vec<Note>>,
}

/// How a piece stands to the one that is acting.
pub struct Standing<'a> {
    pub notes: Vec<&'a Note>,
    /// Whether the notes are for after the move that the player is trying out.
    pub is_tried: bool,
}

#[derive(Resource, Default)]
pub struct Prompt {
    /// `None` while nobody at the monitor is being asked.
    question: Option<Question>,
    /// Whether the question waits for something to be acted out.
    pub(super) is_held_back: bool,
    pub(super) highlighted: usize,
    /// Whether a suggestion has moved the highlight.
    is_suggested: bool,
    /// The answer that is highlighted or under the mouse.
    considered: Option<Proposal>,
    /// Whether the player has pointed at that answer or moved the highlight to it.
    is_singled_out: bool,
    /// The piece whose card stays up when the mouse is over none.
    pub(super) selected: Option<PieceId>,
    aiming: Aiming,
}

impl Prompt {
    /// The question, even while it waits for something to be acted out.
    pub fn question(&self) -> Option<&Question> {
        self.question.as_ref()
    }

    pub fn input(&self) -> Option<&Input> {
        self.question().map(|question| &question.input)
    }

    /// The question, once it is on show.
    pub fn asked(&self) -> Option<&Question> {
        self.question().filter(|_| !self.is_held_back)
    }

    pub fn highlighted(&self) -> usize {
        self.highlighted
    }

    pub fn considered(&self) -> Option<&Proposal> {
        self.considered.as_ref()
    }

    pub fn selected(&self) -> Option<PieceId> {
        self.selected
    }

    /// The piece that is selected, or else the one that the question is about.
    pub fn subject(&self) -> Option<PieceId> {
        self.selected.or(self.question()?.subject)
    }

    pub fn aiming(&self) -> &Aiming {
        &self.aiming
    }

    pub fn aim(&mut self, aiming: Aiming) {
        self.aiming = aiming;
    }

    /// What the table and the prompt show the consequences of: what is aimed, or else a choice.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.aiming
            .proposal
            .as_ref()
            .or(self.considered())
            .filter(|_| !self.is_held_back)
    }

    /// The proposal that the player has aimed or singled out: never one that is merely the default.
    pub fn tried(&self) -> Option<&Proposal> {
        self.proposal()
            .filter(|_| self.aiming.proposal.is_some() || self.is_singled_out)
    }

    pub fn standing_of(&self, piece: PieceId) -> Standing<'_> {
        let tried = self.tried().map(|tried| &tried.preview.standings[..]);
        let tried = tried.filter(|standings| !standings.is_empty());
        let now = self.asked().map(|question| &question.notes[..]);
        let notes = tried.or(now).unwrap_or_default().iter();
        let own = notes.filter(|(about, _)| *about == piece);
        Standing {
            notes: own.map(|(_, note)| note).collect(),
            is_tried: tried.is_some(),
        }
    }

    /// Whether a click on a terrain piece means something.
    pub(super) fn picks_terrain(&self) -> bool {
        matches!(self.input(), Some(Input::Orders(_) | Input::Terrain))
    }

    /// The answer that a click on a piece gives. That is the highlighted answer if it is about the
    /// piece, or else the highlighted action's answer for the piece, or else the piece's best. A
    /// click on a friend never picks an action of the menu other than the highlighted one.
    pub fn choice_for(&self, view: &View, piece: PieceId) -> Option<usize> {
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
            && view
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

    pub(super) fn pose(&mut self, question: Option<Question>) {
        *self = Self {
            highlighted: question.as_ref().map_or(0, Question::highlighted),
            question,
            ..Self::default()
        };
    }

    /// Takes the same question in other words. A suggestion is dropped with the old ones.
    pub(super) fn reword(&mut self, question: Option<Question>) {
        if std::mem::take(&mut self.is_suggested) {
            self.highlighted = question.as_ref().map_or(0, Question::highlighted);
        }
        self.question = question;
        self.considered = None;
    }

    pub(super) fn suggest(&mut self, suggestion: &Suggest) {
        let Some(question) = &mut self.question else {
            return;
        };
        // A form and a board are filled in by their own features.
        if matches!(
            (&question.input, &suggestion.command),
            (Input::Form(_), Command::Fill(_)) | (Input::Orders(_), Command::Orders(_))
        ) {
            return;
        }
        let choices = &mut question.choices;
        let listed = choices
            .iter()
            .position(|choice| choice.command == suggestion.command);
        // A menu knows its answers by their places, so the others keep theirs.
        self.highlighted = listed.unwrap_or_else(|| {
            let choice = Choice {
                label: suggestion.label.into(),
                piece: None,
                command: suggestion.command.clone(),
            };
            let is_a_move = |choice: &Choice| matches!(choice.command, Command::Move(_));
            let replaces = suggestion.replaces_move && is_a_move(&choice);
            match choices.iter().position(is_a_move).filter(|_| replaces) {
                Some(index) => {
                    choices[index] = choice;
                    index
                }
                None => {
                    choices.push(choice);
                    choices.len() - 1
                }
            }
        });
        self.is_suggested = true;
    }

    /// Previews the choice that is `pointed` at, or else the highlighted one.
    pub(super) fn consider(&mut self, pointed: Option<usize>, game: &dyn Game, unit: LengthUnit) {
        let Some(question) = &self.question else {
            return;
        };
        self.is_singled_out = pointed.is_some() || question.highlighted() != self.highlighted;
        let choice = question.choices.get(pointed.unwrap_or(self.highlighted));
        let command = choice.map(|choice| &choice.command);
        if command != self.considered.as_ref().map(|proposal| &proposal.command) {
            self.considered =
                command.and_then(|command| Proposal::new(game, command.clone(), unit));
        }
    }
}
