//! The options of an Outpost battle.

use std::sync::Arc;

use super::rule_set::{POINTS as USUAL_POINTS, ROUNDS};
use super::state::{Mission, Terms};
use super::{Card, List};
use crate::content::Map;
use crate::engine::OptionSpec;
use crate::geometry::DVec2;
use crate::library::{ANY_SQUAD, BattleOption, BattleOptions, Chosen};

/// The round limit unless the players set one. It takes longer to destroy a side than to outscore it.
pub const fn usual_rounds(mission: Mission) -> u16 {
    match mission {
        Mission::Annihilation => 24,
        Mission::Territory | Mission::Harvest => 12,
    }
}

const TABLE: BattleOption<Option<DVec2>> = BattleOption::one_of(
    "table",
    "Table",
    &[
        None,
        Some(DVec2::new(30.0, 30.0)),
        Some(DVec2::new(36.0, 36.0)),
        Some(DVec2::new(48.0, 36.0)),
        Some(DVec2::new(48.0, 48.0)),
        Some(DVec2::new(72.0, 48.0)),
    ],
    &[
        ("map", "The map's"),
        ("30x30", "30 × 30"),
        ("36x36", "36 × 36"),
        ("48x36", "48 × 36"),
        ("48x48", "48 × 48"),
        ("72x48", "72 × 48"),
    ],
    "Its size in inches. The map's terrain and deposits are spread to fit.",
)
.leading();
const POINTS: BattleOption<u16> = BattleOption::number(
    "points",
    "Deployment Points",
    [10, 2_000],
    "",
    "The most that a Deployment List may cost.",
)
.leading();
const ROUND_LIMIT: BattleOption<u16> = BattleOption::number(
    "rounds",
    "Round limit",
    [*ROUNDS.start(), *ROUNDS.end()],
    "",
    "After this round the mission's score decides.",
);
const MISSION: BattleOption<Mission> = BattleOption::one_of(
    "mission",
    "Mission",
    &[Mission::Annihilation, Mission::Territory, Mission::Harvest],
    &[
        ("annihilation", "Annihilation"),
        ("territory", "Territory"),
        ("harvest", "Harvest"),
    ],
    "Destroy the enemy's base or army, hold the objectives, or gather the most.",
)
.leading();
const ON_HEXES: BattleOption<bool> = BattleOption::one_of(
    "movement",
    "Movement",
    &[true, false],
    &[("hex", "Hexes"), ("free", "Free measurement")],
    "A hex counts as an inch.",
);
const PROTOCOLS: BattleOption<bool> = BattleOption::switch(
    "protocols",
    "Starting Protocols",
    "Each player secretly picks a head start.",
);

#[derive(Clone, Copy)]
pub struct Options {
    /// The size of the table, in inches. `None` leaves the map as it is.
    pub table: Option<DVec2>,
    pub points: u16,
    pub terms: Terms,
    any_squad: bool,
}

impl BattleOptions<Card> for Options {
    const SPECS: &'static [OptionSpec] = &[
        TABLE.spec,
        POINTS.spec,
        ROUND_LIMIT.spec,
        MISSION.spec,
        ON_HEXES.spec,
        PROTOCOLS.spec,
        ANY_SQUAD.spec,
    ];

    fn settle(chosen: &Chosen, _: Option<&Map>, _: &[Arc<List>]) -> Result<Self, String> {
        let mission = chosen.get(&MISSION).unwrap_or(Mission::Annihilation);
        let terms = Terms {
            rounds: chosen.get(&ROUND_LIMIT).unwrap_or(usual_rounds(mission)),
            mission,
            hexes: chosen.get(&ON_HEXES).unwrap_or(true),
            protocols: chosen.get(&PROTOCOLS).unwrap_or(false),
        };
        Ok(Self {
            table: chosen.get(&TABLE).flatten(),
            points: chosen.get(&POINTS).unwrap_or(USUAL_POINTS),
            terms,
            any_squad: chosen.get(&ANY_SQUAD).unwrap_or(false),
        })
    }

    fn chosen(self) -> Chosen {
        Chosen::default()
            .with(&TABLE, self.table)
            .with(&POINTS, self.points)
            .with(&ROUND_LIMIT, self.terms.rounds)
            .with(&MISSION, self.terms.mission)
            .with(&ON_HEXES, self.terms.hexes)
            .with(&PROTOCOLS, self.terms.protocols)
            .with(&ANY_SQUAD, self.any_squad)
    }
}
