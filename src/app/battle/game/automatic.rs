//! What is played without asking anyone: dice that roll themselves, and chances to interrupt. A
//! chance is passed over at once, and stays open as a button beside the next question's own.

use bevy::prelude::*;

use super::Battle;
use super::steps::BattleSet;
use super::submit::Submit;
use crate::app::user::UserSettings;
use crate::content::{DiceMode, Settings};
use crate::engine::{Actor, Awaiting, Bot, Command, Game, Seat};
use crate::geometry::LengthUnit;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, roll_waiting_dice.in_set(BattleSet::Autoplay));
}

/// Dice that were waiting for a button roll as soon as the settings let them.
fn roll_waiting_dice(
    battle: Res<Battle>,
    settings: Res<UserSettings>,
    mut submits: MessageWriter<Submit>,
) {
    if battle.rolls_itself(&settings) {
        submits.write(Submit::Resume);
    }
}

impl Battle {
    /// Plays the next command if no player is needed for it. Returns whether one was played.
    pub(super) fn play_automatically(&mut self, settings: &Settings) -> bool {
        match self.passer(settings.unit) {
            Some(by) => self.game.play(Command::Pass, by).is_ok(),
            None => self.rolls_itself(settings) && self.game.play_for(Bot::Quick).is_ok(),
        }
    }

    /// Dice wait while someone could still interrupt.
    fn rolls_itself(&self, settings: &Settings) -> bool {
        let Awaiting::Roll(roll) = self.game.awaiting() else {
            return false;
        };
        self.script.is_none()
            && (roll.hidden
                || settings.dice == DiceMode::Automatic && self.game.waived().is_empty())
    }

    /// In whose name the present chance is passed over, unless it must be put as a question.
    fn passer(&self, unit: LengthUnit) -> Option<Actor> {
        let player = self
            .game
            .interrupting_player()
            .filter(|&player| self.game.seats()[player] == Seat::Human && self.script.is_none())?;
        let after = |command| {
            let mut game: Box<dyn Game> = self.game.fork();
            game.play(command, Actor::Person).is_ok().then_some(game)
        };
        // A person who plays a bot and has nothing to respond with is not asked. A bot learns
        // nothing from how long its opponent takes.
        if !self.has_two_people() && after(Command::RESPOND)?.question(unit)?.choices.len() <= 1 {
            return Some(Actor::Dice);
        }
        let passed = after(Command::Pass)?;
        let waits = match passed.awaiting() {
            Awaiting::Decision(next) => passed.seats()[next] == Seat::Human,
            Awaiting::Roll(roll) => !roll.hidden,
            Awaiting::Nothing { .. } => false,
        };
        (waits && passed.reports(self.game.commands(), unit).is_empty())
            .then_some(Actor::Waived(player))
    }
}
