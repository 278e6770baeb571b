//! A bot's thinking, for its own seat or as a hint, in the background.

use super::Session;
use crate::app::job::Job;
use crate::app::shell::BoardAct;
use crate::bot;
use crate::content::{Problem, Settings};
use crate::engine::{Actor, Bot, Choice, Command, Game, Input};

/// How long a bot waits, so that its play can be followed. Seconds.
pub const BOT_PAUSE: f64 = 0.4;

/// A bot at work on a copy of the game. It can simply be dropped when the game changes.
pub struct PendingDecision {
    bot: Bot,
    job: Job<Result<Command, Problem>>,
}

impl PendingDecision {
    pub fn start(game: &dyn Game, bot: Bot) -> Self {
        let game = game.fork();
        let job = Job::compute(move || bot::ask(game.as_ref(), bot));
        Self { bot, job }
    }

    fn is_ready(&self) -> bool {
        self.job.is_finished()
    }
}

impl Session {
    pub fn is_thinking(&self) -> bool {
        self.pending_decision.is_some()
    }

    /// Whether the battle waits for an answer that its bot has failed to give.
    pub fn is_stalled(&self) -> bool {
        self.bot_to_play().is_some() && !self.is_thinking()
    }

    /// Plays a bot's answer, or shows a hint, once it has come. Nothing is played in place of a bot
    /// that fails.
    pub(super) fn take_decision(&mut self, settings: &Settings, now: f64) -> Result<(), Problem> {
        let playing = self.bot_to_play().is_some();
        let due = !playing
            || self.game.interrupting_player().is_some()
            || now - self.changed_at >= BOT_PAUSE * settings.animation.slowness();
        let Some(decision) = self
            .pending_decision
            .take_if(|decision| due && decision.is_ready())
        else {
            return Ok(());
        };
        let command = decision.job.wait()??;
        let refused = |refusal| bot::refused(decision.bot, &refusal);
        if playing {
            self.game.play(command, Actor::Bot).map_err(refused)?;
            self.after_change(settings, now);
        } else {
            self.hint = Some(self.game.reason(&command, self.unit).map_err(refused)?);
            self.highlight(command, "As hinted");
        }
        Ok(())
    }

    /// Makes Enter give this answer. If it is not among the choices, it is added under `label`.
    pub(super) fn highlight(&mut self, command: Command, label: &str) {
        let Some(question) = &mut self.question else {
            return;
        };
        if let (Input::Form(_), Command::Fill(rows)) = (&question.input, &command) {
            self.picks = rows.iter().map(|&(_, option)| option).collect();
            return;
        }
        if let (Some(board), Command::Orders(lines)) = (&mut self.board, &command) {
            return board.act(BoardAct::Replace(lines.clone()));
        }
        if let Some(draft) = &mut self.draft {
            draft.ghost = None;
        }

        let listed = question
            .choices
            .iter()
            .position(|choice| choice.command == command);
        if listed.is_none() {
            let choice = Choice {
                label: label.into(),
                piece: None,
                command,
            };
            question.choices.insert(0, choice);
        }
        self.highlighted = listed.unwrap_or(0);
    }
}
