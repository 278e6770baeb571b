//! Faction files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Design;
use crate::content::{
    FORMAT, Fault, Home, Kind, Problem, Source, ensure, is_default, safe_file_name, store, to_ron, unused_path,
};

/// Every card of one faction, from however many files, each with the user's file that it is in.
#[derive(Clone, Debug)]
pub struct Faction<C> {
    pub name: String,
    pub notes: String,
    pub cards: Vec<(Arc<C>, Option<PathBuf>)>,
}

impl<C: Design> Faction<C> {
    pub fn card(&self, name: &str) -> Option<&Arc<C>> {
        let name = name.trim().to_lowercase();
        self.cards.iter().map(|card| &card.0).find(|card| card.names()[1].to_lowercase() == name)
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Faction", deny_unknown_fields)]
pub struct FactionFile<C> {
    format: u32,
    #[serde(default)]
    rules: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// In memory, each names its faction.
    pub cards: Vec<C>,
}

/// What tells a card from every other.
pub fn key(card: &impl Design) -> [String; 2] {
    card.names().map(|name| name.trim().to_lowercase())
}

impl<C: Design> FactionFile<C> {
    pub fn new(name: &str, cards: Vec<C>) -> Self {
        Self { format: FORMAT, rules: C::RULES.into(), name: name.into(), notes: String::new(), cards }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        source.is_for(C::RULES)?;
        let mut file: Self = source.parse(Kind::Faction)?;
        let factions = file.cards.iter_mut().map(|card| card.names_mut()).map(|[faction, _]| faction);
        factions.filter(|faction| faction.trim().is_empty()).for_each(|faction| faction.clone_from(&file.name));
        file.validate().map_err(|fault| source.blame(fault))?;
        Ok(file)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(!self.name.trim().is_empty(), "name", "a faction needs a name")?;
        let mut keys = BTreeSet::new();
        Fault::each("cards", &self.cards, |card| {
            card.fault()?;
            ensure(keys.insert(key(card)), "name", format!("there is already a card named {}", card.names()[1]))
        })
    }

    pub fn into_text(mut self) -> Result<String, Problem> {
        self.validate().map_err(Problem::new)?;
        self.cards.iter_mut().filter(|card| card.names()[0] == self.name).for_each(|card| card.names_mut()[0].clear());
        to_ron(Kind::Faction, &self, 4)
    }

    /// Changes a file as it is on disk now.
    pub fn change(path: &Path, faction: &str, change: impl FnOnce(&mut Vec<C>)) -> Result<(), Problem> {
        let old = path.exists().then(|| Source::read(path)).transpose()?;
        let mut file = old.as_ref().map_or_else(|| Ok(Self::new(faction, Vec::new())), Self::load)?;
        change(&mut file.cards);
        store(path, &file.into_text()?)
    }

    /// Where the user's new cards of a faction go: never into a file that is something else.
    pub fn path_for(home: &Home, faction: &str) -> PathBuf {
        let usual = home.units().join(format!("{}.ron", safe_file_name(faction)));
        let fits = !usual.exists() || Source::read(&usual).and_then(|source| Self::load(&source)).is_ok();
        if fits { usual } else { unused_path(&home.units(), faction, "ron") }
    }
}

/// Puts a card in place of the one of its name, or else last.
pub fn put<C: Design>(cards: &mut Vec<C>, card: C) {
    let wanted = key(&card);
    match cards.iter().position(|other| key(other) == wanted) {
        Some(index) => cards[index] = card,
        None => cards.push(card),
    }
}
