//! An event as the log tells it, the dice panel shows it and the table acts it out.

use super::{Icon, Note, PieceId, Player};
use crate::geometry::{Length, Point};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// A plain sentence; empty if there is only something to see.
    pub text: String,
    /// Whom it is about.
    pub side: Option<Player>,
    /// Whether it opens a new part of the game.
    pub heading: bool,
    pub dice: Option<DiceRow>,
    pub cue: Option<Cue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceRow {
    pub label: String,
    pub sides: u8,
    /// Each face, and whether it succeeded.
    pub faces: Vec<(u8, bool)>,
    pub result: String,
    /// Whether it belongs with the row before, as saves do with hits.
    pub follows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Travel {
        piece: PieceId,
        points: Vec<Point>,
    },
    /// A blow, if it is `close`.
    Shot {
        from: PieceId,
        to: PieceId,
        close: bool,
    },
    Blast {
        at: Point,
        radius: Length,
        kind: Icon,
    },
    /// Its token is turned over.
    Reveal {
        piece: PieceId,
        icon: Icon,
        name: String,
    },
    /// With no Hit Points left, it falls.
    Harm {
        piece: PieceId,
        amount: u8,
        left: u8,
    },
    /// A word or two over a piece.
    Remark {
        piece: PieceId,
        note: Note,
    },
}
