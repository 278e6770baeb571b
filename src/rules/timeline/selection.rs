//! What each number of a [`Command::Choose`] means in Timeline.

use crate::engine::{Command, PieceId, Selection};

/// What the active unit can be told to do, besides advancing and ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Look at the hand, to play a card.
    Hand,
    Dash,
    Energize,
    Rescue,
    Weapon(u8),
    Ability(u8),
}

impl Action {
    /// The command that takes this action, at a target or at none.
    pub fn command(self, target: Option<PieceId>) -> Command {
        TakeAction {
            action: self,
            target,
        }
        .command()
    }
}

/// An action of the active unit, and its target if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TakeAction {
    pub action: Action,
    pub target: Option<PieceId>,
}

impl TakeAction {
    const FIRST_WEAPON: u8 = 10;
    const FIRST_ABILITY: u8 = 30;
}

impl Selection for TakeAction {
    fn command(self) -> Command {
        let option = match self.action {
            Action::Hand => 0,
            Action::Dash => 1,
            Action::Energize => 2,
            Action::Rescue => 3,
            Action::Weapon(index) => Self::FIRST_WEAPON + index,
            Action::Ability(index) => Self::FIRST_ABILITY + index,
        };
        Command::Choose {
            piece: self.target,
            option,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        let &Command::Choose { piece, option } = command else {
            return None;
        };
        let action = match option {
            0 => Action::Hand,
            1 => Action::Dash,
            2 => Action::Energize,
            3 => Action::Rescue,
            Self::FIRST_ABILITY.. => Action::Ability(option - Self::FIRST_ABILITY),
            Self::FIRST_WEAPON.. => Action::Weapon(option - Self::FIRST_WEAPON),
            _ => return None,
        };
        Some(Self {
            action,
            target: piece,
        })
    }
}

/// A Tactics card to play, and its target if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayCard {
    /// The card's place in its owner's deck.
    pub slot: u8,
    pub target: Option<PieceId>,
}

impl Selection for PlayCard {
    fn command(self) -> Command {
        Command::Choose {
            piece: self.target,
            option: self.slot,
        }
    }

    fn read(command: &Command) -> Option<Self> {
        match *command {
            Command::Choose { piece, option } => Some(Self {
                slot: option,
                target: piece,
            }),
            _ => None,
        }
    }
}
