//! How a game stands, in the terms that every game has.

use super::Term;
use crate::engine::{Outcome, Player};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameStatus {
    /// The players' names.
    pub players: [String; 2],
    /// The squads' names.
    pub squads: [String; 2],
    /// The current round, which is 0 during set-up.
    pub round: u16,
    /// How far the game has come, such as "Round 2".
    pub stage: String,
    pub phases: Vec<Term>,
    /// The current phase, as an index into `phases`.
    pub phase: Option<usize>,
    /// How the race to win stands, and who leads it.
    pub standing: (Term, Option<Player>),
    /// How the game is won, in a few words.
    pub goal: String,
    /// What each player has: points, cards, resources.
    pub counters: [Vec<Counter>; 2],
    pub outcome: Option<Outcome>,
}

/// One thing that a player has some of.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    /// The amount in short, as the protocol gives it: "holds +12".
    pub amount: String,
    /// The amount as the window words it: "+12 a Phase".
    pub words: String,
    pub meaning: String,
}

impl Counter {
    pub fn new(amount: impl Into<String>, meaning: impl Into<String>) -> Self {
        let amount = amount.into();
        Self {
            words: amount.clone(),
            amount,
            meaning: meaning.into(),
        }
    }

    pub fn worded(self, words: String) -> Self {
        Self { words, ..self }
    }
}
