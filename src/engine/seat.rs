//! Who plays each side: a person or a bot.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::content::unknown_name;

/// A computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bot {
    /// Gives any legal answer.
    Random,
    /// Plays with a beginner's mistakes, such as forgetting the objective.
    Easy,
    /// Gives the suggested answer, by judging the position with no search.
    Quick,
    /// Plays candidate answers out, with the search in `engine::search`.
    Hard,
}

/// Who plays one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    #[default]
    Human,
    Bot(Bot),
}

impl Seat {
    pub const ALL: [Self; 5] = [
        Self::Human,
        Self::Bot(Bot::Easy),
        Self::Bot(Bot::Quick),
        Self::Bot(Bot::Hard),
        Self::Bot(Bot::Random),
    ];

    /// The seat's name, as the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Bot(Bot::Random) => "random",
            Self::Bot(Bot::Easy) => "easy",
            Self::Bot(Bot::Quick) => "quick",
            Self::Bot(Bot::Hard) => "hard",
        }
    }
}

impl FromStr for Seat {
    type Err = String;
    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL
            .into_iter()
            .find(|seat| seat.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| unknown_name("bot", name, &Self::ALL.map(Self::name)))
    }
}
