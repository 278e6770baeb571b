//! What each number of a [`Command::Choose`] means in Fireteam.

use super::Spend;
use crate::engine::{Command, PieceId, Selection, TerrainNumber};

impl Spend {
    /// What a unit may spend a point on as it activates, indexed by the option that chooses it.
    pub(super) const ON_ACTIVATION: [Self; 4] = [
        Self::Retarget(0),
        Self::Retarget(1),
        Self::Power,
        Self::Wait,
    ];
}

impl Selection for Spend {
    fn command(self) -> Command {
        let option = Self::ON_ACTIVATION.iter().position(|&spend| spend == self);
        Command::option(option.unwrap_or(0) as u8)
    }

    fn read(command: &Command) -> Option<Self> {
        let option = command.plain_option()?;
        Self::ON_ACTIVATION.get(usize::from(option)).copied()
    }
}

/// The target to give an order in place of the one that was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewTarget {
    /// The unit that this model belongs to.
    UnitOf(PieceId),
    Terrain(TerrainNumber),
}

impl NewTarget {
    /// The terrain piece that orders know by this number.
    pub fn terrain(number: u16) -> Self {
        Self::Terrain(TerrainNumber(number as u8))
    }
}

impl Selection for NewTarget {
    fn command(self) -> Command {
        match self {
            Self::UnitOf(model) => model.command(),
            Self::Terrain(number) => number.command(),
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match command.chosen_piece() {
            Some(model) => Some(Self::UnitOf(model)),
            None => TerrainNumber::read(command).map(Self::Terrain),
        }
    }
}

/// Who shoots, and the enemy model whose Evasion is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShootAt {
    /// The shooter's place among its unit's members.
    pub attacker: u8,
    pub target: PieceId,
}

impl Selection for ShootAt {
    fn command(self) -> Command {
        Command::Choose {
            piece: Some(self.target),
            option: self.attacker,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option } => Some(Self {
                attacker: option,
                target: piece?,
            }),
            _ => None,
        }
    }
}

/// The Armour value that an attack's hits are rolled against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclaredArmour(pub u8);

impl Selection for DeclaredArmour {
    fn command(self) -> Command {
        Command::option(self.0)
    }

    fn read(command: &Command) -> Option<Self> {
        command.plain_option().map(Self)
    }
}
