//! Machines and Tactics cards, and what makes one sound.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Fault, ensure, is_default};
use crate::engine::Figure;
use crate::engine::figure::OwnMiniature;
use crate::library::form::{each, named, within};

pub const STARTS: RangeInclusive<u8> = 1..=10;
pub const HIT_POINTS: RangeInclusive<u8> = 1..=99;
pub const COSTS: RangeInclusive<u8> = 1..=10;
pub const RANGES: RangeInclusive<u8> = 1..=12;
pub const STRENGTHS: RangeInclusive<u8> = 1..=20;
pub const AMOUNTS: RangeInclusive<u8> = 1..=9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    /// The faction of the file that the card is in, unless the card names another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: String,
    pub is: Kind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<OwnMiniature>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Machine(Machine),
    Tactic(Tactic),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// Its token's first space.
    pub start: u8,
    pub hit_points: u8,
    /// What the enemy scores for defeating it.
    pub vp: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hover: bool,
    #[serde(default)]
    pub figure: Figure,
    pub weapons: Vec<Arc<Weapon>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// An Attack card's weapon has no name of its own, and goes by the card's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub cost: u8,
    pub range: u8,
    pub strength: u8,
    /// Whether it also strikes every enemy next to its target.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blast: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub critical: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub when: When,
    pub does: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum When {
    Command {
        #[serde(default)]
        energy: u8,
        #[serde(default)]
        to: Whom,
    },
    Setup,
    Always,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whom {
    #[default]
    Itself,
    /// An ally within this many hexes. A unit may pick itself.
    Ally(u8),
    /// An enemy within this many hexes, and in sight.
    Enemy(u8),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Tactic {
    Command {
        #[serde(default)]
        to: Whom,
        does: Vec<Effect>,
    },
    Attack(Arc<Weapon>),
    Response {
        on: Trigger,
        does: Vec<Effect>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    /// The unit has declared an attack, and the dice are still to be rolled.
    Attacking,
    /// An attack on the unit has been declared.
    Attacked,
    /// The unit's attack has dealt its damage.
    HasAttacked,
    /// An attack on the unit has dealt its damage.
    WasAttacked,
    /// An enemy has ended an Advance or a Dash next to the unit.
    Approached,
}

/// What harms goes to the enemy in question, and all else to the player's own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Damage(u8),
    Inflict(Status),
    Push(u8),
    /// The enemy's token moves on.
    Delay(u8),
    /// The enemy loses Energy.
    Drain(u8),
    Repair(u8),
    Energy(u8),
    Gain(Upgrade),
    Cleanse,
    Move(u8),
    Draw(u8),
    Capture,
    Dice(i8),
    Accuracy(i8),
    /// An attack deals the unit this much less.
    Guard(u8),
    Cheaper(Primary, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Fracture,
    Disarm,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upgrade {
    Shield,
    Speed,
    Strength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Primary {
    Attack,
    Dash,
    Energize,
    Rescue,
}

impl Status {
    pub const ALL: [(Self, &str); 3] = [
        (Self::Fracture, "Fracture"),
        (Self::Disarm, "Disarm"),
        (Self::Slow, "Slow"),
    ];

    pub fn name(self) -> &'static str {
        let (_, name) = Self::ALL[self as usize];
        name
    }
}

impl Upgrade {
    pub const ALL: [(Self, &str); 3] = [
        (Self::Shield, "Shield"),
        (Self::Speed, "Speed"),
        (Self::Strength, "Strength"),
    ];

    pub fn name(self) -> &'static str {
        let (_, name) = Self::ALL[self as usize];
        name
    }
}

impl Primary {
    pub const ALL: [(Self, &str); 4] = [
        (Self::Attack, "Attack"),
        (Self::Dash, "Dash"),
        (Self::Energize, "Energize"),
        (Self::Rescue, "Rescue"),
    ];

    pub fn name(self) -> &'static str {
        let (_, name) = Self::ALL[self as usize];
        name
    }
}

impl Effect {
    pub fn harms(self) -> bool {
        matches!(
            self,
            Self::Damage(_) | Self::Inflict(_) | Self::Push(_) | Self::Delay(_) | Self::Drain(_)
        )
    }

    /// Whether it changes an attack or an action, and does nothing by itself.
    pub fn modifies(self) -> bool {
        matches!(
            self,
            Self::Dice(_) | Self::Accuracy(_) | Self::Guard(_) | Self::Cheaper(..)
        )
    }

    pub fn amount_mut(&mut self) -> Option<&mut u8> {
        match self {
            Self::Damage(amount)
            | Self::Push(amount)
            | Self::Delay(amount)
            | Self::Drain(amount)
            | Self::Repair(amount) => Some(amount),
            Self::Energy(amount)
            | Self::Move(amount)
            | Self::Draw(amount)
            | Self::Guard(amount)
            | Self::Cheaper(_, amount) => Some(amount),
            Self::Inflict(_)
            | Self::Gain(_)
            | Self::Cleanse
            | Self::Capture
            | Self::Dice(_)
            | Self::Accuracy(_) => None,
        }
    }

    pub(super) fn is_sane(mut self) -> bool {
        match self {
            Self::Dice(by) | Self::Accuracy(by) => AMOUNTS.contains(&by.unsigned_abs()),
            _ => self
                .amount_mut()
                .is_none_or(|amount| AMOUNTS.contains(amount)),
        }
    }
}

/// Checks a list of effects. `fits` tells which mean something here, and `rule` says so in words.
fn effects(
    field: &'static str,
    does: &[Effect],
    fits: impl Fn(Effect) -> bool,
    rule: &str,
) -> Result<(), Fault> {
    each(field, does, |&effect| {
        ensure(effect.is_sane(), field, "an effect's amount is from 1 to 9")?;
        ensure(fits(effect), field, rule)
    })
}

fn command(to: Whom, does: &[Effect]) -> Result<(), Fault> {
    ensure(!does.is_empty(), "does", "it needs an effect")?;
    if let Whom::Ally(range) | Whom::Enemy(range) = to {
        within("range", range, RANGES)?;
    }
    effects(
        "does",
        does,
        |effect| !matches!(effect, Effect::Guard(_)),
        "only a Response or a lasting ability can guard",
    )?;
    match to {
        Whom::Enemy(_) => Ok(()),
        Whom::Itself => effects(
            "does",
            does,
            |effect| !effect.harms(),
            "an effect that harms needs an enemy as its target",
        ),
        Whom::Ally(_) => effects(
            "does",
            does,
            |effect| !effect.harms() && !effect.modifies(),
            "an ally cannot be given that effect",
        ),
    }
}

impl Weapon {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        within("cost", self.cost, COSTS)?;
        within("range", self.range, RANGES)?;
        within("strength", self.strength, STRENGTHS)?;
        effects(
            "critical",
            &self.critical,
            |effect| !effect.modifies(),
            "a critical comes too late to change dice or costs",
        )
    }
}

impl Ability {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        named(&self.name)?;
        ensure(!self.does.is_empty(), "does", "it needs an effect")?;
        let gift = |effect| {
            matches!(
                effect,
                Effect::Energy(_) | Effect::Gain(_) | Effect::Draw(_)
            )
        };
        match self.when {
            When::Command { energy, to } => {
                within("energy", energy, 0..=9).and(command(to, &self.does))
            }
            When::Setup => effects(
                "does",
                &self.does,
                gift,
                "a Setup ability gives Energy, upgrades or cards",
            ),
            When::Always => effects(
                "does",
                &self.does,
                Effect::modifies,
                "a lasting ability changes dice, Accuracy, damage or costs",
            ),
        }
    }
}

impl Tactic {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        match self {
            Self::Command { to, does } => command(*to, does),
            Self::Attack(weapon) => weapon.validate(),
            Self::Response { on, does } => response(*on, does),
        }
    }
}

fn response(on: Trigger, does: &[Effect]) -> Result<(), Fault> {
    ensure(!does.is_empty(), "does", "it needs an effect")?;
    if !matches!(on, Trigger::Attacking | Trigger::Attacked) {
        return effects(
            "does",
            does,
            |effect| !effect.modifies(),
            "there is no attack to change at that moment",
        );
    }
    let fits = |effect| match effect {
        Effect::Guard(_) => on == Trigger::Attacked,
        _ => !matches!(
            effect,
            Effect::Move(_) | Effect::Push(_) | Effect::Cheaper(..)
        ),
    };
    effects(
        "does",
        does,
        fits,
        "before the dice nothing may move or change a cost, and only the target may guard",
    )
}

impl Card {
    pub fn machine(&self) -> Option<&Machine> {
        if let Kind::Machine(machine) = &self.is {
            Some(machine)
        } else {
            None
        }
    }

    pub fn tactic(&self) -> Option<&Tactic> {
        if let Kind::Tactic(tactic) = &self.is {
            Some(tactic)
        } else {
            None
        }
    }

    pub(super) fn validate(&self) -> Result<(), Fault> {
        named(&self.name)?;
        let checked = match &self.is {
            Kind::Machine(machine) => machine.validate(),
            Kind::Tactic(tactic) => tactic.validate(),
        };
        checked.map_err(|fault| fault.inside("is"))
    }
}

impl Machine {
    fn validate(&self) -> Result<(), Fault> {
        within("start", self.start, STARTS)?;
        within("hit_points", self.hit_points, HIT_POINTS)?;
        within("vp", self.vp, 0..=99)?;
        ensure(
            self.figure.is_model(),
            "figure",
            "a machine's figure must be a model",
        )?;
        each("weapons", &self.weapons, |weapon| {
            named(&weapon.name).and(weapon.validate())
        })?;
        each("abilities", &self.abilities, Ability::validate)
    }

    /// The effects that it always has.
    pub fn lasting(&self) -> impl Iterator<Item = Effect> {
        self.abilities
            .iter()
            .filter(|ability| ability.when == When::Always)
            .flat_map(|ability| ability.does.iter().copied())
    }
}
