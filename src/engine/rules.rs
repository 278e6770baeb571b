//! What a rule set must do. [`super::Match`] adds the log, the dice, undo and saves.

use std::fmt::Debug;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{
    Aim, AimAt, Awaiting, Command, PieceId, Player, Preview, Question, RefereeOptions, Refusal,
    Rehearsal, Report, Revision, SeededRng, Summary, View, Viewer,
};
use crate::content::unknown_name;
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

/// The whole state of one game under one rule set. It holds no random generator: a roll is a question.
pub trait Rules:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// As files and the command line spell it.
    const NAME: &'static str;

    /// A legal command with everything about it worked out.
    type Plan;
    /// Something that happened. Every viewer may know of it.
    type Event: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// The same game as it was before its first command.
    fn restart(&self) -> Self;
    /// The same game from its start, each player with the other's forces.
    fn restart_swapped(&self) -> Self;
    /// Whether a state from a file is one that the other methods can work with.
    fn validate(&self) -> Result<(), String>;
    /// Plays by this revision of the rules from here on, the open question included. A state that is new or
    /// loaded plays by the latest, and only a replay asks for another.
    fn adopt(&mut self, _: Revision) {}

    fn awaiting(&self) -> Awaiting;
    /// 0 while setting up.
    fn round(&self) -> u16;
    /// Whether the decision is only whether to interrupt. It is put whatever the player's secrets are.
    fn offers_interrupt(&self) -> bool {
        false
    }
    /// Whether a player has written down a choice that is not all shown yet.
    fn holds_secrets(&self) -> bool {
        false
    }
    /// Shuffles whatever chance has dealt to a player that is still face down, hand and deck together. The commands
    /// so far must lead from [`Self::restart`] of the new state to that state.
    fn reshuffle(&mut self, _: Player, _: &mut SeededRng) {}
    /// Changes nothing.
    fn check(&self, command: &Command) -> Result<Self::Plan, Refusal>;
    /// Runs until the next question.
    fn apply(&mut self, plan: Self::Plan) -> Vec<Self::Event>;

    /// This state less the secrets that a viewer may not know. Every method below is only ever
    /// called on such a state, so none of them can leak.
    fn known_to(&self, viewer: Viewer) -> Self;
    /// Whether an event turned a secret over.
    fn reveals(event: &Self::Event) -> bool;

    fn view(&self, unit: LengthUnit) -> View;
    fn question(&self, unit: LengthUnit, suggestion: Option<Command>) -> Option<Question>;
    fn preview(&self, plan: &Self::Plan, unit: LengthUnit) -> Preview;
    /// For trying out the board that is being written, if one is.
    fn rehearse(&self) -> Option<Box<dyn Rehearsal>> {
        None
    }
    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>>;
    fn report(&self, event: &Self::Event, unit: LengthUnit) -> Report;
    fn name_of(&self, piece: PieceId) -> String;

    /// What a referee may do, in general and to this piece.
    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions;

    /// What a verdict does to a shot, between these two pieces or in general.
    fn effect_of_sight(&self, verdict: Verdict, _between: Option<[PieceId; 2]>) -> String {
        verdict.word().into()
    }
    /// A legal answer to the decision that is awaited.
    fn advise(&self, bot: Bot, rng: &mut SeededRng) -> Command;
    /// Legal answers that are worth a thought, the `quick` bot's first.
    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command>;
    /// One line on what an answer is good for.
    fn reason(&self, plan: &Self::Plan, unit: LengthUnit) -> String;
    fn summary<'a>(&self, events: impl Iterator<Item = &'a Self::Event>) -> Summary;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bot {
    /// Any legal answer.
    Random,
    /// The highlighted answer: by judgement of the position, with no search.
    Quick,
    /// By the search in `engine::search`.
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
    pub const ALL: [Self; 4] = [
        Self::Human,
        Self::Bot(Bot::Quick),
        Self::Bot(Bot::Hard),
        Self::Bot(Bot::Random),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Bot(Bot::Random) => "random",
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
