//! What the `hard` bot's search needs.

use super::board;
use super::force::value;
use super::outlook::Mood;
use crate::engine::{Player, SeededRng, Tactics};
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::{Battle, Nerve, Step};

impl Battle {
    /// A player's score, plus what they can hope to add to it.
    fn hopes(&self, player: Player) -> f64 {
        let left = f64::from(TURNS + 1 - self.turn);
        let pieces = self.scoring_pieces().count().max(1) as f64;
        let strength = |player| -> f64 {
            let each = |unit| {
                let worth = value(self, unit);
                let steady = self[unit].nerve == Nerve::Steady;
                worth * if steady { 1.0 } else { 0.8 }
            };
            self.units(player).map(each).sum()
        };
        let share = strength(player) / (strength(player) + strength(player.other())).max(1.0);
        let held = self
            .scoring_pieces()
            .filter(|&piece| self.holder(piece) == Some(player))
            .count() as f64;
        f64::from(self.sides[player].score)
            + left * (0.4 * held + 0.3 * left.min(4.0) * pieces * share)
    }
}

impl Tactics for Battle {
    /// The enemy's board is taken to be the `quick` bot's.
    fn guess_secrets(&mut self, _: &mut SeededRng) {
        for player in Player::BOTH {
            if self.sides[player]
                .lines
                .iter()
                .any(|line| line.unit.is_some() && line.orders.is_empty())
            {
                let mut lines = board::write(self, player, Mood::USUAL);
                lines.retain(|line| {
                    self.sides[player]
                        .lines
                        .iter()
                        .any(|left| left.unit == line.unit)
                });
                self.sides[player].lines = lines;
            }
        }
    }

    fn is_settled(&self, start: &Self) -> bool {
        self.turn > start.turn
    }

    fn prospects(&self, player: Player) -> f64 {
        let spread = 1.0 + f64::from(TURNS - self.turn);
        1.0 / (1.0 + ((self.hopes(player.other()) - self.hopes(player)) / spread).exp())
    }

    fn occasion(&self) -> u32 {
        let (kind, unit) = match self.agenda.first() {
            Some(Step::Hit(attack)) => (1, self.unit_of(attack.by)),
            Some(Step::Wound(attack)) => (2, self.unit_of(attack.by)),
            Some(&Step::Morale { unit, .. }) => (3, Some(unit)),
            Some(&Step::Melee([unit, _])) => (4, Some(unit)),
            Some(Step::RollOff(_)) => (5, None),
            _ => (0, None),
        };
        kind + 6 * unit.map_or(0, |unit| 2 * unit.index() as u32 + unit.owner() as u32)
    }

    fn effort(&self) -> u64 {
        if matches!(
            self.agenda.first(),
            Some(Step::Shoot { .. } | Step::Adjust(_))
        ) {
            12
        } else {
            1
        }
    }
}
