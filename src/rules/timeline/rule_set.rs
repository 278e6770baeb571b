//! Starting a Timeline battle from the library.

use std::sync::Arc;

use super::options::Options;
use super::{Battle, Card, Squad, scenario};
use crate::content::{Fault, Map};
use crate::engine::MapRules;
use crate::library::{BattleSetup, RuleSet, SquadRules, pair};

/// The machines in a squad.
pub const SIZES: [(&str, u16); 2] = [("3 machines", 3), ("5 machines", 5)];
/// The most machines that a squad may have, even one that is not legal.
pub const MOST_MACHINES: usize = 8;
pub const MOST_TACTICS: usize = 40;

impl RuleSet for Battle {
    type Card = Card;

    type Options = Options;

    const TITLE: &'static str = "Timeline";

    const SUMMARY: &'static str =
        "Giant machines on hexes. Every action costs time, and whoever has spent least acts next.";

    const MANUAL: &'static str = include_str!("../../../docs/timeline.md");

    const LESSON: Option<&'static str> = Some(include_str!("../../../assets/timeline-lesson.ron"));

    fn validate_map(map: &Map) -> Result<(), Fault> {
        scenario::validate(map)
    }

    fn map_suits(map: &Map, _: Options) -> Result<(), String> {
        scenario::playable(map).map_err(|fault| format!("{}: {fault}", map.file.name))
    }

    fn describe_map(map: &Map) -> String {
        scenario::describe(map)
    }

    fn map_rules(_: Vec<Arc<Squad>>) -> MapRules {
        scenario::map_rules()
    }

    fn objections(squad: &Squad, options: Options) -> Vec<String> {
        Card::objections(squad, options.machines)
    }

    fn begin(setup: BattleSetup<Self>) -> Result<Self, String> {
        let BattleSetup {
            map,
            players,
            squads,
            ..
        } = setup;
        let players = pair(players)?;
        let squads = pair(squads)?;
        let playable = |squad: &Squad| {
            let machines = super::cards::machines(squad);
            (1..=MOST_MACHINES).contains(&machines) && squad.cards.len() - machines <= MOST_TACTICS
        };
        match squads.iter().find(|squad| !playable(squad)) {
            Some(squad) => Err(format!(
                "{} must have 1 to {MOST_MACHINES} machines, and at most {MOST_TACTICS} Tactics cards",
                squad.name
            )),
            None => Ok(Self::new(map, players, squads)),
        }
    }
}
