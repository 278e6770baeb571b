//! The rulebook's mission, as a map card words it.

use super::Battle;
use super::attack::GARRISON_VP;
use super::order::{LAST_SPACE, PHASES};
use crate::content::Map;
use crate::engine::{Briefing, Term};
use crate::geometry::LengthUnit;
use crate::library::RuleSet;

pub fn briefing(_: &Map, _: LengthUnit) -> Briefing {
    let [first_phase, _] = PHASES;
    let rules = vec![
        Term::new(
            "Victory",
            format!(
                "Have more victory points (VP) after two Phases, which end after spaces \
                 {first_phase} and {LAST_SPACE}. A tie goes to the player who acted last."
            ),
        ),
        Term::new(
            "Objectives",
            "End an activation on or next to one, with more units there than the enemy, to take it \
             if it is neutral or make it neutral if it is theirs. Each that you hold scores its VP \
             at the end of a Phase.",
        ),
        Term::new(
            "Units and Garrisons",
            format!(
                "A defeated enemy unit scores what its card says. Defeating an enemy Garrison, or \
                 rescuing your own, scores {GARRISON_VP} VP."
            ),
        ),
    ];
    Briefing {
        game: Battle::TITLE,
        title: "Outscore the enemy".into(),
        rules,
        ..Briefing::default()
    }
}
