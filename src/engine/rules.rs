//! The traits that a rule set implements for its battles, one for each kind of user: [`Rules`] for
//! the match, [`Secrets`] for whoever must not see, [`Presentation`] for the window and the
//! protocol, and [`Bots`] for the computer.

use std::fmt::Debug;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Aim, AimAt, Alliances, Awaiting, Bot, Command, PieceId, Player, Preview, Question,
    RefereeOptions, Refusal, Rehearsal, Report, Revision, SeededRng, Summary, View, Viewer,
};
use crate::content::{Map, Migration, MigrationError};
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

/// A game that has all four parts, and so can be played as a [`super::Match`].
pub trait Playable: Rules + Secrets + Presentation + Bots {}

impl<R: Rules + Secrets + Presentation + Bots> Playable for R {}

/// The whole state of one game under one rule set. [`super::Match`] adds the log, the dice, undo
/// and saves.
///
/// A game advances in two steps: [`check`](Self::check) turns a command into a plan, and
/// [`apply`](Self::apply) carries the plan out. The preview is read off the same plan, so what is
/// shown and what happens cannot differ.
///
/// The state holds no random generator. A roll is a question, which a [`Command::Roll`] answers.
pub trait Rules:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The rule set's name, as files and the command line spell it.
    const NAME: &'static str;

    /// A legal command, with everything about it worked out.
    type Plan;

    /// Something that happened. Every viewer may see every event, so it must hold no secret.
    type Event: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// How many players this game has.
    fn player_count(&self) -> usize {
        2
    }

    /// Which of them play together.
    fn alliances(&self) -> Alliances {
        Alliances::None
    }

    /// The game as it was before its first command.
    fn restart(&self) -> Self;

    /// Like [`Self::restart`], but passes each player's forces to the next.
    fn restart_swapped(&self) -> Self;

    /// Checks that a state read from a file is one that the other methods can work with.
    fn validate(&self) -> Result<(), String>;

    /// The state's map, which never changes. With it, a guest is sent the map once, and without it
    /// in every position.
    fn map_mut(&mut self) -> Option<&mut Arc<Map>> {
        None
    }

    /// Takes the state in an old save one format further. A rule set needs this once the stored
    /// shape of its state or its events has changed.
    fn migrate(_: &mut Migration) -> Result<(), MigrationError> {
        Ok(())
    }

    /// Switches to a revision of the rules from here on, the open question included. A new or
    /// loaded state plays by the latest revision, and only a replay asks for another.
    fn set_revision(&mut self, _: Revision) {}

    /// What the game needs next: a decision, a roll, or nothing because it is over.
    fn awaiting(&self) -> Awaiting;

    /// The current round, which is 0 during set-up.
    fn round(&self) -> u16;

    /// Works out what a command would do, or why it is not allowed. Changes nothing.
    fn check(&self, command: &Command) -> Result<Self::Plan, Refusal>;

    /// Carries out a plan, runs on to the next question, and returns what happened.
    fn apply(&mut self, plan: Self::Plan) -> Vec<Self::Event>;
}

/// What a game hides from a player. A game with no secrets implements none of these methods.
pub trait Secrets: Rules {
    /// Whether the open decision is only whether to interrupt. A player is asked this whatever
    /// their secrets are, so that being asked gives nothing away.
    fn offers_interrupt(&self) -> bool {
        false
    }

    /// Whether a player has written down a choice that is not fully revealed yet.
    fn holds_secrets(&self) -> bool {
        false
    }

    /// Shuffles everything that was dealt to a player and is still face down, hand and deck
    /// together. The commands so far must still lead from [`Self::restart`] of the new state to the
    /// new state.
    fn reshuffle(&mut self, _: Player, _: &mut SeededRng) {}

    /// A copy of the state without the secrets that `viewer` may not know. [`Presentation`] and
    /// [`Bots`] are only ever given such a copy, so they cannot leak a secret.
    fn known_to(&self, _viewer: Viewer) -> Self {
        self.clone()
    }

    /// Like [`Rules::validate`], for a state that [`Self::known_to`] made at another PC.
    fn validate_known(&self) -> Result<(), String> {
        self.validate()
    }

    /// If the players are making a secret choice at the same time, and this one has still to make
    /// it, a copy of the state that asks them first. Their answer must also be legal in its turn.
    fn asking_first(&self, _: Player) -> Option<Self> {
        None
    }

    /// Whether an event revealed a secret. Undoing past such an event needs both players' consent.
    fn reveals(_event: &Self::Event) -> bool {
        false
    }
}

/// A game in words and pictures.
pub trait Presentation: Rules {
    /// Whether the game has rules that a referee overrides, so that the log marks each such action
    /// as a ruling. On a table that has none, an action's own events tell of it, if it has any.
    const ENFORCES_RULES: bool = true;

    /// The game's own word for a round.
    const ROUND: &'static str = "Round";

    /// The game, ready to draw.
    fn view(&self, unit: LengthUnit) -> View;

    /// The open question, or `None` once the game is over. `suggestion` is the `quick` bot's
    /// answer, if a decision is awaited.
    fn question(&self, unit: LengthUnit, suggestion: Option<Command>) -> Option<Question>;

    /// What to show of a plan before the player commits to it.
    fn preview(&self, plan: &Self::Plan, unit: LengthUnit) -> Preview;

    /// Starts a trial run of a board of orders, if a player is writing one.
    fn rehearse(&self) -> Option<Box<dyn Rehearsal>> {
        None
    }

    /// A tool that turns points on the table into answers, if the open question takes such answers.
    fn aim(&self, _at: &AimAt) -> Option<Box<dyn Aim>> {
        None
    }

    /// Describes an event for the log, the dice panel and the table.
    fn report(&self, event: &Self::Event, unit: LengthUnit) -> Report;

    /// What the log calls a piece.
    fn name_of(&self, piece: PieceId) -> String;

    /// What a referee may do, in general and to `piece`. A game with a referee answers with
    /// [`RefereeOptions::of`].
    fn referee_options(&self, _piece: Option<PieceId>) -> RefereeOptions {
        RefereeOptions::default()
    }

    /// Says what a verdict on sight does to a shot, between two pieces or in general.
    fn effect_of_sight(&self, verdict: Verdict, _between: Option<[PieceId; 2]>) -> String {
        verdict.word().into()
    }

    /// Says in one line what a plan is good for.
    fn reason(&self, _plan: &Self::Plan, _unit: LengthUnit) -> String {
        String::new()
    }

    /// Says in a few words why a bot would choose a plan, such as "to hold the objective". Everyone
    /// reads it in the log, so it gives no length, and a secret choice has none. `self` is the state
    /// before the plan, as [`Viewer::Everyone`] knows it.
    fn motive(&self, _plan: &Self::Plan) -> Option<String> {
        None
    }

    /// Sums up the game from its events so far.
    fn summary<'a>(&self, events: impl Iterator<Item = &'a Self::Event>) -> Summary;
}

/// The computer's play.
pub trait Bots: Rules {
    /// The legal answer that `bot` gives to the open decision.
    fn advise(&self, bot: Bot, rng: &mut SeededRng) -> Command;

    /// Legal answers that are worth considering, with the `quick` bot's first.
    fn candidates(&self, rng: &mut SeededRng) -> Vec<Command>;

    /// A player's chance to win from here, from 0 to 1, if the game can judge that. It is asked
    /// from the first round on, and never once the game is over.
    fn chance_to_win(&self, _player: Player) -> Option<f64> {
        None
    }

    /// The kind of routine that the open decision is, if a player may leave it to the computer.
    fn routine(&self) -> Option<Routine> {
        None
    }
}

/// A kind of decision that comes up so often that a player may want it answered for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    /// Putting the forces on the table, which the `quick` bot can do.
    Deployment,
    /// A chance to depart from orders that are already given. [`Command::Pass`] keeps to them.
    Confirmation,
}
