//! [`Rulebook`]: a rule set with its content, as menus and commands see it before a game begins.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::lesson::{Chapter, Lesson};
use super::{Game, MapRules, PerPlayer, PieceTemplate, Player, Roster, Seat, SquadList, Telling};
use crate::content::{Kind, Map, Problem, Source};

/// A battle as a person describes it. Whatever is left out gets a default that suits the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BattleSpec {
    /// The name of the rule set.
    pub rules: Option<String>,
    /// The map's name, or the path of its file.
    pub map: Option<String>,
    /// Each squad's name, or the path of its file.
    pub squads: PerPlayer<Option<String>>,
    /// The players' names.
    pub players: PerPlayer<Option<String>>,
    pub seats: PerPlayer<Seat>,
    /// The rule set's options as they were typed, by [`OptionSpec::key`].
    pub options: BTreeMap<String, String>,
    pub seed: u64,
}

impl BattleSpec {
    /// The longest of its lists says how many play.
    pub fn player_count(&self) -> usize {
        let named = self.squads.len().max(self.players.len());
        named.max(self.seats.len())
    }

    /// Whether it has a limit on a squad's points, however that is spelt.
    pub fn sets_points_limit(&self) -> bool {
        let mut keys = self.options.keys();
        keys.any(|key| key.eq_ignore_ascii_case(OptionSpec::POINTS_LIMIT))
    }

    /// The limit on a squad's points in a completed battle, if its game counts points.
    pub fn points_limit(&self) -> Option<u16> {
        self.options.get(OptionSpec::POINTS_LIMIT)?.parse().ok()
    }

    /// Makes it a battle for so many. A new player is of the same kind as the second.
    pub fn seat(&mut self, count: usize) {
        self.squads.resize(count, None);
        self.players.resize(count, None);
        self.seats.resize(count, self.seats[Player::Two]);
    }
}

/// One option of a battle: a control on the new-battle screen, and a key of `--option`.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: OptionKind,
    /// Whether the maps and squads on offer depend on this option.
    pub leading: bool,
    /// The option is offered only in a battle of at least so many.
    pub fewest_players: usize,
    /// For a house rule, the number that the rulebook has.
    pub as_written: Option<u16>,
}

impl OptionSpec {
    /// The key of the option that limits a squad's points, in every game that counts them.
    pub const POINTS_LIMIT: &str = "points";

    /// The value of a house rule among these options, unless it is as the rulebook has it.
    pub fn changed_in<'a>(&self, options: &'a BTreeMap<String, String>) -> Option<&'a String> {
        let written = self.as_written?.to_string();
        options.get(self.key).filter(|&value| *value != written)
    }
}

/// The values that an option may take.
#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    /// A list of choices, each as it is typed and as it is shown.
    OneOf(&'static [(&'static str, &'static str)]),
    /// A whole number from `least` to `most`, which `suffix` may follow.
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
    /// A description in one line.
    pub summary: String,
    /// A longer description.
    pub notes: String,
    /// How many cards a faction has.
    pub cards: Option<usize>,
    /// What a squad costs.
    pub points: Option<u32>,
    /// How many players a map has places for.
    pub players: Option<usize>,
    /// Whether a map has a mission of its own.
    pub has_mission: bool,
    /// The user's file that holds it, or `None` for built-in content.
    pub path: Option<PathBuf>,
    /// A name or a path that always finds this item, whatever else the library holds.
    pub reference: String,
    /// If other items share its name, a sentence on which one the name means and what the others
    /// are called.
    pub clash: Option<String>,
}

impl Listing {
    /// Whether it is a map that may be picked for so many players without asking them: one that is
    /// made for that number, and for the game's own mission.
    pub fn is_usual_for(&self, players: usize) -> bool {
        self.players == Some(players) && !self.has_mission
    }
}

/// Where a squad and its cards come from, which tells them apart from others of the same names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub name: String,
    /// The user's file that holds the squad, or `None` for a built-in squad.
    pub path: Option<PathBuf>,
    pub cards: Vec<LineupCard>,
    pub list: SquadList,
}

/// One card of a [`Lineup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineupCard {
    pub name: String,
    pub faction: String,
    /// The user's file that holds the card, or `None` for a built-in card.
    pub path: Option<PathBuf>,
    /// What the card's models are called in a [`super::Summary`].
    pub models: Vec<String>,
    /// The names of the abilities that are given only in words, which only people can play.
    pub in_words: Vec<String>,
    /// If the card stands in for another of its name, a sentence that says so.
    pub stands_in: Option<String>,
}

/// The errors and warnings that checking a file found.
#[derive(Debug, Default)]
pub struct Findings {
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// A rule set together with its maps, cards and squads. It lists and checks that content, and
/// starts and loads games. [`crate::library::GameLibrary`] implements it for every rule set.
pub trait Rulebook: About + Contents + Launcher + Send + Sync {}

/// What menus and help say about a rule set.
pub trait About {
    /// The rule set's name, as files and the command line spell it.
    fn name(&self) -> &'static str;

    /// The rule set's name, as menus show it.
    fn title(&self) -> &'static str;

    /// Says in one line what kind of game this is.
    fn summary(&self) -> &'static str;

    /// The rules, as Markdown.
    fn manual(&self) -> &'static str;

    /// The guided battles, if the rule set has any.
    fn lesson(&self) -> Result<Option<Lesson>, Problem>;

    /// The most players that one battle may have.
    fn most_players(&self) -> usize;

    /// The options that a battle may set.
    fn options(&self) -> &'static [OptionSpec];
}

/// A rule set's maps, squads and cards.
pub trait Contents {
    /// What is wrong with each file of the library that had to be left out.
    fn problems(&self) -> &[Problem];

    /// Lists the maps, factions or squads. Given a battle, lists only those that suit its options
    /// and have room for its players.
    fn list(&self, kind: Kind, suiting: Option<&BattleSpec>) -> Vec<Listing>;

    /// Finds a map, faction or squad by its name.
    fn listing(&self, kind: Kind, name: &str) -> Option<Listing>;

    /// A sentence on each name that several maps, squads or cards share.
    fn clashes(&self) -> BTreeSet<String>;

    /// A sentence on each item of the user's that stands in for another in this battle.
    fn stand_ins(&self, spec: &BattleSpec) -> BTreeSet<String>;

    /// The lineup of a squad, found by its name or its path.
    fn lineup(&self, squad: &str) -> Result<Lineup, Problem>;

    /// Finds a map by its name or its path. The map need not be fit for a battle.
    fn map(&self, name: &str) -> Result<Arc<Map>, Problem>;

    /// What the rule set wants on a map, and how sight and movement work outside a battle.
    fn map_rules(&self) -> MapRules;

    /// Checks a file that is meant for this rule set.
    fn check(&self, source: &Source) -> Findings;

    /// The rule set's cards.
    fn roster(&self) -> &dyn Roster;

    /// The model of every card.
    fn miniatures(&self) -> Vec<PieceTemplate>;
}

/// Starting and resuming games.
pub trait Launcher {
    /// Returns the same battle with every default filled in.
    fn complete(&self, spec: &BattleSpec) -> Result<BattleSpec, Problem>;

    /// Starts a new game.
    fn start(&self, spec: &BattleSpec) -> Result<Box<dyn Game>, Problem>;

    /// Starts the battle of a lesson's chapter on this map, between a person and a bot.
    fn start_chapter(&self, chapter: &Chapter, map: Arc<Map>) -> Result<Box<dyn Game>, Problem>;

    /// A squad with its cards, as text that a host can give to [`Self::start_with`].
    fn pack_squad(&self, name: &str) -> Result<String, Problem>;

    /// Starts a new game, in which some players have squads that were packed at their own PCs.
    fn start_with(
        &self,
        spec: &BattleSpec,
        brought: &PerPlayer<Option<String>>,
    ) -> Result<Box<dyn Game>, Problem>;

    /// Starts a new game, in which some players have lists that the library lacks and that need not
    /// be legal, such as a squad with one card left out.
    fn start_with_lists(
        &self,
        spec: &BattleSpec,
        lists: &PerPlayer<Option<SquadList>>,
    ) -> Result<Box<dyn Game>, Problem>;

    /// A guest's copy of a game, from the host's first telling of it.
    fn hear(&self, telling: Telling, seed: u64) -> Result<Box<dyn Game>, Problem>;

    /// Resumes a saved game.
    fn load(&self, source: &Source) -> Result<Box<dyn Game>, Problem>;
}
