//! Carrying out what a player does in a battle.

use super::{LessonProgress, PendingDecision, Session};
use crate::app::shell::{Act, Dialog};
use crate::content::{DiceMode, Settings};
use crate::engine::{Actor, Awaiting, Bot, Command, Input, Undo};

impl Session {
    /// Carries out an act. Returns a dialog to open, or the reason why nothing happened.
    pub(in crate::app::shell) fn act(
        &mut self,
        act: Act,
        settings: &Settings,
        now: f64,
    ) -> Result<Option<Dialog>, String> {
        if let Some(done) = self.act_in_replay(&act, settings, now) {
            return done;
        }
        // Input during an animation only skips it, and a burst of input only prolongs the wait.
        let answers = gives_an_answer(&act);
        if answers && !self.listens() {
            self.playback.skip();
            self.deaf_for = self.quiet();
            self.now = now;
            return Ok(None);
        }
        // A peek ends first, since the outcome is acted out on this view for both players to see.
        if (answers || matches!(act, Act::Play(_) | Act::Redo)) && self.peeking.take().is_some() {
            self.refresh_view();
        }
        if matches!(act, Act::Cancel | Act::Undo { .. }) && self.take_back() {
            return Ok(None);
        }

        let game = self.game.as_ref();
        let unit = self.unit;
        let mut command = None;
        match act {
            Act::Accept if self.hand_over.is_some() => self.take_over(now),
            Act::Accept if self.lesson.as_ref().is_some_and(LessonProgress::is_reading) => {
                self.next_step(settings, now)
            }
            Act::LeaveLesson => self.leave_lesson(settings, now),
            Act::Arrow(on_screen, on_table) => self.arrow(on_screen, on_table),
            Act::NextFloor => self.next_floor(),
            Act::NextDescent => {
                if let Some(draft) = &mut self.draft {
                    draft.set_descent(game, draft.descent + 1, unit);
                }
            }
            Act::NextPiece => self.next_piece(),
            Act::Accept => command = self.highlighted_answer(),
            Act::Play(chosen) => command = Some(chosen),
            Act::Offer(offer) => command = self.take_offer(offer)?,
            Act::Respond(player) => command = self.respond(player),
            Act::Cycle(step) => self.cycle(step),
            Act::Cancel => return Ok(Some(Dialog::Menu)),
            Act::Undo { agreed } => return self.undo(agreed, settings, now),
            Act::Redo => {
                if self.game.redo() {
                    self.after_change(settings, now);
                }
            }
            Act::ClickTable { pointer, waypoint } => {
                command = self.click_table(pointer, waypoint, settings)?
            }
            Act::ClickPiece(piece) => command = self.click_piece(piece)?,
            Act::Drag => {
                if let Some(draft) = &mut self.draft
                    && draft.is_move()
                {
                    draft.plant();
                }
            }
            Act::Descent(descent) => {
                if let Some(draft) = &mut self.draft {
                    draft.set_descent(game, descent, unit);
                }
            }
            Act::Pick { row, option } => {
                if let Some(pick) = self.picks.get_mut(row) {
                    *pick = option;
                }
            }
            Act::Board(act) => {
                if let Some(board) = &mut self.board {
                    board.act(act);
                }
            }
            Act::SameAsLastRound => self.repeat_last_picks(),
            Act::Face(face) => command = self.enter_face(face),
            Act::Peek(player) => {
                self.peeking = player.filter(|&player| self.may_peek(player));
                self.refresh_view();
            }
            Act::Hint if self.can_hint() => {
                self.pending_decision = Some(PendingDecision::start(game, Bot::Hard))
            }
            Act::AskBot(bot) if self.is_stalled() => {
                self.pending_decision = Some(PendingDecision::start(game, bot))
            }
            Act::Hint | Act::AskBot(_) | Act::Seek(_) | Act::Skip => {}
            Act::ShowResult(shown) => self.result_shown = shown,
        }
        if let Some(command) = command {
            self.play(command, settings, now)?;
        }
        Ok(None)
    }

    /// Plays an answer that was given at the monitor, or says why it is refused.
    fn play(&mut self, command: Command, settings: &Settings, now: f64) -> Result<(), String> {
        self.check_against_the_lesson(&command)?;
        // Typed faces are a person's, so that a slip can be undone by itself.
        let seeded = matches!(command, Command::Roll(_)) && settings.dice != DiceMode::Real;
        let actor = if seeded { Actor::Dice } else { Actor::Person };
        self.game
            .play(command, actor)
            .map_err(|why| why.explain(self.unit))?;

        if let Some(lesson) = &mut self.lesson {
            lesson.answered();
        }
        self.playback.skip();
        self.news_from = self.log.len();
        self.after_change(settings, now);
        Ok(())
    }

    /// Fills the form in as it was in the last round.
    fn repeat_last_picks(&mut self) {
        if let Some(question) = &self.question
            && let Input::Form(form) = &question.input
        {
            self.picks = form
                .rows
                .iter()
                .map(|row| row.previous.unwrap_or(row.suggested))
                .collect();
        }
    }

    /// Takes the next face of a roll of real dice, and returns the roll once it is complete.
    fn enter_face(&mut self, face: u8) -> Option<Command> {
        let Awaiting::Roll(roll) = self.game.awaiting() else {
            return None;
        };
        if (1..=roll.sides).contains(&face) {
            self.faces.push(face);
        }
        let complete = self.faces.len() >= roll.dice.into();
        complete.then(|| Command::Roll(std::mem::take(&mut self.faces)))
    }

    fn undo(
        &mut self,
        agreed: bool,
        settings: &Settings,
        now: f64,
    ) -> Result<Option<Dialog>, String> {
        match self.game.can_undo() {
            _ if self.lesson.is_some() => {
                Err("In a battle of your own, that takes the last choice back.".into())
            }
            Undo::NothingToUndo => Err("There is nothing to undo.".into()),
            Undo::PastLoadedPosition => Err(
                "Undo stops here: the commands in this save no longer lead to the position that \
                 it holds."
                    .into(),
            ),
            Undo::NeedsConsent if !agreed && self.two_people() => Ok(Some(Dialog::ConsentToUndo {
                seen: self.game.seen_since_choice(self.unit),
            })),
            Undo::Free | Undo::NeedsConsent => {
                self.game
                    .try_undo()
                    .map_err(|error| format!("The choice cannot be taken back: {error}."))?;
                self.after_jump(settings, now);
                Ok(None)
            }
        }
    }
}

/// Whether an act is meant for the question on show, and so must wait until that can be read.
fn gives_an_answer(act: &Act) -> bool {
    match act {
        Act::Play(Command::Referee(_) | Command::Concede(_)) => false,
        Act::Play(_)
        | Act::Accept
        | Act::ClickTable { .. }
        | Act::ClickPiece(_)
        | Act::Drag
        | Act::Face(_)
        | Act::Offer(_)
        | Act::Respond(_)
        | Act::Skip => true,
        _ => false,
    }
}
