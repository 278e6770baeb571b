//! What each number of a [`Command::Choose`] means in Outpost.

use super::{Land, Protocol};
use crate::engine::{Command, PieceId, Selection};

/// What can be chosen in the Movement and Action Phases. Commands know each by its place here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// The unit that is named is the next to be given an order.
    Pick,
    /// The picked unit does nothing in this phase.
    Wait,
    Attack,
    Harvest,
    Repair,
    /// The building that is named is about to be placed.
    Construct,
}

impl Deed {
    const ALL: [Self; 6] = [
        Self::Pick,
        Self::Wait,
        Self::Attack,
        Self::Harvest,
        Self::Repair,
        Self::Construct,
    ];

    /// The command that does this deed, to a piece or to none.
    pub fn command(self, piece: Option<PieceId>) -> Command {
        DoDeed { deed: self, piece }.command()
    }
}

/// A deed, and the piece that it names, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoDeed {
    pub deed: Deed,
    pub piece: Option<PieceId>,
}

impl Selection for DoDeed {
    fn command(self) -> Command {
        Command::Choose {
            piece: self.piece,
            option: self.deed as u8,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        let &Command::Choose { piece, option } = command else {
            return None;
        };
        let deed = *Deed::ALL.get(usize::from(option))?;
        Some(Self { deed, piece })
    }
}

/// An order for a building to produce a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Train {
    /// The unit's place in its owner's list.
    pub entry: u8,
    pub building: PieceId,
}

impl Selection for Train {
    fn command(self) -> Command {
        Command::Choose {
            piece: Some(self.building),
            option: self.entry,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option } => Some(Self {
                entry: option,
                building: piece?,
            }),
            _ => None,
        }
    }
}

/// The type to give a terrain piece.
impl Selection for Land {
    fn command(self) -> Command {
        let place = Self::ALL.iter().position(|&land| land == self);
        Command::option(place.unwrap_or(0) as u8)
    }

    fn read(command: &Command) -> Option<Self> {
        let option = command.plain_option()?;
        Self::ALL.get(usize::from(option)).copied()
    }
}

impl Selection for Protocol {
    fn command(self) -> Command {
        let option = match self {
            Self::Expansion => 0,
            Self::Military(_) => 1,
            Self::Fortification(_) => 2,
            Self::Research { carbon: true } => 3,
            Self::Research { carbon: false } => 4,
            Self::Scouting(_) => 5,
        };
        Command::Choose {
            piece: self.entry(),
            option,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        let &Command::Choose { piece, option } = command else {
            return None;
        };
        Some(match (option, piece) {
            (0, None) => Self::Expansion,
            (1, Some(id)) => Self::Military(id),
            (2, Some(id)) => Self::Fortification(id),
            (3, None) => Self::Research { carbon: true },
            (4, None) => Self::Research { carbon: false },
            (5, Some(id)) => Self::Scouting(id),
            _ => return None,
        })
    }
}
