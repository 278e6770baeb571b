//! Chances to interrupt. Each is passed over at once, and stays open as a button beside the next
//! question's own.

use super::Session;
use crate::content::{DiceMode, Settings};
use crate::engine::{Actor, Awaiting, Bot, Command, Game, Player, Seat};

impl Session {
    /// Plays the next command if no player is needed for it. Returns whether one was played.
    pub(super) fn go_on(&mut self, settings: &Settings) -> bool {
        match self.passer() {
            Some(by) => self.game.play(Command::Pass, by).is_ok(),
            None => self.rolls_itself(settings) && self.game.play_for(Bot::Quick).is_ok(),
        }
    }

    /// Dice wait while someone could still interrupt.
    pub(super) fn rolls_itself(&self, settings: &Settings) -> bool {
        let Awaiting::Roll(roll) = self.game.awaiting() else {
            return false;
        };
        !self.is_scripted()
            && (roll.hidden
                || settings.dice == DiceMode::Automatic && self.game.waived().is_empty())
    }

    /// In whose name the present chance is passed over, unless it must be put as a question.
    fn passer(&self) -> Option<Actor> {
        let player = self
            .game
            .interrupting_player()
            .filter(|&player| self.game.seats()[player] == Seat::Human && !self.is_scripted())?;
        let after = |command| {
            let mut game: Box<dyn Game> = self.game.fork();
            game.play(command, Actor::Person).is_ok().then_some(game)
        };
        // A person who plays a bot and has nothing to respond with is not asked. A bot learns
        // nothing from how long its opponent takes.
        if !self.two_people() && after(Command::RESPOND)?.question(self.unit)?.choices.len() <= 1 {
            return Some(Actor::Dice);
        }
        let passed = after(Command::Pass)?;
        let waits = match passed.awaiting() {
            Awaiting::Decision(next) => passed.seats()[next] == Seat::Human,
            Awaiting::Roll(roll) => !roll.hidden,
            Awaiting::Nothing { .. } => false,
        };
        (waits && passed.reports(self.game.commands(), self.unit).is_empty())
            .then_some(Actor::Waived(player))
    }

    /// The players who may still interrupt.
    pub fn may_respond(&self) -> Vec<Player> {
        if self.asked().is_some() {
            self.game.waived()
        } else {
            Vec::new()
        }
    }

    pub(super) fn respond(&mut self, player: Player) -> Option<Command> {
        if self.game.reopen(player) != Ok(true) {
            return None;
        }
        self.logged = self.game.commands();
        Some(Command::RESPOND)
    }
}
