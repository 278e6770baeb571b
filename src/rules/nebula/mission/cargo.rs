//! Cargo tokens, which units pick up, carry, drop and deliver.

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::content::Task;
use crate::engine::PieceId;
use crate::geometry::{Model, Point};
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::{Battle, Event};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cargo {
    Lying(Point),
    Carried(PieceId),
    Delivered,
}

impl Cargo {
    pub fn carrier(self) -> Option<PieceId> {
        match self {
            Self::Carried(unit) => Some(unit),
            Self::Lying(_) | Self::Delivered => None,
        }
    }
}

impl Progress {
    pub fn drop_cargo(&mut self, index: usize, at: Point) {
        self.cargo[index] = Cargo::Lying(at);
    }

    pub(super) fn deliver_cargo_of(&mut self, unit: PieceId) {
        for cargo in &mut self.cargo {
            if cargo.carrier() == Some(unit) {
                *cargo = Cargo::Delivered;
            }
        }
    }
}

impl Battle {
    pub(in crate::rules::nebula) fn cargo(&self) -> &[Cargo] {
        self.mission.as_ref().map_or(&[], |mission| &mission.cargo)
    }

    /// The tokens on the table, each with its index.
    pub(in crate::rules::nebula) fn lying_cargo(&self) -> impl Iterator<Item = (usize, Model)> {
        let all = self.cargo().iter().enumerate();
        all.filter_map(|(index, cargo)| match *cargo {
            Cargo::Lying(at) => Some((index, MARKER.at(at))),
            Cargo::Carried(_) | Cargo::Delivered => None,
        })
    }

    pub fn is_carrying(&self, unit: PieceId) -> bool {
        self.cargo().contains(&Cargo::Carried(unit))
    }

    /// Whether a unit's side wants cargo, and its hands are free.
    pub(in crate::rules::nebula) fn may_carry(&self, unit: PieceId) -> bool {
        self.points_for(self.player_of(unit), Task::Carry) > 0 && !self.is_carrying(unit)
    }

    /// Each token that one side controls goes to the nearest of its units that may carry it.
    pub(super) fn pick_up_cargo(&mut self) {
        let lying: Vec<(usize, Model)> = self.lying_cargo().collect();
        for (index, token) in lying {
            let Some(captain) = self.control_of(token).holder() else {
                continue;
            };
            let nearest = self
                .side_units(captain)
                .filter(|&(unit, _, model)| self.may_carry(unit) && self.in_contact(model, token))
                .min_by_key(|(_, _, model)| model.distance(token))
                .map(|(unit, ..)| unit);
            if let (Some(unit), Some(mission)) = (nearest, &mut self.mission) {
                mission.cargo[index] = Cargo::Carried(unit);
                self.last_eventful_round = self.round;
                self.events.push(Event::PickedUp(unit));
            }
        }
    }

    /// A token whose carrier is gone lies on the floor nearest to where it fell.
    pub(super) fn drop_lost_cargo(&mut self) {
        for index in 0..self.cargo().len() {
            let carrier = self.cargo()[index].carrier();
            let Some(unit) = carrier.filter(|&unit| self[unit].at.is_none()) else {
                continue;
            };
            let fell_at = self[unit].fell_at.unwrap_or(self.field().objective().at);
            let floor = self.terrain().ground(MARKER).nearest_floor(fell_at.vec());
            if let Some(mission) = &mut self.mission {
                mission.drop_cargo(index, floor.unwrap_or(fell_at));
            }
            self.events.push(Event::Dropped(unit));
        }
    }
}
