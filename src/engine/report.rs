//! An event as the log tells it, the dice panel shows it and the table acts it out.

use super::{Icon, Note, PieceId, Player, Tone};
use crate::geometry::{Length, Point};

/// How one event is presented: a line for the log, dice for the panel and a cue for the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// A plain sentence, or nothing if there is only something to see.
    pub text: String,
    /// The player whom the report is about.
    pub side: Option<Player>,
    /// Whether the report opens a new part of the game.
    pub heading: bool,
    pub dice: Option<DiceRow>,
    pub cue: Option<Cue>,
    /// Why a bot chose to do this, in a few words.
    pub why: Option<String>,
}

impl Report {
    pub fn new(side: Option<Player>, text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            side,
            ..Self::default()
        }
    }

    pub fn heading(text: impl Into<String>) -> Self {
        Self {
            heading: true,
            ..Self::new(None, text)
        }
    }

    pub fn with(self, cue: Cue) -> Self {
        Self {
            cue: Some(cue),
            ..self
        }
    }

    /// Adds a cue that shows a word or two over a piece.
    pub fn over(self, piece: PieceId, tone: Tone, words: impl Into<String>) -> Self {
        self.with(Cue::Remark {
            piece,
            note: Note::new(tone, words),
        })
    }

    /// Reports a roll-off: each player's die, and its total with any bonus.
    pub fn roll_off(names: [&str; 2], sides: u8, faces: [u8; 2], totals: [u8; 2]) -> Self {
        let dice = DiceRow::contest("Roll-off", names, sides, faces, totals);
        let text = format!("Roll-off: {}.", dice.result);
        Self {
            dice: Some(dice),
            ..Self::new(None, text)
        }
    }
}

/// Writes a count with its noun: "1 hex", "2 hexes".
pub fn counted(count: impl ToString, one: &str, many: &str) -> String {
    let count = count.to_string();
    format!("{count} {}", if count == "1" { one } else { many })
}

/// One roll, as the dice panel shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiceRow {
    pub label: String,
    pub sides: u8,
    /// Each face, and whether it succeeded.
    pub faces: Vec<(u8, bool)>,
    pub result: String,
    /// Whether this row belongs with the row before, as saves do with hits.
    pub follows: bool,
}

impl DiceRow {
    /// One die against another, each with its total. The tray sorts its dice, so the result says
    /// whose die is whose.
    pub fn contest(
        label: &str,
        names: [&str; 2],
        sides: u8,
        faces: [u8; 2],
        totals: [u8; 2],
    ) -> Self {
        let sum = |side: usize| match totals[side].saturating_sub(faces[side]) {
            0 => faces[side].to_string(),
            bonus => format!("{} ({} + {bonus})", totals[side], faces[side]),
        };
        let winner = (0..2).find(|&side| totals[side] > totals[1 - side]);
        let result = match winner {
            Some(side) => format!(
                "{} wins, {} against {}",
                names[side],
                sum(side),
                sum(1 - side)
            ),
            None => format!("a tie, {} against {}", sum(0), sum(1)),
        };
        let faces = (0..2)
            .map(|side| (faces[side], winner == Some(side)))
            .collect();
        Self {
            label: label.into(),
            sides,
            faces,
            result,
            follows: false,
        }
    }

    /// A plain D6 for each of several names. A highest face that is shared is a tie.
    pub fn highest(label: &str, rolls: &[(&str, u8)]) -> Self {
        if let &[(one, first), (other, second)] = rolls {
            return Self::contest(label, [one, other], 6, [first, second], [first, second]);
        }
        let beats_the_rest = |face: u8| rolls.iter().filter(|&&(_, it)| it >= face).count() == 1;
        let each: Vec<String> = rolls
            .iter()
            .map(|(name, face)| format!("{name} {face}"))
            .collect();
        let verdict = match rolls.iter().find(|&&(_, face)| beats_the_rest(face)) {
            Some((winner, _)) => format!("{winner} wins"),
            None => "a tie".into(),
        };
        Self {
            label: label.into(),
            sides: 6,
            faces: rolls
                .iter()
                .map(|&(_, face)| (face, beats_the_rest(face)))
                .collect(),
            result: format!("{verdict} ({})", each.join(", ")),
            follows: false,
        }
    }
}

/// Something for the table to act out.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// A piece travels through these points.
    Travel { piece: PieceId, points: Vec<Point> },
    /// Several pieces travel at once.
    March(Vec<(PieceId, Vec<Point>)>),
    /// A piece grows from one height to another.
    Rise {
        piece: PieceId,
        from: Length,
        to: Length,
    },
    /// One piece shoots at another, or strikes it if `close` is set.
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
    /// A piece's token is turned over.
    Reveal {
        piece: PieceId,
        icon: Icon,
        name: String,
    },
    /// A piece takes damage, and falls if it has no Hit Points left.
    Harm {
        piece: PieceId,
        amount: u8,
        left: u8,
    },
    /// A word or two appears over a piece.
    Remark { piece: PieceId, note: Note },
}
