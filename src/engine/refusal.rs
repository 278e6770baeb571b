//! Why a command is not allowed, with the numbers that show it.

use std::borrow::Cow;

use super::{Roll, Slot};
use crate::geometry::{Length, LengthUnit};

/// Why a command is not allowed. [`Self::explain`] puts it into words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The command does not answer the question that is being asked.
    NotAsked,
    /// The faces do not fit this roll.
    BadRoll(Roll),
    TooFar {
        by: Length,
    },
    /// The place is further than the search for a route went.
    OutOfReach,
    OutOfRange {
        distance: Length,
        range: Length,
    },
    HexesAway {
        distance: u32,
        range: u32,
    },
    Hidden {
        by: Vec<String>,
    },
    Occupied {
        by: String,
    },
    /// A fault on a board of orders. The first line is 0.
    AtSlot {
        line: usize,
        slot: Slot,
        why: String,
    },
    /// Any other rule, in its own words.
    Rule(Cow<'static, str>),
}

impl Refusal {
    pub fn rule(words: impl Into<Cow<'static, str>>) -> Self {
        Self::Rule(words.into())
    }

    /// Refuses with these words unless a condition holds.
    pub fn unless(holds: bool, words: &'static str) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self::rule(words))
        }
    }

    /// The reason as a phrase for the player, with lengths in `unit`.
    pub fn explain(&self, unit: LengthUnit) -> String {
        match self {
            Self::NotAsked => "that does not answer what is being asked".into(),
            Self::BadRoll(Roll { dice: 1, sides, .. }) => {
                format!("this roll is one face, from 1 to {sides}")
            }
            Self::BadRoll(Roll { dice, sides, .. }) => {
                format!("this roll is {dice} faces, each from 1 to {sides}")
            }
            Self::TooFar { by } => format!("{} too far", unit.show(*by)),
            Self::OutOfReach => "out of reach".into(),
            Self::OutOfRange { distance, range } => {
                let [distance, range] = unit.show_both(*distance, *range);
                format!("{distance} away, range {range}")
            }
            Self::HexesAway { distance, range } => format!("{distance} hexes away, range {range}"),
            Self::Hidden { by } => {
                let first_two = &by[..by.len().min(2)];
                format!("hidden by {}", first_two.join(" and "))
            }
            Self::Occupied { by } => format!("cannot end on {by}"),
            Self::AtSlot { line, slot, why } => {
                format!("line {}, {}: {why}", line + 1, slot.name())
            }
            Self::Rule(words) => words.to_string(),
        }
    }
}
