//! Playing on from a moment of a replay, in which the players may have seen every secret.

use super::{Base, Match};
use crate::engine::replay::replay_visiting;
use crate::engine::{GameRecord, Playable, ReplayError, SeededRng};

impl<R: Playable> Match<R> {
    /// Starts a new match from the position after `commands` commands, with other dice and none of
    /// this match's secrets.
    pub(super) fn branched(&self, commands: usize, seed: u64) -> Result<Self, ReplayError> {
        let mut branch = self.after(self.before_secrets(commands)?)?;
        branch.seed = seed;
        let mut rng = SeededRng::for_shuffle(seed);
        for player in self.seats.players() {
            branch.state.reshuffle(player, &mut rng);
        }
        // The new decks are the ones that the battle began with, so neither undo nor a replay leads
        // to the old hands.
        branch.base = Base::start(branch.state.restart());
        branch.check_replay()?;
        Ok(branch)
    }

    /// The greatest count of commands, up to `commands`, after which no player's choice lay face
    /// down.
    fn before_secrets(&self, commands: usize) -> Result<usize, ReplayError> {
        let log = &self.log[..commands.min(self.log.len())];
        let mut latest = 0;
        replay_visiting(self.state.restart(), log, 0, |played, state| {
            if !state.holds_secrets() {
                latest = played;
            }
        })?;
        Ok(latest)
    }
}
