//! What a rule set wants on a map, for the editor and the printed card.

use std::sync::Arc;

use super::Figure;
use crate::content::{Fault, Map, MapFile};
use crate::geometry::{Length, Point};

#[derive(Clone)]
pub struct Mapping {
    pub markers: &'static [MarkerKind],
    /// The usual tables: each one's name, and its sides in inches.
    pub tables: &'static [(&'static str, [f64; 2])],
    /// An empty table of these sides that is ready for a battle.
    pub blank: fn([f64; 2]) -> MapFile,
    /// Whether the zones and markers make sense at all. Quick.
    pub validate: fn(&Map) -> Result<(), Fault>,
    /// Slow.
    pub review: Arc<dyn Fn(&Map) -> Review + Send + Sync>,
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
