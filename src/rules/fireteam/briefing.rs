//! The rulebook's mission, as a map card words it.

use super::Battle;
use super::agenda::TURNS;
use super::ground::SCORING;
use crate::content::Map;
use crate::engine::{Briefing, Term};
use crate::geometry::LengthUnit;
use crate::library::RuleSet;

pub fn briefing(map: &Map, _: LengthUnit) -> Briefing {
    let pieces = &map.file.terrain;
    let rules = vec![
        Term::new(
            "Victory",
            format!(
                "The side with more victory points (VP) after {TURNS} turns wins, and equal scores \
                 are a draw. A side with no model left loses at once."
            ),
        ),
        Term::new(
            "Scoring",
            "At the end of each turn, every flagged piece gives 1 VP to a side that has a model in \
             it or touching it, if the other side has none there. Broken units do not count.",
        ),
        Term::new(
            "Deployment",
            "Roll off. The winner picks a zone and deploys first. Take turns to deploy a squad \
             wholly within your zone, and split it into fireteams as you do.",
        ),
    ];
    Briefing {
        game: Battle::TITLE,
        title: "Take the ground".into(),
        rules,
        scoring: (0..pieces.len())
            .filter(|&piece| pieces[piece].is(SCORING))
            .collect(),
        ..Briefing::default()
    }
}
