//! Who pays a command point, and what one buys.

use serde::{Deserialize, Serialize};

use super::card::{Stats, Trait};
use super::{Battle, Duty, Event, Step, UnitId};
use crate::engine::{Command, Names, OrderLine, Player, Refusal, Target};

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
    Power,
    /// The acting unit's line changes places with the next blank.
    Wait,
    /// Of its first order, or its second.
    Retarget(u8),
    /// The unit's line changes places with the blank that has come up.
    Hurry,
    Reroll,
}

impl Spend {
    /// What a unit may do as it activates, by their options.
    const AT_FIRST: [Self; 4] = [
        Self::Retarget(0),
        Self::Retarget(1),
        Self::Power,
        Self::Wait,
    ];

    pub fn command(self) -> Command {
        Command::option(
            Self::AT_FIRST
                .iter()
                .position(|&own| own == self)
                .unwrap_or(0) as u8,
        )
    }

    pub(super) fn of(option: u8) -> Option<Self> {
        Self::AT_FIRST.get(usize::from(option)).copied()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purse {
    Unit(UnitId),
    Officer,
}

impl Battle {
    /// A unit spends its own points first, then a controller's, and last the officer's.
    pub(super) fn purse(&self, unit: UnitId) -> Option<Purse> {
        let controls = |other: UnitId| {
            self.traits(other)
                .any(|(id, own)| match (own, self.model(id), self.head(unit)) {
                    (Trait::Controller(reach), Some(model), Some((_, head))) => {
                        model.distance(head) <= reach
                    }
                    _ => false,
                })
        };
        let mut payers = [unit]
            .into_iter()
            .chain(self.units(unit.0))
            .filter(|&other| self[other].points > 0);
        let payer = payers
            .find(|&other| other == unit || controls(other))
            .map(Purse::Unit);
        payer.or_else(|| {
            self.officer(unit.0)
                .filter(|_| self.sides[unit.0].pool > 0)
                .map(|_| Purse::Officer)
        })
    }

    pub(super) fn pay(&mut self, unit: UnitId, on: Spend) {
        match self.purse(unit) {
            Some(Purse::Unit(payer)) => self[payer].points -= 1,
            Some(Purse::Officer) => self.sides[unit.0].pool -= 1,
            None => {}
        }
        self.tell(Event::Spent { unit, on });
    }

    /// The units that could take a blank's place, by their letters.
    pub(super) fn swappable(&self, player: Player) -> impl Iterator<Item = UnitId> {
        let waiting = move |unit: &UnitId| {
            self.sides[player]
                .lines
                .iter()
                .any(|line| line.unit == Some(unit.1))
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
                Spend::Power => self.traits(unit).any(|own| own.1 == Trait::Puppet),
                _ => self.sides[unit.0].blanks > 0,
            })
        };
        let open = |spend: Spend| {
            let (unit, _) = self
                .acting
                .filter(|acting| self.leader(acting.0).is_some())
                .ok_or(Refusal::NotAsked)?;
            let blank = self.sides[unit.0]
                .lines
                .iter()
                .any(|line| line.unit.is_none());
            Refusal::unless(spend != Spend::Wait || blank, "no blank is left")?;
            Refusal::unless(
                !matches!(spend, Spend::Power | Spend::Wait) || !self[unit].powered,
                "it is powered already",
            )?;
            Refusal::unless(
                self.purse(unit).is_some(),
                "it has no command point to spend",
            )
        };
        Spend::AT_FIRST
            .into_iter()
            .filter(applies)
            .map(move |spend| (spend, open(spend)))
    }

    pub(super) fn may_spend(&self, spend: Spend) -> Result<(), Refusal> {
        self.spends().find(|it| it.0 == spend).map_or(
            Err(Refusal::rule("a point cannot be spent on that")),
            |it| it.1,
        )
    }

    pub(super) fn spend(&mut self, spend: Spend) {
        let Some((unit, orders)) = self.acting else {
            return;
        };
        if let Spend::Retarget(order) = spend {
            return self.then([Step::Retarget(order), Step::Begin]);
        }
        self.pay(unit, spend);
        if spend == Spend::Power {
            self[unit].powered = true;
            return self.then([Step::Begin]);
        }
        if let Some(blank) = self.sides[unit.0]
            .lines
            .iter_mut()
            .find(|line| line.unit.is_none())
        {
            *blank = OrderLine {
                unit: Some(unit.1),
                orders: orders.into(),
            };
        }
        self.stand_down();
        while self
            .agenda
            .pop_front_if(|step| matches!(step, Step::Morale { .. } | Step::Order(_)))
            .is_some()
        {}
    }

    pub(super) fn retarget(&mut self, order: u8, target: Target) {
        let Some((unit, mut orders)) = self.acting else {
            return;
        };
        orders[usize::from(order)].target = Some(target);
        self.acting = Some((unit, orders));
        self.pay(unit, Spend::Retarget(order));
        self.tell(Event::Retargeted {
            unit,
            order: orders[usize::from(order)],
        });
    }

    pub(super) fn hurry(&mut self, unit: UnitId) {
        self.pay(unit, Spend::Hurry);
        let line = self.sides[unit.0]
            .lines
            .iter_mut()
            .find(|line| line.unit == Some(unit.1))
            .map(std::mem::take);
        self.take_up(unit.0, line.unwrap_or_default());
    }
}
