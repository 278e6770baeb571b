//! The rulebook's mission, as a map card words it.

use super::Battle;
use super::card::HAND_TO_HAND;
use super::field::Field;
use super::round::STALEMATE_ROUNDS;
use crate::content::{Map, Marker};
use crate::engine::{Briefing, Term};
use crate::geometry::{Length, LengthUnit};
use crate::library::RuleSet;

pub fn briefing(map: &Map, unit: LengthUnit) -> Briefing {
    let field = Field(map);
    let has = |kind: &str| map.file.markers.iter().any(|marker| marker.kind == kind);
    let mut rules = vec![
        Term::new(
            "Victory",
            "Destroy all the enemy's units, or control the objective at two consecutive End Phases.",
        ),
        Term::new(
            "Control",
            format!(
                "You control the objective while one of your units is within {} of it and none of \
                 the enemy's is.",
                unit.show(HAND_TO_HAND)
            ),
        ),
        Term::new(
            "Deployment",
            "Roll off. The winner says who deploys first, and the loser chooses a zone. Take turns \
             to put down a unit wholly within your zone.",
        ),
    ];
    if field.mine_spots().next().is_some() {
        rules.push(Term::new(
            "Mines",
            "Before deploying, roll for each spot: 3 Explosive, 4 Sticky, 5 Smoke, 6 Stun. Reroll a \
             1 or a 2.",
        ));
    }
    if has("turret") {
        rules.push(Term::new(
            "Turrets",
            "If you play with them, each player may then stand one on a turret spot of their side.",
        ));
    }
    rules.push(Term::new(
        "Draw",
        format!(
            "{STALEMATE_ROUNDS} rounds in a row with nobody in control and no damage done end the \
             battle in a draw."
        ),
    ));
    Briefing {
        game: Battle::TITLE,
        title: "Hold the objective".into(),
        rules,
        markers: Vec::from_iter((!has("objective")).then(|| usual_objective(field))),
        ..Briefing::default()
    }
}

/// The objective of a map that names no place for it.
fn usual_objective(field: Field) -> Marker {
    let at = field.objective().at;
    let number = |length: Length| field.map().file.units.number(length);
    Marker {
        kind: "objective".into(),
        at: (number(at.x), number(at.y), number(at.z)),
        zone: None,
    }
}
