//! A rule set's cards, as the squad builder, the card editor and the printer see them.

use std::ops::RangeInclusive;

use super::{Odds, Pick, PieceTemplate, SeededRng, Sheet, SquadList};
use crate::content::table::{Table, Workbook, Worksheet};
use crate::content::{Backup, Home, Label, Problem, Source};
use crate::geometry::{Length, LengthUnit};

/// A card's place in [`Roster::entries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(pub usize);

#[derive(Clone, Debug)]
pub struct CardEntry {
    pub id: CardId,
    pub faction: String,
    pub points: u16,
    /// A word or a number to list it by.
    pub tag: String,
    /// Its name is the label's.
    pub model: PieceTemplate,
    pub label: Label,
    /// Whether it is in the user's folder.
    pub own: bool,
    /// All that is on it, in lower case, for searching.
    pub words: String,
}

/// How much a squad has used of something that is limited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// What follows "40 of 100".
    pub what: String,
    pub used: u32,
    pub limit: u32,
}

impl Account {
    pub fn new(what: impl Into<String>, used: u32, limit: impl Into<u32>) -> Self {
        Self {
            what: what.into(),
            used,
            limit: limit.into(),
        }
    }
}

/// Something of which a card in a squad may have more or fewer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitting {
    pub name: String,
    pub count: u8,
    pub most: u8,
    /// What it is and what one costs, in a few words.
    pub cost: String,
    pub model: PieceTemplate,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outfit {
    pub points: u16,
    pub fittings: Vec<Fitting>,
    pub accounts: Vec<Account>,
}

/// One weapon against one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub weapon: String,
    pub in_the_open: Odds,
    /// `None` if cover makes no difference.
    pub in_cover: Option<Odds>,
}

/// The cards of a spreadsheet.
pub struct Spreadsheet {
    /// As a faction file.
    pub faction: Source,
    /// For each card, its main numbers.
    pub cards: Vec<serde_json::Value>,
    pub warnings: Vec<Problem>,
}

pub trait Roster: Send + Sync {
    /// Faction by faction.
    fn entries(&self) -> &[CardEntry];

    fn face(&self, card: CardId, unit: LengthUnit) -> Face;

    fn duel(&self, attacker: CardId, target: CardId) -> Vec<Duel>;

    /// The usual limits on a squad, by name.
    fn limits(&self) -> Vec<(&'static str, u16)>;

    fn accounts(&self, squad: &SquadList, limit: u16) -> Vec<Account>;

    /// What one of a pick costs as it is fitted out, what it has, and what that uses up.
    fn outfit(&self, squad: &SquadList, pick: &Pick) -> Outfit;

    /// The cards that it still has, as they are fitted out.
    fn faces(&self, squad: &SquadList, unit: LengthUnit) -> Vec<Face>;
    /// Every reason why a squad is not legal.
    fn objections(&self, squad: &SquadList, limit: u16) -> Vec<String>;

    /// Adds cards at random while any fits. Of many tries, a legal one that spends most is kept.
    fn fill(&self, squad: &mut SquadList, faction: &str, limit: u16, rng: &mut SeededRng);

    /// Those whose cards are gone too.
    fn squads(&self) -> &[SquadList];

    /// The cards of a faction or a squad, by its name or its file, with that name. A squad's may repeat.
    fn cards_of(&self, name: &str, unit: LengthUnit) -> Result<(String, Vec<Face>), Problem>;

    fn edit(&self, card: CardId) -> Box<dyn CardDraft>;

    fn new_card(&self, faction: &str) -> Box<dyn CardDraft>;

    /// How well a worksheet's headings suit these cards. `None` if it has no such headings.
    fn fit(&self, worksheet: &Worksheet) -> Option<isize>;

    /// Every fault at once.
    fn read_spreadsheet(&self, workbook: &Workbook) -> Result<Spreadsheet, Problem>;

    /// A faction, by its name or its file.
    fn write_spreadsheet(&self, faction: &str) -> Result<Table, Problem>;

    /// Adds a faction file's cards to the user's, in place of any of the same names.
    fn adopt(&self, faction: &Source, home: &Home) -> Result<Vec<Backup>, Problem>;

    /// Takes one of the user's cards out of its file.
    fn discard(&self, card: CardId) -> Result<Option<Backup>, Problem>;

    fn find(&self, faction: &str, name: &str) -> Option<&CardEntry> {
        let same = |a: &str, b: &str| {
            a.trim()
                .chars()
                .flat_map(char::to_lowercase)
                .eq(b.trim().chars().flat_map(char::to_lowercase))
        };
        self.entries()
            .iter()
            .find(|entry| same(&entry.model.name, name) && same(&entry.faction, faction))
    }

    /// The cards that hold every word of a query.
    fn search(&self, query: &str) -> Vec<&CardEntry> {
        let query = query.to_lowercase();
        self.entries()
            .iter()
            .filter(|entry| {
                query
                    .split_whitespace()
                    .all(|word| entry.words.contains(word))
            })
            .collect()
    }
}

/// A card, ready to print.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub model: PieceTemplate,
    pub sheet: Sheet,
    /// The names of the counters that go with it on a real table.
    pub tokens: Vec<String>,
}

/// A card while it is being edited.
pub trait CardDraft: Send + Sync {
    fn fill_in(&mut self, fields: &mut dyn Fields);

    fn face(&self, unit: LengthUnit) -> Face;

    fn faction(&self) -> &str;

    /// The names of its picture and its miniature.
    fn art(&mut self) -> [&mut Option<String>; 2];

    /// Why it cannot be saved yet.
    fn fault(&self) -> Option<String>;

    /// Makes it a new card like this one.
    fn duplicate(&mut self);

    /// Whether it is the card of this faction and name, edited.
    fn replaces(&self, faction: &str, name: &str) -> bool;

    /// Into the user's folder.
    fn save(&self, home: &Home) -> Result<Option<Backup>, Problem>;
}

/// The parts of a form, which a rule set lays out and the window draws. A `label` names a field for
/// screen readers; `words` are what is shown.
pub trait Fields {
    fn heading(&mut self, words: &str);

    fn row(&mut self, contents: &mut dyn FnMut(&mut dyn Fields));

    /// One item of a list, set apart. False if it is to be taken out.
    fn item(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) -> bool;

    fn words(&mut self, words: &str);

    /// About so many letters wide.
    fn text(&mut self, label: &str, value: &mut String, letters: u8);

    /// `show` words a value.
    fn number(
        &mut self,
        label: &str,
        value: i32,
        range: RangeInclusive<i32>,
        show: fn(i32) -> String,
    ) -> i32;

    fn length(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>);

    /// A length that is usually given in millimetres.
    fn millimetres(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>);

    /// Whether the number in this field is one that the player typed, which nothing else may then change.
    fn was_typed(&self, _label: &str) -> bool {
        false
    }

    /// Returns the index of the one that is chosen.
    fn choice(&mut self, label: &str, chosen: usize, names: &[&str]) -> usize;

    fn button(&mut self, words: &str) -> bool;
}
