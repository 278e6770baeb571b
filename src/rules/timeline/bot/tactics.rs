//! What the `hard` bot's search needs.

use super::worth::{ENERGY, UPGRADE, WEAR, future};
use crate::engine::{PieceId, Player, SeededRng, Tactics};
use crate::rules::timeline::agenda::Step;
use crate::rules::timeline::order::{LAST_SPACE, PHASES};
use crate::rules::timeline::{Battle, Place};

/// How many spaces ahead it plays.
const HORIZON: u8 = 4;

impl Battle {
    fn lowest_space(&self) -> u8 {
        self.units.iter().map(|unit| unit.space).min().unwrap_or(0)
    }

    /// A player's VP, plus what that player can hope to make of the position.
    fn standing(&self, player: Player) -> f64 {
        let scorings = if usize::from(self.phase) < PHASES.len() {
            1.0
        } else {
            0.7
        };
        let units = self
            .units()
            .filter(|(_, unit)| unit.owner == player)
            .map(|(id, unit)| {
                let wear = WEAR * f64::from(unit.machine().vp) * f64::from(unit.damage)
                    / f64::from(unit.machine().hit_points);
                let stock = ENERGY * f64::from(unit.energy.min(3))
                    + UPGRADE * unit.upgrades.len() as f64
                    - 0.7 * unit.statuses.len() as f64;
                let time = 0.7 * f64::from((LAST_SPACE + 1).saturating_sub(unit.space));
                let in_reserve = if unit.at.is_none() { 1.0 } else { 0.0 };
                time + future(self, id).max(0.3) * (stock - wear - in_reserve)
            });
        let side = &self.sides[player];
        let cards = 0.5 * side.slots(Place::Hand).count() as f64;
        let (_, held_vp) = self.holdings(player);
        f64::from(side.vp) + scorings * f64::from(held_vp) + units.sum::<f64>() + cards
    }
}

impl Tactics for Battle {
    const MOST_WORK: u64 = 30_000;

    /// The opponent's deck is unknown, so it is taken to be like the player's own.
    fn guess_secrets(&mut self, rng: &mut SeededRng) {
        let known: Vec<_> = self
            .sides
            .iter()
            .flat_map(|side| &side.deck)
            .filter_map(|slot| slot.card.clone())
            .collect();
        for slot in self
            .sides
            .iter_mut()
            .flat_map(|side| &mut side.deck)
            .filter(|slot| slot.card.is_none())
        {
            slot.card = rng.pick(&known).cloned();
        }
    }

    fn is_settled(&self, start: &Self) -> bool {
        let until = start.lowest_space().saturating_add(HORIZON);
        until < LAST_SPACE - 1
            && self.lowest_space() >= until
            && self.turn.as_ref().is_some_and(|turn| !turn.paid)
    }

    fn prospects(&self, player: Player) -> f64 {
        let spread = 4.0 + 0.3 * f64::from(LAST_SPACE.saturating_sub(self.lowest_space()));
        1.0 / (1.0 + ((self.standing(player.other()) - self.standing(player)) / spread).exp())
    }

    fn occasion(&self) -> u32 {
        let kind = match self.agenda.first() {
            Some(Step::Strike(_)) => 1,
            Some(Step::Reroll(..)) => 2,
            Some(Step::Draw(..) | Step::Upgrade(_)) => 3,
            _ => 0,
        };
        kind + 4 * self
            .active()
            .map_or(0, |PieceId(index)| u32::from(index) + 1)
    }

    fn effort(&self) -> u64 {
        if self.agenda.is_empty() {
            self.units.len().div_ceil(4) as u64
        } else {
            1
        }
    }
}
