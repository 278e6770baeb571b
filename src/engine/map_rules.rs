//! What a rule set wants on a map, and how it sees and moves on one outside a battle.

use std::sync::Arc;

use super::{Figure, Itinerary, Judge, PieceId, PieceView, Player, Stride, Trip};
use crate::content::{Board, Fault, Look, Map, MapFile};
use crate::geometry::{Body, Hex, Length, Point};

#[derive(Clone)]
pub struct MapRules {
    pub markers: &'static [MarkerKind],
    /// What may start on a hex.
    pub hex_marks: &'static [HexMark],
    /// What a terrain piece may be.
    pub types: Vec<TerrainType>,
    /// Whether a piece has only one of them.
    pub one_type: bool,
    /// The usual tables: each one's name, and its sides in inches.
    pub tables: &'static [(&'static str, [f64; 2])],
    /// An empty table of these sides that is ready for a battle.
    pub blank: fn([f64; 2]) -> MapFile,
    /// Whether the zones and markers make sense at all. Quick.
    pub validate: fn(&Map) -> Result<(), Fault>,
    /// Slow.
    pub review: Arc<dyn Fn(&Map) -> Review + Send + Sync>,
    /// Its sight rule, with each terrain piece counting as what the map says.
    pub sight: fn(&Map) -> Judge,
    /// The cheapest way, or why there is none.
    pub path: fn(&Arc<Map>, Trip) -> Result<Itinerary, String>,
    /// The diameter of its smoke markers, if it has any.
    pub smoke: Option<Length>,
    /// How a model with no card moves, if the game moves by the search over solids.
    pub stride: Option<Stride>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkerKind {
    /// As map files spell it.
    pub kind: &'static str,
    pub name: &'static str,
    pub figure: Figure,
    /// Whether a map has at most one.
    pub unique: bool,
    /// Whether it belongs to a zone.
    pub zoned: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TerrainType {
    /// As map files spell it, in any letter case.
    pub name: &'static str,
    pub effect: &'static str,
    /// Of a flat piece of it, if the editor is to offer one.
    pub look: Option<Look>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HexMark {
    /// As map files spell it. A side's is a capital for the first player, and small for the second.
    pub letter: char,
    pub name: &'static str,
    pub figure: Figure,
    pub side: Option<Player>,
    /// What it is worth, if it shows that.
    pub number: Option<u8>,
}

impl HexMark {
    /// As it lies on a board.
    pub fn piece(self, id: PieceId, board: &Board, hex: Hex) -> PieceView {
        let [width, height] = match self.figure {
            Figure::Base => [0.92, 0.1],
            Figure::Garrison => [0.6, 0.42],
            Figure::Objective => [0.84, 0.08],
            _ => [0.4, 0.2],
        };
        let [base, height] =
            [width, height].map(|share| Length::from_inches(share * board.grid.across));
        let plain = PieceView::plain(
            id,
            self.name,
            self.figure,
            Body { base, height }.at(board.point(hex)),
        );
        PieceView {
            colours: self.side,
            badge: self.number.map(|number| number.to_string()),
            ..plain
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub remarks: Vec<Remark>,
    /// For each zone.
    pub sides: Vec<Prospect>,
}

/// Something that is legal but probably not meant, and where it is in the file and on the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub fault: Fault,
    pub at: Point,
}

/// How the table treats the side that starts in one zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub zone: String,
    /// The shortest way on foot to the objective, if there is one.
    pub walk: Option<Length>,
    /// The share of the zone that is seen from somewhere in the enemy's.
    pub exposed: f64,
}
