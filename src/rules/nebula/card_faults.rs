//! What makes a card valid.

use std::ops::RangeInclusive;

use super::card::{HAND_TO_HAND, SIZES};
use super::effect::LONGEST;
use super::effect_faults::keyword;
use super::{Ability, Card, Token, Weapon, When};
use crate::content::{Fault, ensure};
use crate::engine::MOST_DICE;
use crate::library::form::MOST_ITEMS;

impl Card {
    /// Validates the card of a unit, which needs a token. A turret's or a mine's card has none.
    pub fn validate_unit(&self) -> Result<(), Fault> {
        self.validate()?;
        ensure(
            !self.tokens.is_empty(),
            "tokens",
            "a unit needs at least one action token, such as Move",
        )
    }

    pub fn validate(&self) -> Result<(), Fault> {
        named(&self.name, "the card")?;
        ensure(
            self.base.is_within(&SIZES),
            "base",
            "a base is 0.25 to 12 inches across; for millimetres write \"25mm\"",
        )?;
        ensure(
            SIZES.contains(&self.height),
            "height",
            "a model is 0.25 to 12 inches tall; for millimetres write \"32mm\"",
        )?;
        within("defense", "Defense", self.defense, 2..=6)?;
        within(
            "resilience",
            "Resilience",
            self.resilience.unwrap_or(2),
            2..=6,
        )?;
        within("hit_points", "Hit Points", self.hit_points, 1..=100)?;
        short("keywords", self.keywords.len())?;
        short("tokens", self.tokens.len())?;
        short("attacks", self.attacks.len())?;
        short("abilities", self.abilities.len())?;
        let runs_out =
            !self.tokens.is_empty() && self.tokens.iter().all(|token| token.uses.is_some());
        ensure(
            !runs_out,
            "tokens",
            "one token must have no limit on its uses, or the unit could run out",
        )?;

        Fault::each("keywords", &self.keywords, |&name| keyword("keyword", name))?;
        Fault::each("tokens", &self.tokens, Token::validate)?;
        Fault::each("attacks", &self.attacks, Weapon::validate)?;
        Fault::each("abilities", &self.abilities, Ability::validate)?;
        Fault::each("summons", &self.summons, |card| {
            ensure(
                card.summons.is_empty(),
                "summons",
                "what is summoned cannot summon",
            )?;
            card.validate_unit()
        })
    }
}

impl Token {
    fn validate(&self) -> Result<(), Fault> {
        named(&self.name, "a token")?;
        usable(self.uses)?;
        short("does", self.does.len())?;
        Fault::each("does", &self.does, |action| action.validate_at(None))
    }
}

impl Weapon {
    fn validate(&self) -> Result<(), Fault> {
        named(&self.name, "a weapon")?;
        ensure(
            (HAND_TO_HAND..=LONGEST).contains(&self.range),
            "range",
            "a range is 1 to 300 inches",
        )?;
        within("dice", "Hit Dice", self.dice, 1..=MOST_DICE)?;
        usable(self.uses)?;
        if let Some(area) = self.area {
            area.validate()?;
        }
        short("traits", self.traits.len())?;
        short("effects", self.effects.len())?;
        ensure(
            self.on.is_none() || !self.effects.is_empty(),
            "on",
            "the weapon has no effects for these faces to set off",
        )?;
        Fault::each("traits", &self.traits, |effect| effect.validate_as_trait())?;
        Fault::each("effects", &self.effects, |effect| {
            effect.validate_on_target(self.lasts)
        })
    }
}

impl Ability {
    fn validate(&self) -> Result<(), Fault> {
        named(&self.name, "an ability")?;
        usable(self.uses)?;
        ensure(
            self.when != When::Always || self.uses.is_none(),
            "uses",
            "what is always on has no uses to count",
        )?;
        short("does", self.does.len())?;
        Fault::each("does", &self.does, |action| {
            action.validate_at(Some(self.when))
        })?;
        self.only_if
            .map_or(Ok(()), |only_if| only_if.validate(self.when, &self.does))
    }
}

fn named(name: &str, what: &str) -> Result<(), Fault> {
    ensure(
        !name.trim().is_empty(),
        "name",
        format!("{what} needs a name"),
    )
}

fn short(field: &'static str, count: usize) -> Result<(), Fault> {
    ensure(
        count <= MOST_ITEMS,
        field,
        format!("over the limit of {MOST_ITEMS}"),
    )
}

fn usable(uses: Option<u8>) -> Result<(), Fault> {
    ensure(uses != Some(0), "uses", "there must be at least one use")
}

fn within(
    field: &'static str,
    word: &str,
    value: u8,
    range: RangeInclusive<u8>,
) -> Result<(), Fault> {
    ensure(
        range.contains(&value),
        field,
        format!(
            "{word} must be {} to {}, not {value}",
            range.start(),
            range.end()
        ),
    )
}
