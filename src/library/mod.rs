//! The library of maps, cards and squads, and starting a battle from it.
//!
//! A rule set describes its cards through [`GameCard`] and its battles through [`RuleSet`].
//! [`GameLibrary`] then reads, lists and checks its content.

mod card;
mod catalogue;
mod draft;
mod factions;
pub mod form;
mod game_library;
mod options;
mod rule_set;
pub mod spreadsheet;
mod squad;

pub use card::{CardForm, CardProfile, GameCard, SquadDescription, SquadRules};
pub use factions::{FactionFile, key};
pub use game_library::GameLibrary;
pub use options::{ANY_SQUAD, BattleOption, Chosen, Typed};
pub use rule_set::{BattleOptions, BattleSetup, RuleSet, pair};
pub use squad::Squad;
