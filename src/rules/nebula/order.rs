//! Who is activated next: by Initiative, then by damage, then by a roll-off.

use std::cmp::Reverse;

use super::agenda::{Ask, Step};
use super::{Battle, Effect, Event, Phase, When};
use crate::engine::{FollowsAgenda, PieceId, Player, Revision};

impl Battle {
    /// Activates the next unit, or asks which it is. The order is worked out anew each time.
    pub(super) fn next_activation(&mut self) {
        let initiatives = self.waiting().map(|unit| self[unit].card.initiative);
        let next = if self.phase == Phase::Action {
            initiatives.max()
        } else {
            initiatives.min()
        };
        let Some(initiative) = next else { return };
        let mut tied: Vec<PieceId> = self
            .waiting()
            .filter(|&unit| self[unit].card.initiative == initiative)
            .collect();
        self.then([Step::NextActivation]);

        // Where nobody can do anything, the order cannot matter, so nobody is asked about it.
        if !tied.iter().any(|&unit| self.can_do_something(unit)) {
            tied.sort_by_key(|&unit| Reverse(self[unit].damage));
            return self.activate(tied[0]);
        }
        let Some(player) = self.first_of(&tied, initiative) else {
            return self.ask(Ask::TieRollOff { initiative });
        };
        tied.retain(|&unit| self[unit].owner() == Some(player) && self.may_go(unit));
        let able = tied.iter().filter(|&&unit| self.can_do_something(unit));
        let able: Vec<PieceId> = able.copied().take(2).collect();
        match able[..] {
            [] => self.activate(tied[0]),
            [only] => self.activate(only),
            _ => self.ask(Ask::Activate {
                player,
                among: tied,
            }),
        }
    }

    /// The pieces that have yet to take their turn in this phase.
    fn waiting(&self) -> impl Iterator<Item = PieceId> {
        self.pieces()
            .filter(|(_, piece)| piece.waiting)
            .map(|(id, _)| id)
    }

    /// A unit may go only if no waiting enemy of its Initiative has more damage.
    fn may_go(&self, unit: PieceId) -> bool {
        let own = &self[unit];
        let goes_before = |other: PieceId| {
            let other = &self[other];
            other.owner() != own.owner()
                && other.card.initiative == own.card.initiative
                && other.damage > own.damage
        };
        self.revision < Revision::Second || !self.waiting().any(goes_before)
    }

    /// A battle that was saved under the first rules may be offering units that the corrected rules
    /// hold back.
    pub(super) fn narrow_open_tie(&mut self) {
        let Ask::Activate { player, ref among } = self.asking else {
            return;
        };
        let among: Vec<PieceId> = among
            .iter()
            .copied()
            .filter(|&unit| self.may_go(unit))
            .collect();
        if !among.is_empty() {
            self.asking = Ask::Activate { player, among };
        }
    }

    /// Whose unit goes next among those of one Initiative. `None` calls for a roll-off.
    fn first_of(&mut self, tied: &[PieceId], initiative: u8) -> Option<Player> {
        let most_damaged = |player: Player| {
            let own = tied
                .iter()
                .copied()
                .filter(|&unit| self[unit].owner() == Some(player));
            own.max_by_key(|&unit| self[unit].damage)
        };
        let unit = match Player::BOTH.map(most_damaged) {
            [Some(one), Some(two)] if self[one].damage == self[two].damage => {
                let (rolled_for, winner) = self.tie_break?;
                return (rolled_for == initiative).then_some(winner);
            }
            [Some(one), Some(two)] if self[one].damage > self[two].damage => one,
            [Some(_), Some(two)] => two,
            [one, two] => return one.or(two).map(|unit| self.player_of(unit)),
        };
        self.events.push(Event::MostDamaged(unit));
        Some(self.player_of(unit))
    }

    /// Whether a unit's turn could matter, by public facts: a face-down token might be anything.
    fn can_do_something(&self, unit: PieceId) -> bool {
        self.phase == Phase::Action
            || self.unable_to_attack(unit).is_none()
            || !self.abilities_at(unit, When::Combat, None).is_empty()
    }

    pub(super) fn activate(&mut self, unit: PieceId) {
        self[unit].waiting = false;
        self.chained = 0;
        let (when, turn) = if self.phase == Phase::Action {
            (When::Activated, Step::Reveal(unit))
        } else {
            (When::Combat, Step::Fight(unit))
        };
        let mut steps = self.abilities_at(unit, when, None);
        steps.push(turn);
        self.then(steps);
    }

    pub(super) fn fight(&mut self, unit: PieceId) {
        let attacks = 1 + self[unit]
            .effects()
            .filter(|&effect| effect == Effect::ExtraAttack)
            .count();
        self.then([Step::Attack {
            unit,
            left: u8::try_from(attacks).unwrap_or(u8::MAX),
        }]);
    }
}
