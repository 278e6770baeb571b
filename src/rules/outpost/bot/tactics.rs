//! What the `hard` bot's search needs.

use super::field::{might, worth};
use crate::engine::{PieceId, Player, SeededRng, Tactics};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Status, Step};

/// What a point of [`might`] is worth.
const MIGHT: f64 = 20.0;

impl Battle {
    fn turns_played(&self) -> u16 {
        2 * self.round + u16::from(self.active != self.first)
    }

    /// A player's score, plus what that player can hope to make of what is in hand.
    fn fortune(&self, player: Player) -> f64 {
        let side = &self.sides[player];
        let left = f64::from(self.rounds_left());
        let future = (left / 4.0).clamp(0.15, 1.0);
        let in_play = self
            .entries(player)
            .filter(|&id| matches!(self[id].status, Status::Standing(_) | Status::Training(_)));
        let assets = in_play.map(|id| {
            let health = f64::from(self.left(id)) / f64::from(self.hit_points(id));
            match self.kind(id) {
                Kind::Field { .. } | Kind::Defense => MIGHT * might(self, id),
                _ => worth(self, id) * (0.4 + 0.6 * health),
            }
        });
        let income = f64::from(self.income(player).total());
        let score = f64::from(side.score);
        let mission = match self.terms.mission {
            Mission::Annihilation => 50.0 * score + 1.5 * f64::from(side.destroyed),
            Mission::Territory => {
                let held = self
                    .objectives()
                    .filter(|&(_, post)| self.holder(post) == Some(player))
                    .count();
                40.0 * (score + held as f64 * left.min(1.5))
            }
            Mission::Harvest => 1.5 * (score + income * left.min(4.0)),
        };
        mission
            + future
                * (assets.sum::<f64>() + 0.6 * f64::from(side.stock.total()).min(300.0) + income)
    }
}

impl Tactics for Battle {
    /// There is nothing to guess, because the bot never searches while a protocol is secret.
    fn guess_secrets(&mut self, _: &mut SeededRng) {}

    fn is_settled(&self, start: &Self) -> bool {
        let horizon = match start.step() {
            Step::Order { .. } => 7,
            Step::Act(_) => 2,
            _ => 4,
        };
        self.turns_played() >= start.turns_played() + horizon
    }

    fn prospects(&self, player: Player) -> f64 {
        let spread = 120.0 + 25.0 * f64::from(self.rounds_left());
        1.0 / (1.0 + ((self.fortune(player.other()) - self.fortune(player)) / spread).exp())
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
            Step::Move(_) | Step::Place(..) => 12,
            _ => 2,
        }
    }
}
