//! A squad's cards, and what makes it legal.

use super::cards::Faction;
use super::{Options, Squad};
use crate::content::{Fault, Shelf, unknown_name};
use crate::engine::SquadList;

impl Squad {
    pub(super) fn resolve(list: &SquadList, factions: &Shelf<Faction>) -> Result<Self, Fault> {
        let mut cards = Vec::new();
        Fault::each("units", &list.units, |pick| {
            let faction = factions.named(list.faction_of(pick)).map_err(|cause| Fault::at("faction", cause))?;
            let card = faction.card(&pick.card).ok_or_else(|| {
                let names: Vec<&str> = faction.cards.iter().map(|card| card.0.name.as_str()).collect();
                Fault::at("card", unknown_name(&format!("{} card", faction.name), &pick.card, &names))
            })?;
            cards.extend(std::iter::repeat_n(card.clone(), pick.count));
            Ok(())
        })?;
        Ok(Self { name: list.name.clone(), cards })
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

    /// Each reason why it is not legal, to follow its name.
    pub fn objections(&self, options: &Options) -> Vec<String> {
        let (points, factions) = (self.points(), self.factions());
        let dear = (points > options.points.into())
            .then(|| format!("costs {points} points, over the limit of {}", options.points));
        let mixed =
            (factions.len() > 1 && !options.mixed_factions).then(|| format!("mixes {}", factions.join(" and ")));
        dear.into_iter().chain(mixed).collect()
    }

    pub fn legal(&self, options: &Options) -> Result<(), String> {
        match &self.objections(options)[..] {
            [] => Ok(()),
            _ if options.any_squad => Ok(()),
            reasons => Err(format!(
                "{} {}. If you both agree to play it, allow any squad in the options",
                self.name,
                reasons.join(", and ")
            )),
        }
    }
}
