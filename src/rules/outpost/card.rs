//! Outpost's cards: Workers, Field Units and buildings.

use std::ops::{Add, RangeInclusive};

use serde::{Deserialize, Serialize};

use crate::content::{Fault, ensure, is_default};
use crate::engine::Figure;
use crate::engine::figure::OwnMiniature;
use crate::geometry::{Base, Body, Length};
use crate::library::form::{each, named, within};

pub const TARGETS: RangeInclusive<u8> = 2..=6;
/// The values of Armour. 7 is no save, but cover still helps.
pub const SAVES: RangeInclusive<u8> = 2..=7;
pub const TURNS: RangeInclusive<u8> = 1..=6;
pub const HIT_POINTS: RangeInclusive<u8> = 1..=60;
pub const DEAREST: u16 = 1_000;
pub const SIZES: RangeInclusive<Length> = Length::from_inches(0.5)..=Length::inches(3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: String,
    pub is: Kind,
    /// Deployment Points.
    pub points: u8,
    pub cost: Stock,
    /// The counters that it is built or trained with.
    pub turns: u8,
    /// The names of the buildings that must be finished first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    pub hit_points: u8,
    /// What a save needs.
    pub armour: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<Weapon>,
    #[serde(default)]
    pub figure: Figure,
    #[serde(deserialize_with = "Base::deserialize_only_round")]
    pub base: Length,
    pub height: Length,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<OwnMiniature>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    /// A Worker uses 1 Supply. Movement and ranges are in inches, or hexes.
    Worker {
        movement: u8,
    },
    Field {
        movement: u8,
        supply: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        vehicle: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        scout: bool,
    },
    /// A Command Center, with the Supply that it gives.
    CommandCenter(u8),
    Production,
    Supply(u8),
    Tech,
    Defense,
    Extractor,
    Relay,
    Fortification,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stock {
    pub carbon: u16,
    pub crystals: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub range: u8,
    pub shots: u8,
    /// What a hit needs.
    pub skill: u8,
    pub damage: u8,
}

impl Stock {
    pub const fn new(carbon: u16, crystals: u16) -> Self {
        Self { carbon, crystals }
    }

    /// What is left after paying a cost, or `None` if there is too little of either resource.
    pub fn less(self, cost: Self) -> Option<Self> {
        Some(Self::new(
            self.carbon.checked_sub(cost.carbon)?,
            self.crystals.checked_sub(cost.crystals)?,
        ))
    }

    pub fn total(self) -> u32 {
        u32::from(self.carbon) + u32::from(self.crystals)
    }
}

impl Add for Stock {
    type Output = Self;
    fn add(self, more: Self) -> Self {
        Self::new(
            self.carbon.saturating_add(more.carbon),
            self.crystals.saturating_add(more.crystals),
        )
    }
}

impl std::fmt::Display for Stock {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self {
                carbon,
                crystals: 0,
            } => write!(f, "{carbon} Carbon"),
            Self {
                carbon: 0,
                crystals,
            } => write!(f, "{crystals} Crystals"),
            Self { carbon, crystals } => write!(f, "{carbon} Carbon and {crystals} Crystals"),
        }
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Worker { .. } => "Worker",
            Self::Field { scout: true, .. } => "Scout",
            Self::Field { vehicle: true, .. } => "Vehicle",
            Self::Field { .. } => "Infantry",
            Self::CommandCenter(_) => "Command Center",
            Self::Production => "Production",
            Self::Supply(_) => "Supply",
            Self::Tech => "Tech",
            Self::Defense => "Defense",
            Self::Extractor => "Extractor",
            Self::Relay => "Relay",
            Self::Fortification => "Fortification",
        }
    }

    pub fn is_worker(self) -> bool {
        matches!(self, Self::Worker { .. })
    }

    pub fn is_field(self) -> bool {
        matches!(self, Self::Field { .. })
    }

    pub fn is_center(self) -> bool {
        matches!(self, Self::CommandCenter(_))
    }

    pub fn is_building(self) -> bool {
        !self.is_worker() && !self.is_field()
    }

    /// Whether it is a building or a vehicle. Workers count as infantry.
    pub fn is_heavy(self) -> bool {
        self.is_building() || matches!(self, Self::Field { vehicle: true, .. })
    }

    pub fn trains(self, unit: Self) -> bool {
        (self.is_center() && unit.is_worker()) || (self == Self::Production && unit.is_field())
    }

    pub fn movement(self) -> u8 {
        if let Self::Worker { movement } | Self::Field { movement, .. } = self {
            movement
        } else {
            0
        }
    }

    pub fn uses(self) -> u8 {
        if let Self::Field { supply, .. } = self {
            supply
        } else {
            self.is_worker().into()
        }
    }

    pub fn gives(self) -> u8 {
        if let Self::CommandCenter(supply) | Self::Supply(supply) = self {
            supply
        } else {
            0
        }
    }
}

impl Weapon {
    pub fn is_melee(&self) -> bool {
        self.range == 1
    }
}

impl Card {
    pub fn body(&self) -> Body {
        Body::round(self.base, self.height)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name
            .trim()
            .chars()
            .flat_map(char::to_lowercase)
            .eq(name.trim().chars().flat_map(char::to_lowercase))
    }

    pub fn validate(&self) -> Result<(), Fault> {
        named(&self.name)?;
        let moves = self.is.is_building() || (1..=24).contains(&self.is.movement());
        ensure(
            moves && self.is.uses() <= 10 && self.is.gives() <= 40,
            "is",
            "movement is 1 to 24, and Supply at most 10 used or 40 given",
        )?;
        ensure(
            self.cost.carbon.max(self.cost.crystals) <= DEAREST,
            "cost",
            "a cost is at most 1,000",
        )?;
        within("turns", self.turns, TURNS)?;
        within("hit_points", self.hit_points, HIT_POINTS)?;
        within("armour", self.armour, SAVES)?;
        each("needs", &self.needs, |name| named(name))?;
        ensure(
            !self.needs.iter().any(|name| self.is_named(name)),
            "needs",
            "it cannot need itself",
        )?;
        if let Some(weapon) = &self.weapon {
            let numbers = [
                ("range", weapon.range, 1..=48),
                ("shots", weapon.shots, 1..=20),
                ("skill", weapon.skill, TARGETS),
                ("damage", weapon.damage, 1..=20),
            ];
            let sound = numbers
                .into_iter()
                .try_for_each(|(field, value, range)| within(field, value, range));
            named(&weapon.name)
                .and(sound)
                .map_err(|fault| fault.inside("weapon"))?;
        }
        ensure(
            self.figure.is_model(),
            "figure",
            "that figure is a marker, not a model",
        )?;
        ensure(
            SIZES.contains(&self.base),
            "base",
            "a base must be 0.5 to 3 inches across",
        )?;
        ensure(
            SIZES.contains(&self.height),
            "height",
            "a model must be 0.5 to 3 inches tall",
        )
    }
}
