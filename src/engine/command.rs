//! What players can say to a game, and what a game waits for.

use serde::{Deserialize, Serialize};

use super::{OrderLine, Player, RefereeAction, Roll, Tally};
use crate::geometry::movement::Route;
use crate::geometry::{Facing, Point};

/// Who is looking at the game, which decides the secrets that are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Player(Player),
    /// All the players at one monitor, so nobody's secrets are shown.
    Everyone,
}

/// Identifies a model or a marker for the whole of one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PieceId(pub u16);

impl PieceId {
    /// The piece's place in a list of all the game's pieces.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// An answer to whatever the game is asking.
///
/// Saves hold commands, so options are numbered by the cards and maps that the save also holds,
/// never by their place in a list on screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Command {
    /// Picks an option, often tied to a piece: a unit to activate, or a target and a weapon's
    /// number. A rule set writes and reads it through a [`Selection`].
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
    /// Places or moves a model, and says which way it faces afterwards.
    Face {
        facing: Facing,
        after: Box<Command>,
    },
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

    /// This placement or move with a final facing, if one is given.
    pub fn facing(self, facing: Option<Facing>) -> Self {
        match facing {
            Some(facing) => Self::Face {
                facing,
                after: Box::new(self),
            },
            None => self,
        }
    }

    /// The route, if this is a move.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Move(route) => Some(route),
            Self::Face { after, .. } => after.route(),
            _ => None,
        }
    }

    /// Chooses an option that is tied to no piece.
    pub const fn option(option: u8) -> Self {
        Self::Choose {
            piece: None,
            option,
        }
    }

    /// The option that this command chooses, if it is tied to no piece.
    pub fn plain_option(&self) -> Option<u8> {
        match *self {
            Self::Choose {
                piece: None,
                option,
            } => Some(option),
            _ => None,
        }
    }

    /// The piece that this command chooses, whatever it chooses about it.
    pub fn chosen_piece(&self) -> Option<PieceId> {
        match *self {
            Self::Choose { piece, .. } => piece,
            _ => None,
        }
    }

    /// The player whom this command names, if it names one.
    pub(super) fn named_player(&self) -> Option<Player> {
        match *self {
            Self::Concede(player)
            | Self::Referee(RefereeAction::Tally {
                tally: Tally::Score(player),
                ..
            }) => Some(player),
            Self::Referee(RefereeAction::Place { owner, .. }) => owner,
            Self::Face { ref after, .. } => after.named_player(),
            _ => None,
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

/// One meaning of [`Command::Choose`], as a type. Only the implementations of this trait know which
/// number stands for what, and saves hold those numbers, so they must not change.
pub trait Selection: Sized {
    /// The command that makes this selection.
    fn command(self) -> Command;

    /// What a command selects, or `None` if it is no selection of this type. Whether the rules
    /// allow it is for the caller to check.
    fn read(command: &Command) -> Option<Self>;
}

/// A piece, with nothing more to say about it.
impl Selection for PieceId {
    fn command(self) -> Command {
        Command::piece(self)
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option: 0 } => piece,
            _ => None,
        }
    }
}

/// Whether the player who chooses goes first or second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precedence {
    First,
    Second,
}

impl Precedence {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// Who goes first when `chooser` selects this.
    pub fn first_player(self, chooser: Player) -> Player {
        match self {
            Self::First => chooser,
            Self::Second => chooser.other(),
        }
    }
}

impl Selection for Precedence {
    fn command(self) -> Command {
        Command::option(self as u8)
    }

    fn read(command: &Command) -> Option<Self> {
        let option = command.plain_option()?;
        Self::BOTH.get(usize::from(option)).copied()
    }
}

/// One of a map's deployment zones, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ZoneIndex(pub u8);

impl ZoneIndex {
    pub const BOTH: [Self; 2] = [Self(0), Self(1)];
}

impl Selection for ZoneIndex {
    fn command(self) -> Command {
        Command::option(self.0)
    }

    fn read(command: &Command) -> Option<Self> {
        command.plain_option().map(Self)
    }
}

/// A terrain piece, by its number on the map, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainNumber(pub u8);

impl Selection for TerrainNumber {
    fn command(self) -> Command {
        Command::option(self.0)
    }

    fn read(command: &Command) -> Option<Self> {
        command.plain_option().map(Self)
    }
}

/// What a game needs before it can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaiting {
    Decision(Player),
    Roll(Roll),
    /// The game is over. A draw has no winner, and allies win in the name of their captain.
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
