//! What the library needs to know about a rule set in order to list its content and start its battles.

use std::sync::Arc;

use super::{Chosen, GameCard, Squad};
use crate::content::{Fault, Map, Problem};
use crate::engine::{Lesson, MapRules, OptionSpec, Rules};

/// What a battle is started from, all found and checked.
pub struct BattleSetup<E: RuleSet> {
    pub map: Arc<Map>,
    pub players: [String; 2],
    pub squads: [Squad<E::Card>; 2],
    pub turret: Option<Arc<E::Card>>,
    pub options: E::Options,
}

/// A rule set, as far as its library and its menus go.
pub trait RuleSet: Rules {
    type Card: GameCard;
    type Options: Copy;

    const TITLE: &'static str;
    /// What kind of game it is, in a line.
    const SUMMARY: &'static str;
    /// The rules, as Markdown.
    const MANUAL: &'static str;
    const OPTIONS: &'static [OptionSpec];

    /// An option that was not chosen suits whatever map and squads were.
    fn options(
        chosen: &Chosen,
        map: Option<&Map>,
        squads: &[Arc<Squad<Self::Card>>],
    ) -> Result<Self::Options, String>;
    /// Each of [`Self::OPTIONS`], as a number or the index of a choice.
    fn values(options: Self::Options) -> Vec<u16>;

    /// Whether a map makes sense at all. It need not be finished.
    fn validate_map(map: &Map) -> Result<(), Fault>;
    fn map_suits(map: &Map, options: Self::Options) -> Result<(), String>;
    fn describe_map(map: &Map) -> String;
    /// Its checks may try these squads.
    fn map_rules(squads: Vec<Arc<Squad<Self::Card>>>) -> MapRules;

    /// Each reason why a squad is not legal, to follow its name.
    fn objections(squad: &Squad<Self::Card>, options: Self::Options) -> Vec<String>;
    fn begin(setup: BattleSetup<Self>) -> Result<Self, String>;

    /// A guided battle, before its opening.
    fn lesson() -> Result<(Self, Lesson), Problem> {
        Err(Problem::new(format!(
            "{} has no guided battle",
            Self::TITLE
        )))
    }
}
