//! Faction and turret files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{
    FORMAT, Fault, Home, Kind, Problem, Source, ensure, is_default, safe_file_name, to_ron, unused_path, write_whole,
};
use crate::rules::nebula::{Card, NAME};

/// Every card of one faction, from however many files, each with the user's file that it is in.
#[derive(Clone, Debug, Default)]
pub struct Faction {
    pub name: String,
    pub notes: String,
    pub cards: Vec<(Arc<Card>, Option<PathBuf>)>,
}

impl Faction {
    pub fn card(&self, name: &str) -> Option<&Arc<Card>> {
        let name = name.trim().to_lowercase();
        self.cards.iter().map(|card| &card.0).find(|card| card.name.to_lowercase() == name)
    }
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename = "Faction", deny_unknown_fields)]
pub struct FactionFile {
    format: u32,
    #[serde(default)]
    rules: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// In memory, each names its faction.
    pub cards: Vec<Card>,
}

/// What tells a card from every other.
pub fn key(card: &Card) -> [String; 2] {
    [&card.faction, &card.name].map(|name| name.trim().to_lowercase())
}

impl FactionFile {
    pub fn new(name: &str, cards: Vec<Card>) -> Self {
        Self { format: FORMAT, rules: NAME.into(), name: name.into(), notes: String::new(), cards }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        let mut file: Self = source.parse(Kind::Faction)?;
        file.cards
            .iter_mut()
            .filter(|card| card.faction.trim().is_empty())
            .for_each(|card| card.faction.clone_from(&file.name));
        file.validate().map_err(|fault| source.blame(fault))?;
        Ok(file)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(!self.name.trim().is_empty(), "name", "a faction needs a name")?;
        let mut keys = BTreeSet::new();
        Fault::each("cards", &self.cards, |card| {
            card.validate_unit()?;
            ensure(keys.insert(key(card)), "name", format!("there is already a card named {}", card.name))
        })
    }

    pub fn into_text(mut self) -> Result<String, Problem> {
        self.validate().map_err(Problem::new)?;
        self.cards.iter_mut().filter(|card| card.faction == self.name).for_each(|card| card.faction.clear());
        to_ron(Kind::Faction, &self, 4)
    }

    /// Changes a file as it is on disk now, and keeps what it held as `NAME.ron.bak`.
    pub fn change(path: &Path, faction: &str, change: impl FnOnce(&mut Vec<Card>)) -> Result<(), Problem> {
        let old = path.exists().then(|| Source::read(path)).transpose()?;
        let mut file = old.as_ref().map_or_else(|| Ok(Self::new(faction, Vec::new())), Self::load)?;
        change(&mut file.cards);
        let text = file.into_text()?;
        old.map_or(Ok(()), |old| write_whole(&path.with_extension("ron.bak"), old.text))?;
        write_whole(path, text)
    }

    /// Where the user's new cards of a faction go: never into a file that is something else.
    pub fn path_for(home: &Home, faction: &str) -> PathBuf {
        let usual = home.units().join(format!("{}.ron", safe_file_name(faction)));
        let fits = !usual.exists() || Source::read(&usual).and_then(|source| Self::load(&source)).is_ok();
        if fits { usual } else { unused_path(&home.units(), faction, "ron") }
    }
}

/// Puts a card in place of the one of its name, or else last.
pub fn put(cards: &mut Vec<Card>, card: Card) {
    let wanted = key(&card);
    match cards.iter().position(|other| key(other) == wanted) {
        Some(index) => cards[index] = card,
        None => cards.push(card),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Turret {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "rules")]
    _rules: String,
    card: Card,
}

pub fn load_turret(source: &Source) -> Result<Card, Problem> {
    let Turret { card, .. } = source.parse(Kind::Turret)?;
    let checked = card.validate().and_then(|()| ensure(card.tokens.is_empty(), "tokens", "a turret takes no tokens"));
    checked.map_err(|fault| source.blame(fault.inside("card")))?;
    Ok(card)
}
