//! Faction, turret and squad files, and what makes a squad legal.

use std::sync::Arc;

use serde::Deserialize;

use super::{Card, Options, Squad};
use crate::content::{Fault, Kind, Problem, Shelf, Source, ensure, unknown_name};

/// The most models on one side.
pub const MOST_MODELS: usize = 200;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Faction {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "rules")]
    _rules: String,
    pub name: String,
    #[serde(default)]
    pub notes: String,
    pub cards: Vec<Card>,
}

impl Faction {
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let mut faction: Self = source.parse(Kind::Faction)?;
        faction.validate().map_err(|fault| source.blame(fault))?;
        faction.cards.iter_mut().for_each(|card| card.faction.clone_from(&faction.name));
        Ok(faction)
    }

    fn validate(&self) -> Result<(), Fault> {
        ensure(!self.name.trim().is_empty(), "name", "a faction needs a name")?;
        let mut names = std::collections::BTreeSet::new();
        Fault::each("cards", &self.cards, |card| {
            card.validate()?;
            ensure(!card.tokens.is_empty(), "tokens", "a unit needs at least one action token, such as Move")?;
            ensure(
                names.insert(card.name.to_lowercase()),
                "name",
                format!("there is already a card named {}", card.name),
            )
        })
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

#[derive(Deserialize)]
#[serde(rename = "Squad", deny_unknown_fields)]
struct SquadFile {
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default, rename = "rules")]
    _rules: String,
    name: String,
    faction: String,
    units: Vec<Pick>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pick {
    card: String,
    /// One if left out.
    #[serde(default)]
    count: Option<usize>,
    /// The squad's own if left out.
    #[serde(default)]
    faction: Option<String>,
}

impl Squad {
    pub(super) fn load(source: &Source, factions: &Shelf<Faction>) -> Result<Self, Problem> {
        let file: SquadFile = source.parse(Kind::Squad)?;
        Self::resolve(file, factions).map_err(|fault| source.blame(fault))
    }

    fn resolve(file: SquadFile, factions: &Shelf<Faction>) -> Result<Self, Fault> {
        ensure(!file.name.trim().is_empty(), "name", "a squad needs a name")?;
        let faction = |name: &str| factions.named(name).map_err(|cause| Fault::at("faction", cause));
        let own = faction(&file.faction)?;
        let mut cards = Vec::new();
        Fault::each("units", &file.units, |pick| {
            let faction = pick.faction.as_deref().map_or(Ok(own.clone()), faction)?;
            let card = faction.cards.iter().find(|card| card.name.to_lowercase() == pick.card.trim().to_lowercase());
            let card = card.ok_or_else(|| {
                let names: Vec<&str> = faction.cards.iter().map(|card| card.name.as_str()).collect();
                Fault::at("card", unknown_name(&format!("{} card", faction.name), &pick.card, &names))
            })?;
            let count = pick.count.unwrap_or(1);
            ensure(
                count <= MOST_MODELS - cards.len(),
                "count",
                format!("over the limit of {MOST_MODELS} models a side"),
            )?;
            cards.extend(std::iter::repeat_n(Arc::new(card.clone()), count));
            Ok(())
        })?;
        ensure(!cards.is_empty(), "units", "a squad needs at least one unit")?;
        Ok(Self { name: file.name, cards })
    }

    pub fn points(&self) -> u32 {
        self.cards.iter().map(|card| u32::from(card.points)).sum()
    }

    /// Its factions, each once.
    pub fn factions(&self) -> Vec<&str> {
        let mut factions: Vec<&str> = self.cards.iter().map(|card| card.faction.as_str()).collect();
        factions.sort_unstable();
        factions.dedup();
        factions
    }

    pub fn legal(&self, options: &Options) -> Result<(), String> {
        let (name, points, factions) = (&self.name, self.points(), self.factions());
        if points > options.points.into() {
            Err(format!("{name} costs {points} points, over the limit of {}", options.points))
        } else if factions.len() > 1 && !options.mixed_factions {
            Err(format!("{name} mixes {}, and mixed factions are off", factions.join(" and ")))
        } else {
            Ok(())
        }
    }
}
