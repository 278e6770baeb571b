//! How Nebula sees and moves on a map, for the commands and tools that have no battle.

use std::sync::Arc;

use super::Battle;
use super::house_rules::HouseRules;
use crate::content::Map;
use crate::engine::{DecidesSight, Itinerary, Stride, Trip};
use crate::geometry::Length;
use crate::geometry::movement::{Descent, Gait};
use crate::geometry::sight::Verdict;
use crate::library::RuleSet;

/// How a model with no card moves.
pub const USUAL_STRIDE: Stride = Stride {
    gait: Gait::Walk,
    descent: Descent::Climb,
    distance: Length::inches(6),
};

/// Nebula's sight rule: only the share of the target that is seen decides.
#[derive(Debug, PartialEq)]
pub struct Sight(pub HouseRules);

impl DecidesSight for Sight {
    fn game(&self) -> Option<&'static str> {
        Some(Battle::TITLE)
    }

    fn effect(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Clear => "The roll is unchanged",
            Verdict::Cover => match self.0.cover {
                0 => "The roll is unchanged",
                1 => "The target has +1 Defense",
                2 => "The target has +2 Defense",
                _ => "The target has +3 Defense",
            },
            Verdict::Blocked => "No shot is possible",
        }
    }
}

pub fn path(map: &Arc<Map>, trip: Trip) -> Result<Itinerary, String> {
    let ground = map.terrain.ground(trip.body);
    let from = ground.settle(trip.from);
    if let Err(obstacle) = ground.stand(from) {
        return Err(format!(
            "a model cannot stand at the start: {}",
            obstacle.explain(&map.terrain)
        ));
    }
    let track = ground
        .cheapest(from, ground.settle(trip.to), trip.descent)
        .map_err(|why| why.explain(&map.terrain))?;
    Ok(Itinerary {
        cost: track.cost,
        hexes: None,
        climbed: track.climbed(),
        falls: track.falls().collect(),
        points: if track.stretches.is_empty() {
            vec![from]
        } else {
            track.points()
        },
        mover: "on foot",
    })
}
