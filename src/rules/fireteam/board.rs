//! The orders that there are, and what makes a board legal.

use super::card::Trait;
use super::{Battle, UnitId};
use crate::engine::{Letter, Names, Order, OrderLine, Player, Refusal, Slot, Target};

/// A kind of order. Saves and programs know each kind by its index here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Duty {
    Hold,
    Move,
    Fire,
    Suppress,
    Precision,
    Overwatch,
    Barrage,
    Transfer,
    Embark,
    Disembark,
    Teleport,
    Raise,
}

impl Duty {
    pub const ALL: [Self; 12] = [
        Self::Hold,
        Self::Move,
        Self::Fire,
        Self::Suppress,
        Self::Precision,
        Self::Overwatch,
        Self::Barrage,
        Self::Transfer,
        Self::Embark,
        Self::Disembark,
        Self::Teleport,
        Self::Raise,
    ];

    /// The kind of an order. An unknown kind counts as Hold, which does nothing.
    pub fn of(order: Order) -> Self {
        Self::ALL
            .get(usize::from(order.kind))
            .copied()
            .unwrap_or(Self::Hold)
    }

    /// An order of this kind with no target.
    pub fn plain(self) -> Order {
        Order {
            kind: self as u8,
            target: None,
        }
    }

    /// An order of this kind that names a terrain piece.
    pub fn at(self, piece: u16) -> Order {
        Order {
            target: Some(Target::Terrain(piece)),
            ..self.plain()
        }
    }

    /// An order of this kind that names a friendly unit.
    pub fn with(self, unit: Letter) -> Order {
        Order {
            target: Some(Target::Unit(unit)),
            ..self.plain()
        }
    }

    pub fn is_combat(self) -> bool {
        matches!(
            self,
            Self::Fire | Self::Suppress | Self::Precision | Self::Overwatch | Self::Barrage
        )
    }

    pub fn names(self) -> Names {
        match self {
            Self::Move | Self::Barrage | Self::Teleport => Names::Terrain,
            Self::Transfer | Self::Embark | Self::Raise => Names::Unit,
            _ => Names::Nothing,
        }
    }
}

impl Battle {
    /// The units that `unit` may name in an order of this kind.
    pub(super) fn partners(&self, unit: UnitId, duty: Duty) -> impl Iterator<Item = Letter> {
        let suits = move |&other: &UnitId| {
            let fellow =
                other != unit && self[other].squad == self[unit].squad && !self.is_vehicle(unit);
            match duty {
                Duty::Transfer => fellow && !self.is_vehicle(other),
                Duty::Embark | Duty::Disembark => fellow && self.seats(other) > 0,
                Duty::Raise => self.puppet_profile(other).is_some(),
                _ => false,
            }
        };
        self.units(unit.owner()).filter(suits).map(UnitId::letter)
    }

    /// Whether a unit has what an order takes.
    pub(super) fn is_able(&self, unit: UnitId, duty: Duty) -> Result<(), &'static str> {
        let has = |wanted: fn(Trait) -> bool| self.traits(unit).any(|(_, own)| wanted(own));
        let partner = self.partners(unit, duty).next().is_some();
        match duty {
            Duty::Barrage if self.gunner(unit).is_none() => Err("it has no artillery"),
            Duty::Teleport if !has(|own| matches!(own, Trait::Teleporter(_))) => {
                Err("it has no teleporter")
            }
            Duty::Raise if !has(|own| matches!(own, Trait::Raiser(_))) => {
                Err("it cannot raise puppets")
            }
            Duty::Raise if !partner => Err("there is no team of puppets for them to join"),
            Duty::Transfer if !partner => Err("its squad has no other fireteam"),
            Duty::Embark | Duty::Disembark if !partner => Err("it has no transport"),
            _ => Ok(()),
        }
    }

    pub(super) fn check_target(&self, unit: UnitId, order: Order) -> Result<(), String> {
        let duty = Duty::of(order);
        match (duty.names(), order.target) {
            (Names::Nothing, None) => Ok(()),
            (Names::Nothing, Some(_)) => Err(format!("{duty:?} takes no target")),
            (Names::Terrain, Some(Target::Terrain(number))) => self
                .footprint(number)
                .map(drop)
                .ok_or_else(|| format!("there is no terrain piece {number}")),
            (Names::Terrain, _) => Err(format!("{duty:?} needs a terrain piece as its target")),
            (Names::Unit, Some(Target::Unit(other)))
                if self.partners(unit, duty).any(|letter| letter == other) =>
            {
                Ok(())
            }
            (Names::Unit, _) => {
                let letters: Vec<String> = self
                    .partners(unit, duty)
                    .map(|letter| letter.to_string())
                    .collect();
                Err(format!(
                    "{duty:?} needs {} as its target",
                    letters.join(" or ")
                ))
            }
        }
    }

    pub(super) fn check_board(&self, player: Player, lines: &[OrderLine]) -> Result<(), Refusal> {
        let blanks = usize::from(self.sides[player].blanks);
        let mut blanks_used = 0;
        for (line, OrderLine { unit, orders }) in lines.iter().enumerate() {
            let fault = |slot, why: String| Refusal::AtSlot { line, slot, why };
            let require = |holds: bool, slot, why: &str| {
                if holds {
                    Ok(())
                } else {
                    Err(fault(slot, why.into()))
                }
            };
            let Some(letter) = *unit else {
                blanks_used += 1;
                require(orders.is_empty(), Slot::Unit, "orders need a unit")?;
                require(
                    blanks_used <= blanks,
                    Slot::Unit,
                    &format!("a unit is missing: you have {blanks} blanks"),
                )?;
                continue;
            };
            let unit = UnitId(player, letter);
            require(
                self.leader(unit).is_some(),
                Slot::Unit,
                &format!("you have no unit {letter}"),
            )?;
            if let Some(earlier) = lines[..line]
                .iter()
                .position(|other| other.unit == Some(letter))
            {
                return Err(fault(
                    Slot::Unit,
                    format!("{letter} is on line {} already", earlier + 1),
                ));
            }
            require(
                orders.len() == 2,
                Slot::Order(orders.len().min(1)),
                "a line has two orders",
            )?;
            for (index, &order) in orders.iter().enumerate() {
                require(
                    usize::from(order.kind) < Duty::ALL.len(),
                    Slot::Order(index),
                    "there is no such order",
                )?;
                self.is_able(unit, Duty::of(order))
                    .map_err(|why| fault(Slot::Order(index), why.into()))?;
                let twice = index == 1 && orders.iter().all(|&order| Duty::of(order).is_combat());
                require(
                    !twice,
                    Slot::Order(index),
                    "a unit has at most one combat order",
                )?;
                self.check_target(unit, order)
                    .map_err(|why| fault(Slot::Target(index), why))?;
            }
        }

        let has_no_line = |unit: &UnitId| lines.iter().all(|line| line.unit != Some(unit.letter()));
        let why = match self.units(player).find(has_no_line) {
            Some(unit) => format!("{} has no line", unit.letter()),
            None if blanks_used < blanks => format!("a blank is missing: you have {blanks}"),
            None => return Ok(()),
        };
        Err(Refusal::AtSlot {
            line: lines.len(),
            slot: Slot::Unit,
            why,
        })
    }
}
