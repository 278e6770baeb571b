//! Starting a Fireteam battle from the library.

use std::sync::Arc;

use super::{Battle, Card, Platoon, ground};
use crate::content::{Fault, Map};
use crate::engine::{MOST_MODELS, MapRules, OptionSpec};
use crate::geometry::LengthUnit;
use crate::library::{ANY_SQUAD, BattleSetup, Chosen, GameCard, RuleSet, number, option};

pub const SIZES: [(&str, u16); 2] = [("Platoon", 500), ("Patrol", 250)];

#[derive(Clone, Copy)]
pub struct Options {
    points: u16,
    any_squad: u16,
}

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
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec {
            leading: true,
            ..option(
                "points",
                "Points",
                number(50, 5_000, ""),
                "The most that a platoon may cost. Each 100 grant a support point.",
            )
        },
        ANY_SQUAD,
    ];

    fn options(
        chosen: &Chosen,
        _: Option<&Map>,
        squads: &[Arc<Platoon>],
    ) -> Result<Options, String> {
        let [(_, platoon_points), (_, patrol_points)] = SIZES;
        let small = !squads.is_empty()
            && squads
                .iter()
                .all(|platoon| Card::objections(platoon, patrol_points).is_empty());
        let usual_points = if small { patrol_points } else { platoon_points };
        Ok(Options {
            points: chosen.get("points").copied().unwrap_or(usual_points),
            any_squad: chosen.get(ANY_SQUAD.key).copied().unwrap_or(0),
        })
    }

    fn values(options: Options) -> Vec<u16> {
        vec![options.points, options.any_squad]
    }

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
        Ok(Self::new(map, players, squads.map(Arc::new)))
    }
}
