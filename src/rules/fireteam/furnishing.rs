//! What a generated Fireteam table is made of.

use super::ground::ZONE_DEPTH;
use crate::content::Scenery;
use crate::engine::{Furnishing, Theme};
use crate::geometry::LengthUnit;

const CENTIMETRE: f64 = LengthUnit::Centimeters.inches();

pub static FURNISHING: Furnishing = Furnishing {
    pieces: include_str!("../../../assets/terrain/fireteam.ron"),
    themes: &THEMES,
    widest_base: 6.4 * CENTIMETRE,
    smallest: [60.0 * CENTIMETRE; 2],
    home_depth: ZONE_DEPTH * CENTIMETRE,
    clear_of_standing: ZONE_DEPTH * CENTIMETRE,
    clear_of_flat: 4.0 * CENTIMETRE,
    objective_type: Some("scoring"),
    markers: &[],
};

const THEMES: [Theme; 3] = [
    Theme {
        name: "Brickfields",
        scenery: Scenery::Industrial,
        pieces: &[
            ("Ruined Square", 1),
            ("Orchard", 2),
            ("Wreckage", 2),
            ("Warehouse", 2),
            ("Cottage", 2),
            ("Silo", 2),
            ("Stone Wall", 4),
            ("Fence", 2),
            ("Thicket", 4),
            ("Pond", 2),
            ("Wood", 2),
        ],
    },
    Theme {
        name: "Dry Wadi",
        scenery: Scenery::Desert,
        pieces: &[
            ("Knoll", 1),
            ("Orchard", 2),
            ("Wreckage", 2),
            ("Adobe House", 2),
            ("Outcrop", 4),
            ("Stone Wall", 4),
            ("Fence", 2),
            ("Thicket", 4),
            ("Mire", 2),
            ("Scree", 2),
        ],
    },
    Theme {
        name: "Timber Line",
        scenery: Scenery::Frozen,
        pieces: &[
            ("Ruined Square", 1),
            ("Orchard", 2),
            ("Wreckage", 2),
            ("Cottage", 4),
            ("Outcrop", 2),
            ("Stone Wall", 2),
            ("Fence", 4),
            ("Wood", 4),
            ("Pond", 2),
            ("Scree", 2),
        ],
    },
];
