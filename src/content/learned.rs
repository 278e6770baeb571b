//! The record of the lessons and tours that the user has been through.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Home, Kind, Problem, Source, open_or_set_aside, store_latest, to_ron};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Learned {
    format: u32,
    /// The rule set whose lesson was open last.
    pub latest: Option<String>,
    /// How far each rule set's lesson has got, by the rule set's name.
    lessons: BTreeMap<String, Course>,
    /// The names of the tours that have been shown.
    pub tours: BTreeSet<String>,
}

/// How far one lesson has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Course {
    /// The keys of the chapters that have been played to their ends.
    pub done: BTreeSet<String>,
    /// Where the learner left a chapter unfinished.
    pub stopped: Option<Bookmark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bookmark {
    /// The chapter's key.
    pub chapter: String,
    /// Counted from 0.
    pub step: usize,
}

impl Default for Learned {
    fn default() -> Self {
        Self {
            format: FORMAT,
            latest: None,
            lessons: BTreeMap::new(),
            tours: BTreeSet::new(),
        }
    }
}

impl Learned {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        source.parse(Kind::Learned)
    }

    /// The user's record, which is empty if there is none yet.
    pub fn open(home: &Home) -> Result<Self, Problem> {
        Ok(open_or_set_aside(&home.learned(), Self::load)?.unwrap_or_default())
    }

    /// Changes the user's record. It is read afresh, because another window may have added to it.
    pub fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), Problem> {
        let mut learned = Self::open(home)?;
        change(&mut learned);
        store_latest(&home.learned(), &to_ron(Kind::Learned, &learned, 3)?)
    }

    pub fn course(&self, rules: &str) -> Course {
        self.lessons.get(rules).cloned().unwrap_or_default()
    }

    pub fn stop_at(&mut self, rules: &str, bookmark: Bookmark) {
        self.take_up(rules).stopped = Some(bookmark);
    }

    pub fn finish(&mut self, rules: &str, chapter: &str) {
        let course = self.take_up(rules);
        course.done.insert(chapter.into());
        course.stopped = None;
    }

    fn take_up(&mut self, rules: &str) -> &mut Course {
        self.latest = Some(rules.into());
        self.lessons.entry(rules.into()).or_default()
    }
}
