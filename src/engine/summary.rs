//! What a game has come to so far: each unit's part in it, and each side's luck.

use super::{Alliances, PerPlayer, PieceId, Player, Uses};
use crate::geometry::Point;

/// The statistics of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// The kind of ending, in a word or two.
    pub ending: Option<&'static str>,
    pub map: String,
    pub alliances: Alliances,
    pub squads: PerPlayer<String>,
    /// Each player's side of the table.
    pub sides: PerPlayer<String>,
    /// One entry for each unit.
    pub parts: Vec<Part>,
    pub luck: PerPlayer<Luck>,
    pub uses: Uses,
}

/// One unit's part in a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub piece: PieceId,
    pub owner: Player,
    pub card: String,
    pub points: u16,
    /// Damage done to enemies, by any means.
    pub dealt: u32,
    pub kills: u32,
    /// Whether the unit was never destroyed or defeated.
    pub survived: bool,
    /// Whether the unit is back on the table after a defeat.
    pub returned: bool,
    pub fell_at: Option<Point>,
}

impl Summary {
    /// Adds damage and kills to a piece's record.
    pub fn credit(&mut self, piece: Option<PieceId>, dealt: u32, kills: u32) {
        for part in &mut self.parts {
            if Some(part.piece) == piece {
                part.dealt += dealt;
                part.kills += kills;
            }
        }
    }

    /// Records that a piece was destroyed or defeated, and where.
    pub fn fell(&mut self, piece: PieceId, at: Option<Point>) {
        for part in self.parts.iter_mut().filter(|part| part.piece == piece) {
            part.survived = false;
            part.fell_at = at;
        }
    }
}

impl Part {
    pub fn new(piece: PieceId, owner: Player, card: &str, points: u16) -> Self {
        Self {
            piece,
            owner,
            card: card.into(),
            points,
            dealt: 0,
            kills: 0,
            survived: true,
            returned: false,
            fell_at: None,
        }
    }
}

/// How many of a side's dice succeeded, and how many would on average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Luck {
    pub dice: u32,
    pub successes: u32,
    pub expected: f64,
    variance: f64,
}

impl Luck {
    /// Counts dice that each succeed on `needs` or more.
    pub fn add(&mut self, faces: &[u8], needs: u8, sides: u8) {
        let chance = f64::from((sides + 1).saturating_sub(needs.max(1))) / f64::from(sides);
        for &face in faces {
            self.dice += 1;
            self.successes += u32::from(face >= needs);
            self.expected += chance;
            self.variance += chance * (1.0 - chance);
        }
    }

    /// Describes the luck, by how many standard deviations the successes are from the average.
    pub fn in_words(&self) -> &'static str {
        match (f64::from(self.successes) - self.expected) / self.variance.sqrt() {
            ..-2.0 => "very unlucky",
            ..-1.0 => "unlucky",
            2.0.. => "very lucky",
            1.0.. => "lucky",
            _ => "about even",
        }
    }
}
