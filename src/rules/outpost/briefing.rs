//! The rulebook's three missions, as a map card words them.

use super::Battle;
use super::agenda::HOLDING;
use super::attack::CENTER_SCORE;
use super::options::usual_rounds;
use super::placing::{BESIDE, EDGE_DEPTH, ZONE_DEPTH};
use super::state::Mission;
use crate::content::Map;
use crate::engine::{Briefing, Player, Term, ZoneView};
use crate::geometry::{DVec2, Length, LengthUnit};
use crate::library::RuleSet;

pub fn briefing(map: &Map, unit: LengthUnit) -> Briefing {
    let [holding, edge, beside] =
        [HOLDING, EDGE_DEPTH, BESIDE].map(|inches| unit.show(Length::from_inches(inches)));
    let [short, long] = [Mission::Territory, Mission::Annihilation].map(usual_rounds);
    let rules = vec![
        Term::new(
            "Deployment",
            format!(
                "Roll off. The winner says who places a Command Center first, wholly within {edge} \
                 of their edge. Up to three Workers go within {beside} of it."
            ),
        ),
        Term::new(
            "Victory",
            format!(
                "The higher score after the last round wins, usually round {short}, or {long} in \
                 Annihilation. A tie goes to whoever has destroyed more Deployment Points."
            ),
        ),
        Term::new(
            "Annihilation",
            format!(
                "Score 1 for each enemy Worker destroyed, and {CENTER_SCORE} for a Command Center. \
                 You win if the enemy has neither on the table, or no Field Unit left to train or \
                 fight with."
            ),
        ),
        Term::new(
            "Territory",
            format!(
                "At the end of your turn, score 1 for each objective in No Man's Land that has more \
                 of your units than the enemy's within {holding}."
            ),
        ),
        Term::new(
            "Harvest",
            "Score all the Carbon that you harvest and the Crystals that you extract, spent or not.",
        ),
    ];
    Briefing {
        game: Battle::TITLE,
        title: "Annihilation, Territory or Harvest".into(),
        rules,
        zones: zones(map.terrain.size()),
        ..Briefing::default()
    }
}

fn zones(table: DVec2) -> Vec<ZoneView> {
    let strip = |name: &str, from: f64, to: f64, owner| ZoneView {
        name: name.into(),
        corners: (DVec2::new(0.0, from), table.with_y(to)),
        owner,
        is_goal: false,
    };
    // A table that is still being edited may be too short for a battle.
    let depth = ZONE_DEPTH.min(table.y / 2.0);
    vec![
        strip("Command Zone", 0.0, depth, Some(Player::One)),
        strip("Command Zone", table.y - depth, table.y, Some(Player::Two)),
        strip("No Man's Land", depth, table.y - depth, None),
    ]
}
