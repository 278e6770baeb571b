//! What a referee can do: changes that no rule allows, for any rule set. Each is a command like any
//! other.

mod dials;
mod loose_dice;
mod refereed;
mod sight_rulings;
mod words;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::dials::{Dial, DialKey, DialKind, DialName};
pub use self::loose_dice::{DiceHandling, LooseDice, Rerolled};
pub use self::refereed::{RefereeOptions, Refereed};
pub use self::sight_rulings::SightRulings;
use super::{Figure, PieceId, Player, Refusal};
use crate::content::is_default;
use crate::engine::figure::OwnMiniature;
use crate::geometry::sight::Verdict;
use crate::geometry::{Base, Body, DVec2, Facing, Length, Point, Terrain};
use crate::sight_rules::SightRule;

const LONGEST_TEXT: usize = 500;

/// A change that the players make by hand, outside the rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum RefereeAction {
    Move {
        piece: PieceId,
        to: Point,
    },
    /// Turns a piece on the spot.
    Turn {
        piece: PieceId,
        facing: Facing,
    },
    /// Sets one of [`RefereeOptions::dials`].
    Set {
        piece: PieceId,
        dial: DialKey,
        value: u8,
    },
    /// Turns one of [`RefereeOptions::effects`] on or off, by its name.
    Mark {
        piece: PieceId,
        effect: String,
        on: bool,
    },
    Place {
        what: PieceTemplate,
        owner: Option<Player>,
        at: Point,
    },
    /// Gives a piece another name, base or height.
    Alter {
        piece: PieceId,
        name: String,
        base: Base,
        height: Length,
    },
    Remove(PieceId),
    ClearSmoke(Point),
    /// Overrules sight for as long as both pieces stand where they do. With no verdict, lifts the
    /// ruling. `rolled` holds the shooter's die and the target's, if a roll-off settled it.
    Sight {
        from: PieceId,
        to: PieceId,
        verdict: Option<Verdict>,
        rolled: Option<[u8; 2]>,
    },
    /// Chooses the rule for sight, on a table that has no game. `None` goes back to the map's own.
    SightRule(Option<Box<SightRule>>),
    /// Records a roll that no rule asked for.
    Dice {
        sides: u8,
        faces: Vec<u8>,
    },
    /// Sorts, counts or rerolls dice that no rule asked for.
    HandleDice {
        dice: LooseDice,
        handling: DiceHandling,
    },
    /// Sets the round or a score, on a table that has no game to keep them.
    Tally {
        tally: Tally,
        value: u16,
    },
    /// Adds a line to the log.
    Note(String),
}

/// A number that the players keep by hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tally {
    Round,
    Score(Player),
}

impl Tally {
    pub fn range(self) -> RangeInclusive<u16> {
        match self {
            Self::Round => 1..=999,
            Self::Score(_) => 0..=9_999,
        }
    }
}

/// A model or a marker that can be put on a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceTemplate {
    pub name: String,
    pub figure: Figure,
    pub base: Base,
    pub height: Length,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_points: u8,
    /// A file in the user's art folder, to show in place of the figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<OwnMiniature>,
}

impl PieceTemplate {
    pub fn new(name: &str, figure: Figure, Body { base, height }: Body) -> Self {
        Self {
            name: name.into(),
            figure,
            base,
            height,
            hit_points: 0,
            miniature: None,
        }
    }

    pub fn body(&self) -> Body {
        Body {
            base: self.base,
            height: self.height,
        }
    }
}

impl RefereeAction {
    /// Settles sight by two dice that differ: the higher wins its player the verdict that suits
    /// them.
    pub fn sight_by_roll(
        from: PieceId,
        to: PieceId,
        between: [Verdict; 2],
        faces: [u8; 2],
    ) -> Self {
        let verdict = if faces[0] > faces[1] {
            between[0].max(between[1])
        } else {
            between[0].min(between[1])
        };
        Self::Sight {
            from,
            to,
            verdict: Some(verdict),
            rolled: Some(faces),
        }
    }

    /// The pieces that the action names.
    fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let pieces = match *self {
            Self::Move { piece, .. }
            | Self::Turn { piece, .. }
            | Self::Set { piece, .. }
            | Self::Mark { piece, .. }
            | Self::Alter { piece, .. }
            | Self::Remove(piece) => [Some(piece), None],
            Self::Sight { from, to, .. } => [Some(from), Some(to)],
            Self::Place { .. }
            | Self::ClearSmoke(_)
            | Self::SightRule(_)
            | Self::Dice { .. }
            | Self::HandleDice { .. }
            | Self::Tally { .. }
            | Self::Note(_) => [None; 2],
        };
        pieces.into_iter().flatten()
    }

    /// Whether dice were rolled for the action.
    pub(super) fn rolls(&self) -> bool {
        matches!(
            self,
            Self::Dice { .. }
                | Self::HandleDice {
                    handling: DiceHandling::Reroll(_),
                    ..
                }
                | Self::Sight {
                    rolled: Some(_),
                    ..
                }
        )
    }

    /// The loose dice as the action leaves them, if it is about any.
    pub(super) fn loose_dice(&self) -> Option<LooseDice> {
        match self {
            Self::Dice { sides, faces } => Some(LooseDice::new(*sides, faces.clone())),
            Self::HandleDice { dice, handling } => Some(dice.after(handling)),
            _ => None,
        }
    }

    /// Checks what must hold under any rules: the action is on the table, and within the
    /// [`RefereeOptions`] of its piece.
    fn check(
        &self,
        terrain: &Terrain,
        options: impl Fn(PieceId) -> RefereeOptions,
    ) -> Result<(), Refusal> {
        let require = |holds: bool, words: &str| {
            if holds {
                Ok(())
            } else {
                Err(Refusal::rule(words.to_owned()))
            }
        };
        let on_table = |at: &Point| {
            let is_within_edges = at.plan().clamp(DVec2::ZERO, terrain.size()) == at.plan();
            require(
                is_within_edges && at.z >= Length::ZERO,
                "that is off the table",
            )
        };
        let readable = |text: &str| {
            require(
                !text.trim().is_empty() && text.chars().count() <= LONGEST_TEXT,
                "that needs 1 to 500 letters",
            )
        };

        match self {
            Self::Move { to, .. } => on_table(to),
            Self::Place { what, at, .. } => {
                Body::check_base(what.base)
                    .and(Body::check_size(what.height))
                    .map_err(Refusal::rule)?;
                readable(&what.name).and(on_table(at))
            }
            Self::Alter {
                name, base, height, ..
            } => {
                Body::check_base(*base)
                    .and(Body::check_size(*height))
                    .map_err(Refusal::rule)?;
                readable(name)
            }
            Self::Tally { tally, value } => {
                let range = tally.range();
                let words = format!("that must be {} to {}", range.start(), range.end());
                require(range.contains(value), &words)
            }
            Self::Set { piece, dial, value } => {
                let Dial { name, range, .. } = options(*piece)
                    .dials
                    .into_iter()
                    .find(|known| known.key == *dial)
                    .ok_or(Refusal::rule("it has no such number"))?;
                require(
                    range.contains(value),
                    &format!("{name} must be {} to {}", range.start(), range.end()),
                )
            }
            Self::Mark { piece, effect, .. } => {
                let options = options(*piece);
                let is_listed = options.effects.iter().any(|(name, _)| name == effect);
                require(options.open || is_listed, "it can have no such effect")?;
                readable(effect)
            }
            Self::Dice { sides, faces } => LooseDice::new(*sides, faces.clone()).check(),
            Self::HandleDice { dice, handling } => dice.check_handling(handling),
            Self::Note(text) => readable(text),
            Self::SightRule(rule) => {
                let checked = rule.as_deref().map_or(Ok(()), SightRule::validate);
                checked.map_err(|fault| Refusal::rule(fault.cause))
            }
            Self::Turn { .. } | Self::Remove(_) | Self::ClearSmoke(_) | Self::Sight { .. } => {
                Ok(())
            }
        }
    }
}
