//! The parts of a view that only some games have. Each has a panel that shows only when it is there.

use super::{Icon, Term};

use crate::engine::{Letter, PieceId, Player};

/// A rule set fills in the parts that its game has, and leaves the rest at their defaults.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameParts {
    /// The order of play.
    pub order: Vec<OrderEntry>,
    /// The time track, in a game that has one in place of an order of play.
    pub clock: Option<Clock>,
    pub hands: Option<[Hand; 2]>,
    /// The units of several models. A game that has them lists these in place of its pieces.
    pub teams: Vec<Team>,
    /// The terrain pieces, in a game that gives them types. The first bears the number 1.
    pub features: Vec<Feature>,
}

/// A unit of several models.
#[derive(Clone, Debug, PartialEq)]
pub struct Team {
    pub owner: Player,
    pub letter: Letter,
    pub name: String,
    /// The models, with the leader first and the dead last.
    pub members: Vec<PieceId>,
    /// What the team has to spend, in a letter or two.
    pub counter: Option<Term>,
    pub effects: Vec<Term>,
    pub progress: Progress,
    /// The team's orders, as far as the viewer may know them.
    pub orders: Option<String>,
}

/// A terrain piece, in a game that gives terrain types.
#[derive(Clone, Debug, PartialEq)]
pub struct Feature {
    /// The text that the piece bears on the table. If this is empty, the piece is named only under
    /// the pointer.
    pub label: String,
    /// The player whose colour the piece shows.
    pub colours: Option<Player>,
    /// Each of the piece's types, with its effect.
    pub rules: Vec<Term>,
    /// Set if the piece is outlined, for scoring or because something is about to happen to it.
    pub marked: Option<Icon>,
}

/// A player's hand of cards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    /// How many cards the player holds.
    pub held: usize,
    /// The cards themselves, or none if the viewer may not see them.
    pub cards: Vec<Term>,
}

/// A track of spaces, along which each action moves its unit's token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// How many spaces each part of the game has. The spaces are numbered on from 1.
    pub parts: &'static [u8],
    /// Each piece's token, with its space. Of the tokens on one space, the topmost comes first.
    pub tokens: Vec<(PieceId, u8)>,
    pub acting: Option<PieceId>,
    pub next: Option<PieceId>,
}

/// One piece's place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrderEntry {
    pub piece: PieceId,
    /// The number that decides the piece's place.
    pub rank: u8,
    pub progress: Progress,
}

/// Whether a unit has had its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Done,
    Acting,
    Waiting,
}
