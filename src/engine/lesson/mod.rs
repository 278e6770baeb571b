//! Guided battles, as data. `docs/learning.md` describes the file.
//!
//! A [`Lesson`] is a list of chapters, each with a small battle of its own. The learner is the
//! first player, and the opponent's answers and all the dice are scripted. A [`Guide`] keeps the
//! place in one chapter.

mod fact;
mod guide;
mod orders;
mod reply;

pub use fact::Fact;
pub use guide::{Guide, Stage};
pub use reply::{Reply, Spot};

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::{Game, Pick, PieceId, Rulebook};
use crate::content::{Fault, Map, MapFile, Marker, Problem, Source, Zone, ensure};
use crate::geometry::{Length, LengthUnit};

/// One game's course of guided battles.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The lesson has maps of its own, so that no change to the library's can break it.
    maps: Vec<MapFile>,
    pub chapters: Vec<Chapter>,
}

/// A battle that teaches a few rules. It needs no other chapter to have been played.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// The learner's record names the chapter by this, so it must not change.
    pub key: String,
    pub title: String,
    /// What the chapter teaches, in a few words.
    pub about: String,
    /// What to remember, which is shown at the chapter's end.
    pub recap: String,
    /// The name of one of the lesson's maps.
    map: String,
    /// Markers to add to the map's own.
    #[serde(default)]
    markers: Vec<Marker>,
    /// Zones in place of the map's own.
    #[serde(default)]
    zones: Option<Vec<Zone>>,
    pub forces: [Force; 2],
    /// The battle's options, as the command line spells them.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    /// What has happened before the first step.
    #[serde(default)]
    pub opening: Vec<Reply>,
    pub steps: Vec<Step>,
}

/// One side's squad, of built-in cards. It need not be legal.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub faction: String,
    pub units: Vec<Pick>,
}

/// One thing that the learner is told, and perhaps asked to do.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub title: String,
    /// Words between asterisks are stressed, and a number in braces is a length in inches.
    pub text: String,
    /// What the learner is to do, in the same notation as the text.
    #[serde(default)]
    pub task: String,
    /// What the text speaks of.
    #[serde(default)]
    pub points_at: Vec<Subject>,
    /// What a form or a board holds at first, if the learner is to complete it. Otherwise it holds
    /// the answer that is asked for.
    #[serde(default)]
    pub begins_with: Option<Reply>,
    /// The learner's answers. A step with none is only read.
    #[serde(default)]
    pub asks: Vec<Reply>,
    /// What happens once the learner has answered or read on.
    #[serde(default)]
    pub then: Vec<Reply>,
    /// What the texts claim to be so after the step.
    #[serde(default)]
    pub leads_to: Vec<Fact>,
}

/// Something that a step points at.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Subject {
    Piece(PieceId),
    /// A place on the table, and the words to put there.
    Place(Spot, String),
    Screen(ScreenPart),
}

/// A part of the battle screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum ScreenPart {
    /// The round, the phase, the score and any time track.
    Status,
    /// The squads, or the form or the board that takes their place.
    Forces,
    /// The actions that can be taken.
    Actions,
    /// The question and its answers.
    Prompt,
}

impl Lesson {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let lesson: Self = source.parse_plain()?;
        lesson.validate().map_err(|fault| source.blame(fault))?;
        Ok(lesson)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(
            !self.chapters.is_empty(),
            "chapters",
            "a lesson needs a chapter",
        )?;
        Fault::each("chapters", &self.chapters, |chapter| {
            let namesakes = self.chapters.iter().filter(|it| it.key == chapter.key);
            ensure(namesakes.count() == 1, "key", "two chapters have this key")?;
            ensure(!chapter.steps.is_empty(), "steps", "a chapter needs a step")?;
            self.map_file(chapter).map(drop)
        })
    }

    /// The index of the chapter that has this key.
    pub fn find(&self, key: &str) -> Option<usize> {
        self.chapters.iter().position(|chapter| chapter.key == key)
    }

    fn map_file(&self, chapter: &Chapter) -> Result<&MapFile, Fault> {
        let found = self.maps.iter().find(|map| map.name == chapter.map);
        found.ok_or_else(|| Fault::at("map", "the lesson has no map of this name"))
    }

    /// A chapter's battle, before its opening is played.
    pub fn battle(
        &self,
        chapter: &Chapter,
        rulebook: &dyn Rulebook,
    ) -> Result<Box<dyn Game>, Problem> {
        let mut file = self.map_file(chapter).map_err(Problem::new)?.clone();
        file.markers.extend(chapter.markers.iter().cloned());
        if let Some(zones) = &chapter.zones {
            file.zones.clone_from(zones);
        }
        let map = Map::new(file).map_err(Problem::new)?;
        rulebook.start_chapter(chapter, Arc::new(map))
    }
}

/// A lesson's text with each length, such as `{4}` for 4 inches, in the reader's unit.
pub fn with_lengths(text: &str, unit: LengthUnit) -> String {
    let mut parts = text.split('{');
    let mut worded = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let length = part
            .split_once('}')
            .and_then(|(inches, rest)| Some((Length::from_inches(inches.parse().ok()?), rest)));
        match length {
            Some((length, rest)) => worded.extend([unit.show(length).as_str(), rest]),
            None => worded.extend(["{", part]),
        }
    }
    worded
}
