//! Losses, melee, and what they do to a unit's nerve.

use super::command_points::POWER;
use super::shooting::Attack;
use super::{Battle, Event, Nerve, Step, UnitId};
use crate::engine::{FollowsAgenda, Odds, PieceId};
use crate::geometry::{Length, Model};

/// What a unit adds to its die in a melee.
#[derive(Clone, Copy)]
pub struct MeleeStrength {
    /// The best Melee among the unit's models.
    pub melee: u8,
    pub models: u8,
}

impl MeleeStrength {
    pub fn total(self) -> u8 {
        self.melee + self.models
    }
}

impl Battle {
    pub(super) fn harm(&mut self, by: Option<PieceId>, id: PieceId, amount: u8) {
        let amount = amount.min(self.left(id));
        self[id].damage += amount;
        self.record(Event::Harmed {
            by,
            piece: id,
            amount,
            left: self.left(id),
            at: self[id].at,
        });
        if self.left(id) > 0 {
            return;
        }
        if let Some(unit) = self.unit_of(id) {
            self[unit].lost = self[unit].lost.saturating_add(1);
        }
        if !self.profile(id).role.is_vehicle() {
            let enemy = self[id].owner.other();
            self.sides[enemy].kills = self.sides[enemy].kills.saturating_add(1);
        }
        self.remove(id);
    }

    /// Takes a model out of the battle. A transport's passengers bail out, pinned.
    pub(super) fn remove(&mut self, id: PieceId) {
        let Some(unit) = self.unit_of(id) else { return };
        let wreck = self[id].at;
        let passengers: Vec<UnitId> = self.passengers(unit).collect();
        self.leave(id, unit);
        self[unit].fallen.push(id);
        self[id].at = None;
        self[id].damage = self.stats(id).hit_points as u8;
        for passenger in passengers {
            match wreck.and_then(|wreck| self.place_near(passenger, wreck.plan(), 8.0)) {
                Some(placed) => {
                    self.get_out(passenger, &placed);
                    self.fail_morale(passenger);
                }
                None => self.leave_out(passenger),
            }
        }
    }

    /// Takes a model out of its unit. The nearest model takes over from a leader, and a unit that
    /// has nobody left loses its line.
    pub(super) fn leave(&mut self, id: PieceId, unit: UnitId) {
        let led = self
            .leader_on_table(unit)
            .filter(|&(leader, _)| leader == id);
        self[unit].members.retain(|&other| other != id);
        if let Some(heir) = led.and_then(|(_, head)| self.nearest(unit, &[head])) {
            self[unit].members.sort_by_key(|&other| other != heir);
        }
        if self[unit].members.is_empty() {
            self[unit].aboard = None;
            self[unit].watching = false;
            self.sides[unit.owner()]
                .lines
                .retain(|line| line.unit != Some(unit.letter()));
        }
    }

    fn nearest(&self, unit: UnitId, to: &[Model]) -> Option<PieceId> {
        let away = |model: Model| {
            to.iter()
                .map(|&other| model.distance(other))
                .min()
                .unwrap_or(Length::ZERO)
        };
        self.models(unit)
            .min_by_key(|&(_, model)| away(model))
            .map(|(id, _)| id)
    }

    pub(super) fn melee_strength(&self, unit: UnitId) -> MeleeStrength {
        let melee = |&id: &PieceId| {
            self.stats(id).melee + if self.is_powered(id) { POWER.melee } else { 0 }
        };
        let members = &self[unit].members;
        MeleeStrength {
            melee: members.iter().map(melee).max().unwrap_or(0) as u8,
            models: members.len() as u8,
        }
    }

    pub(super) fn fight(&mut self, units: [UnitId; 2], faces: [u8; 2]) {
        let totals = [0, 1].map(|side| faces[side] + self.melee_strength(units[side]).total());
        self.record(Event::Fought {
            units,
            faces,
            totals,
        });
        let Some(lower) = [0, 1]
            .into_iter()
            .find(|&side| totals[side] < totals[1 - side])
        else {
            return;
        };

        let loser = units[lower];
        let winner = units[1 - lower];
        let front = |own: UnitId, other: UnitId| {
            let enemies: Vec<Model> = self.models(other).map(|(_, model)| model).collect();
            self.nearest(own, &enemies)
        };
        if let Some(lost) = front(loser, winner) {
            let by = front(winner, loser);
            self.harm(by, lost, u8::MAX);
            self.then([Step::Morale {
                unit: loser,
                hits: 0,
                again: false,
            }]);
        }
    }

    /// The number that a unit's morale check must roll under.
    pub(super) fn morale_threshold(&self, unit: UnitId, hits: u8) -> u8 {
        let discipline = self
            .leader(unit)
            .map_or(0, |leader| self.stats(leader).discipline as u8);
        discipline
            .saturating_sub(self[unit].lost)
            .saturating_sub(hits)
    }

    /// The chance that a unit passes a morale check.
    pub(super) fn morale_pass_chance(&self, unit: UnitId, hits: u8) -> f64 {
        f64::from(self.morale_threshold(unit, hits).saturating_sub(1).min(10)) / 10.0
    }

    /// The chance that suppressing fire makes its target fail a check.
    pub(super) fn suppression_chance(&self, attack: &Attack) -> f64 {
        let Odds(chances) = Odds::of_dice(attack.dice, attack.chance());
        let hits = (0..).zip(chances).skip(1);
        hits.map(|(hits, chance)| chance * (1.0 - self.morale_pass_chance(attack.target, hits)))
            .sum()
    }

    pub(super) fn check_morale(&mut self, unit: UnitId, hits: u8, again: bool, face: u8) {
        let under = self.morale_threshold(unit, hits);
        self.record(Event::Checked { unit, face, under });
        match (face < under, self[unit].nerve) {
            (true, Nerve::Broken) => self.set_nerve(unit, Nerve::Steady),
            (true, _) => {}
            (false, _) if again || under <= 1 => self.fail_morale(unit),
            (false, _) => self.then([Step::Reroll { unit, hits }]),
        }
    }

    /// Applies a failed morale check: a steady unit is pinned, and a pinned one breaks.
    pub(super) fn fail_morale(&mut self, unit: UnitId) {
        match self[unit].nerve {
            Nerve::Steady => self.set_nerve(unit, Nerve::Pinned),
            Nerve::Pinned => self.set_nerve(unit, Nerve::Broken),
            Nerve::Broken => {}
        }
    }

    pub(super) fn set_nerve(&mut self, unit: UnitId, nerve: Nerve) {
        self[unit].nerve = nerve;
        self[unit].watching &= nerve == Nerve::Steady;
        self.record(Event::Nerve(unit, nerve));
    }
}
