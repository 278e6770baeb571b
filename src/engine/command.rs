//! Who plays, what they can say to a game, and what a game waits for.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{OrderLine, RefereeAction, Roll};
use crate::geometry::Point;
use crate::geometry::movement::Route;

/// One of the two sides. It indexes any `[T; 2]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Player {
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn other(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl<T> Index<Player> for [T; 2] {
    type Output = T;
    fn index(&self, player: Player) -> &T {
        &self[player as usize]
    }
}

impl<T> IndexMut<Player> for [T; 2] {
    fn index_mut(&mut self, player: Player) -> &mut T {
        &mut self[player as usize]
    }
}

/// Who is looking at the game, which decides the secrets that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Player),
    /// Both players at one monitor, so nobody's secrets are shown.
    Both,
}

/// Identifies a model or a marker for the whole of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PieceId(pub u16);

/// An answer to whatever the game is asking.
///
/// Saves hold commands, so options are numbered by the cards and maps that the save also holds,
/// never by their place in a list on screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Command {
    /// Picks an option, often tied to a piece: a unit to activate, or a target and a weapon's
    /// number.
    Choose {
        piece: Option<PieceId>,
        option: u8,
    },
    /// Puts a piece or a marker on the table.
    Place {
        piece: Option<PieceId>,
        at: Point,
    },
    Move(Route),
    /// Fills in a secret form, with an option for each piece.
    Fill(Vec<(PieceId, u8)>),
    /// Fills in a secret board of orders, from its first line on.
    Orders(Vec<OrderLine>),
    /// Gives the faces of the dice that the game asked for.
    Roll(Vec<u8>),
    Pass,
    Concede(Player),
    /// A referee's action, which may be given at any question.
    #[serde(rename = "Decree")]
    Referee(RefereeAction),
}

impl Command {
    /// Takes up a chance to interrupt.
    pub const RESPOND: Self = Self::option(0);

    /// Chooses an option that is tied to no piece.
    pub const fn option(option: u8) -> Self {
        Self::Choose {
            piece: None,
            option,
        }
    }

    /// Whether dice were rolled for this command.
    pub(super) fn rolls(&self) -> bool {
        matches!(self, Self::Roll(_)) || matches!(self, Self::Referee(action) if action.rolls())
    }

    /// Chooses a piece, with its first option.
    pub fn piece(piece: PieceId) -> Self {
        Self::Choose {
            piece: Some(piece),
            option: 0,
        }
    }
}

/// What a game needs before it can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Decision(Player),
    Roll(Roll),
    /// The game is over; a draw has no winner.
    Nothing {
        winner: Option<Player>,
    },
}

/// How a game ended, for reading.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub winner: Option<Player>,
    pub reason: String,
}
