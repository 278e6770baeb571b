//! Unit cards: their numbers, keywords, tokens, weapons and abilities.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Action, Area, Circumstance, Duration, Effect, Faces, Name, When, Whom};
use crate::content::is_default;
use crate::engine::figure::OwnMiniature;
use crate::engine::{Figure, PieceTemplate};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::{Base, BaseShape, Body, Length};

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
    /// Words that mean nothing until an effect names one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: Vec<Name>,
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
    /// Copies of the cards that it summons, once it is in a squad.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summons: Vec<Arc<Card>>,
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
    /// The effects that the unit has while it attacks with this weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<Effect>,
    /// Who else it is rolled against, of any side.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    /// What happens to a target that takes damage from it and survives.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Duration,
    /// If this is set, the effects need a Hit Die on one of these faces, and need no damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: Option<Faces>,
    /// How many attacks it may make in each period.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: Period,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_if: Option<Circumstance>,
    /// How often the ability may be used in each period.
    #[serde(default, skip_serializing_if = "is_default")]
    pub uses: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub per: Period,
    #[serde(default, skip_serializing_if = "is_default")]
    pub does: Vec<Action>,
    /// What the players then do by hand.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
}

/// The time after which limited uses come back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    #[default]
    Battle,
    Round,
}

/// A token, an ability or a weapon, by its place on its card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Power {
    Token(u8),
    Ability(u8),
    Weapon(u8),
}

/// What tokens, abilities and weapons have in common.
#[derive(Clone, Copy, Debug)]
pub struct PowerDetails<'a> {
    pub name: &'a str,
    /// What the players do by hand.
    pub text: &'a str,
    /// How often the power may be used in each period.
    pub uses: Option<u8>,
    pub per: Period,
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
            traits: Vec::new(),
            area: None,
            effects: Vec::new(),
            lasts: Duration::Round,
            on: None,
            uses: None,
            per: Period::Battle,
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
            per: Period::Battle,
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
            keywords: Vec::new(),
            figure: None,
            picture: None,
            miniature: None,
            mesh: None,
            tokens: Vec::new(),
            attacks: Vec::new(),
            abilities: Vec::new(),
            summons: Vec::new(),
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

    /// The actions of all its tokens and abilities.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let of_tokens = self.tokens.iter().flat_map(|token| &token.does);
        of_tokens.chain(self.abilities.iter().flat_map(|ability| &ability.does))
    }

    /// Looks up a token, an ability or a weapon on this card.
    pub fn power(&self, power: Power) -> Option<PowerDetails<'_>> {
        match power {
            Power::Token(index) => {
                let token = self.tokens.get(usize::from(index))?;
                Some(PowerDetails {
                    name: &token.name,
                    text: &token.text,
                    uses: token.uses,
                    per: Period::Battle,
                })
            }
            Power::Ability(index) => {
                let ability = self.abilities.get(usize::from(index))?;
                Some(PowerDetails {
                    name: &ability.name,
                    text: &ability.text,
                    uses: ability.uses,
                    per: ability.per,
                })
            }
            Power::Weapon(index) => {
                let weapon = self.attacks.get(usize::from(index))?;
                Some(PowerDetails {
                    name: &weapon.name,
                    text: "",
                    uses: weapon.uses,
                    per: weapon.per,
                })
            }
        }
    }
}
