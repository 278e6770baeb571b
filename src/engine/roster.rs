//! [`Roster`]: a rule set's cards, as the squad builder, the card editor and the printer see them.

use std::ops::RangeInclusive;

use super::{Odds, Pick, PieceTemplate, SeededRng, Sheet, SquadList};
use crate::content::table::{Table, Workbook, Worksheet};
use crate::content::{Backup, Home, Label, Problem, Source};
use crate::engine::figure::CardArt;
use crate::geometry::{Base, Length, LengthUnit};

/// A card's place in [`Roster::entries`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(pub usize);

/// One card in the squad builder's list.
#[derive(Clone, Debug)]
pub struct CardEntry {
    pub id: CardId,
    pub faction: String,
    pub points: u16,
    /// A word or a number to list the card by.
    pub tag: String,
    /// The card's model, whose name is the text of `label`.
    pub model: PieceTemplate,
    pub label: Label,
    /// Whether the card is in the user's folder.
    pub own: bool,
    /// All the text on the card, in lower case, for searching.
    pub words: String,
}

/// How much a squad has used of something that is limited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    /// The words that follow the numbers, as "points" does in "40 of 100 points".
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
    /// Says in a few words what the fitting is and what one costs.
    pub cost: String,
    pub model: PieceTemplate,
}

/// A card as it is fitted out: what it costs, what it has, and what that uses up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outfit {
    pub points: u16,
    pub fittings: Vec<Fitting>,
    pub accounts: Vec<Account>,
}

/// The odds of damage for one weapon against one target.
#[derive(Clone, Debug, PartialEq)]
pub struct Duel {
    pub weapon: String,
    pub in_the_open: Odds,
    /// The odds against a target in cover, or `None` if cover makes no difference.
    pub in_cover: Option<Odds>,
}

/// The cards that were read from a spreadsheet.
pub struct Spreadsheet {
    /// The cards, as a faction file.
    pub faction: Source,
    /// The main numbers of each card.
    pub cards: Vec<serde_json::Value>,
    pub warnings: Vec<Problem>,
}

/// All the cards and squad lists of one rule set, with its card type erased. A `limit` argument is
/// a limit on the size of a squad, such as one of [`Self::limits`].
pub trait Roster: CardIndex + SquadBuilding + CardStore + CardSheets + Send + Sync {}

/// Looking cards up, to show, compare or print them.
pub trait CardIndex {
    /// Every card, faction by faction.
    fn entries(&self) -> &[CardEntry];

    /// A card, ready to show or print.
    fn face(&self, card: CardId, unit: LengthUnit) -> Face;

    /// The odds for each of the attacker's weapons against the target.
    fn duel(&self, attacker: CardId, target: CardId) -> Vec<Duel>;

    /// The name and the cards of a faction or a squad, found by its name or its path. A squad's
    /// cards may repeat.
    fn cards_of(&self, name: &str, unit: LengthUnit) -> Result<(String, Vec<Face>), Problem>;

    /// Finds a card by its faction and its name, in any letter case.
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

    /// The cards whose text holds every word of a query.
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

/// What the squad builder asks about a squad.
pub trait SquadBuilding {
    /// The usual limits on a squad, by name.
    fn limits(&self) -> Vec<(&'static str, u16)>;

    /// How much a squad has used of each thing that is limited.
    fn accounts(&self, squad: &SquadList, limit: u16) -> Vec<Account>;

    /// The cost and fittings of one copy of a pick's card, and what the fittings use up.
    fn outfit(&self, squad: &SquadList, pick: &Pick) -> Outfit;

    /// A squad's cards as they are fitted out, leaving out those that are gone from the library.
    fn faces(&self, squad: &SquadList, unit: LengthUnit) -> Vec<Face>;

    /// Every reason why a squad is not legal.
    fn objections(&self, squad: &SquadList, limit: u16) -> Vec<String>;

    /// Adds cards at random while any fits. Of many tries, keeps a legal one that spends most.
    fn fill(&self, squad: &mut SquadList, faction: &str, limit: u16, rng: &mut SeededRng);

    /// Every squad list, including those whose cards are gone from the library.
    fn squads(&self) -> &[SquadList];
}

/// Changing the user's own cards.
pub trait CardStore {
    /// Opens a card for editing.
    fn edit(&self, card: CardId) -> Box<dyn CardDraft>;

    /// Opens a blank card of a faction for editing.
    fn new_card(&self, faction: &str) -> Box<dyn CardDraft>;

    /// Adds a faction file's cards to the user's, in place of any of the same names.
    fn adopt(&self, faction: &Source, home: &Home) -> Result<Vec<Backup>, Problem>;

    /// Takes one of the user's cards out of its file.
    fn discard(&self, card: CardId) -> Result<Option<Backup>, Problem>;
}

/// Cards in spreadsheets.
pub trait CardSheets {
    /// Scores how well a worksheet's headings suit this rule set's cards. Returns `None` if the
    /// worksheet has no such headings.
    fn fit(&self, worksheet: &Worksheet) -> Option<isize>;

    /// Reads cards from a workbook. An error lists every fault at once.
    fn read_spreadsheet(&self, workbook: &Workbook) -> Result<Spreadsheet, Problem>;

    /// Lays out a faction, found by its name or its path, as a spreadsheet.
    fn write_spreadsheet(&self, faction: &str) -> Result<Table, Problem>;
}

/// A card, ready to show or print.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    pub model: PieceTemplate,
    pub sheet: Sheet,
    /// The names of the counters that go with the card on a real table.
    pub tokens: Vec<String>,
}

/// A card while it is being edited.
pub trait CardDraft: Send + Sync {
    /// Lays out the card's form, and takes in whatever the player has changed.
    fn fill_in(&mut self, fields: &mut dyn Fields);

    /// The card as it now stands.
    fn face(&self, unit: LengthUnit) -> Face;

    fn faction(&self) -> &str;

    /// The card's own picture and miniature, for changing.
    fn art(&mut self) -> CardArt<'_>;

    /// Why the card cannot be saved yet, if it cannot.
    fn fault(&self) -> Option<String>;

    /// Turns the draft into a new card, so that saving it leaves the original alone.
    fn duplicate(&mut self);

    /// Whether the draft is an edit of the card with this faction and name.
    fn replaces(&self, faction: &str, name: &str) -> bool;

    /// Saves the card in the user's folder.
    fn save(&self, home: &Home) -> Result<Option<Backup>, Problem>;
}

/// The parts of a form, which a rule set lays out and the window draws. A `label` names a field for
/// screen readers; `words` are what is shown.
pub trait Fields {
    fn heading(&mut self, words: &str);

    /// Lays out `contents` side by side.
    fn row(&mut self, contents: &mut dyn FnMut(&mut dyn Fields));

    /// Lays out one item of a list, set apart from the others. Returns false if the item is to be
    /// removed.
    fn item(&mut self, contents: &mut dyn FnMut(&mut dyn Fields)) -> bool;

    /// Shows text that cannot be edited.
    fn words(&mut self, words: &str);

    /// A text field that is about `letters` letters wide.
    fn text(&mut self, label: &str, value: &mut String, letters: u8);

    /// A number field, whose value `show` formats. Returns the new value.
    fn number(
        &mut self,
        label: &str,
        value: i32,
        range: RangeInclusive<i32>,
        show: fn(i32) -> String,
    ) -> i32;

    fn length(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>);

    /// A field for a length that is usually given in millimetres.
    fn millimetres(&mut self, label: &str, value: &mut Length, range: RangeInclusive<Length>);

    /// A field for a base of any shape, each of whose sizes is in `range`.
    fn base(&mut self, label: &str, value: &mut Base, range: RangeInclusive<Length>);

    /// Whether the number in this field is one that the player typed, which nothing else may then
    /// change.
    fn was_typed(&self, _label: &str) -> bool {
        false
    }

    /// A choice among `names`. Returns the index of the one that is now chosen.
    fn choice(&mut self, label: &str, chosen: usize, names: &[&str]) -> usize;

    /// A button. Returns whether it was pressed.
    fn button(&mut self, words: &str) -> bool;
}
