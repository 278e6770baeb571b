//! Fireteam's cards: a squad with the models that it may have, an officer, or a theme list.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::content::{Fault, ensure, is_default};
use crate::engine::Figure;
use crate::engine::figure::OwnMiniature;
use crate::geometry::{Base, Body, Length};
use crate::library::form::{each, named, within};

pub const SIZES: RangeInclusive<u8> = 1..=24;
pub const SUPPORT: RangeInclusive<u8> = 0..=20;
pub const DISTANCES: RangeInclusive<Length> = Length::centimetres(1)..=Length::centimetres(200);
pub const BASES: RangeInclusive<Length> = Length::centimetres(1)..=Length::centimetres(12);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: String,
    pub is: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<OwnMiniature>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Kind {
    /// A squad, or an officer, whose card is a squad with that one model.
    Squad(Troop),
    Theme {
        /// Squads by name, each with the support points that it costs under this list.
        costs: Vec<(String, u8)>,
        forbids: Vec<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Troop {
    /// The fewest models and the most, besides transports.
    pub size: (u8, u8),
    /// What the squad costs of the platoon's support points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub support: u8,
    /// The support points that the squad adds to the platoon at full size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub adds: u8,
    /// The squad's own support points at full size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kit: u8,
    pub stats: Stats,
    pub costs: Costs,
    pub models: Vec<Profile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    pub name: String,
    pub role: Role,
    /// How many of this model the squad has. On a card in the library, it is the usual number.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: u8,
    pub points: u8,
    /// What one such model costs of the squad's own support points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kit: u8,
    /// What this model adds to the squad's stats.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus: Stats,
    /// Terrain costs that replace the squad's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub costs: Option<Costs>,
    pub weapon: Weapon,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub figure: Figure,
    #[serde(default = "usual_base")]
    #[serde(deserialize_with = "Base::deserialize_only_round")]
    pub base: Length,
    #[serde(default = "usual_height")]
    pub height: Length,
}

pub fn usual_base() -> Length {
    Length::from_inches(25.0 / 25.4)
}

pub fn usual_height() -> Length {
    Length::from_inches(32.0 / 25.4)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Role {
    /// The platoon's officer, with a pool of command points for the whole platoon.
    Officer(u8),
    Nco,
    Trooper,
    Specialist,
    /// A vehicle, which is a unit by itself.
    Vehicle,
    /// A vehicle that is bought with a squad, and has room for this many of its models.
    Transport(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stats {
    pub movement: i8,
    pub accuracy: i8,
    pub melee: i8,
    pub evasion: i8,
    pub armour: i8,
    pub discipline: i8,
    pub command: i8,
    pub hit_points: i8,
}

/// Movement points for 2 cm of each type of ground, and for crossing an obstacle. 0 is no way
/// through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    pub rough: u8,
    pub vegetation: u8,
    pub water: u8,
    pub vertical: u8,
    pub obstacle: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub band: Length,
    pub rate: u8,
    pub power: u8,
    /// Whether the weapon ignores cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: bool,
    /// Whether the weapon can also lay a barrage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub artillery: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Trait {
    /// Protects friends within the radius against attackers outside it.
    Shield {
        radius: Length,
        evasion: u8,
        armour: u8,
    },
    /// The model's unit can jump this far.
    Teleporter(Length),
    /// A command point makes the model stronger.
    Puppet,
    /// Units within this distance may spend the command points of the model's unit.
    Controller(Length),
    /// One order turns up to this many of the side's kills into puppets.
    Raiser(u8),
}

impl Stats {
    /// Each stat's name, value and legal range.
    pub fn each(&mut self) -> [(&'static str, &mut i8, RangeInclusive<i8>); 8] {
        [
            ("Movement", &mut self.movement, 0..=60),
            ("Accuracy", &mut self.accuracy, 0..=20),
            ("Melee", &mut self.melee, 0..=20),
            ("Evasion", &mut self.evasion, 0..=30),
            ("Armour", &mut self.armour, 0..=30),
            ("Discipline", &mut self.discipline, 3..=15),
            ("Command", &mut self.command, 0..=12),
            ("Hit points", &mut self.hit_points, 1..=40),
        ]
    }

    fn plus(mut self, mut more: Self) -> Self {
        for ((_, value, _), (_, added, _)) in self.each().into_iter().zip(more.each()) {
            *value = value.saturating_add(*added);
        }
        self
    }

    fn validate(mut self, field: &'static str) -> Result<(), Fault> {
        for (name, value, range) in self.each() {
            let cause = format!(
                "{name} must come to {} to {}, not {value}",
                range.start(),
                range.end()
            );
            ensure(range.contains(value), field, cause)?;
        }
        Ok(())
    }
}

impl Costs {
    pub fn each(&mut self) -> [(&'static str, &mut u8); 5] {
        [
            ("Rough", &mut self.rough),
            ("Vegetation", &mut self.vegetation),
            ("Water", &mut self.water),
            ("Vertical", &mut self.vertical),
            ("Obstacle", &mut self.obstacle),
        ]
    }

    fn validate(mut self) -> Result<(), Fault> {
        let [ground @ .., obstacle] = self.each().map(|(_, cost)| *cost);
        let sane = ground.iter().all(|&cost| cost != 1 && cost <= 20) && obstacle <= 20;
        ensure(
            sane,
            "costs",
            "2 cm of ground cost 2 to 20 Move, an obstacle 1 to 20, and 0 is no way through",
        )
    }
}

impl Role {
    pub fn is_vehicle(self) -> bool {
        matches!(self, Self::Vehicle | Self::Transport(_))
    }

    pub fn room(self) -> u8 {
        if let Self::Transport(room) = self {
            room
        } else {
            0
        }
    }
}

impl Profile {
    pub fn body(&self) -> Body {
        Body::round(self.base, self.height)
    }

    fn validate(&self, troop: &Troop) -> Result<(), Fault> {
        let distance = |field, length| {
            ensure(
                DISTANCES.contains(&length),
                field,
                "a distance must be 1 to 200 cm",
            )
        };
        named(&self.name)?;
        within("count", self.count, 0..=*SIZES.end())?;
        within("kit", self.kit, SUPPORT)?;
        troop.stats_of(self).validate("plus")?;
        self.costs.map_or(Ok(()), Costs::validate)?;
        let weapon = &self.weapon;
        let armed = named(&weapon.name)
            .and(distance("band", weapon.band))
            .and(within("rate", weapon.rate, 1..=20));
        armed
            .and(within("power", weapon.power, 0..=30))
            .map_err(|fault| fault.inside("weapon"))?;
        each("traits", &self.traits, |own| match *own {
            Trait::Shield {
                radius,
                evasion,
                armour,
            } => distance("radius", radius)
                .and(within("evasion", evasion, 0..=10))
                .and(within("armour", armour, 0..=10)),
            Trait::Teleporter(length) | Trait::Controller(length) => distance("traits", length),
            Trait::Raiser(count) => within("traits", count, 1..=6),
            Trait::Puppet => Ok(()),
        })?;
        ensure(
            self.figure.is_model(),
            "figure",
            "that figure is a marker, not a model",
        )?;
        ensure(
            BASES.contains(&self.base),
            "base",
            "a base must be 10 to 120 mm across",
        )?;
        ensure(
            BASES.contains(&self.height),
            "height",
            "a model must be 10 to 120 mm tall",
        )
    }
}

impl Troop {
    pub fn stats_of(&self, profile: &Profile) -> Stats {
        self.stats.plus(profile.plus)
    }

    pub fn is_officer(&self) -> bool {
        self.models
            .iter()
            .any(|profile| matches!(profile.role, Role::Officer(_)))
    }

    /// The sum of a value over every model in the squad.
    pub fn total(&self, of: impl Fn(&Profile) -> u8) -> u32 {
        self.models
            .iter()
            .map(|profile| u32::from(profile.count) * u32::from(of(profile)))
            .sum()
    }

    /// The number of models in the squad, besides transports.
    pub fn strength(&self) -> u32 {
        self.total(|profile| (!matches!(profile.role, Role::Transport(_))).into())
    }

    /// The squad's share of what a full squad gets. It is rounded down, so that small squads never
    /// get more.
    pub fn share(&self, at_full_size: u8) -> u32 {
        let (_, most) = self.size;
        u32::from(at_full_size) * self.strength().min(most.into()) / u32::from(most)
    }

    fn validate(&self) -> Result<(), Fault> {
        let (least, most) = self.size;
        ensure(
            SIZES.contains(&least) && (least..=*SIZES.end()).contains(&most),
            "size",
            "a squad's least and most models are 1 to 24, the least first",
        )?;
        within("support", self.support, SUPPORT)?;
        within("adds", self.adds, SUPPORT)?;
        within("kit", self.kit, SUPPORT)?;
        self.stats.validate("stats")?;
        self.costs.validate()?;
        ensure(
            !self.models.is_empty(),
            "models",
            "a squad needs at least one kind of model",
        )?;
        ensure(
            self.models.len() == 1 || !self.is_officer(),
            "models",
            "an officer's card has no other model",
        )?;
        let mut names = Vec::new();
        each("models", &self.models, |profile| {
            let name = profile.name.trim().to_lowercase();
            ensure(
                !names.contains(&name),
                "name",
                format!("the squad already has a model named {}", profile.name),
            )?;
            names.push(name);
            profile.validate(self)
        })
    }
}

impl Card {
    pub fn troop(&self) -> Option<&Troop> {
        if let Kind::Squad(troop) = &self.is {
            Some(troop)
        } else {
            None
        }
    }

    pub fn validate(&self) -> Result<(), Fault> {
        named(&self.name)?;
        let inside = match &self.is {
            Kind::Squad(troop) => troop.validate(),
            Kind::Theme { costs, forbids } => each("costs", costs, |(squad, cost)| {
                named(squad).and(within("costs", *cost, SUPPORT))
            })
            .and(each("forbids", forbids, |name| named(name))),
        };
        inside.map_err(|fault| fault.inside("is"))
    }
}
