//! Sight rules as data: files that are made of a few primitives, which a group can copy and edit.
//!
//! They serve the sight lab, the free table, the editor and `sandtable sight`. The four games keep
//! their own rules.

mod collection;
mod deciding;
mod numbers;
mod stage;
mod words;

use serde::{Deserialize, Serialize};

pub use self::collection::{OwnRule, SightRules, presets};
pub use self::deciding::{Look, Proof};
pub use self::numbers::{FiringArc, Percent};
pub use self::stage::Stage;
use crate::content::{FORMAT, Fault, Kind, Problem, Source, ensure, is_default, to_ron};
use crate::geometry::Length;

/// The type that a piece is given when it is marked as an area, unless the rule names another.
const USUAL_AREA: &str = "obscuring";

pub const MOST_COVER_TESTS: usize = 8;
const MOST_AREAS: usize = 20;
const LONGEST_NAME: usize = 80;
const LONGEST_EFFECT: usize = 200;
const LONGEST_LENGTH: Length = Length::inches(200);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SightRule {
    format: u32,
    /// What the command line calls it.
    pub id: String,
    pub name: String,
    /// The published game whose rule it approximates, if there is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub style: String,
    pub lines: Lines,
    /// The verdict is blocked unless this holds.
    pub sees: Sees,
    /// The verdict is cover if any of these holds.
    pub cover: Vec<Cover>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub no_cover_within: Option<Length>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub arc: FiringArc,
    /// The types of terrain that are areas, and not solid.
    #[serde(default, skip_serializing_if = "is_default")]
    pub areas: Vec<String>,
    /// What cover does in the group's game, in their own words.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effect: String,
}

/// Where a line of sight may start and end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lines {
    /// From one point, so far up the middle of the shooter, to any point of the target's body.
    Eye(Percent),
    /// From any point of one body to any point of the other.
    Body,
    /// From base to base, among the terrain that is there so far above the higher foot.
    Plan(#[serde(serialize_with = "Length::serialize_as_typed")] Length),
    /// From base to base, among the terrain that is as tall as both models.
    PlanAtHead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sees {
    /// The eye sees more than this share of the target's apparent area.
    Over(Percent),
    /// Some line is not stopped.
    AnyPart,
    /// One starting point sees all of a square on the target that has sides of this length.
    Patch(#[serde(serialize_with = "Length::serialize_as_typed")] Length),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Cover {
    /// The eye sees less than this share.
    Under(Percent),
    /// No one starting point sees all of the target.
    Hidden,
    /// The same, with only the pieces that come this close to the target's body.
    HiddenByNear(#[serde(serialize_with = "Length::serialize_as_typed")] Length),
    InArea,
    /// Terrain that is close to the target's base lies between the bases.
    Behind {
        #[serde(serialize_with = "Length::serialize_as_typed")]
        within: Length,
        from: Vantage,
    },
}

/// The points of the shooter's base from which terrain must be in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Vantage {
    AnyPoint,
    EveryPoint,
}

impl Lines {
    /// Whether the lines are drawn in two dimensions, as seen from above.
    pub fn are_level(self) -> bool {
        matches!(self, Self::Plan(_) | Self::PlanAtHead)
    }

    pub fn start_at_an_eye(self) -> bool {
        matches!(self, Self::Eye(_))
    }
}

impl SightRule {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let rule: Self = source.parse(Kind::SightRule)?;
        rule.validate().map_err(|fault| source.blame(fault))?;
        Ok(rule)
    }

    pub fn to_text(&self) -> Result<String, Problem> {
        self.validate().map_err(Problem::new)?;
        to_ron(Kind::SightRule, self, 1)
    }

    /// The type to give a piece so that this rule, if it has areas at all, takes it for one.
    pub fn area_type(rule: Option<&Self>) -> &str {
        let own = rule.and_then(|rule| rule.areas.first());
        own.map_or(USUAL_AREA, |kind| kind.trim())
    }

    /// Whether sight depends on how much of the target is seen.
    pub fn goes_by_share(&self) -> bool {
        matches!(self.sees, Sees::Over(_))
    }

    pub fn validate(&self) -> Result<(), Fault> {
        let is_known = (1..=FORMAT).contains(&self.format);
        ensure(is_known, "format", "made by a newer Sandtable")?;
        let fits = |text: &str, longest: usize| text.chars().count() <= longest;
        for (field, text) in [("id", &self.id), ("name", &self.name)] {
            ensure(
                !text.trim().is_empty() && fits(text, LONGEST_NAME),
                field,
                format!("a rule's {field} needs 1 to {LONGEST_NAME} letters"),
            )?;
        }
        for (field, text) in [("style", &self.style), ("effect", &self.effect)] {
            let cause = format!("over the limit of {LONGEST_EFFECT} letters");
            ensure(fits(text, LONGEST_EFFECT), field, cause)?;
        }

        let blame = |field: &'static str| move |cause: String| Fault::at(field, cause);
        if let Lines::Plan(height) = self.lines {
            check_length(height).map_err(blame("lines"))?;
        }
        self.check_sees().map_err(blame("sees"))?;
        ensure(
            self.cover.len() <= MOST_COVER_TESTS,
            "cover",
            format!("over the limit of {MOST_COVER_TESTS} tests for cover"),
        )?;
        for (index, &test) in self.cover.iter().enumerate() {
            self.check_cover(test)
                .map_err(|cause| Fault::at(index, cause).inside("cover"))?;
        }
        if let Some(distance) = self.no_cover_within {
            check_length(distance).map_err(blame("no_cover_within"))?;
        }
        let is_a_type = |kind: &String| !kind.trim().is_empty() && fits(kind, LONGEST_NAME);
        ensure(
            self.areas.len() <= MOST_AREAS && self.areas.iter().all(is_a_type),
            "areas",
            format!("`areas` takes up to {MOST_AREAS} names of terrain types, none of them empty"),
        )
    }

    /// What is allowed but probably not meant, if anything is.
    pub fn doubt(&self) -> Option<Fault> {
        let index = self.cover.iter().position(|&test| test == Cover::InArea)?;
        let cause = "no target can be in an area until the rule names a type of area terrain, such as `obscuring`";
        self.areas
            .is_empty()
            .then(|| Fault::at(index, cause).inside("cover"))
    }

    fn check_sees(&self) -> Result<(), String> {
        match self.sees {
            Sees::Over(_) => self.needs_an_eye("Over"),
            Sees::AnyPart => Ok(()),
            Sees::Patch(side) if side < Length::from_inches(0.01) => {
                Err("a patch must be at least 0.01 inches wide".into())
            }
            Sees::Patch(side) => check_length(side).and(self.needs_heights("Patch")),
        }
    }

    fn check_cover(&self, test: Cover) -> Result<(), String> {
        match test {
            Cover::Under(_) => self.needs_an_eye("Under"),
            Cover::Hidden => self.needs_heights("Hidden"),
            Cover::HiddenByNear(gap) => check_length(gap).and(self.needs_heights("HiddenByNear")),
            Cover::InArea => Ok(()),
            Cover::Behind { within, .. } => check_length(within),
        }
    }

    fn needs_an_eye(&self, test: &str) -> Result<(), String> {
        if self.lines.start_at_an_eye() {
            return Ok(());
        }
        Err(format!(
            "`{test}` measures what one eye sees, so it needs `lines: Eye(...)`"
        ))
    }

    fn needs_heights(&self, test: &str) -> Result<(), String> {
        if !self.lines.are_level() {
            return Ok(());
        }
        Err(format!(
            "`{test}` looks at the target's height, so it needs `lines: Eye(...)` or `lines: Body`"
        ))
    }
}

fn check_length(length: Length) -> Result<(), String> {
    if (Length::ZERO..=LONGEST_LENGTH).contains(&length) {
        Ok(())
    } else {
        Err("a rule's length must be from 0 to 200 inches".into())
    }
}
