//! Playing a log's commands again, each under the rules that it was first played by.

use serde::{Deserialize, Serialize};

use super::{Actor, Command, Rules};
use crate::content::{Problem, is_default};
use crate::geometry::LengthUnit;

/// A revision of the rules of all the games. A correction that changes what a command does adds
/// one, so that the battles saved before it can still be replayed. New commands are always played
/// under the latest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Revision {
    /// A move in Fireteam does not yet step aside from a piece that its way runs along.
    Draft,
    First,
    /// Corrects ties, free attacks and pushes in Nebula, and Discipline and short moves in
    /// Fireteam.
    #[default]
    Second,
    /// Adds the rout to Outpost, and holds its protocols to a card's prerequisites.
    Third,
    /// Forms Fireteam's teams up alike on both sides of the table.
    Fourth,
}

impl Revision {
    pub const LATEST: Self = Self::Fourth;
}

/// One command and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry<E> {
    pub by: Actor,
    pub command: Command,
    pub events: Vec<E>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub revision: Revision,
    /// The motive of the bot that gave the command.
    #[serde(default, skip_serializing_if = "is_default")]
    pub why: Option<String>,
}

/// Why a game cannot be taken back to an earlier moment.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    /// The first command is number 1.
    #[error("command {number} of the battle is refused when it is played again: {why}")]
    Refused { number: usize, why: String },
    #[error("the battle's commands lead to a different position when they are played again")]
    OtherPosition,
    #[error("only the host has the whole battle")]
    OnlyTheHost,
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        Self::new(error)
    }
}

/// Replays a log, and returns the position after it, ready to be played on under the latest rules.
/// `state` is the position after the log's `first` commands.
pub(super) fn replay<R: Rules>(
    state: R,
    log: &[Entry<R::Event>],
    first: usize,
) -> Result<R, ReplayError> {
    replay_visiting(state, log, first, |_, _| {})
}

/// The same as [`replay`], but shows `visit` the position after each command, with the number of
/// commands so far.
pub(super) fn replay_visiting<R: Rules>(
    mut state: R,
    log: &[Entry<R::Event>],
    first: usize,
    mut visit: impl FnMut(usize, &R),
) -> Result<R, ReplayError> {
    for (index, entry) in log.iter().enumerate().skip(first) {
        state.set_revision(entry.revision);
        let plan = state
            .check(&entry.command)
            .map_err(|refusal| ReplayError::Refused {
                number: index + 1,
                why: refusal.explain(LengthUnit::Inches),
            })?;
        state.apply(plan);
        visit(index + 1, &state);
    }
    state.set_revision(Revision::LATEST);
    Ok(state)
}
