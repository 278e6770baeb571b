//! A squad with its cards, whole.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameCard;
use super::factions::{Faction, Holding};
use crate::content::{Fault, Shelf, unknown_name};
use crate::engine::{Pick, SquadList};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad<C> {
    pub name: String,
    pub cards: Vec<Arc<C>>,
}

impl<C: GameCard> Squad<C> {
    pub(super) fn resolve(list: &SquadList, factions: &Shelf<Faction<C>>) -> Result<Self, Fault> {
        let mut cards = Vec::new();
        Fault::each("units", &list.units, |pick| {
            cards.extend(std::iter::repeat_n(
                card_for(list, pick, factions)?,
                pick.count,
            ));
            Ok(())
        })?;
        Ok(Self {
            name: list.name.clone(),
            cards,
        })
    }

    /// Less the cards that are gone.
    pub(super) fn remains(list: &SquadList, factions: &Shelf<Faction<C>>) -> Self {
        let each = |pick: &Pick| {
            Some(std::iter::repeat_n(
                card_for(list, pick, factions).ok()?,
                pick.count,
            ))
        };
        Self {
            name: list.name.clone(),
            cards: list.units.iter().filter_map(each).flatten().collect(),
        }
    }

    pub fn points(&self) -> u32 {
        self.cards.iter().map(|card| u32::from(card.points())).sum()
    }

    /// Its factions, each once.
    pub fn factions(&self) -> Vec<&str> {
        let mut factions: Vec<&str> = self.cards.iter().map(|card| card.names()[0]).collect();
        factions.sort_unstable();
        factions.dedup();
        factions
    }

    /// "2 × Riveter, Dredger", of the cards that are to be named.
    pub fn roll_call(&self, named: impl Fn(&C) -> bool) -> String {
        let names: Vec<&str> = self
            .cards
            .iter()
            .filter(|card| named(card))
            .map(|card| card.names()[1])
            .collect();
        let counted = |like: &[&str]| {
            if let [one] = like {
                (*one).into()
            } else {
                format!("{} × {}", like.len(), like[0])
            }
        };
        names
            .chunk_by(|a, b| a == b)
            .map(counted)
            .collect::<Vec<String>>()
            .join(", ")
    }

    /// The usual objections: too many points, and more than one faction.
    pub fn over_or_mixed(&self, limit: u16, may_mix: bool) -> Vec<String> {
        let points = self.points();
        let factions = self.factions();
        let dear = (points > limit.into())
            .then(|| format!("costs {points} points, over the limit of {limit}"));
        let mixed =
            (factions.len() > 1 && !may_mix).then(|| format!("mixes {}", factions.join(" and ")));
        dear.into_iter().chain(mixed).collect()
    }
}

pub(super) fn holding_for<C: GameCard>(
    list: &SquadList,
    pick: &Pick,
    factions: &Shelf<Faction<C>>,
) -> Result<Holding<C>, Fault> {
    let faction = factions
        .named(list.faction_of(pick))
        .map_err(|cause| Fault::at("faction", cause))?;
    faction.find(&pick.card).cloned().ok_or_else(|| {
        let names: Vec<&str> = faction
            .holdings
            .iter()
            .map(|holding| holding.label.text.as_str())
            .collect();
        Fault::at(
            "card",
            unknown_name(&format!("{} card", faction.name), &pick.card, &names),
        )
    })
}

pub(super) fn card_for<C: GameCard>(
    list: &SquadList,
    pick: &Pick,
    factions: &Shelf<Faction<C>>,
) -> Result<Arc<C>, Fault> {
    let card = holding_for(list, pick, factions)?.card;
    if pick.with.is_empty() {
        Ok(card)
    } else {
        card.fitted(&pick.with)
            .map(Arc::new)
            .map_err(|cause| Fault::at("with", cause))
    }
}
