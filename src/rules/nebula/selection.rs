//! What each number of a [`Command::Choose`] means in Nebula.

use crate::engine::{Command, PieceId, Player, Selection};

/// The player who places a unit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstToPlace(pub Player);

impl Selection for FirstToPlace {
    fn command(self) -> Command {
        Command::option(self.0 as u8)
    }

    fn read(command: &Command) -> Option<Self> {
        let option = command.plain_option()?;
        Player::ALL.get(usize::from(option)).copied().map(Self)
    }
}

/// A unit to activate, or an action's target. The piece may be missing, so that the refusal can say
/// that there is no such piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedPiece(pub Option<PieceId>);

impl Selection for NamedPiece {
    fn command(self) -> Command {
        Command::Choose {
            piece: self.0,
            option: 0,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option: 0 } => Some(Self(piece)),
            _ => None,
        }
    }
}

/// An attack on a target with a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackWith {
    /// The weapon's index on the attacker's card.
    pub weapon: u8,
    pub target: Option<PieceId>,
}

impl Selection for AttackWith {
    fn command(self) -> Command {
        Command::Choose {
            piece: self.target,
            option: self.weapon,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option } => Some(Self {
                weapon: option,
                target: piece,
            }),
            _ => None,
        }
    }
}
