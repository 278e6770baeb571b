//! The options of a battle, and how the set-up screen and the command line offer them.

use serde::{Deserialize, Serialize};

use crate::engine::{OptionKind, OptionSpec};
use crate::geometry::sight::SightSettings;
use crate::geometry::{DVec2, Length};
use crate::library::{ANY_SQUAD, Chosen, SWITCH, number, option};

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
}

const SIZES: &[(&str, &str)] = &[("standard", "Standard"), ("war", "All Out War")];

pub const SPECS: &[OptionSpec] = &[
    OptionSpec {
        leading: true,
        ..option(
            "size",
            "Size",
            OptionKind::OneOf(SIZES),
            "Standard is 100 points a squad. All Out War is 150, on a longer table.",
        )
    },
    option(
        "points",
        "Points limit",
        number(1, 10_000, ""),
        "The most that a squad may cost. Fewer points are fine.",
    ),
    option(
        "mixed",
        "Mixed factions",
        SWITCH,
        "Whether one squad may hold cards of several factions.",
    ),
    ANY_SQUAD,
    option(
        "turrets",
        "Turrets",
        SWITCH,
        "After deployment each player may put a free turret on one of their spots.",
    ),
    option(
        "strikes",
        "Free attacks",
        OptionKind::OneOf(&[("auto", "Automatic"), ("ask", "Ask")]),
        "Whether a unit strikes at an enemy that leaves hand-to-hand without being asked.",
    ),
    option(
        "six-hits",
        "A 6 always hits",
        SWITCH,
        "As written, Defense 6 in cover is 7 and cannot be hit.",
    ),
    option(
        "rounds",
        "Round limit",
        number(0, 1_000, ""),
        "The battle is a draw after this many rounds. 0 is no limit.",
    ),
    option(
        "clear",
        "Clear from",
        number(1, 100, "%"),
        "A target of which this much is seen has no cover.",
    ),
    option(
        "blocked",
        "Blocked up to",
        number(0, 99, "%"),
        "A target of which no more than this is seen cannot be shot.",
    ),
    option(
        "eye",
        "Eye height",
        number(1, 100, "%"),
        "How far up a model its eye is.",
    ),
];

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
        }
    }

    /// Reads the options that were chosen. `size` applies unless they include one.
    pub fn of(values: &Chosen, size: Size) -> Result<Self, String> {
        let size = match values.get("size").copied() {
            Some(1) => Size::AllOutWar,
            Some(_) => Size::Standard,
            None => size,
        };
        let usual = Self::for_size(size);
        let on = |key| values.get(key) == Some(&1);
        let percent = |key, usual| values.get(key).map_or(usual, |&percent| percent as u8);
        let options = Self {
            size,
            points: values.get("points").copied().unwrap_or(usual.points),
            mixed_factions: on("mixed"),
            any_squad: on("any-squad"),
            turrets: on("turrets"),
            ask_before_striking: on("strikes"),
            six_always_hits: on("six-hits"),
            round_limit: values.get("rounds").copied().filter(|&rounds| rounds > 0),
            sight: SightSettings {
                clear: percent("clear", usual.sight.clear),
                blocked: percent("blocked", usual.sight.blocked),
                eye: percent("eye", usual.sight.eye),
            },
        };
        options.sight.validate().map(|()| options)
    }

    pub(super) fn values(self) -> [u16; SPECS.len()] {
        [
            self.size as u16,
            self.points,
            self.mixed_factions.into(),
            self.any_squad.into(),
            self.turrets.into(),
            self.ask_before_striking.into(),
            self.six_always_hits.into(),
            self.round_limit.unwrap_or(0),
            self.sight.clear.into(),
            self.sight.blocked.into(),
            self.sight.eye.into(),
        ]
    }
}
