//! What a rule set wants on a table that is laid out for it by the generator.

use std::ops::Range;

use crate::content::Scenery;

/// A game's terrain, and where things belong on its tables. Lengths are in inches.
#[derive(Clone, Debug)]
pub struct Furnishing {
    /// The text of a map file that holds one of each piece.
    pub pieces: &'static str,
    pub themes: &'static [Theme],
    /// The width of the widest base that moves in the game's own squads.
    pub widest_base: f64,
    /// The least width and length of a table that is worth laying out.
    pub smallest: [f64; 2],
    /// How far from its own edge a side starts.
    pub home_depth: f64,
    /// How much of each end of the table is kept free of standing pieces.
    pub clear_of_standing: f64,
    /// How much of each end of the table is kept free of flat pieces.
    pub clear_of_flat: f64,
    /// The terrain type that makes a piece an objective, in a game that has no marker for one.
    pub objective_type: Option<&'static str>,
    pub markers: &'static [MarkerPlan],
}

/// Pieces that look right together.
#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub name: &'static str,
    pub scenery: Scenery,
    /// The name of each piece, and the most of it that one usual table has. A board of hexes draws
    /// on all of its game's ground, and lists none.
    pub pieces: &'static [(&'static str, u16)],
}

/// One marker, or one for each side.
#[derive(Clone, Debug)]
pub struct MarkerPlan {
    /// The marker's kind, or on hexes the letter of the first player's mark.
    pub kind: &'static str,
    pub is_objective: bool,
    pub place: MarkerPlace,
}

#[derive(Clone, Debug)]
pub enum MarkerPlace {
    /// One marker, in the middle of the table.
    Centre,
    /// A marker for each side, in places that match.
    Paired {
        /// How far forward it lies: 0 is the front of a side's home, and 1 the middle of the table.
        forward: Range<f64>,
        /// How far to the left or the right it lies: 0 is the middle, and 1 the table's edge.
        aside: Range<f64>,
    },
}

impl MarkerPlan {
    pub const fn central_objective(kind: &'static str) -> Self {
        Self {
            kind,
            is_objective: true,
            place: MarkerPlace::Centre,
        }
    }

    pub const fn objectives(kind: &'static str, forward: Range<f64>, aside: Range<f64>) -> Self {
        Self {
            kind,
            is_objective: true,
            place: MarkerPlace::Paired { forward, aside },
        }
    }

    pub const fn pair(kind: &'static str, forward: Range<f64>, aside: Range<f64>) -> Self {
        Self {
            kind,
            is_objective: false,
            place: MarkerPlace::Paired { forward, aside },
        }
    }
}
