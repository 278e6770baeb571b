//! Unit cards. Tokens and abilities are data: when, to whom, and what.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::content::{Fault, ensure};
use crate::engine::{Figure, MOST_DICE};
use crate::geometry::{Body, Length};

/// Enemies this close are in hand-to-hand, and a weapon of this range is melee.
pub const HAND_TO_HAND: Length = Length::inches(1);

/// The longest list of anything on a card.
const MOST_ITEMS: usize = 12;
const LONGEST: Length = Length::inches(300);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    /// Filled in from the file that the card is in.
    #[serde(default)]
    pub faction: String,
    pub points: u16,
    pub base: Length,
    pub height: Length,
    pub initiative: u8,
    pub defense: u8,
    #[serde(default)]
    pub resilience: Option<u8>,
    pub hit_points: u8,
    #[serde(default)]
    pub figure: Figure,
    #[serde(default)]
    pub tokens: Vec<Token>,
    #[serde(default)]
    pub attacks: Vec<Weapon>,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

/// An action token. Its actions happen in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Token {
    pub name: String,
    pub does: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub range: Length,
    pub dice: u8,
    /// What happens to a target that takes damage from it and survives.
    #[serde(default)]
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub when: When,
    pub does: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    Always,
    EndPhase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Action {
    #[serde(default)]
    pub to: Whom,
    pub effect: Effect,
}

/// Who an action affects. Each length is a range from the acting unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Whom {
    #[default]
    Itself,
    /// One other unit of its own squad, chosen.
    Ally(Length),
    /// One enemy that it can see or is in hand-to-hand with, chosen.
    Enemy(Length),
    /// Every other unit of its own squad.
    Allies(Length),
    /// Every enemy, seen or not.
    Enemies(Length),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Move(Length),
    /// One attack now, besides that of the Combat Phase.
    Attack,
    /// Places a smoke marker within this range.
    Smoke(Length),
    Heal(u8),
    /// No Resilience roll.
    Damage(u8),
    Push(Length),
    // The rest last until the End Phase.
    Change(Stat, i8),
    ExtraAttack,
    IgnoreCover,
    IgnoreTerrain,
    /// Cannot move or attack.
    Stun,
    /// Cannot attack in the Combat Phase.
    Stuck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stat {
    Defense,
    Resilience,
    HitDice,
}

impl Card {
    pub fn body(&self) -> Body {
        Body { base: self.base, height: self.height }
    }

    pub fn validate(&self) -> Result<(), Fault> {
        let named = |name: &str| ensure(!name.trim().is_empty(), "name", "this needs a name");
        let short = |field, count: usize| ensure(count <= MOST_ITEMS, field, format!("over the limit of {MOST_ITEMS}"));
        let sizes = Length::from_inches(0.25)..=Length::inches(12);
        named(&self.name)?;
        ensure(
            sizes.contains(&self.base),
            "base",
            "a base is 0.25 to 12 inches across; for millimetres write \"25mm\"",
        )?;
        ensure(
            sizes.contains(&self.height),
            "height",
            "a model is 0.25 to 12 inches tall; for millimetres write \"32mm\"",
        )?;
        within("defense", "Defense", self.defense, 2..=6)?;
        within("resilience", "Resilience", self.resilience.unwrap_or(2), 2..=6)?;
        within("hit_points", "Hit Points", self.hit_points, 1..=100)?;
        short("tokens", self.tokens.len())?;
        short("attacks", self.attacks.len())?;
        short("abilities", self.abilities.len())?;
        Fault::each("tokens", &self.tokens, |token| {
            named(&token.name)?;
            short("does", token.does.len())?;
            Fault::each("does", &token.does, Action::validate)
        })?;
        Fault::each("attacks", &self.attacks, |weapon| {
            named(&weapon.name)?;
            ensure((HAND_TO_HAND..=LONGEST).contains(&weapon.range), "range", "a range is 1 to 300 inches")?;
            within("dice", "Hit Dice", weapon.dice, 1..=MOST_DICE)?;
            short("effects", weapon.effects.len())?;
            Fault::each("effects", &weapon.effects, |&effect| {
                Action { to: Whom::Enemy(weapon.range), effect }.validate()
            })
        })?;
        Fault::each("abilities", &self.abilities, |ability| {
            named(&ability.name)?;
            short("does", ability.does.len())?;
            Fault::each("does", &ability.does, |action| {
                let passive = action.to == Whom::Itself && action.effect.lasts();
                ensure(
                    passive || ability.when != When::Always,
                    "effect",
                    "only a lasting effect on the unit itself can be `Always`",
                )?;
                action.validate()
            })
        })
    }
}

fn within(field: &'static str, word: &str, value: u8, range: RangeInclusive<u8>) -> Result<(), Fault> {
    ensure(range.contains(&value), field, format!("{word} must be {} to {}, not {value}", range.start(), range.end()))
}

impl Weapon {
    pub fn is_melee(&self) -> bool {
        self.range <= HAND_TO_HAND
    }
}

impl Action {
    pub(super) fn validate(&self) -> Result<(), Fault> {
        let sane = |length: Length| length > Length::ZERO && length <= LONGEST;
        ensure(self.to.range().is_none_or(sane), "to", "a range must be above zero and at most 300 inches")?;
        match self.effect {
            Effect::Move(length) | Effect::Smoke(length) | Effect::Push(length) if !sane(length) => {
                Err(Fault::at("effect", "a distance must be above zero and at most 300 inches"))
            }
            Effect::Move(_) | Effect::Attack | Effect::Smoke(_) => {
                ensure(!self.to.is_hostile(), "effect", "an enemy cannot be made to move, attack or place smoke")
            }
            Effect::Push(_) => ensure(self.to != Whom::Itself, "to", "a unit cannot push itself"),
            _ => Ok(()),
        }
    }
}

impl Whom {
    pub fn range(self) -> Option<Length> {
        match self {
            Self::Itself => None,
            Self::Ally(range) | Self::Enemy(range) | Self::Allies(range) | Self::Enemies(range) => Some(range),
        }
    }

    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Enemies(_))
    }

    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Ally(_) | Self::Enemy(_))
    }
}

impl Effect {
    /// Whether it is a condition that stays on a unit, rather than something that happens once.
    pub fn lasts(self) -> bool {
        !matches!(self, Self::Move(_) | Self::Attack | Self::Smoke(_) | Self::Heal(_) | Self::Damage(_) | Self::Push(_))
    }
}
