//! Starting an Outpost battle from the library.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ground::{self, Mark};
use super::options::Options;
use super::state::Mission;
use super::{Battle, Card, List};
use crate::content::{Fault, Map};
use crate::engine::MapRules;
use crate::geometry::Length;
use crate::library::{BattleSetup, RuleSet, SquadRules, pair};

pub const POINTS: u16 = 200;
pub const ROUNDS: RangeInclusive<u16> = 1..=50;

impl RuleSet for Battle {
    type Card = Card;

    type Options = Options;

    const TITLE: &'static str = "Outpost";

    const SUMMARY: &'static str =
        "Gather, build a base, and fight over it. On hexes or by free measurement.";

    const MANUAL: &'static str = include_str!("../../../docs/outpost.md");

    const LESSON: Option<&'static str> = Some(include_str!("../../../assets/outpost-lesson.ron"));

    fn validate_map(map: &Map) -> Result<(), Fault> {
        ground::validate(map)
    }

    fn map_suits(map: &Map, options: Options) -> Result<(), String> {
        let spread = options
            .table
            .map(|size| ground::spread(map, size))
            .transpose();
        let playable = spread.and_then(|spread| ground::playable(spread.as_ref().unwrap_or(map)));
        playable.map_err(|fault| format!("{}: {}", map.file.name, fault.cause))?;
        if options.terms.mission == Mission::Territory && ground::count(map, Mark::Objective) == 0 {
            return Err(format!(
                "{} has no objective, so Territory cannot be played on it",
                map.file.name
            ));
        }
        Ok(())
    }

    fn describe_map(map: &Map) -> String {
        let [width, length] = map
            .terrain
            .size()
            .to_array()
            .map(|side| map.file.units.show(Length::from_inches(side)));
        let [carbon, crystal] = [Mark::Carbon, Mark::Crystal].map(|mark| ground::count(map, mark));
        format!("{width} × {length}, Carbon deposits: {carbon}, Crystal Nodes: {crystal}")
    }

    fn map_rules(_: Vec<Arc<List>>) -> MapRules {
        ground::map_rules()
    }

    fn objections(list: &List, options: Options) -> Vec<String> {
        Card::objections(list, options.points)
    }

    fn begin(setup: BattleSetup<Self>) -> Result<Self, String> {
        let BattleSetup {
            map,
            players,
            squads,
            options,
            ..
        } = setup;
        let spread = options
            .table
            .map(|size| ground::spread(&map, size))
            .transpose()
            .map_err(|fault| fault.cause)?;
        let battle = Self::new(
            spread.map_or(map, Arc::new),
            options.terms,
            pair(players)?,
            pair(squads)?.map(Arc::new),
        );
        battle.check_room()?;
        if options.terms.mission == Mission::Territory && battle.objectives().next().is_none() {
            return Err(format!(
                "{} has no objective in No Man's Land, so Territory cannot be played on it",
                battle.map.file.name
            ));
        }
        Ok(battle)
    }
}
