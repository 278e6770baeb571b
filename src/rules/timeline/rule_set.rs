//! Starting a Timeline battle from the library.

use std::sync::Arc;

use super::{Battle, Card, Squad, scenario};
use crate::content::{Fault, Map};
use crate::engine::{MapRules, OptionKind, OptionSpec};
use crate::library::{ANY_SQUAD, BattleSetup, Chosen, GameCard, RuleSet, option};

/// The machines in a squad.
pub const SIZES: [(&str, u16); 2] = [("3 machines", 3), ("5 machines", 5)];
/// The most machines that a squad may have, even one that is not legal.
pub const MOST_MACHINES: usize = 8;
pub const MOST_TACTICS: usize = 40;

#[derive(Clone, Copy)]
pub struct Options {
    /// An index into [`SIZES`].
    size: u16,
    any_squad: u16,
}

impl RuleSet for Battle {
    type Card = Card;
    type Options = Options;

    const TITLE: &'static str = "Timeline";
    const SUMMARY: &'static str =
        "Giant machines on hexes. Every action costs time, and whoever has spent least acts next.";
    const MANUAL: &'static str = include_str!("../../../docs/timeline.md");
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec {
            leading: true,
            ..option(
                "machines",
                "Machines",
                OptionKind::OneOf(&[("3", "Three a side"), ("5", "Five a side")]),
                "How many machines a squad has.",
            )
        },
        ANY_SQUAD,
    ];

    fn options(chosen: &Chosen, _: Option<&Map>, squads: &[Arc<Squad>]) -> Result<Options, String> {
        let large = squads.iter().any(|squad| super::cards::machines(squad) > 4);
        let [size, any_squad] = ["machines", ANY_SQUAD.key].map(|key| chosen.get(key).copied());
        Ok(Options {
            size: size.unwrap_or(large.into()),
            any_squad: any_squad.unwrap_or(0),
        })
    }

    fn values(options: Options) -> Vec<u16> {
        vec![options.size, options.any_squad]
    }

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
        let (_, machines) = SIZES[usize::from(options.size)];
        Card::objections(squad, machines)
    }

    fn begin(setup: BattleSetup<Self>) -> Result<Self, String> {
        let BattleSetup {
            map,
            players,
            squads,
            ..
        } = setup;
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
