//! The referee's hand: changes that no rule allows, for any rule set. Each is a command like any other.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{DiceRow, Figure, MOST_DICE, PieceId, Player, Refusal, Report, Roll};
use crate::content::is_default;
use crate::geometry::sight::Verdict;
use crate::geometry::{Body, DVec2, Length, Point, Terrain};

const LONGEST_TEXT: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum RefereeAction {
    Move {
        piece: PieceId,
        to: Point,
    },
    /// One of the [`RefereeOptions`]'s dials, by its name.
    Set {
        piece: PieceId,
        dial: String,
        value: u8,
    },
    /// One of the [`RefereeOptions`]'s effects, by its name.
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
    Remove(PieceId),
    ClearSmoke(Point),
    /// It holds while both stand where they do; with no verdict, it is lifted. `rolled` are the
    /// shooter's die and the target's, if a roll-off settled it.
    Sight {
        from: PieceId,
        to: PieceId,
        verdict: Option<Verdict>,
        rolled: Option<[u8; 2]>,
    },
    Dice {
        sides: u8,
        faces: Vec<u8>,
    },
    /// A line for the log.
    Note(String),
}

/// Something to put on a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceTemplate {
    pub name: String,
    pub figure: Figure,
    pub base: Length,
    pub height: Length,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hit_points: u8,
    /// A file in the user's art folder, to show in place of the figure.
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniature: Option<String>,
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

/// What a rule set lets a referee do, in general and to one piece.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RefereeOptions {
    pub templates: Vec<PieceTemplate>,
    pub dials: Vec<Dial>,
    /// Each by its name, and whether the piece has it.
    pub effects: Vec<(String, bool)>,
    /// Whether any other model and any other effect are welcome too.
    pub open: bool,
    /// Whether sight decides anything that could be overruled.
    pub judges_sight: bool,
}

/// One of a piece's numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Dial {
    pub name: &'static str,
    pub value: u8,
    pub range: RangeInclusive<u8>,
    /// The value that stands for having none.
    pub none: Option<u8>,
}

impl Dial {
    pub fn new(name: &'static str, value: u8, range: RangeInclusive<u8>) -> Self {
        Self {
            name,
            value,
            range,
            none: None,
        }
    }

    pub fn show(&self, value: u8) -> String {
        if Some(value) == self.none {
            "none".into()
        } else {
            value.to_string()
        }
    }
}

impl RefereeAction {
    /// Settles sight by two dice that differ: the higher wins its player the verdict that suits them.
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

    pub fn pieces(&self) -> impl Iterator<Item = PieceId> {
        let pieces = match *self {
            Self::Move { piece, .. }
            | Self::Set { piece, .. }
            | Self::Mark { piece, .. }
            | Self::Remove(piece) => [Some(piece), None],
            Self::Sight { from, to, .. } => [Some(from), Some(to)],
            Self::Place { .. } | Self::ClearSmoke(_) | Self::Dice { .. } | Self::Note(_) => {
                [None; 2]
            }
        };
        pieces.into_iter().flatten()
    }

    pub(super) fn rolls(&self) -> bool {
        matches!(
            self,
            Self::Dice { .. }
                | Self::Sight {
                    rolled: Some(_),
                    ..
                }
        )
    }

    /// What holds under any rules: it is on the table, and within what the kit for its piece offers.
    pub fn check(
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
            require(
                at.plan().clamp(DVec2::ZERO, terrain.size()) == at.plan() && at.z >= Length::ZERO,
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
                Body::check_size(what.base)
                    .and(Body::check_size(what.height))
                    .map_err(Refusal::rule)?;
                readable(&what.name).and(on_table(at))
            }
            Self::Set { piece, dial, value } => {
                let Dial { range, .. } = options(*piece)
                    .dials
                    .into_iter()
                    .find(|it| it.name == dial)
                    .ok_or(Refusal::rule("it has no such number"))?;
                require(
                    range.contains(value),
                    &format!("{dial} must be {} to {}", range.start(), range.end()),
                )
            }
            Self::Mark { piece, effect, .. } => {
                let options = options(*piece);
                require(
                    options.open || options.effects.iter().any(|known| known.0 == *effect),
                    "it can have no such effect",
                )
                .and(readable(effect))
            }
            Self::Dice { sides, faces } => {
                require(
                    (1..=MOST_DICE.into()).contains(&faces.len()),
                    "a roll has 1 to 100 dice",
                )?;
                Roll::new(faces.len() as u8, *sides).check(faces)
            }
            Self::Note(text) => readable(text),
            Self::Remove(_) | Self::ClearSmoke(_) | Self::Sight { .. } => Ok(()),
        }
    }

    pub(super) fn report(
        &self,
        name: impl Fn(PieceId) -> String,
        options: impl Fn(PieceId) -> RefereeOptions,
    ) -> Report {
        let list = |faces: &[u8]| {
            faces
                .iter()
                .map(u8::to_string)
                .collect::<Vec<_>>()
                .join(", ")
        };
        let sides = if let Self::Dice { sides, .. } = self {
            *sides
        } else {
            6
        };
        let row = |label, faces: Vec<(u8, bool)>, result| {
            Some(DiceRow {
                label,
                sides,
                faces,
                result,
                follows: false,
            })
        };
        let (text, dice) = match self {
            Self::Move { piece, .. } => (format!("{} is moved.", name(*piece)), None),
            Self::Set { piece, dial, value } => {
                let shown = options(*piece)
                    .dials
                    .iter()
                    .find(|it| it.name == dial)
                    .map_or(value.to_string(), |dial| dial.show(*value));
                (format!("{}'s {dial} is now {shown}.", name(*piece)), None)
            }
            Self::Mark { piece, effect, on } => (
                format!(
                    "{} {} “{effect}”.",
                    name(*piece),
                    if *on { "gains" } else { "loses" }
                ),
                None,
            ),
            Self::Place { what, .. } => (format!("{} is put on the table.", what.name), None),
            Self::Remove(piece) => (format!("{} is taken off the table.", name(*piece)), None),
            Self::ClearSmoke(_) => ("Smoke is taken away.".into(), None),
            Self::Sight {
                from,
                to,
                verdict,
                rolled,
            } => {
                let word = verdict.map_or("as measured", Verdict::word);
                let [from, to] = [from, to].map(|piece| name(*piece));
                let how = rolled
                    .map(|[one, two]| format!(", by a roll-off of {one} against {two}"))
                    .unwrap_or_default();
                let dice = rolled
                    .map(|faces| DiceRow::contest("Roll-off", [&from, &to], sides, faces, faces));
                (format!("{from}'s sight of {to} is {word}{how}."), dice)
            }
            Self::Dice { sides, faces } => {
                let label = format!("{}D{sides}", faces.len());
                let total = faces.iter().map(|&face| u32::from(face)).sum::<u32>();
                let text = format!("{label} rolls {}: {total} in all.", list(faces));
                (
                    text,
                    row(
                        label,
                        faces.iter().map(|&face| (face, true)).collect(),
                        format!("{total} in all"),
                    ),
                )
            }
            Self::Note(text) => (text.clone(), None),
        };
        Report {
            text: format!("Ruling: {text}"),
            dice,
            ..Report::default()
        }
    }
}
