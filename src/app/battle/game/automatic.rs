//! What is played without asking anyone: dice that roll themselves, and chances to interrupt. A
//! chance is passed over at once, and stays open as a button beside the next question's own.

use bevy::prelude::*;

use super::Battle;
use super::steps::BattleSet;
use super::submit::Submit;
use crate::app::user::UserSettings;
use crate::content::{DiceMode, Settings};
use crate::engine::{Awaiting, Bot, Command, passer};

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
        match self.plays_itself().then(|| passer(self.game())).flatten() {
            Some(by) => self.game.play(Command::Pass, by).is_ok(),
            None => self.rolls_itself(settings) && self.game.play_for(Bot::Quick).is_ok(),
        }
    }

    /// Dice wait while someone could still interrupt.
    fn rolls_itself(&self, settings: &Settings) -> bool {
        let Awaiting::Roll(roll) = self.game.awaiting() else {
            return false;
        };
        self.plays_itself()
            && (roll.hidden
                || settings.dice == DiceMode::Automatic && self.game.waived().is_empty())
    }
}
