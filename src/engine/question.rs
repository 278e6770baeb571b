//! What a game asks, and what it shows of an answer before that is given.

use super::{Clock, Command, Figure, Icon, Odds, OrderForm, PieceId, Player, Refusal, Roll};
use crate::geometry::movement::{Area, Descent, Route, Stretch};
use crate::geometry::sight::Verdict;
use crate::geometry::{Hex, Length, Model, Point};

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Nobody, for a roll that both make.
    pub player: Option<Player>,
    pub prompt: String,
    /// The piece that is acting.
    pub subject: Option<PieceId>,
    /// Ready answers. Among a piece's, the best comes first. Empty only for a roll.
    pub choices: Vec<Choice>,
    /// The index of the sensible one.
    pub suggested: usize,
    /// The index of one that uses up nothing that the player could keep, at a question where the sensible one may.
    pub thrifty: Option<usize>,
    /// How to give any other answer.
    pub input: Input,
    /// How each piece that might be picked stands: its range and sight, or why it cannot be.
    pub notes: Vec<(PieceId, Note)>,
    /// The choices by action, with the actions that are not possible just now.
    pub menu: Vec<Offer>,
}

impl Question {
    /// With no answers yet.
    pub fn new(player: Option<Player>, prompt: impl Into<String>) -> Self {
        let (choices, notes, menu) = Default::default();
        Self {
            player,
            prompt: prompt.into(),
            subject: None,
            choices,
            suggested: 0,
            thrifty: None,
            input: Input::ChoicesOnly,
            notes,
            menu,
        }
    }

    /// Adds a ready answer, and returns its index.
    pub fn add(
        &mut self,
        label: impl Into<String>,
        piece: Option<PieceId>,
        command: Command,
    ) -> usize {
        self.choices.push(Choice {
            label: label.into(),
            piece,
            command,
        });
        self.choices.len() - 1
    }

    /// Marks the sensible answer. `label` is for one that is not among the choices yet.
    pub fn suggest(&mut self, command: Command, label: impl Into<String>) {
        self.suggested = self.find_or_add(command, label);
    }

    /// Marks the answer that uses nothing up. `label` is for one that is not among the choices yet.
    pub fn offer_thrifty(&mut self, command: Command, label: impl Into<String>) {
        self.thrifty = Some(self.find_or_add(command, label));
    }

    fn find_or_add(&mut self, command: Command, label: impl Into<String>) -> usize {
        let known = self
            .choices
            .iter()
            .position(|choice| choice.command == command);
        known.unwrap_or_else(|| self.add(label, None, command))
    }

    /// The index of the answer that Enter gives until the player picks another. It spends nothing on their behalf.
    pub fn highlighted(&self) -> usize {
        self.thrifty.unwrap_or(self.suggested)
    }

    /// The entry of the menu that a choice belongs to.
    pub fn offer_of(&self, choice: usize) -> Option<&Offer> {
        self.menu.iter().find(|offer| {
            offer
                .choices
                .as_ref()
                .is_ok_and(|own| own.contains(&choice))
        })
    }
}

/// One action, or one card of a hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub icon: Icon,
    pub name: String,
    /// Its price, in a word or two.
    pub cost: String,
    pub text: String,
    /// The index of each way to take it, such as at each target, or else why there is none.
    pub choices: Result<Vec<usize>, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: String,
    /// A click on this piece gives this answer.
    pub piece: Option<PieceId>,
    pub command: Command,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    ChoicesOnly,
    /// Point at the table to put down one of these pieces, or if there are none, a marker.
    Place {
        pieces: Vec<PieceId>,
    },
    /// Point at the table to move. The first way of getting down is the usual one. With none, only the
    /// move's end matters, so it has no waypoints either.
    Move {
        descents: Vec<(String, Descent)>,
    },
    /// Click one of these pieces, and then point at the table to put it elsewhere.
    Adjust {
        pieces: Vec<PieceId>,
    },
    /// Point at a terrain piece, to choose the option of its number.
    Terrain,
    /// The players do something by hand, with the referee's tools.
    Referee,
    /// Only the asked player may see it.
    Form(Form),
    /// Only the asked player may see it.
    Orders(OrderForm),
    /// The menu is a hand of cards, which only the asked player may see.
    Hand,
    Roll {
        roll: Roll,
        odds: Option<OddsSheet>,
    },
}

impl Input {
    pub fn is_secret(&self) -> bool {
        matches!(self, Self::Form(_) | Self::Orders(_) | Self::Hand)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    pub rows: Vec<FormRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FormRow {
    pub piece: PieceId,
    /// Each option's icon, name and effect.
    pub options: Vec<(Icon, String, String)>,
    /// The options that cannot be chosen any more.
    pub spent: Vec<u8>,
    /// What is picked until the player picks another. It is never an option that runs out.
    pub suggested: u8,
    /// What was chosen last time.
    pub previous: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Caution,
    Bad,
}

impl From<Verdict> for Tone {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Clear => Self::Good,
            Verdict::Cover => Self::Caution,
            Verdict::Blocked => Self::Bad,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub tone: Tone,
}

impl Note {
    pub fn new(tone: Tone, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            tone,
        }
    }
}

/// The whole consequence of a legal command, read off the same plan that would be applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// Where a piece would end up.
    pub ghost: Option<(PieceId, Point)>,
    /// Where smoke or a mine would be, what it is called, and how wide a ring to draw.
    pub marker: Option<(Point, &'static str, Length)>,
    /// A model that is not in the game yet, where it would be.
    pub newcomer: Option<(Figure, Player, Model)>,
    pub track: Vec<Stretch>,
    /// The ways that several pieces would go, each from where it stands.
    pub marches: Vec<(PieceId, Vec<Point>)>,
    pub notes: Vec<Note>,
    /// The pieces that it would set off, provoke or affect.
    pub involved: Vec<PieceId>,
    pub lines: Vec<SightLine>,
    /// How each enemy would stand to the piece afterwards.
    pub standings: Vec<(PieceId, Note)>,
    pub odds: Option<OddsSheet>,
    /// The tokens afterwards, if it would move one.
    pub clock: Option<Clock>,
}

/// A line of fire to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct SightLine {
    pub from: Model,
    pub to: Model,
    pub target: PieceId,
    /// Its tone is the verdict's. Its text, if any, goes on the line.
    pub note: Note,
}

/// A verdict on sight that hexes decide, with those that decide it.
#[derive(Clone, Debug, PartialEq)]
pub struct HexSight {
    pub verdict: Verdict,
    /// The rule that applies, and then what else matters to a shot.
    pub reasons: Vec<String>,
    /// Each hex on the line, the nearest first, and what it does to it.
    pub hexes: Vec<(Hex, Note)>,
}

/// The odds of a roll, with the reason for each number.
#[derive(Clone, Debug, PartialEq)]
pub struct OddsSheet {
    pub title: String,
    pub reasons: Vec<String>,
    /// Of each amount of damage. Empty for a roll that does none.
    pub damage: Odds,
    /// The damage that would destroy the target.
    pub lethal: usize,
}

/// What the player has settled so far about a move or a placement.
#[derive(Clone, Debug, PartialEq)]
pub struct AimAt {
    pub piece: Option<PieceId>,
    /// The route through the waypoints.
    pub so_far: Route,
    pub descent: Descent,
}

/// Turns points on the table into commands. Making one may take a frame; asking it is quick.
pub trait Aim: Send + Sync {
    fn shades(&self) -> Vec<Shade>;

    /// The legal answer that comes nearest to the pointer.
    fn aim(&self, pointer: Point, snap: bool) -> Aimed;
}

/// A part of the table that an answer may point at.
#[derive(Clone, Debug)]
pub struct Shade {
    pub area: Area,
    /// Whether getting there may have a price, such as a mine.
    pub risky: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aimed {
    pub command: Option<Command>,
    /// Why it is not quite where the pointer is.
    pub objection: Option<Refusal>,
}
