//! What the `hard` bot's search needs.

use super::prospects;
use crate::engine::{Awaiting, PieceId, Player, SeededRng, Tactics};
use crate::rules::outpost::{Battle, Step};

impl Battle {
    fn turns_played(&self) -> u16 {
        2 * self.round + u16::from(self.active != self.first)
    }
}

impl Tactics for Battle {
    /// There is nothing to guess, because the bot never searches while a protocol is secret.
    fn guess_secrets(&mut self, _: &mut SeededRng) {}

    /// The bot searches only in the last round, so each line is played to the battle's end.
    fn is_settled(&self, _: &Self) -> bool {
        false
    }

    fn prospects(&self, player: Player) -> f64 {
        match self.awaited() {
            Awaiting::Nothing { winner } => winner.map_or(0.5, |winner| (winner == player).into()),
            _ => prospects::chance(self, player),
        }
    }

    fn occasion(&self) -> u32 {
        let (kind, PieceId(piece)) = match self.step() {
            Step::Hit(attack) => (1, attack.by),
            Step::Save(attack) => (2, attack.by),
            Step::Hazard(unit) => (3, unit),
            _ => (0, PieceId(0)),
        };
        kind + 4 * (u32::from(piece) + 512 * u32::from(self.turns_played()))
    }

    fn effort(&self) -> u64 {
        match self.step() {
            Step::Move(_) | Step::Place(..) => 30,
            _ => 5,
        }
    }
}
