//! Who plays, what they can say to a game, and what a game waits for.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{OrderLine, RefereeAction, Roll};
use crate::geometry::Point;
use crate::geometry::movement::Route;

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

/// Whose eyes something is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Player),
    /// One monitor that both look at: nobody's secrets.
    Both,
}

/// A model or marker, for the whole of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PieceId(pub u16);

/// An answer to whatever the game is asking. Saves hold these, so options are numbered by the
/// cards and maps that the save also holds, never by their place in a list on screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Command {
    /// An option, often tied to a piece: a unit to activate, or a target and the weapon's number.
    Choose {
        piece: Option<PieceId>,
        option: u8,
    },
    Place {
        piece: Option<PieceId>,
        at: Point,
    },
    Move(Route),
    /// A secret form: an option for each piece.
    Fill(Vec<(PieceId, u8)>),
    /// A secret board, its first line first.
    Orders(Vec<OrderLine>),
    Roll(Vec<u8>),
    Pass,
    Concede(Player),
    /// At any question.
    #[serde(rename = "Decree")]
    Referee(RefereeAction),
}

impl Command {
    /// Takes up a chance to interrupt.
    pub const RESPOND: Self = Self::option(0);

    pub const fn option(option: u8) -> Self {
        Self::Choose {
            piece: None,
            option,
        }
    }

    /// Whether dice were rolled for it.
    pub(super) fn rolls(&self) -> bool {
        matches!(self, Self::Roll(_)) || matches!(self, Self::Referee(action) if action.rolls())
    }

    pub fn piece(piece: PieceId) -> Self {
        Self::Choose {
            piece: Some(piece),
            option: 0,
        }
    }
}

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
