//! How a game stands, in the terms that every game has.

use super::Term;
use crate::engine::{Alliances, Briefing, Outcome, PerPlayer, Player};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameStatus {
    /// The players' names.
    pub players: PerPlayer<String>,
    pub alliances: Alliances,
    /// The squads' names.
    pub squads: PerPlayer<String>,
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
    pub counters: PerPlayer<Vec<Counter>>,
    /// The map's own mission, if it has one.
    pub mission: Option<Briefing>,
    pub outcome: Option<Outcome>,
}

impl GameStatus {
    /// The status of a game between these players, with nothing else to tell yet.
    pub fn between(players: PerPlayer<String>) -> Self {
        Self {
            squads: players.map(|_| String::new()),
            counters: players.map(|_| Vec::new()),
            players,
            ..Self::default()
        }
    }

    /// The names of those on a player's side.
    pub fn side_name(&self, player: Player) -> String {
        self.alliances.side_name(player, &self.players)
    }

    /// The first of a player's enemies.
    pub fn enemy_of(&self, player: Player) -> Player {
        let mut players = self.players.players();
        let enemy = players.find(|&other| !self.alliances.are_allied(player, other));
        enemy.unwrap_or(player)
    }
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
