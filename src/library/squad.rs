//! A squad that holds its cards, as a battle uses it, and how one is made from a list of names.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::factions::{Faction, Holding};
use super::{CardProfile, GameCard};
use crate::content::{Fault, Shelf, unknown_name};
use crate::engine::{Pick, SquadList};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Squad<C> {
    pub name: String,
    /// One card for each model.
    pub cards: Vec<Arc<C>>,
}

impl<C: GameCard> Squad<C> {
    /// Looks up every card of a list, and fails if one is gone from the library.
    pub(super) fn resolve(list: &SquadList, factions: &Shelf<Faction<C>>) -> Result<Self, Fault> {
        let mut cards = Vec::new();
        Fault::each("units", &list.units, |pick| {
            let find = |name: &str| {
                let other = Pick {
                    card: name.into(),
                    ..pick.clone()
                };
                let found = holding_for(list, &other, factions);
                found
                    .map(|holding| holding.card)
                    .map_err(|fault| fault.cause)
            };
            let card = card_for(list, pick, factions)?
                .with_named_cards(&find)
                .map_err(|cause| Fault::at("card", cause))?;
            cards.extend(std::iter::repeat_n(card, pick.count));
            Ok(())
        })?;
        Ok(Self {
            name: list.name.clone(),
            cards,
        })
    }

    /// Like [`Self::resolve`], but leaves out the cards that are gone.
    pub(super) fn remains(list: &SquadList, factions: &Shelf<Faction<C>>) -> Self {
        let mut cards = Vec::new();
        for pick in &list.units {
            if let Ok(card) = card_for(list, pick, factions) {
                cards.extend(std::iter::repeat_n(card, pick.count));
            }
        }
        Self {
            name: list.name.clone(),
            cards,
        }
    }
}

impl<C: CardProfile> Squad<C> {
    pub fn points(&self) -> u32 {
        self.cards.iter().map(|card| u32::from(card.points())).sum()
    }

    /// The squad's factions, each once.
    pub fn factions(&self) -> Vec<&str> {
        let mut factions: Vec<&str> = self.cards.iter().map(|card| card.faction()).collect();
        factions.sort_unstable();
        factions.dedup();
        factions
    }

    /// Lists the cards that `named` accepts, as in "2 × Riveter, Dredger".
    pub fn roll_call(&self, named: impl Fn(&C) -> bool) -> String {
        let names: Vec<&str> = self
            .cards
            .iter()
            .filter(|card| named(card))
            .map(|card| card.name())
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
        let mut objections = Vec::new();
        if points > u32::from(limit) {
            objections.push(format!("costs {points} points, over the limit of {limit}"));
        }
        if factions.len() > 1 && !may_mix {
            objections.push(format!("mixes {}", factions.join(" and ")));
        }
        objections
    }
}

/// Finds the card that a pick names, as the library holds it.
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

/// Finds the card that a pick names, and gives it the pick's fittings.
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
