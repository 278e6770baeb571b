//! An event as the log tells it, the dice panel shows it and the table acts it out.

use super::{Icon, Note, PieceId, Player, Tone};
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

impl Report {
    pub fn new(side: Option<Player>, text: impl Into<String>) -> Self {
        Self { text: text.into(), side, ..Self::default() }
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self { heading: true, ..Self::new(None, text) }
    }

    pub fn with(self, cue: Cue) -> Self {
        Self { cue: Some(cue), ..self }
    }

    /// With a word or two over a piece.
    pub fn over(self, piece: PieceId, tone: Tone, words: impl Into<String>) -> Self {
        self.with(Cue::Remark { piece, note: Note::new(tone, words) })
    }

    /// Two players' dice, and what each came to with its bonus.
    pub fn roll_off(names: [&str; 2], sides: u8, faces: [u8; 2], totals: [u8; 2]) -> Self {
        let winner = Player::BOTH.into_iter().find(|&player| totals[player] > totals[player.other()]);
        let result = winner.map_or("a tie".into(), |winner| format!("{} wins", names[winner]));
        let text = format!("Roll-off: {} {}, {} {}; {result}.", names[0], totals[0], names[1], totals[1]);
        let faces = Player::BOTH.map(|player| (faces[player], winner == Some(player))).into();
        let label = format!("Roll-off: {}, {}", names[0], names[1]);
        Self { dice: Some(DiceRow { label, sides, faces, result, follows: false }), ..Self::new(None, text) }
    }
}

/// "1 hex", "2 hexes".
pub fn counted(count: impl ToString, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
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
    /// Several pieces travel at once.
    March(Vec<(PieceId, Vec<Point>)>),
    /// It grows to this height.
    Rise {
        piece: PieceId,
        from: Length,
        to: Length,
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
