//! Factions: the files that hold their cards, and finding a card by its name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameCard;
use crate::content::{
    Backup, FORMAT, Fault, Home, Kind, Label, Named, Problem, Source, ensure, is_default, labels,
    name_key, safe_file_name, store, to_ron, unused_path,
};

/// A card as the library holds it.
#[derive(Clone, Debug)]
pub struct Holding<C> {
    pub card: Arc<C>,
    /// The user's file that holds the card, or `None` for a built-in card.
    pub path: Option<PathBuf>,
    pub label: Label,
}

impl<C: GameCard> Holding<C> {
    pub fn new(card: C, source: &Source) -> Self {
        Self {
            label: Label::plain(card.name()),
            card: Arc::new(card),
            path: source.path.clone(),
        }
    }

    pub fn named(&self) -> Named<'_> {
        Named {
            name: self.card.name(),
            path: self.path.as_deref(),
        }
    }
}

/// Every card of one faction, from however many files.
#[derive(Clone, Debug)]
pub struct Faction<C> {
    pub name: String,
    pub notes: String,
    pub holdings: Vec<Holding<C>>,
}

impl<C: GameCard> Faction<C> {
    /// One card for each name: the one that the name means.
    pub fn cards(&self) -> impl Iterator<Item = &Arc<C>> {
        self.holdings
            .iter()
            .filter(|holding| !holding.label.displaced)
            .map(|holding| &holding.card)
    }

    /// Finds a card by its label. A qualified name still finds its card once the clash that called
    /// for it is gone.
    pub fn find(&self, name: &str) -> Option<&Holding<C>> {
        let wanted = name_key(name);
        let by_label = self
            .holdings
            .iter()
            .find(|holding| name_key(&holding.label.text) == wanted);
        by_label.or_else(|| {
            self.holdings
                .iter()
                .find(|holding| name_key(&holding.named().qualified()) == wanted)
        })
    }

    /// The built-in card of this name, even if a card of the user's stands in for it.
    pub fn find_built_in(&self, name: &str) -> Option<&Holding<C>> {
        let wanted = name_key(name);
        self.holdings
            .iter()
            .rfind(|holding| holding.path.is_none() && name_key(holding.named().name) == wanted)
    }

    /// Puts the cards that share a name together, and labels them. Call it once all the cards are
    /// in.
    pub fn settle_names(&mut self) {
        let mut places: BTreeMap<String, usize> = BTreeMap::new();
        for (index, holding) in self.holdings.iter().enumerate() {
            places
                .entry(name_key(holding.named().name))
                .or_insert(index);
        }
        self.holdings
            .sort_by_cached_key(|holding| places[&name_key(holding.named().name)]);
        let named: Vec<Named> = self.holdings.iter().map(Holding::named).collect();
        let labels = labels(&format!("{} card", self.name), &named);
        for (holding, label) in self.holdings.iter_mut().zip(labels) {
            holding.label = label;
        }
    }
}

/// A file of cards.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Faction", deny_unknown_fields)]
pub struct FactionFile<C> {
    format: u32,
    #[serde(default)]
    rules: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// In memory each card names its faction. On disk a card of the file's own faction leaves it
    /// out.
    pub cards: Vec<C>,
}

/// What tells a card from every other: the name keys of its faction and its name.
pub fn key(card: &impl GameCard) -> [String; 2] {
    [card.faction(), card.name()].map(name_key)
}

impl<C: GameCard> FactionFile<C> {
    pub fn new(name: &str, cards: Vec<C>) -> Self {
        Self {
            format: FORMAT,
            rules: C::RULES.into(),
            name: name.into(),
            notes: String::new(),
            cards,
        }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        source.is_for(C::RULES)?;
        let mut file: Self = source.parse(Kind::Faction)?;
        for card in &mut file.cards {
            let faction = card.faction_mut();
            if faction.trim().is_empty() {
                faction.clone_from(&file.name);
            }
        }
        file.validate().map_err(|fault| source.blame(fault))?;
        Ok(file)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(
            !self.name.trim().is_empty(),
            "name",
            "a faction needs a name",
        )?;
        let mut keys = BTreeSet::new();
        Fault::each("cards", &self.cards, |card| {
            card.fault()?;
            ensure(
                keys.insert(key(card)),
                "name",
                format!("there is already a card named {}", card.name()),
            )
        })
    }

    pub fn into_text(mut self) -> Result<String, Problem> {
        self.validate().map_err(Problem::new)?;
        for card in &mut self.cards {
            let faction = card.faction_mut();
            if *faction == self.name {
                faction.clear();
            }
        }
        to_ron(Kind::Faction, &self, 4)
    }

    /// Changes the cards of a file as it is on disk now. Makes the file if there is none.
    pub fn change(
        path: &Path,
        faction: &str,
        change: impl FnOnce(&mut Vec<C>),
    ) -> Result<Option<Backup>, Problem> {
        let mut file = if path.exists() {
            Self::load(&Source::read(path)?)?
        } else {
            Self::new(faction, Vec::new())
        };
        change(&mut file.cards);
        store(path, file.into_text()?)
    }

    /// The file for the user's new cards of a faction. It is never a file that holds something
    /// else.
    pub fn path_for(home: &Home, faction: &str) -> PathBuf {
        let usual = home
            .units()
            .join(format!("{}.ron", safe_file_name(faction)));
        let fits = !usual.exists()
            || Source::read(&usual)
                .and_then(|source| Self::load(&source))
                .is_ok();
        if fits {
            usual
        } else {
            unused_path(&home.units(), faction, "ron")
        }
    }
}

/// Replaces the card of the same faction and name, or else adds the card at the end.
pub fn put<C: GameCard>(cards: &mut Vec<C>, card: C) {
    let wanted = key(&card);
    match cards.iter().position(|other| key(other) == wanted) {
        Some(index) => cards[index] = card,
        None => cards.push(card),
    }
}
