//! Outpost's cards in the library, and what makes a Deployment List legal.

mod duel;

use std::sync::Arc;

use super::state::ISSUED_ENTRIES;
use super::{Card, Kind, List, NAME, form, rule_set, show};
use crate::content::Fault;
use crate::engine::figure::CardArt;
use crate::engine::{Account, Duel, Face, Fields};
use crate::geometry::LengthUnit;
use crate::library::{CardForm, CardProfile, SquadRules};

impl Card {
    /// Something that this card needs in order to come into play, and that a list does not have.
    fn lacks(&self, list: &List) -> Option<&str> {
        let has = |name: &&String| {
            list.cards
                .iter()
                .any(|card| card.is.is_building() && card.is_named(name))
        };
        let untrained =
            self.is.is_field() && list.cards.iter().all(|card| card.is != Kind::Production);
        let unpaid =
            self.cost.crystals > 0 && list.cards.iter().all(|card| card.is != Kind::Extractor);
        let missing = self
            .needs
            .iter()
            .find(|name| !has(name))
            .map(String::as_str);
        missing
            .or(untrained.then_some("Production building"))
            .or(unpaid.then_some("Extractor"))
    }
}

impl CardProfile for Card {
    const RULES: &'static str = NAME;

    fn faction(&self) -> &str {
        &self.faction
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn faction_mut(&mut self) -> &mut String {
        &mut self.faction
    }

    fn name_mut(&mut self) -> &mut String {
        &mut self.name
    }

    fn fault(&self) -> Result<(), Fault> {
        self.validate()
    }

    fn points(&self) -> u16 {
        if self.is.is_center() {
            0
        } else {
            self.points.into()
        }
    }

    fn face(self: &Arc<Self>, unit: LengthUnit) -> Face {
        show::face(self, unit)
    }

    fn duel(self: &Arc<Self>, target: &Arc<Self>) -> Vec<Duel> {
        duel::duel(self, target).into_iter().collect()
    }
}

impl SquadRules for Card {
    fn limits() -> Vec<(&'static str, u16)> {
        vec![
            ("Standard", rule_set::POINTS),
            ("Skirmish", 100),
            ("Campaign", 300),
        ]
    }

    fn accounts(list: &List, limit: u16) -> Vec<Account> {
        vec![Account::new("Deployment Points", list.points(), limit)]
    }

    fn objections(list: &List, limit: u16) -> Vec<String> {
        let centers = list.cards.iter().filter(|card| card.is.is_center()).count();
        let mut reasons = list.over_or_mixed(limit, false);
        if centers > 1 {
            reasons.push(format!("has {centers} Command Centers, and may have one"));
        }
        reasons
    }

    /// A card fits if the list so far could bring it into play. At most two of any building fit.
    fn fits(&self, list: &List, faction: &str, limit: u16) -> bool {
        let points = u32::from(CardProfile::points(self));
        let copies = list
            .cards
            .iter()
            .filter(|card| card.name == self.name)
            .count();
        let most_copies = if self.is.is_field() { usize::MAX } else { 2 };
        let wanted = self.lacks(list).is_none() && copies < most_copies;
        self.faction == faction && points > 0 && list.points() + points <= limit.into() && wanted
    }

    /// Puts the Command Center and the Workers in front. The list's own cards for them come before
    /// the faction's.
    fn issue(list: &mut List, faction: &[Arc<Self>]) -> Result<(), String> {
        let find = |wanted: fn(Kind) -> bool, what: &str| {
            let card = list
                .cards
                .iter()
                .chain(faction)
                .find(|card| wanted(card.is))
                .cloned();
            card.ok_or_else(|| {
                format!(
                    "{} cannot be played: its faction has no {what} card",
                    list.name
                )
            })
        };
        let center = find(Kind::is_center, "Command Center")?;
        let worker = find(Kind::is_worker, "Worker")?;
        list.cards.retain(|card| !card.is.is_center());
        list.cards.splice(
            ..0,
            [center]
                .into_iter()
                .chain(std::iter::repeat_n(worker, ISSUED_ENTRIES - 1)),
        );
        Ok(())
    }
}

impl CardForm for Card {
    fn art(&mut self) -> CardArt<'_> {
        CardArt {
            picture: &mut self.picture,
            miniature: &mut self.miniature,
        }
    }

    fn blank() -> Self {
        form::usual_card()
    }

    fn fill_in(&mut self, fields: &mut dyn Fields) {
        form::card(fields, self);
    }
}
