//! Who is activated next: by Initiative, then by damage, then by a roll-off.

use super::agenda::{Ask, Step};
use super::{Battle, Effect, Event, Phase, When};
use crate::engine::{PieceId, Player};

impl Battle {
    /// The order is worked out again after each activation.
    pub(super) fn next_activation(&mut self) {
        let waiting = || self.pieces().filter(|(_, piece)| piece.waiting);
        let initiatives = waiting().map(|(_, piece)| piece.card.initiative);
        let next = if self.phase == Phase::Action { initiatives.max() } else { initiatives.min() };
        let Some(initiative) = next else { return };
        let tied: Vec<PieceId> =
            waiting().filter(|(_, piece)| piece.card.initiative == initiative).map(|(id, _)| id).collect();
        self.then([Step::NextActivation]);

        // Where nobody can do anything, the order cannot matter, so nobody is asked about it.
        let able: Vec<PieceId> = tied.iter().copied().filter(|&unit| self.can_do_something(unit)).collect();
        if able.is_empty() {
            return self.activate(tied[0]);
        }
        let of = |player, units: &[PieceId]| -> Vec<PieceId> {
            units.iter().copied().filter(|&unit| self[unit].owner() == Some(player)).collect()
        };
        let (tied, able) = (Player::BOTH.map(|player| of(player, &tied)), Player::BOTH.map(|player| of(player, &able)));
        let Some(player) = self.first_of(&tied, initiative) else {
            return self.ask(Ask::TieRollOff { initiative });
        };
        match able[player][..] {
            [] => self.activate(tied[player][0]),
            [only] => self.activate(only),
            _ => self.ask(Ask::Activate { player, among: tied[player].clone() }),
        }
    }

    /// Whose unit goes next among those of one Initiative. `None` calls for a roll-off.
    fn first_of(&mut self, tied: &[Vec<PieceId>; 2], initiative: u8) -> Option<Player> {
        let most_damaged = |player: Player| tied[player].iter().copied().max_by_key(|&unit| self[unit].damage);
        let unit = match Player::BOTH.map(most_damaged) {
            [Some(one), Some(two)] if self[one].damage == self[two].damage => {
                return self.tie_break.filter(|tie| tie.0 == initiative).map(|tie| tie.1);
            }
            [Some(one), Some(two)] => {
                if self[one].damage > self[two].damage {
                    one
                } else {
                    two
                }
            }
            [one, two] => return one.or(two).map(|unit| self.player_of(unit)),
        };
        self.events.push(Event::MostDamaged(unit));
        Some(self.player_of(unit))
    }

    /// As far as public facts tell: a face-down token might be anything.
    fn can_do_something(&self, unit: PieceId) -> bool {
        self.phase == Phase::Action
            || self.unable_to_attack(unit).is_none()
            || !self.abilities_at(unit, When::Combat, None).is_empty()
    }

    pub(super) fn activate(&mut self, unit: PieceId) {
        (self[unit].waiting, self.chained) = (false, 0);
        let (when, turn) = if self.phase == Phase::Action {
            (When::Activated, Step::Reveal(unit))
        } else {
            (When::Combat, Step::Fight(unit))
        };
        self.then(self.abilities_at(unit, when, None).into_iter().chain([turn]));
    }

    pub(super) fn fight(&mut self, unit: PieceId) {
        let attacks = 1 + self[unit].effects().filter(|&effect| effect == Effect::ExtraAttack).count();
        self.then([Step::Attack { unit, left: u8::try_from(attacks).unwrap_or(u8::MAX) }]);
    }
}
