//! What a generated Outpost table is made of.

use super::placing::EDGE_DEPTH;
use crate::content::Scenery;
use crate::engine::{Furnishing, MarkerPlan, Theme};

/// How much of each end of the table is left open for a side to build on, in inches.
const BUILDING_GROUND: f64 = 8.5;

pub static FURNISHING: Furnishing = Furnishing {
    pieces: include_str!("../../../assets/terrain/outpost.ron"),
    themes: &THEMES,
    // A base of 1.4" needs more than its width, since it goes from one hex's middle to the next.
    widest_base: 2.0,
    smallest: [24.0, 30.0],
    home_depth: EDGE_DEPTH,
    clear_of_standing: BUILDING_GROUND,
    clear_of_flat: BUILDING_GROUND,
    objective_type: None,
    markers: &[
        MarkerPlan::central_objective("objective"),
        MarkerPlan::objectives("objective", 0.85..0.98, 0.55..0.8),
        MarkerPlan::pair("carbon", 0.16..0.22, 0.0..0.05),
        MarkerPlan::pair("carbon", 0.14..0.2, 0.2..0.32),
        MarkerPlan::pair("carbon", 0.14..0.2, 0.2..0.32),
        MarkerPlan::pair("crystal", 0.1..0.16, 0.45..0.6),
        MarkerPlan::pair("carbon", 0.6..0.85, 0.5..0.9),
        MarkerPlan::pair("crystal", 0.75..0.95, 0.25..0.9),
    ],
};

const THEMES: [Theme; 3] = [
    Theme {
        name: "Coolant Works",
        scenery: Scenery::Industrial,
        pieces: &[
            ("Stack", 2),
            ("Deck", 2),
            ("Blast Wall", 4),
            ("Ruins", 4),
            ("Energy Field", 2),
            ("Acid Pool", 2),
            ("Brush", 4),
        ],
    },
    Theme {
        name: "Copper Claim",
        scenery: Scenery::Desert,
        pieces: &[
            ("Spire", 4),
            ("Mesa", 2),
            ("Blast Wall", 2),
            ("Ruins", 2),
            ("Grove", 2),
            ("Bog", 2),
            ("Brush", 4),
        ],
    },
    Theme {
        name: "Polar Landing",
        scenery: Scenery::Frozen,
        pieces: &[
            ("Spire", 2),
            ("Deck", 2),
            ("Blast Wall", 2),
            ("Ruins", 2),
            ("Grove", 6),
            ("Energy Field", 2),
            ("Bog", 2),
        ],
    },
];
