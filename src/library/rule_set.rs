//! [`RuleSet`]: what the library needs to know in order to list a rule set's content and start its
//! battles.

use std::sync::Arc;

use super::{Chosen, GameCard, Squad};
use crate::content::{Fault, Map, Problem};
use crate::engine::{Lesson, MapRules, OptionSpec, Rules};

/// Everything that a battle starts from, already found and checked.
pub struct BattleSetup<R: RuleSet> {
    pub map: Arc<Map>,
    pub players: [String; 2],
    pub squads: [Squad<R::Card>; 2],
    pub turret: Option<Arc<R::Card>>,
    pub options: R::Options,
}

/// The part of a rule set that menus and the library use: its cards, its options, its maps, and how
/// a battle begins. [`Rules`] covers the battle itself.
pub trait RuleSet: Rules {
    /// The rule set's type of card.
    type Card: GameCard;

    /// The settled options of one battle.
    type Options: Copy;

    /// The rule set's name, as menus show it.
    const TITLE: &'static str;

    /// Says in one line what kind of game this is.
    const SUMMARY: &'static str;
    /// The rules, as Markdown.
    const MANUAL: &'static str;

    /// The options that a battle may set.
    const OPTIONS: &'static [OptionSpec];

    /// Settles a battle's options. Any that was not chosen gets a value that suits the given map
    /// and squads.
    fn options(
        chosen: &Chosen,
        map: Option<&Map>,
        squads: &[Arc<Squad<Self::Card>>],
    ) -> Result<Self::Options, String>;

    /// The value of each of [`Self::OPTIONS`], as a number or the index of a choice.
    fn values(options: Self::Options) -> Vec<u16>;

    /// Checks that a map makes sense at all. The map need not be finished.
    fn validate_map(map: &Map) -> Result<(), Fault>;

    /// Checks that a battle with these options can be played on a map.
    fn map_suits(map: &Map, options: Self::Options) -> Result<(), String>;

    /// Describes a map in one line.
    fn describe_map(map: &Map) -> String;

    /// What the rule set wants on a map. Its checks may try these squads on the map.
    fn map_rules(squads: Vec<Arc<Squad<Self::Card>>>) -> MapRules;

    /// Each reason why a squad is not legal, as a phrase that follows the squad's name.
    fn objections(squad: &Squad<Self::Card>, options: Self::Options) -> Vec<String>;

    /// The state of a new battle, before its first command.
    fn begin(setup: BattleSetup<Self>) -> Result<Self, String>;

    /// The guided battle, before its opening is played, and its script.
    fn lesson() -> Result<(Self, Lesson), Problem> {
        Err(Problem::new(format!(
            "{} has no guided battle",
            Self::TITLE
        )))
    }
}
