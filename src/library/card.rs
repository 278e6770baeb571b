//! The traits that a rule set implements for its cards: [`CardProfile`] for lists and printing,
//! [`SquadRules`] for the squad builder, [`CardForm`] for the card editor, and [`Tabular`] for
//! spreadsheets.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Squad;
use super::spreadsheet::Tabular;
use crate::content::{Fault, Problem, Source};
use crate::engine::figure::CardArt;
use crate::engine::{Account, Duel, Face, Fields, Outfit, counted};
use crate::geometry::LengthUnit;

/// A type of card that has all four parts, and so can be kept in the library.
pub trait GameCard: CardProfile + SquadRules + CardForm + Tabular {}

impl<C: CardProfile + SquadRules + CardForm + Tabular> GameCard for C {}

/// What a card is called, what it costs, and how it is shown.
pub trait CardProfile:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The rule set's name, as files spell it.
    const RULES: &'static str;

    /// The name of the faction that the card belongs to.
    fn faction(&self) -> &str;

    /// The card's own name.
    fn name(&self) -> &str;

    /// The faction's name, for changing.
    fn faction_mut(&mut self) -> &mut String;

    /// The card's own name, for changing.
    fn name_mut(&mut self) -> &mut String;

    /// Checks the card, and returns the first thing that is wrong with it.
    fn fault(&self) -> Result<(), Fault>;

    /// What the card costs in a squad.
    fn points(&self) -> u16;

    /// A word or a number to list the card by.
    fn tag(&self) -> String {
        self.points().to_string()
    }

    /// The card, ready to show or print.
    fn face(self: &Arc<Self>, unit: LengthUnit) -> Face;

    /// The odds for each of this card's weapons against the target.
    fn duel(self: &Arc<Self>, _target: &Arc<Self>) -> Vec<Duel> {
        Vec::new()
    }

    /// What the card's models are called in a battle's summary.
    fn model_names(&self) -> Vec<String> {
        vec![self.name().into()]
    }

    /// The names of the abilities that are given only in words, which only people can play.
    fn in_words(&self) -> Vec<String> {
        Vec::new()
    }

    /// Reads the card in a turret file, which belongs to no faction.
    fn read_turret(source: &Source) -> Result<Self, Problem> {
        Err(Problem::in_file(
            &source.file,
            "this rule set has no turrets",
        ))
    }
}

/// Which squads are legal. Unless a rule set says otherwise, a squad is of one faction and within a
/// limit of points.
pub trait SquadRules: CardProfile {
    /// The card's cost and fittings, and what the fittings use up.
    fn outfit(&self) -> Outfit {
        Outfit {
            points: self.points(),
            ..Outfit::default()
        }
    }

    /// The same card with the given number of each named fitting, and none of the others.
    fn fitted(&self, _with: &BTreeMap<String, u8>) -> Result<Self, String> {
        Err(format!("{} has no fittings", self.name()))
    }

    /// The card as a squad holds it, with whatever it needs of the other cards that it names. `find`
    /// looks one up in the card's faction.
    fn with_named_cards(
        self: &Arc<Self>,
        _find: &dyn Fn(&str) -> Result<Arc<Self>, String>,
    ) -> Result<Arc<Self>, String> {
        Ok(self.clone())
    }

    /// The usual limits on a squad, by name.
    fn limits() -> Vec<(&'static str, u16)> {
        vec![("Standard", 100)]
    }

    /// How much a squad has used of each thing that is limited.
    fn accounts(squad: &Squad<Self>, limit: u16) -> Vec<Account> {
        let models = counted(squad.cards.len(), "model", "models");
        vec![Account::new(
            format!("points, {models}"),
            squad.points(),
            limit,
        )]
    }

    /// Each reason why a squad is not legal, as a phrase that follows the squad's name.
    fn objections(squad: &Squad<Self>, limit: u16) -> Vec<String> {
        squad.over_or_mixed(limit, false)
    }

    /// Whether a squad that is being filled at random may take this card next.
    fn fits(&self, squad: &Squad<Self>, faction: &str, limit: u16) -> bool {
        let points = u32::from(self.points());
        self.faction() == faction && points > 0 && squad.points() + points <= limit.into()
    }

    /// What lists of squads say about this one.
    fn describe(squad: &Squad<Self>) -> SquadDescription {
        let factions = squad.factions().join(" and ");
        let summary = format!("{factions}, {} points", squad.points());
        SquadDescription {
            summary,
            contents: squad.roll_call(|_| true),
        }
    }

    /// As a battle begins, adds the cards of its faction that every squad gets without listing
    /// them.
    fn issue(_squad: &mut Squad<Self>, _faction: &[Arc<Self>]) -> Result<(), String> {
        Ok(())
    }
}

/// A squad in words. Both players may see it, so it must hold no secret.
pub struct SquadDescription {
    /// One line, such as the squad's faction and points.
    pub summary: String,
    /// A list of what is in the squad.
    pub contents: String,
}

/// A card in the card editor.
pub trait CardForm {
    /// The card's own picture and miniature, for changing.
    fn art(&mut self) -> CardArt<'_>;

    /// The card that the card editor starts from.
    fn blank() -> Self;

    /// Lays out the card's form, and takes in whatever the player has changed.
    fn fill_in(&mut self, fields: &mut dyn Fields);
}
