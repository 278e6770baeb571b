//! [`RuleSet`]: what the library needs to know in order to list a rule set's content and start its
//! battles.

use std::sync::Arc;

use super::{Chosen, GameCard, Squad};
use crate::content::{Fault, Home, Map};
use crate::engine::{MapRules, OptionSpec, PerPlayer, Playable, counted};

/// Everything that a battle starts from, already found and checked.
pub struct BattleSetup<R: RuleSet> {
    pub map: Arc<Map>,
    pub players: PerPlayer<String>,
    pub squads: PerPlayer<Squad<R::Card>>,
    pub turret: Option<Arc<R::Card>>,
    pub options: R::Options,
    /// The folder that has the cards' art, if they came from a user's.
    pub home: Option<Home>,
}

/// The values of a game for two.
pub fn pair<T>(values: PerPlayer<T>) -> Result<[T; 2], String> {
    values
        .into_pair()
        .ok_or_else(|| "this is a game for two players".into())
}

/// The options of one battle, for a game whose cards are `Card`.
pub trait BattleOptions<Card>: Copy {
    /// The options that a battle may set, in the order of the menu.
    const SPECS: &'static [OptionSpec];

    /// Takes the options that were chosen. Any other gets a value that suits the map and squads.
    fn settle(
        chosen: &Chosen,
        map: Option<&Map>,
        squads: &[Arc<Squad<Card>>],
    ) -> Result<Self, String>;

    /// The value of every option.
    fn chosen(self) -> Chosen;
}

impl<Card> BattleOptions<Card> for () {
    const SPECS: &'static [OptionSpec] = &[];

    fn settle(_: &Chosen, _: Option<&Map>, _: &[Arc<Squad<Card>>]) -> Result<(), String> {
        Ok(())
    }

    fn chosen(self) -> Chosen {
        Chosen::default()
    }
}

/// The part of a rule set that menus and the library use: its cards, its options, its maps, and how
/// a battle begins. [`Playable`] covers the battle itself.
pub trait RuleSet: Playable {
    /// The rule set's type of card.
    type Card: GameCard;

    /// The settled options of one battle, or `()` if the game has none.
    type Options: BattleOptions<Self::Card>;

    /// The rule set's name, as menus show it.
    const TITLE: &'static str;

    /// Says in one line what kind of game this is.
    const SUMMARY: &'static str;

    /// The rules, as Markdown.
    const MANUAL: &'static str;

    /// The most players that one battle may have.
    const MOST_PLAYERS: usize = 2;

    /// Whether a map may have a mission of its own.
    const HAS_MISSIONS: bool = false;

    /// The text of the file of guided battles, if the game has one.
    const LESSON: Option<&'static str> = None;

    /// Checks that a map makes sense at all. The map need not be finished.
    fn validate_map(_map: &Map) -> Result<(), Fault> {
        Ok(())
    }

    /// Checks that a battle with these options can be played on a map.
    fn map_suits(_map: &Map, _options: Self::Options) -> Result<(), String> {
        Ok(())
    }

    /// Describes a map in one line.
    fn describe_map(map: &Map) -> String {
        counted(map.file.terrain.len(), "terrain piece", "terrain pieces")
    }

    /// What the rule set wants on a map. Its checks may try these squads on the map.
    fn map_rules(_squads: Vec<Arc<Squad<Self::Card>>>) -> MapRules {
        MapRules::default()
    }

    /// Each reason why a squad is not legal, as a phrase that follows the squad's name.
    fn objections(squad: &Squad<Self::Card>, options: Self::Options) -> Vec<String>;

    /// The state of a new battle, before its first command.
    fn begin(setup: BattleSetup<Self>) -> Result<Self, String>;
}
