//! Who pays a command point, and what one buys.

use serde::{Deserialize, Serialize};

use super::card::{Stats, Trait};
use super::{Battle, Duty, Event, Step, UnitId};
use crate::engine::{FollowsAgenda, Names, OrderLine, Player, Refusal, Target};

/// What a command point adds to a puppet for one activation.
pub const POWER: Stats = Stats {
    movement: 4,
    accuracy: 2,
    melee: 2,
    evasion: 0,
    armour: 0,
    discipline: 0,
    command: 0,
    hit_points: 0,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spend {
    /// The acting unit's puppets get [`POWER`].
    Power,
    /// The acting unit's line changes places with the next blank.
    Wait,
    /// The acting unit changes the target of its first order (0) or its second (1).
    Retarget(u8),
    /// The unit's line changes places with the blank that has come up.
    Hurry,
    Reroll,
}

/// Where a command point comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purse {
    Unit(UnitId),
    Officer,
}

impl Battle {
    /// A unit spends its own points first, then a controller's, and last the officer's.
    pub(super) fn purse(&self, unit: UnitId) -> Option<Purse> {
        let controls = |other: UnitId| {
            self.traits(other).any(|(id, own)| {
                match (own, self.model(id), self.leader_on_table(unit)) {
                    (Trait::Controller(reach), Some(model), Some((_, head))) => {
                        model.distance(head) <= reach
                    }
                    _ => false,
                }
            })
        };
        let mut payers = [unit]
            .into_iter()
            .chain(self.units(unit.owner()))
            .filter(|&other| self[other].points > 0);
        if let Some(payer) = payers.find(|&other| other == unit || controls(other)) {
            return Some(Purse::Unit(payer));
        }
        let officer_can_pay =
            self.officer(unit.owner()).is_some() && self.sides[unit.owner()].pool > 0;
        officer_can_pay.then_some(Purse::Officer)
    }

    pub(super) fn pay(&mut self, unit: UnitId, on: Spend) {
        match self.purse(unit) {
            Some(Purse::Unit(payer)) => self[payer].points -= 1,
            Some(Purse::Officer) => self.sides[unit.owner()].pool -= 1,
            None => {}
        }
        self.record(Event::Spent { unit, on });
    }

    /// The units that could take a blank's place, in the order of their letters.
    pub(super) fn swappable(&self, player: Player) -> impl Iterator<Item = UnitId> {
        let waiting = move |unit: &UnitId| {
            self.sides[player]
                .lines
                .iter()
                .any(|line| line.unit == Some(unit.letter()))
        };
        self.units(player)
            .filter(waiting)
            .filter(|&unit| self.purse(unit).is_some())
    }

    /// Each thing that the acting unit could ever spend a point on, and whether it can now.
    pub(super) fn spends(&self) -> impl Iterator<Item = (Spend, Result<(), Refusal>)> {
        let applies = |spend: &Spend| {
            self.acting.is_some_and(|(unit, orders)| match *spend {
                Spend::Retarget(order) => {
                    Duty::of(orders[usize::from(order)]).names() != Names::Nothing
                }
                Spend::Power => self.traits(unit).any(|(_, own)| own == Trait::Puppet),
                _ => self.sides[unit.owner()].blanks > 0,
            })
        };
        let open = |spend: Spend| {
            let (unit, _) = self
                .acting
                .filter(|&(unit, _)| self.leader(unit).is_some())
                .ok_or(Refusal::NotAsked)?;
            let blank = self.sides[unit.owner()]
                .lines
                .iter()
                .any(|line| line.unit.is_none());
            Refusal::unless(spend != Spend::Wait || blank, "no blank is left")?;
            Refusal::unless(
                !matches!(spend, Spend::Power | Spend::Wait) || !self[unit].powered,
                "it is powered already",
            )?;
            Refusal::unless(self.purse(unit).is_some(), "it has no CP to spend")
        };
        Spend::ON_ACTIVATION
            .into_iter()
            .filter(applies)
            .map(move |spend| (spend, open(spend)))
    }

    pub(super) fn may_spend(&self, spend: Spend) -> Result<(), Refusal> {
        match self.spends().find(|&(offered, _)| offered == spend) {
            Some((_, allowed)) => allowed,
            None => Err(Refusal::rule("CP cannot be spent on that")),
        }
    }

    pub(super) fn spend(&mut self, spend: Spend) {
        let Some((unit, orders)) = self.acting else {
            return;
        };
        if let Spend::Retarget(order) = spend {
            self.then([Step::Retarget(order), Step::Begin]);
            return;
        }
        self.pay(unit, spend);
        if spend == Spend::Power {
            self[unit].powered = true;
            self.then([Step::Begin]);
            return;
        }

        // The unit waits: its line takes the next blank's place, and its activation ends.
        if let Some(blank) = self.sides[unit.owner()]
            .lines
            .iter_mut()
            .find(|line| line.unit.is_none())
        {
            *blank = OrderLine {
                unit: Some(unit.letter()),
                orders: orders.into(),
            };
        }
        self.end_activation();
        while matches!(
            self.agenda.first(),
            Some(Step::Morale { .. } | Step::Order(_))
        ) {
            self.agenda.take_first();
        }
    }

    pub(super) fn retarget(&mut self, order: u8, target: Target) {
        let Some((unit, mut orders)) = self.acting else {
            return;
        };
        orders[usize::from(order)].target = Some(target);
        self.acting = Some((unit, orders));
        self.pay(unit, Spend::Retarget(order));
        self.record(Event::Retargeted {
            unit,
            order: orders[usize::from(order)],
        });
    }

    /// Activates a unit in place of the blank that has come up.
    pub(super) fn hurry(&mut self, unit: UnitId) {
        self.pay(unit, Spend::Hurry);
        let line = self.sides[unit.owner()]
            .lines
            .iter_mut()
            .find(|line| line.unit == Some(unit.letter()))
            .map(std::mem::take);
        self.begin_line(unit.owner(), line.unwrap_or_default());
    }
}
