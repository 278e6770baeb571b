//! Timeline's cards in the library. A squad's list holds its deck as well as its machines.

mod duel;

use std::sync::Arc;

use super::card::Kind;
use super::rule_set::SIZES;
use super::{Card, NAME, Squad, form, show};
use crate::content::Fault;
use crate::engine::figure::CardArt;
use crate::engine::{Account, Duel, Face, Fields};
use crate::geometry::LengthUnit;
use crate::library::{CardForm, CardProfile, SquadDescription, SquadRules, key};

const DECK: usize = 9;

pub fn machines(squad: &Squad) -> usize {
    squad
        .cards
        .iter()
        .filter(|card| card.machine().is_some())
        .count()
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
        0
    }

    fn tag(&self) -> String {
        match &self.is {
            Kind::Machine(machine) => format!("{} VP", machine.vp),
            Kind::Tactic(tactic) => show::timing(tactic).into(),
        }
    }

    fn face(self: &Arc<Self>, _: LengthUnit) -> Face {
        show::face(self)
    }

    fn duel(self: &Arc<Self>, target: &Arc<Self>) -> Vec<Duel> {
        duel::duels(self, target)
    }
}

impl SquadRules for Card {
    fn limits() -> Vec<(&'static str, u16)> {
        SIZES.into()
    }

    fn accounts(squad: &Squad, limit: u16) -> Vec<Account> {
        let machines = machines(squad) as u32;
        let all = squad.cards.len() as u32;
        vec![
            Account::new("machines", machines, limit),
            Account::new("Tactics cards", all - machines, DECK as u32),
        ]
    }

    fn objections(squad: &Squad, limit: u16) -> Vec<String> {
        let machines = machines(squad);
        let mut reasons = Vec::new();
        let tactics = squad.cards.len() - machines;
        if machines != usize::from(limit) {
            reasons.push(format!("needs {limit} machines, and has {machines}"));
        }
        if tactics != DECK {
            reasons.push(format!(
                "needs a deck of {DECK} Tactics cards, and has {tactics}"
            ));
        }

        let mut deck: Vec<&Card> = squad
            .cards
            .iter()
            .map(|card| &**card)
            .filter(|card| card.tactic().is_some())
            .collect();
        deck.sort_by_key(|card| key(*card));
        let twice = deck
            .chunk_by(|a, b| key(*a) == key(*b))
            .filter(|like| like.len() > 1);
        reasons.extend(twice.map(|like| {
            format!(
                "has {} {} times, and a deck's cards must all differ",
                like[0].name,
                like.len()
            )
        }));
        reasons
    }

    /// Squads are open, so the faction does not matter.
    fn fits(&self, squad: &Squad, _: &str, limit: u16) -> bool {
        let machines = machines(squad);
        let room = if self.machine().is_some() {
            machines < limit.into()
        } else {
            squad.cards.len() - machines < DECK
        };
        let taken = squad
            .cards
            .iter()
            .any(|card| card.faction == self.faction && card.name == self.name);
        room && !taken
    }

    /// Only the machines are named, because the deck is a secret.
    fn describe(squad: &Squad) -> SquadDescription {
        let machines = machines(squad);
        let summary = format!(
            "{machines} machines, {} Tactics cards",
            squad.cards.len() - machines
        );
        SquadDescription {
            summary,
            contents: squad.roll_call(|card| card.machine().is_some()),
        }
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
        Self {
            name: String::new(),
            faction: String::new(),
            is: Kind::Machine(form::usual_machine()),
            picture: None,
            miniature: None,
        }
    }

    fn fill_in(&mut self, fields: &mut dyn Fields) {
        form::card(fields, self);
    }
}
