//! The one way in which the game changes: a [`Submit`] comes in, and a [`GameChanged`] goes out.

use bevy::prelude::*;

use super::begin::OnNewBattle;
use super::steps::BattleSet;
use super::{Battle, Tidings};
use crate::app::notices::Notice;
use crate::app::user::UserSettings;
use crate::content::{DiceMode, Settings};
use crate::engine::{Actor, Bot, Command, Game, Player, Refusal};
use crate::net::Request;

#[derive(Message)]
pub enum Submit {
    /// An answer that was given at the monitor.
    Answer(Command),
    /// An answer that a bot has thought of, which is logged with its motive.
    Bot(Bot, Command),
    /// An answer of a script, or a routine one that a player has left to the computer.
    Play {
        command: Command,
        by: Actor,
    },
    /// Takes up a chance to interrupt that was passed over.
    Respond(Player),
    Undo,
    Redo,
    /// Goes to another moment of the same match. The next moment is acted out, and any other is a
    /// jump.
    Seek {
        game: Box<dyn Game>,
        is_next: bool,
    },
    /// Plays only what needs no player, and puts the question again.
    Resume,
    /// Catches up with a battle that has just begun.
    Open,
    /// Follows the host of a battle that is played apart.
    Told(Tidings),
    /// Asks that host for something other than a command or an undo.
    Ask(Request),
}

/// How the game has changed. Of several changes in a frame, the one that is last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// It has gone on without an answer from the monitor.
    WentOn,
    /// It has been stepped forward, which cuts short what was being acted out.
    Stepped,
    /// Someone at the monitor has answered.
    Answered,
    /// It is somewhere else altogether, as after an undo or a load. Nothing is acted out.
    Jumped,
}

/// Written at most once in a frame.
#[derive(Message, Clone, Copy, Debug)]
pub struct GameChanged {
    pub change: Change,
    /// How many of the game's commands are not new.
    pub since: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Submit>()
        .add_message::<GameChanged>()
        .add_systems(OnNewBattle, open)
        .add_systems(Update, apply.in_set(BattleSet::Apply));
}

fn open(mut submits: ResMut<Messages<Submit>>) {
    submits.clear();
    submits.write(Submit::Open);
}

fn apply(
    mut submits: ResMut<Messages<Submit>>,
    mut battle: ResMut<Battle>,
    settings: Res<UserSettings>,
    mut changes: MessageWriter<GameChanged>,
    mut notices: MessageWriter<Notice>,
) {
    let mut since = battle.game.commands();
    let mut overall = None;
    // Played apart, a question may stay open while the game changes.
    let ticket = battle.ticket();
    for submit in submits.drain() {
        let is_still_open = ticket.is_some() && battle.ticket() == ticket;
        if overall.is_some() && !is_still_open && submit.is_for_the_question() {
            continue;
        }
        match battle.carry_out(submit, &settings, &mut since) {
            Ok(Some(change)) => {
                overall = overall.max(Some(change));
                while battle.play_automatically(&settings) {}
            }
            Ok(None) => {}
            Err(reason) => {
                notices.write(Notice::refusal(reason));
            }
        }
    }
    if let Some(change) = overall {
        changes.write(GameChanged { change, since });
    }
}

impl Submit {
    /// Whether it was meant for the question on show, and so is void once the game has changed.
    fn is_for_the_question(&self) -> bool {
        match self {
            Self::Answer(command) => answers_the_question(command),
            Self::Bot(..) | Self::Play { .. } | Self::Respond(_) => true,
            _ => false,
        }
    }
}

/// Whether a command answers the question on show. The others may be given at any time.
pub fn answers_the_question(command: &Command) -> bool {
    !matches!(command, Command::Referee(_) | Command::Concede(_))
}

impl Battle {
    /// Returns how the game changed, if it did, or why it could not. `since` is lowered if commands
    /// are taken back to make room.
    fn carry_out(
        &mut self,
        submit: Submit,
        settings: &Settings,
        since: &mut usize,
    ) -> Result<Option<Change>, String> {
        if self.apart.is_some() {
            return self.pass_to_host(submit, settings.unit);
        }
        let explain = |refusal: Refusal| refusal.explain(settings.unit);
        Ok(Some(match submit {
            Submit::Answer(command) => {
                // Typed faces are a person's, so that a slip can be undone by itself.
                let is_seeded =
                    matches!(command, Command::Roll(_)) && settings.dice != DiceMode::Real;
                let by = if is_seeded {
                    Actor::Dice
                } else {
                    Actor::Person
                };
                self.game.play(command, by).map_err(explain)?;
                Change::Answered
            }
            Submit::Bot(bot, command) => {
                self.game.play_as(bot, command).map_err(explain)?;
                Change::WentOn
            }
            Submit::Play { command, by } => {
                self.game.play(command, by).map_err(explain)?;
                Change::WentOn
            }
            Submit::Respond(player) => {
                if self.game.reopen(player) != Ok(true) {
                    return Ok(None);
                }
                *since = self.game.commands();
                self.game
                    .play(Command::RESPOND, Actor::Person)
                    .map_err(explain)?;
                Change::Answered
            }
            Submit::Undo => {
                self.game
                    .try_undo()
                    .map_err(|error| format!("The choice cannot be taken back: {error}."))?;
                Change::Jumped
            }
            Submit::Redo => return Ok(self.game.redo().then_some(Change::WentOn)),
            Submit::Seek { game, is_next } => {
                self.game = game;
                if is_next {
                    Change::Stepped
                } else {
                    Change::Jumped
                }
            }
            Submit::Resume => Change::WentOn,
            Submit::Open => Change::Jumped,
            Submit::Told(_) | Submit::Ask(_) => return Ok(None),
        }))
    }
}
