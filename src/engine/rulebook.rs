//! A rule set with its content, as menus and commands see it before a game begins.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Game, Lesson, MapRules, PieceTemplate, Roster, Seat};
use crate::content::{Kind, Map, Problem, Source};

/// A battle as a person describes it. Whatever is left out gets a default that suits the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BattleSpec {
    pub rules: Option<String>,
    /// A name or a file.
    pub map: Option<String>,
    /// Names or files.
    pub squads: [Option<String>; 2],
    pub players: [Option<String>; 2],
    pub seats: [Seat; 2],
    pub options: BTreeMap<String, String>,
    pub seed: u64,
}

/// A switch on the new-battle screen, and a key of `--option`.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: OptionKind,
    /// Whether the map and the squads on offer depend on it.
    pub leading: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    /// Each value as typed, and as shown.
    OneOf(&'static [(&'static str, &'static str)]),
    Number {
        least: u16,
        most: u16,
        suffix: &'static str,
    },
}

/// One map, faction or squad in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub name: String,
    /// A line about it.
    pub summary: String,
    /// More about it.
    pub notes: String,
    pub cards: Option<usize>,
    pub points: Option<u32>,
    /// Built-in content has none.
    pub path: Option<PathBuf>,
    /// A name or a file that means this thing, whatever else the library holds.
    pub reference: String,
    /// If its name is shared: which thing the name means, and what the others are called.
    pub clash: Option<String>,
}

/// Where a squad and its cards come from, which tells them from others of the same names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub name: String,
    /// A ready squad has none.
    pub path: Option<PathBuf>,
    pub cards: Vec<LineupCard>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineupCard {
    pub name: String,
    pub faction: String,
    /// One of ours has none.
    pub path: Option<PathBuf>,
    /// What its models are called in a [`super::Summary`].
    pub models: Vec<String>,
    /// The names of its abilities that are given in words, which only people can play.
    pub in_words: Vec<String>,
    /// If it stands in for another card of its name: a sentence that says so.
    pub stands_in: Option<String>,
}

/// What checking a file found.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

pub trait Rulebook: Send + Sync {
    /// As files and the command line spell it.
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    /// What kind of game it is, in a line.
    fn summary(&self) -> &'static str;
    /// The rules, as Markdown.
    fn manual(&self) -> &'static str;
    fn options(&self) -> &'static [OptionSpec];

    /// The files of the library that it had to leave out.
    fn problems(&self) -> &[Problem];
    /// Its maps, factions or squads; given a battle, only those that suit its options.
    fn list(&self, kind: Kind, suiting: Option<&BattleSpec>) -> Vec<Listing>;
    /// Its map, faction or squad of that name.
    fn listing(&self, kind: Kind, name: &str) -> Option<Listing>;
    /// A sentence on each name that several of its things share.
    fn clashes(&self) -> BTreeSet<String>;
    /// A sentence on each thing of the user's that stands in for another in this battle.
    fn stand_ins(&self, spec: &BattleSpec) -> BTreeSet<String>;
    /// For the squad of that name, or in that file.
    fn lineup(&self, squad: &str) -> Result<Lineup, Problem>;
    /// The map of that name, or in that file. It need not be fit for a battle.
    fn map(&self, name: &str) -> Result<Arc<Map>, Problem>;
    fn map_rules(&self) -> MapRules;

    fn check(&self, source: &Source) -> Findings;

    fn roster(&self) -> &dyn Roster;

    /// Every card's model.
    fn miniatures(&self) -> Vec<PieceTemplate>;

    /// The same battle with every default spelled out.
    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem>;
    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem>;
    /// A guided battle, before its opening.
    fn lesson(&self) -> Result<(Box<dyn Game>, Lesson), Problem>;
    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem>;
}
