//! Losses, melee, and what they do to a unit's nerve.

use super::command_points::POWER;
use super::shooting::Attack;
use super::{Battle, Event, Nerve, Step, UnitId};
use crate::engine::{Odds, PieceId};
use crate::geometry::{Length, Model};

impl Battle {
    pub(super) fn harm(&mut self, by: Option<PieceId>, id: PieceId, amount: u8) {
        let amount = amount.min(self.left(id));
        self[id].damage += amount;
        self.tell(Event::Harmed {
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

    /// A transport's passengers bail out, pinned.
    pub(super) fn remove(&mut self, id: PieceId) {
        let Some(unit) = self.unit_of(id) else { return };
        let wreck = self[id].at;
        let passengers: Vec<UnitId> = self.passengers(unit).collect();
        self.leave(id, unit);
        self[unit].fallen.push(id);
        (self[id].at, self[id].damage) = (None, self.stats(id).hit_points as u8);
        for passenger in passengers {
            match wreck.and_then(|wreck| self.alight(passenger, wreck.plan(), 8.0)) {
                Some(placed) => {
                    self.get_out(passenger, &placed);
                    self.falter(passenger);
                }
                None => self.leave_out(passenger),
            }
        }
    }

    /// The nearest model takes over from a leader. A unit that has nobody left has no line either.
    pub(super) fn leave(&mut self, id: PieceId, unit: UnitId) {
        let led = self.head(unit).filter(|head| head.0 == id);
        self[unit].members.retain(|&other| other != id);
        if let Some(heir) = led.and_then(|(_, head)| self.nearest(unit, &[head])) {
            self[unit].members.sort_by_key(|&other| other != heir);
        }
        if self[unit].members.is_empty() {
            self[unit].aboard = None;
            self[unit].watching = false;
            self.sides[unit.0]
                .lines
                .retain(|line| line.unit != Some(unit.1));
        }
    }

    fn nearest(&self, unit: UnitId, to: &[Model]) -> Option<PieceId> {
        let away = |model: Model| {
            to.iter()
                .map(|&other| model.distance(other))
                .min()
                .unwrap_or(Length::ZERO)
        };
        self.models(unit).min_by_key(|it| away(it.1)).map(|it| it.0)
    }

    /// A unit's best Melee, and its number of models.
    pub(super) fn might(&self, unit: UnitId) -> [u8; 2] {
        let melee = |&id: &PieceId| {
            self.stats(id).melee + if self.is_powered(id) { POWER.melee } else { 0 }
        };
        [
            self[unit].members.iter().map(melee).max().unwrap_or(0) as u8,
            self[unit].members.len() as u8,
        ]
    }

    pub(super) fn fight(&mut self, units: [UnitId; 2], faces: [u8; 2]) {
        let totals = [0, 1].map(|side| faces[side] + self.might(units[side]).iter().sum::<u8>());
        self.tell(Event::Fought {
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
        let [loser, winner] = [units[lower], units[1 - lower]];
        let front = |own: UnitId, other: UnitId| {
            self.nearest(own, &self.models(other).map(|it| it.1).collect::<Vec<_>>())
        };
        if let (Some(lost), by) = (front(loser, winner), front(winner, loser)) {
            self.harm(by, lost, u8::MAX);
            self.then([Step::Morale {
                unit: loser,
                hits: 0,
                again: false,
            }]);
        }
    }

    /// What a check must roll under.
    pub(super) fn resolve(&self, unit: UnitId, hits: u8) -> u8 {
        let discipline = self
            .leader(unit)
            .map_or(0, |leader| self.stats(leader).discipline as u8);
        discipline
            .saturating_sub(self[unit].lost)
            .saturating_sub(hits)
    }

    /// The chance of passing a check.
    pub(super) fn steadiness(&self, unit: UnitId, hits: u8) -> f64 {
        f64::from(self.resolve(unit, hits).saturating_sub(1).min(10)) / 10.0
    }

    /// The chance that suppressing fire makes its target fail a check.
    pub(super) fn shaking(&self, attack: &Attack) -> f64 {
        let hits = (0..)
            .zip(Odds::of_dice(attack.dice, attack.chance()).0)
            .skip(1);
        hits.map(|(hits, chance)| chance * (1.0 - self.steadiness(attack.target, hits)))
            .sum()
    }

    pub(super) fn check_morale(&mut self, unit: UnitId, hits: u8, again: bool, face: u8) {
        let under = self.resolve(unit, hits);
        self.tell(Event::Checked { unit, face, under });
        match (face < under, self[unit].nerve) {
            (true, Nerve::Broken) => self.set_nerve(unit, Nerve::Steady),
            (true, _) => {}
            (false, _) if again || under <= 1 => self.falter(unit),
            (false, _) => self.then([Step::Reroll { unit, hits }]),
        }
    }

    pub(super) fn falter(&mut self, unit: UnitId) {
        match self[unit].nerve {
            Nerve::Steady => self.set_nerve(unit, Nerve::Pinned),
            Nerve::Pinned => self.set_nerve(unit, Nerve::Broken),
            Nerve::Broken => {}
        }
    }

    pub(super) fn set_nerve(&mut self, unit: UnitId, nerve: Nerve) {
        self[unit].nerve = nerve;
        self[unit].watching &= nerve == Nerve::Steady;
        self.tell(Event::Nerve(unit, nerve));
    }
}
