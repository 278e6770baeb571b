//! Starting an Outpost battle from the library.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::ground::{self, Mark};
use super::state::{Mission, Terms};
use super::{Battle, Card, List};
use crate::content::{Fault, Map};
use crate::engine::{MapRules, OptionKind, OptionSpec};
use crate::geometry::{DVec2, Length};
use crate::library::{ANY_SQUAD, BattleSetup, Chosen, GameCard, RuleSet, SWITCH, number, option};

pub const POINTS: u16 = 200;
pub const ROUNDS: RangeInclusive<u16> = 1..=50;
const USUAL_ROUNDS: u16 = 12;
const MISSIONS: [Mission; 3] = [Mission::Annihilation, Mission::Territory, Mission::Harvest];
/// The sizes, in inches, that the `table` option offers after its first choice.
const TABLES: [[f64; 2]; 5] = [
    [30.0, 30.0],
    [36.0, 36.0],
    [48.0, 36.0],
    [48.0, 48.0],
    [72.0, 48.0],
];

#[derive(Clone, Copy)]
pub struct Options {
    table: u16,
    points: u16,
    terms: Terms,
    any_squad: u16,
}

impl Options {
    /// The size that was chosen for the table. `None` leaves the map as it is.
    fn table(self) -> Option<DVec2> {
        TABLES
            .get(usize::from(self.table).checked_sub(1)?)
            .copied()
            .map(DVec2::from)
    }
}

impl RuleSet for Battle {
    type Card = Card;
    type Options = Options;

    const TITLE: &'static str = "Outpost";
    const SUMMARY: &'static str =
        "Gather, build a base, and fight over it. On hexes or by free measurement.";
    const MANUAL: &'static str = include_str!("../../../docs/outpost.md");
    const OPTIONS: &'static [OptionSpec] = &[
        OptionSpec {
            leading: true,
            ..option(
                "table",
                "Table",
                OptionKind::OneOf(&[
                    ("map", "The map's"),
                    ("30x30", "30 × 30"),
                    ("36x36", "36 × 36"),
                    ("48x36", "48 × 36"),
                    ("48x48", "48 × 48"),
                    ("72x48", "72 × 48"),
                ]),
                "Its size in inches. The map's terrain and deposits are spread to fit.",
            )
        },
        OptionSpec {
            leading: true,
            ..option(
                "points",
                "Deployment Points",
                number(10, 2_000, ""),
                "The most that a Deployment List may cost.",
            )
        },
        option(
            "rounds",
            "Round limit",
            number(*ROUNDS.start(), *ROUNDS.end(), ""),
            "After this round the mission's score decides.",
        ),
        OptionSpec {
            leading: true,
            ..option(
                "mission",
                "Mission",
                OptionKind::OneOf(&[
                    ("annihilation", "Annihilation"),
                    ("territory", "Territory"),
                    ("harvest", "Harvest"),
                ]),
                "Destroy the enemy's Command Center and Workers, hold the objectives, or gather the most.",
            )
        },
        option(
            "movement",
            "Movement",
            OptionKind::OneOf(&[("hex", "Hexes"), ("free", "Free measurement")]),
            "A hex counts as an inch.",
        ),
        option(
            "protocols",
            "Starting Protocols",
            SWITCH,
            "Each player secretly picks a head start.",
        ),
        ANY_SQUAD,
    ];

    fn options(chosen: &Chosen, _: Option<&Map>, _: &[Arc<List>]) -> Result<Options, String> {
        let or = |key: &str, usual: u16| chosen.get(key).copied().unwrap_or(usual);
        let terms = Terms {
            rounds: or("rounds", USUAL_ROUNDS),
            mission: MISSIONS[usize::from(or("mission", 0))],
            hexes: or("movement", 0) == 0,
            protocols: or("protocols", 0) == 1,
        };
        Ok(Options {
            table: or("table", 0),
            points: or("points", POINTS),
            terms,
            any_squad: or(ANY_SQUAD.key, 0),
        })
    }

    fn values(options: Options) -> Vec<u16> {
        let Options {
            table,
            points,
            terms,
            any_squad,
        } = options;
        vec![
            table,
            points,
            terms.rounds,
            terms.mission as u16,
            (!terms.hexes).into(),
            terms.protocols.into(),
            any_squad,
        ]
    }

    fn validate_map(map: &Map) -> Result<(), Fault> {
        ground::validate(map)
    }

    fn map_suits(map: &Map, options: Options) -> Result<(), String> {
        let spread = options
            .table()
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
            .table()
            .map(|size| ground::spread(&map, size))
            .transpose()
            .map_err(|fault| fault.cause)?;
        let battle = Self::new(
            spread.map_or(map, Arc::new),
            options.terms,
            players,
            squads.map(Arc::new),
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
