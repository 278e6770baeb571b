//! What a generated Nebula table is made of.

use super::review::ZONE_DEPTH;
use crate::content::Scenery;
use crate::engine::{Furnishing, MarkerPlan, Theme};

pub static FURNISHING: Furnishing = Furnishing {
    pieces: include_str!("../../../assets/palette.ron"),
    themes: &THEMES,
    widest_base: 2.0,
    smallest: [12.0, 20.0],
    home_depth: ZONE_DEPTH,
    clear_of_standing: ZONE_DEPTH,
    clear_of_flat: ZONE_DEPTH,
    objective_type: None,
    markers: &[
        MarkerPlan::central_objective("objective"),
        MarkerPlan::pair("mine", 0.5..0.95, 0.5..0.88),
        MarkerPlan::pair("mine", 0.5..0.8, 0.45..0.88),
        MarkerPlan::pair("turret", 0.1..0.3, 0.2..0.8),
        MarkerPlan::pair("turret", 0.1..0.3, 0.2..0.8),
    ],
};

const THEMES: [Theme; 4] = [
    Theme {
        name: "Freight Yard",
        scenery: Scenery::Industrial,
        pieces: &[
            ("Container", 4),
            ("Storage tank", 2),
            ("Hut", 2),
            ("Wall with windows", 2),
            ("Wall", 2),
            ("Barrier", 4),
            ("Crate stack", 4),
            ("Crate", 4),
            ("Drums", 4),
        ],
    },
    Theme {
        name: "Old Quarter",
        scenery: Scenery::Industrial,
        pieces: &[
            ("House", 2),
            ("Two-storey ruin", 2),
            ("Ruined corner", 2),
            ("Wall with door", 2),
            ("Wall with windows", 2),
            ("Wall", 2),
            ("Barrier", 4),
            ("Crate stack", 2),
            ("Crate", 2),
            ("Drums", 4),
        ],
    },
    Theme {
        name: "Buried Temple",
        scenery: Scenery::Desert,
        pieces: &[
            ("Two-storey ruin", 4),
            ("Ruined corner", 4),
            ("Crag", 2),
            ("Low wall", 4),
            ("Rock", 4),
            ("Pillar", 4),
        ],
    },
    Theme {
        name: "Winter Station",
        scenery: Scenery::Frozen,
        pieces: &[
            ("Tower", 2),
            ("Hut", 2),
            ("Crag", 2),
            ("Container", 2),
            ("Wall with windows", 2),
            ("Barrier", 4),
            ("Rock", 2),
            ("Crate stack", 2),
            ("Drums", 4),
        ],
    },
];
