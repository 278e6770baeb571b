//! Starting a Fireteam battle from the library.

use std::sync::Arc;

use super::options::Options;
use super::{Battle, Card, Platoon, ground};
use crate::content::{Fault, Map};
use crate::engine::{MOST_MODELS, MapRules};
use crate::geometry::LengthUnit;
use crate::library::{BattleSetup, RuleSet, SquadRules, pair};

pub const SIZES: [(&str, u16); 2] = [("Platoon", 500), ("Patrol", 250)];

/// Checks the limits that hold even for a platoon that is not legal.
pub fn fieldable(platoon: &Platoon) -> Result<(), String> {
    let squads = platoon
        .cards
        .iter()
        .filter_map(|card| card.troop())
        .filter(|troop| !troop.is_officer());
    let models: u32 = squads.map(|troop| troop.total(|_| 1)).sum();
    let fits = (1..=MOST_MODELS as u32).contains(&models) && platoon.cards.len() <= MOST_MODELS;
    if fits {
        Ok(())
    } else {
        Err(format!(
            "{} must have 1 to {MOST_MODELS} models, and has {models}",
            platoon.name
        ))
    }
}

impl RuleSet for Battle {
    type Card = Card;

    type Options = Options;

    const TITLE: &'static str = "Fireteam";

    const SUMMARY: &'static str =
        "A platoon that follows orders written in advance. Centimetres and D10s.";

    const MANUAL: &'static str = include_str!("../../../docs/fireteam.md");

    const LESSON: Option<&'static str> = Some(include_str!("../../../assets/fireteam-lesson.ron"));

    fn validate_map(map: &Map) -> Result<(), Fault> {
        ground::validate(map)
    }

    fn map_suits(map: &Map, _: Options) -> Result<(), String> {
        ground::playable(map).map_err(|fault| format!("{}: {fault}", map.file.name))
    }

    fn describe_map(map: &Map) -> String {
        let (width, length) = map.file.size;
        let [width, length] =
            [width, length].map(|side| LengthUnit::Centimeters.show(map.file.units.length(side)));
        let scoring = map
            .file
            .terrain
            .iter()
            .filter(|piece| piece.is(ground::SCORING))
            .count();
        format!(
            "{width} × {length}, {} terrain pieces, of which {scoring} score",
            map.file.terrain.len()
        )
    }

    fn map_rules(_: Vec<Arc<Platoon>>) -> MapRules {
        ground::map_rules()
    }

    fn objections(platoon: &Platoon, options: Options) -> Vec<String> {
        Card::objections(platoon, options.points)
    }

    fn begin(
        BattleSetup {
            map,
            players,
            squads,
            ..
        }: BattleSetup<Self>,
    ) -> Result<Self, String> {
        squads.iter().try_for_each(fieldable)?;
        Ok(Self::new(map, pair(players)?, pair(squads)?.map(Arc::new)))
    }
}
