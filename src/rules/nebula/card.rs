//! Unit cards: their numbers, tokens, weapons and abilities, and what makes a card valid.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::effect::LONGEST;
use super::{Action, Circumstance, Duration, Effect, When, Whom};
use crate::content::{Fault, ensure, is_default};
use crate::engine::figure::OwnMiniature;
use crate::engine::{Figure, MOST_DICE, PieceTemplate};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::{Base, BaseShape, Body, Length};
use crate::library::form::MOST_ITEMS;

/// Enemies this close are in hand-to-hand, and a weapon of this range is melee.
pub const HAND_TO_HAND: Length = Length::inches(1);
/// The diameter of the base of a card that names none.
pub const USUAL_BASE: Length = Length::from_inches(25.0 / 25.4);
/// The widths that a base may have, and the heights that a model may have.
pub const SIZES: RangeInclusive<Length> = Length::from_inches(0.25)..=Length::inches(12);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    /// The faction of the file that the card is in, unless the card names another.
    #[serde(default, skip_serializing_if = "is_default")]
    pub faction: String,
    pub points: u16,
    #[serde(serialize_with = "Base::serialize_as_typed")]
    pub base: Base,
    #[serde(serialize_with = "Length::serialize_as_typed")]
    pub height: Length,
    pub initiative: u8,
    pub defense: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub resilience: Option<u8>,
    pub hit_points: u8,
    /// A card with no figure gets one that suits its numbers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figure: Option<Figure>,
    /// Names of files in the user's art folder.
    #[serde(default, skip_serializing_if = "is_default")]
    pub picture: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<OwnMiniature>,
    /// Its miniature's triangles, in a battle where sight is judged against them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mesh: Option<SharedMesh>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tokens: Vec<Token>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub attacks: Vec<Weapon>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
}

/// An action token. Its actions happen in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Token {
    pub name: String,
    /// How often the token may be used in one battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub does: Vec<Action>,
    /// What the players then do by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub range: Length,
    pub dice: u8,
    /// What happens to a target that takes damage from it and survives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_if: Option<Circumstance>,
    /// How often the ability may be used in one battle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub does: Vec<Action>,
    /// What the players then do by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

/// A token or an ability, by its place on its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Token(u8),
    Ability(u8),
}

/// What tokens and abilities have in common.
#[derive(Clone, Copy, Debug)]
pub struct PowerDetails<'a> {
    pub name: &'a str,
    /// What the players do by hand.
    pub text: &'a str,
    /// How often the power may be used in one battle.
    pub uses: Option<u8>,
}

impl Token {
    pub fn new(name: &str, does: Vec<Action>) -> Self {
        Self {
            name: name.into(),
            uses: None,
            does,
            text: String::new(),
        }
    }

    pub fn moving(distance: Length) -> Self {
        Self::new(
            "Move",
            vec![Action::new(Whom::Itself, Effect::Move(distance))],
        )
    }
}

impl Weapon {
    pub fn new(name: &str, range: Length, dice: u8) -> Self {
        Self {
            name: name.into(),
            range,
            dice,
            effects: Vec::new(),
            lasts: Duration::Round,
        }
    }

    pub fn is_melee(&self) -> bool {
        self.range <= HAND_TO_HAND
    }
}

impl Ability {
    pub fn new(name: &str, when: When, does: Vec<Action>) -> Self {
        Self {
            name: name.into(),
            when,
            only_if: None,
            uses: None,
            does,
            text: String::new(),
        }
    }
}

impl Card {
    /// A card with middling numbers, and no tokens, weapons or abilities.
    pub fn plain(name: &str, Body { base, height }: Body) -> Self {
        Self {
            name: name.into(),
            faction: String::new(),
            points: 10,
            base,
            height,
            initiative: 3,
            defense: 4,
            resilience: None,
            hit_points: 1,
            figure: None,
            picture: None,
            miniature: None,
            mesh: None,
            tokens: Vec::new(),
            attacks: Vec::new(),
            abilities: Vec::new(),
        }
    }

    /// How tall a model on this base usually is: 32 mm on one that is 25 mm wide.
    pub fn usual_height(base: Base) -> Length {
        let width = base.shape().map_or(USUAL_BASE, BaseShape::width);
        Length::from_inches((width.as_inches() * 25.4 * 1.28).round() / 25.4)
            .clamp(*SIZES.start(), *SIZES.end())
    }

    pub fn body(&self) -> Body {
        Body {
            base: self.base,
            height: self.height,
        }
    }

    pub fn template(&self) -> PieceTemplate {
        PieceTemplate {
            miniature: self.miniature.clone(),
            hit_points: self.hit_points,
            ..PieceTemplate::new(&self.name, self.figure(), self.body())
        }
    }

    /// Looks up a token or an ability on this card.
    pub fn power(&self, power: Power) -> Option<PowerDetails<'_>> {
        match power {
            Power::Token(index) => {
                let token = self.tokens.get(usize::from(index))?;
                Some(PowerDetails {
                    name: &token.name,
                    text: &token.text,
                    uses: token.uses,
                })
            }
            Power::Ability(index) => {
                let ability = self.abilities.get(usize::from(index))?;
                Some(PowerDetails {
                    name: &ability.name,
                    text: &ability.text,
                    uses: ability.uses,
                })
            }
        }
    }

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
        let named = |name: &str, what: &str| {
            ensure(
                !name.trim().is_empty(),
                "name",
                format!("{what} needs a name"),
            )
        };
        let short = |field, count: usize| {
            ensure(
                count <= MOST_ITEMS,
                field,
                format!("over the limit of {MOST_ITEMS}"),
            )
        };
        let usable =
            |uses: Option<u8>| ensure(uses != Some(0), "uses", "there must be at least one use");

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

        Fault::each("tokens", &self.tokens, |token| {
            named(&token.name, "a token")?;
            usable(token.uses)?;
            short("does", token.does.len())?;
            Fault::each("does", &token.does, |action| action.validate_at(None))
        })?;
        Fault::each("attacks", &self.attacks, |weapon| {
            named(&weapon.name, "a weapon")?;
            ensure(
                (HAND_TO_HAND..=LONGEST).contains(&weapon.range),
                "range",
                "a range is 1 to 300 inches",
            )?;
            within("dice", "Hit Dice", weapon.dice, 1..=MOST_DICE)?;
            short("effects", weapon.effects.len())?;
            Fault::each("effects", &weapon.effects, |&effect| {
                Action {
                    to: Whom::Foe,
                    effect,
                    lasts: weapon.lasts,
                }
                .validate()
            })
        })?;
        Fault::each("abilities", &self.abilities, |ability| {
            named(&ability.name, "an ability")?;
            usable(ability.uses)?;
            ensure(
                ability.when != When::Always || ability.uses.is_none(),
                "uses",
                "what is always on has no uses to count",
            )?;
            short("does", ability.does.len())?;
            Fault::each("does", &ability.does, |action| {
                action.validate_at(Some(ability.when))
            })
        })
    }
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
