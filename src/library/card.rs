//! What the library and the squad builder need to know about a rule set's cards.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Squad;
use super::spreadsheet::Tabular;
use crate::content::{Fault, Problem, Source};
use crate::engine::{Account, Duel, Face, Fields, Outfit};
use crate::geometry::LengthUnit;

/// One rule set's kind of card.
pub trait GameCard:
    Tabular + Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// As files spell it.
    const RULES: &'static str;

    /// Its faction and its name.
    fn names(&self) -> [&str; 2];
    fn names_mut(&mut self) -> [&mut String; 2];
    /// The names of its picture and its miniature.
    fn art(&mut self) -> [&mut Option<String>; 2];
    fn fault(&self) -> Result<(), Fault>;
    fn points(&self) -> u16;
    /// A word or a number to list it by.
    fn tag(&self) -> String {
        self.points().to_string()
    }
    fn face(self: &Arc<Self>, unit: LengthUnit) -> Face;
    fn duel(self: &Arc<Self>, target: &Arc<Self>) -> Vec<Duel>;

    /// What its models are called in a battle's summary.
    fn model_names(&self) -> Vec<String> {
        vec![self.names()[1].into()]
    }
    /// The names of its abilities that are given in words, which only people can play.
    fn in_words(&self) -> Vec<String> {
        Vec::new()
    }

    /// Its fittings, and what they use up.
    fn outfit(&self) -> Outfit {
        Outfit {
            points: self.points(),
            ..Outfit::default()
        }
    }
    /// The same card with so many of each fitting, and none of the others.
    fn fitted(&self, _with: &BTreeMap<String, u8>) -> Result<Self, String> {
        Err(format!("{} has no fittings", self.names()[1]))
    }

    /// What the card editor starts from.
    fn blank() -> Self;
    fn fill_in(&mut self, fields: &mut dyn Fields);

    /// The usual limits on a squad, by name.
    fn limits() -> Vec<(&'static str, u16)>;
    /// What a squad has used of each thing that is limited.
    fn accounts(squad: &Squad<Self>, limit: u16) -> Vec<Account>;
    /// Each reason why a squad is not legal, to follow its name.
    fn objections(squad: &Squad<Self>, limit: u16) -> Vec<String>;
    /// Whether a squad that is being filled at random may take this card next.
    fn fits(&self, squad: &Squad<Self>, faction: &str, limit: u16) -> bool {
        let points = u32::from(self.points());
        self.names()[0] == faction && points > 0 && squad.points() + points <= limit.into()
    }
    /// A line about a squad, and what is in it, for the eyes of both players.
    fn describe(squad: &Squad<Self>) -> [String; 2] {
        [
            format!(
                "{}, {} points",
                squad.factions().join(" and "),
                squad.points()
            ),
            squad.roll_call(|_| true),
        ]
    }

    /// Adds what every squad is given unlisted, from among its faction's cards, as a battle begins.
    fn issue(_squad: &mut Squad<Self>, _faction: &[Arc<Self>]) -> Result<(), String> {
        Ok(())
    }

    /// The card in a turret file, which belongs to no faction.
    fn read_turret(source: &Source) -> Result<Self, Problem> {
        Err(Problem::in_file(
            &source.file,
            "this rule set has no turrets",
        ))
    }
}
