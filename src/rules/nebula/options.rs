//! The options of a battle, and how the set-up screen and the command line offer them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::house_rules::{self, HouseRules};
use super::sides::MOST_PLAYERS;
use super::{Card, Squad};
use crate::content::{Map, is_default};
use crate::engine::OptionSpec;
use crate::geometry::sight::SightSettings;
use crate::geometry::{DVec2, Length};
use crate::library::{ANY_SQUAD, BattleOption, BattleOptions, Chosen};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Size {
    #[default]
    Standard,
    AllOutWar,
}

impl Size {
    pub fn points(self) -> u16 {
        match self {
            Self::Standard => 100,
            Self::AllOutWar => 150,
        }
    }

    /// The size that is played on a table, if it is one of the two published tables.
    pub fn of_table(size: DVec2) -> Option<Self> {
        let sides = [size.min_element(), size.max_element()].map(Length::from_inches);
        if sides == [Length::inches(25), Length::inches(25)] {
            Some(Self::Standard)
        } else if sides == [Length::inches(25), Length::inches(35)] {
            Some(Self::AllOutWar)
        } else {
            None
        }
    }

    pub fn title(self) -> &'static str {
        let (_, title) = SIZES[self as usize];
        title
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    pub size: Size,
    pub points: u16,
    pub mixed_factions: bool,
    /// Whether the players have agreed to overlook what is illegal about a squad.
    #[serde(default)]
    pub any_squad: bool,
    pub turrets: bool,
    pub ask_before_striking: bool,
    pub six_always_hits: bool,
    pub round_limit: Option<u16>,
    pub sight: SightSettings,
    /// Whether sight is judged against a target's miniature, and not its silhouette.
    #[serde(default, skip_serializing_if = "is_default")]
    pub miniatures: bool,
    /// Whether four players play two against two.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teams: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub house: HouseRules,
}

const SIZES: &[(&str, &str)] = &[("standard", "Standard"), ("war", "All Out War")];

const SIZE: BattleOption<Size> = BattleOption::one_of(
    "size",
    "Size",
    &[Size::Standard, Size::AllOutWar],
    SIZES,
    "Standard is 100 points a squad. All Out War is 150, on a longer table.",
)
.leading();
const POINTS: BattleOption<u16> = BattleOption::number(
    "points",
    "Points limit",
    [1, 10_000],
    "",
    "The most that a squad may cost. Fewer points are fine.",
);
const MIXED_FACTIONS: BattleOption<bool> = BattleOption::switch(
    "mixed",
    "Mixed factions",
    "Whether one squad may hold cards of several factions.",
);
const TURRETS: BattleOption<bool> = BattleOption::switch(
    "turrets",
    "Turrets",
    "After deployment each player may put a free turret on one of their spots.",
);
const ASK_BEFORE_STRIKING: BattleOption<bool> = BattleOption::one_of(
    "strikes",
    "Free attacks",
    &[false, true],
    &[("auto", "Automatic"), ("ask", "Ask")],
    "Whether a unit strikes at an enemy that leaves hand-to-hand without being asked.",
);
const SIX_ALWAYS_HITS: BattleOption<bool> = BattleOption::switch(
    "six-hits",
    "A 6 always hits",
    "As written, Defense 6 in cover is 7 and cannot be hit.",
);
const ROUND_LIMIT: BattleOption<u16> = BattleOption::number(
    "rounds",
    "Round limit",
    [0, 1_000],
    "",
    "The battle is a draw after this many rounds. 0 is no limit.",
);
const MINIATURES: BattleOption<bool> = BattleOption::switch(
    "miniatures",
    "Sight to the miniature",
    "What counts is how much of the miniature itself is seen, not of a cylinder. Facing then matters.",
);
const TEAMS: BattleOption<bool> = BattleOption::one_of(
    "teams",
    "Teams",
    &[false, true],
    &[("off", "Each for themselves"), ("on", "Two against two")],
    "With four players, the first and the third play against the second and the fourth.",
)
.for_at_least(MOST_PLAYERS);
const CLEAR_FROM: BattleOption<u8> = BattleOption::percent(
    "clear",
    "Clear from",
    [1, 100],
    "A target of which this much is seen has no cover.",
);
const BLOCKED_UP_TO: BattleOption<u8> = BattleOption::percent(
    "blocked",
    "Blocked up to",
    [0, 99],
    "A target of which no more than this is seen cannot be shot.",
);
const EYE_HEIGHT: BattleOption<u8> = BattleOption::percent(
    "eye",
    "Eye height",
    [1, 100],
    "How far up a model its eye is.",
);

impl Default for Options {
    fn default() -> Self {
        Self::for_size(Size::Standard)
    }
}

impl Options {
    fn for_size(size: Size) -> Self {
        Self {
            size,
            points: size.points(),
            mixed_factions: false,
            any_squad: false,
            turrets: false,
            ask_before_striking: false,
            six_always_hits: false,
            round_limit: None,
            sight: SightSettings::default(),
            miniatures: false,
            teams: false,
            house: HouseRules::AS_WRITTEN,
        }
    }
}

impl BattleOptions<Card> for Options {
    const SPECS: &'static [OptionSpec] = &[
        SIZE.spec,
        POINTS.spec,
        MIXED_FACTIONS.spec,
        ANY_SQUAD.spec,
        TURRETS.spec,
        ASK_BEFORE_STRIKING.spec,
        SIX_ALWAYS_HITS.spec,
        ROUND_LIMIT.spec,
        MINIATURES.spec,
        CLEAR_FROM.spec,
        BLOCKED_UP_TO.spec,
        EYE_HEIGHT.spec,
        TEAMS.spec,
        house_rules::FALL_HEIGHT.spec,
        house_rules::FALL_ROLL.spec,
        house_rules::MINE_TRIGGER.spec,
        house_rules::MELEE_REACH.spec,
        house_rules::COVER.spec,
        house_rules::ROUNDS_TO_HOLD.spec,
    ];

    fn settle(chosen: &Chosen, map: Option<&Map>, squads: &[Arc<Squad>]) -> Result<Self, String> {
        let has_large_squad = squads
            .iter()
            .any(|squad| squad.points() > Size::Standard.points().into());
        let size = chosen
            .get(&SIZE)
            .or(map.and_then(|map| Size::of_table(map.terrain.size())))
            .or(has_large_squad.then_some(Size::AllOutWar))
            .unwrap_or_default();

        let usual = Self::for_size(size);
        let is_on = |switch| chosen.get(switch) == Some(true);
        let sight = SightSettings {
            clear: chosen.get(&CLEAR_FROM).unwrap_or(usual.sight.clear),
            blocked: chosen.get(&BLOCKED_UP_TO).unwrap_or(usual.sight.blocked),
            eye: chosen.get(&EYE_HEIGHT).unwrap_or(usual.sight.eye),
        };
        sight.validate()?;
        Ok(Self {
            size,
            points: chosen.get(&POINTS).unwrap_or(usual.points),
            mixed_factions: is_on(&MIXED_FACTIONS),
            any_squad: is_on(&ANY_SQUAD),
            turrets: is_on(&TURRETS),
            ask_before_striking: is_on(&ASK_BEFORE_STRIKING),
            six_always_hits: is_on(&SIX_ALWAYS_HITS),
            round_limit: chosen.get(&ROUND_LIMIT).filter(|&rounds| rounds > 0),
            sight,
            miniatures: is_on(&MINIATURES),
            teams: is_on(&TEAMS),
            house: HouseRules::settle(chosen),
        })
    }

    fn chosen(self) -> Chosen {
        self.house
            .add_to(Chosen::default())
            .with(&SIZE, self.size)
            .with(&POINTS, self.points)
            .with(&MIXED_FACTIONS, self.mixed_factions)
            .with(&ANY_SQUAD, self.any_squad)
            .with(&TURRETS, self.turrets)
            .with(&ASK_BEFORE_STRIKING, self.ask_before_striking)
            .with(&SIX_ALWAYS_HITS, self.six_always_hits)
            .with(&ROUND_LIMIT, self.round_limit.unwrap_or(0))
            .with(&MINIATURES, self.miniatures)
            .with(&CLEAR_FROM, self.sight.clear)
            .with(&BLOCKED_UP_TO, self.sight.blocked)
            .with(&EYE_HEIGHT, self.sight.eye)
            .with(&TEAMS, self.teams)
    }
}
