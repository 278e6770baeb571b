//! The switches of a battle, and how they are typed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::unknown_name;
use crate::engine::{OptionKind, OptionSpec};
use crate::geometry::sight::Habit;
use crate::geometry::{DVec2, Length};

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
        let is = |short, long| sides == [Length::inches(short), Length::inches(long)];
        (is(25, 25).then_some(Self::Standard)).or(is(25, 35).then_some(Self::AllOutWar))
    }

    pub fn title(self) -> &'static str {
        SIZES[self as usize].1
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
    pub sight: Habit,
}

const SIZES: &[(&str, &str)] = &[("standard", "Standard"), ("war", "All Out War")];
const SWITCH: OptionKind = OptionKind::OneOf(&[("off", "Off"), ("on", "On")]);

const fn option(key: &'static str, label: &'static str, kind: OptionKind, help: &'static str) -> OptionSpec {
    OptionSpec { key, label, help, kind, leading: false }
}

const fn number(least: u16, most: u16, suffix: &'static str) -> OptionKind {
    OptionKind::Number { least, most, suffix }
}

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
    option("points", "Points limit", number(1, 10_000, ""), "The most that a squad may cost. Fewer points are fine."),
    option("mixed", "Mixed factions", SWITCH, "Whether one squad may hold cards of several factions."),
    option("any-squad", "Allow any squad", SWITCH, "For friends who agree to play a squad that is not legal."),
    option("turrets", "Turrets", SWITCH, "After deployment each player may put a free turret on one of their spots."),
    option(
        "strikes",
        "Free attacks",
        OptionKind::OneOf(&[("auto", "Automatic"), ("ask", "Ask")]),
        "Whether a unit strikes at an enemy that leaves hand-to-hand without being asked.",
    ),
    option("six-hits", "A 6 always hits", SWITCH, "As written, Defense 6 in cover is 7 and cannot be hit."),
    option(
        "rounds",
        "Round limit",
        number(0, 1_000, ""),
        "The battle is a draw after this many rounds. 0 is no limit.",
    ),
    option("clear", "Clear from", number(1, 100, "%"), "A target of which this much is seen has no cover."),
    option(
        "blocked",
        "Blocked up to",
        number(0, 99, "%"),
        "A target of which no more than this is seen cannot be shot.",
    ),
    option("eye", "Eye height", number(1, 100, "%"), "How far up a model its eye is."),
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
            sight: Habit::default(),
        }
    }

    /// Reads typed options. `size` applies unless they name one.
    pub fn parse(typed: &BTreeMap<String, String>, size: Size) -> Result<Self, String> {
        let mut values = BTreeMap::new();
        for (key, text) in typed {
            let spec = SPECS.iter().find(|spec| spec.key.eq_ignore_ascii_case(key));
            let keys: Vec<&str> = SPECS.iter().map(|spec| spec.key).collect();
            let spec = spec.ok_or_else(|| unknown_name("option", key, &keys))?;
            values.insert(spec.key, value(spec, text)?);
        }
        let size = values.get("size").map_or(size, |&war| if war == 1 { Size::AllOutWar } else { Size::Standard });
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
            sight: Habit {
                clear: percent("clear", usual.sight.clear),
                blocked: percent("blocked", usual.sight.blocked),
                eye: percent("eye", usual.sight.eye),
            },
        };
        options.sight.validate().map(|()| options)
    }

    /// Every option, as [`Self::parse`] reads it.
    pub fn typed(&self) -> BTreeMap<String, String> {
        let values: [u16; SPECS.len()] = [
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
        ];
        let text = |spec: &OptionSpec, value: u16| match spec.kind {
            OptionKind::OneOf(choices) => choices[usize::from(value)].0.into(),
            OptionKind::Number { .. } => value.to_string(),
        };
        SPECS.iter().zip(values).map(|(spec, value)| (spec.key.into(), text(spec, value))).collect()
    }
}

/// A number as typed, or the index of a choice.
fn value(spec: &OptionSpec, text: &str) -> Result<u16, String> {
    let (key, text) = (spec.key, text.trim());
    match spec.kind {
        OptionKind::OneOf(choices) => {
            let names: Vec<&str> = choices.iter().map(|choice| choice.0).collect();
            let index = names.iter().position(|name| name.eq_ignore_ascii_case(text));
            index
                .map(|index| index as u16)
                .ok_or_else(|| format!("the option `{key}` is {}, not `{text}`", names.join(" or ")))
        }
        OptionKind::Number { least, most, suffix } => (text.trim_end_matches(suffix).parse().ok())
            .filter(|number| (least..=most).contains(number))
            .ok_or_else(|| format!("the option `{key}` is a whole number from {least} to {most}, not `{text}`")),
    }
}
