//! The match as a resource: how it begins, the one system that changes it, and its log.

mod apart;
mod automatic;
mod begin;
mod log;
mod steps;
mod submit;

pub use apart::{Apart, Tidings};
pub use begin::{BeginBattle, OnNewBattle, WayOut};
pub use log::{BattleLog, Reported, Reworded};
pub use steps::{BattleSet, Composing};
pub use submit::{Change, GameChanged, Submit, answers_the_question};

use bevy::prelude::*;

use crate::app::frame::Screen;
use crate::engine::{Awaiting, Bot, Command, Game, Player, Question, Seat};
use crate::geometry::LengthUnit;

/// The battle at the table. It also exists while it waits behind the sight lab.
#[derive(Resource)]
pub struct Battle {
    game: Box<dyn Game>,
    /// Whether it began with the squads already deployed, as its rematch will.
    pub is_quick: bool,
    pub origin: Origin,
    pub script: Option<Script>,
    /// Set if it is played with people at other PCs.
    pub apart: Option<Apart>,
}

/// Where a battle comes from, which decides what becomes of the autosave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    New,
    /// It is the battle that the autosave holds.
    Continued,
    /// It is only shown, as a lesson or a replay is, and is never autosaved.
    Demonstration,
    /// It is played apart, and its host writes the autosave.
    Apart,
}

/// Something that leads the battle in place of its bots and its dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Lesson {
        /// Whether the learner is to answer the question.
        asks: bool,
    },
    Replay {
        keeps_secrets: bool,
    },
}

impl Battle {
    pub fn game(&self) -> &dyn Game {
        self.game.as_ref()
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.script, Some(Script::Replay { .. }))
    }

    /// Whether a person at this monitor has the seat.
    pub fn is_human(&self, player: Player) -> bool {
        match &self.apart {
            Some(apart) => apart.own.contains(&player),
            None => self.game.seats()[player] == Seat::Human,
        }
    }

    /// The players who are people at this monitor.
    pub fn people(&self) -> Vec<Player> {
        let players = self.game.seats().players();
        players.filter(|&player| self.is_human(player)).collect()
    }

    /// Whether people share the monitor, and so have secrets to keep from each other.
    pub fn is_hot_seat(&self) -> bool {
        self.people().len() > 1
    }

    /// Whether the game would take this command now.
    pub fn allows(&self, command: &Command) -> bool {
        self.game.preview(command, LengthUnit::Inches).is_ok()
    }

    /// Whether its bots and its dice are played here, and not by a script or a host.
    fn plays_itself(&self) -> bool {
        self.script.is_none() && self.apart.is_none()
    }

    /// The bot whose answer the battle waits for.
    pub fn bot_to_play(&self) -> Option<(Player, Bot)> {
        let Awaiting::Decision(player) = self.game.awaiting() else {
            return None;
        };
        match self.game.seats()[player] {
            Seat::Bot(bot) if self.plays_itself() => Some((player, bot)),
            _ => None,
        }
    }

    /// The question for someone at the monitor, if it is theirs to answer.
    pub fn question(&self, unit: LengthUnit) -> Option<Question> {
        let is_asked = match self.script {
            Some(Script::Lesson { asks }) => asks,
            Some(Script::Replay { .. }) => false,
            None if self.apart.is_some() => self.ticket().is_some(),
            None => self.bot_to_play().is_none(),
        };
        is_asked.then(|| self.game.question(unit)).flatten()
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        steps::plugin,
        begin::plugin,
        submit::plugin,
        automatic::plugin,
        log::plugin,
    ));
}

/// A run condition: whether the battle screen is showing.
pub fn in_battle(screen: Res<State<Screen>>) -> bool {
    *screen == Screen::Battle
}
