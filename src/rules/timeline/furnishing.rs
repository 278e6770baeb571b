//! What a generated Timeline scenario is made of.

use super::scenario::USUAL_HEX;
use crate::content::Scenery;
use crate::engine::{Furnishing, MarkerPlan, Theme};

pub static FURNISHING: Furnishing = Furnishing {
    pieces: include_str!("../../../assets/terrain/timeline.ron"),
    themes: &[
        theme("Slag Plain", Scenery::Industrial),
        theme("Salt Basin", Scenery::Desert),
        theme("White Pass", Scenery::Frozen),
    ],
    widest_base: USUAL_HEX,
    smallest: [19.0, 21.4],
    home_depth: 2.0 * USUAL_HEX,
    clear_of_standing: 2.0 * USUAL_HEX,
    clear_of_flat: USUAL_HEX,
    objective_type: None,
    markers: &[
        MarkerPlan::pair("B", -0.13..-0.1, 0.0..0.3),
        MarkerPlan::objectives("8", 0.8..0.95, 0.0..0.25),
        MarkerPlan::objectives("6", 0.7..0.95, 0.6..0.85),
        MarkerPlan::pair("G", 0.05..0.3, 0.3..0.7),
        MarkerPlan::pair("G", 0.4..0.6, 0.2..0.7),
        MarkerPlan::pair("E", -0.13..0.1, 0.2..0.6),
        MarkerPlan::pair("E", 0.3..0.5, 0.0..0.5),
        MarkerPlan::pair("U", 0.1..0.4, 0.4..0.9),
        MarkerPlan::pair("U", 0.55..0.8, 0.5..0.9),
    ],
};

const fn theme(name: &'static str, scenery: Scenery) -> Theme {
    Theme {
        name,
        scenery,
        pieces: &[],
    }
}
