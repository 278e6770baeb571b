//! An event as the log tells it, the dice panel shows it and the table acts it out.

use super::{Icon, PieceId, Player};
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
    /// Each face, and whether it succeeded.
    pub faces: Vec<(u8, bool)>,
    pub result: String,
    /// Whether it belongs with the row before, as saves do with hits.
    pub follows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    Travel { piece: PieceId, points: Vec<Point> },
    Shot { from: PieceId, to: PieceId },
    Blast { at: Point, radius: Length, kind: Icon },
}
