//! Fireteam as the engine's search and its graph of prospects see it.

use super::mood::Mood;
use super::{board, prospects};
use crate::engine::{Player, SeededRng, Tactics};
use crate::rules::fireteam::{Battle, Step};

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
        prospects::chance_to_win(self, player)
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
