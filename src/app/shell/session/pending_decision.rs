//! A bot's thinking, for its own seat or as a hint, on a thread of its own.

use std::thread::JoinHandle;

use super::Session;
use crate::app::shell::BoardAct;
use crate::content::Settings;
use crate::engine::{Actor, Bot, Choice, Command, Game, Input};

/// How long a bot waits, so that its play can be followed. Seconds.
pub const BOT_PAUSE: f64 = 0.4;

/// It works on a copy of the game, so it can simply be dropped when the game changes.
pub struct PendingDecision(JoinHandle<Option<Command>>);

impl PendingDecision {
    pub fn start(game: &dyn Game, bot: Bot) -> Self {
        let game = game.fork();
        Self(std::thread::spawn(move || game.advise(bot)))
    }
}

impl Session {
    pub fn is_thinking(&self) -> bool {
        self.pending_decision.is_some()
    }

    /// Plays a bot's answer, or shows a hint, once it has come.
    pub(super) fn take_decision(&mut self, settings: &Settings, now: f64) {
        let playing = self.bot_to_play().is_some();
        let due = !playing
            || self.game.chance().is_some()
            || now - self.changed_at >= BOT_PAUSE * settings.animation.slowness();
        let Some(pending_decision) = self
            .pending_decision
            .take_if(|pending_decision| due && pending_decision.0.is_finished())
        else {
            return;
        };
        let command = pending_decision
            .0
            .join()
            .ok()
            .flatten()
            .unwrap_or(Command::Pass);
        if !playing {
            self.show_hint(command);
        } else if self
            .game
            .play(command, Actor::Bot)
            .or_else(|_| self.game.play_for(Bot::Random))
            .is_ok()
        {
            self.after_change(settings, now);
        }
    }

    /// The hinted answer becomes the highlighted one.
    fn show_hint(&mut self, command: Command) {
        self.hint = self.game.reason(&command, self.unit).ok();
        self.highlight(command, "As hinted");
    }

    /// `label` is for an answer that is not among the choices.
    pub(super) fn highlight(&mut self, command: Command, label: &str) {
        let Some(question) = &mut self.question else {
            return;
        };
        if let (Input::Form(_), Command::Fill(rows)) = (&question.input, &command) {
            return self.picks = rows.iter().map(|row| row.1).collect();
        }
        if let (Some(board), Command::Orders(lines)) = (&mut self.board, &command) {
            return board.act(BoardAct::Replace(lines.clone()));
        }
        for draft in self.draft.iter_mut() {
            draft.ghost = None;
        }
        self.highlighted = question
            .choices
            .iter()
            .position(|choice| choice.command == command)
            .unwrap_or_else(|| {
                question.choices.insert(
                    0,
                    Choice {
                        label: label.into(),
                        piece: None,
                        command,
                    },
                );
                0
            });
    }
}
