//! The squads of a trial, and a name for each squad and card that no other one in its figures has.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::content::{Named, name_key, unused_name};
use crate::engine::{Lineup, LineupCard, PerPlayer, SquadList, Summary};

pub struct Entrants(Vec<Entrant>);

struct Entrant {
    lineup: Lineup,
    label: String,
    /// The label of each of its models, by the model's own name.
    models: BTreeMap<String, String>,
}

/// Where the cards with a model of some name come from. Two with the same origin count as one in
/// the figures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Origin<'a> {
    faction: &'a str,
    path: Option<&'a Path>,
}

impl<'a> Origin<'a> {
    fn of(card: &'a LineupCard) -> Self {
        Self {
            faction: &card.faction,
            path: card.path.as_deref(),
        }
    }
}

/// Adds a squad to the list, and returns its index. One that is there already, by whatever way its
/// file was named, is not added again.
pub fn enter(lineups: &mut Vec<Lineup>, lineup: Lineup) -> usize {
    let real_path = |lineup: &Lineup| {
        lineup
            .path
            .as_ref()
            .map(|path| path.canonicalize().unwrap_or(path.clone()))
    };
    let known = lineups
        .iter()
        .position(|other| other.name == lineup.name && real_path(other) == real_path(&lineup));
    known.unwrap_or_else(|| {
        lineups.push(lineup);
        lineups.len() - 1
    })
}

impl Entrants {
    pub fn new(lineups: Vec<Lineup>) -> Self {
        let model_labels = model_labels(&lineups);
        let mut taken: BTreeSet<String> = lineups
            .iter()
            .map(|lineup| name_key(&lineup.name))
            .collect();
        let mut entrants = Vec::new();
        for lineup in &lineups {
            let namesakes = lineups
                .iter()
                .filter(|other| name_key(&other.name) == name_key(&lineup.name));
            let label = match namesakes.count() {
                1 => lineup.name.clone(),
                _ => {
                    let named = Named {
                        name: &lineup.name,
                        path: lineup.path.as_deref(),
                    };
                    unused_name(named.qualified(), &mut taken)
                }
            };
            let mut models = BTreeMap::new();
            for card in &lineup.cards {
                for model in &card.models {
                    if let Some(label) = model_labels.get(&(model.as_str(), Origin::of(card))) {
                        models.entry(model.clone()).or_insert_with(|| label.clone());
                    }
                }
            }
            entrants.push(Entrant {
                lineup: lineup.clone(),
                label,
                models,
            });
        }
        Self(entrants)
    }

    /// Puts the entrants' labels into a battle's summary. `squads` are the indices of the entrants
    /// that the players have.
    pub fn relabel(&self, mut summary: Summary, squads: &PerPlayer<usize>) -> Summary {
        let seated = squads.map(|&place| &self.0[place]);
        summary.squads = seated.map(|entrant| entrant.label.clone());
        for part in &mut summary.parts {
            if let Some(label) = seated[part.owner].models.get(&part.card) {
                part.card.clone_from(label);
            }
        }
        summary
    }

    /// The label and the list of the entrant with this index.
    pub fn squad(&self, place: usize) -> (&str, &SquadList) {
        let entrant = &self.0[place];
        (&entrant.label, &entrant.lineup.list)
    }

    pub fn ignored(&self) -> Vec<String> {
        let cards = self.0.iter().flat_map(|entrant| &entrant.lineup.cards);
        let sentence = |card: &LineupCard| {
            let abilities = card.in_words.join(", ");
            format!(
                "The figures leave out what {} has only in words, which bots cannot play: {abilities}",
                card.name
            )
        };
        let sentences: BTreeSet<String> = cards
            .filter(|card| !card.in_words.is_empty())
            .map(sentence)
            .collect();
        sentences.into_iter().collect()
    }
}

/// A label for each model whose name is used by cards of several origins: its faction if that tells
/// it apart, or else its file.
fn model_labels(lineups: &[Lineup]) -> BTreeMap<(&str, Origin<'_>), String> {
    let mut origins: BTreeMap<&str, BTreeSet<Origin>> = BTreeMap::new();
    for card in lineups.iter().flat_map(|lineup| &lineup.cards) {
        for model in &card.models {
            origins.entry(model).or_default().insert(Origin::of(card));
        }
    }
    let mut taken: BTreeSet<String> = origins.keys().map(|model| name_key(model)).collect();
    let mut labels = BTreeMap::new();
    for (&model, origins) in origins.iter().filter(|(_, origins)| origins.len() > 1) {
        for &origin in origins {
            let same_faction = origins
                .iter()
                .filter(|other| other.faction == origin.faction);
            let wanted = match same_faction.count() {
                1 => format!("{model} ({})", origin.faction),
                _ => Named {
                    name: model,
                    path: origin.path,
                }
                .qualified(),
            };
            labels.insert((model, origin), unused_name(wanted, &mut taken));
        }
    }
    labels
}
