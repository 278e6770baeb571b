//! A squad that a guest brings from their own library to a battle at another PC.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::GameLibrary;
use crate::content::{Problem, from_inline_ron, to_inline_ron};
use crate::engine::MOST_MODELS;
use crate::library::{CardProfile, RuleSet, Squad, SquadRules};

const LONGEST_NAME: usize = 80;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Brought<C> {
    squad: Squad<C>,
    /// The cards from which it gets those that it does not list.
    issuable: Vec<Arc<C>>,
}

impl<R: RuleSet> GameLibrary<R> {
    /// A squad with its cards, as text.
    pub(super) fn packed_squad(&self, name: &str) -> Result<String, Problem> {
        let squad = Arc::unwrap_or_clone(self.squad(name)?);
        let mut issuable = self.squad_for_battle(name)?.cards;
        if issuable == squad.cards {
            issuable.clear();
        }
        issuable.dedup();
        to_inline_ron(&Brought { squad, issuable })
    }

    /// Reads a squad that [`Self::packed_squad`] wrote at another PC, and trusts nothing in it.
    pub(super) fn unpack_squad(text: &str, options: R::Options) -> Result<Squad<R::Card>, String> {
        let Brought::<R::Card> {
            mut squad,
            issuable,
        } = from_inline_ron(text)?;
        if !(1..=MOST_MODELS).contains(&squad.cards.len()) || issuable.len() > 2 * MOST_MODELS {
            return Err(format!("a squad has 1 to {MOST_MODELS} models"));
        }
        if squad.name.chars().count() > LONGEST_NAME {
            return Err(format!("a squad's name has at most {LONGEST_NAME} letters"));
        }
        for card in squad.cards.iter().chain(&issuable) {
            card.fault()
                .map_err(|fault| format!("{}: {fault}", card.name()))?;
        }
        Self::legal(&squad, options)?;
        R::Card::issue(&mut squad, &issuable)?;
        Ok(squad)
    }
}
