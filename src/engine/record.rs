//! [`Match`]: a game together with all that has happened in it.

mod branch;
mod copies;
mod display;
mod review;
mod sharing;
mod take_backs;
mod undo;

pub(super) use take_backs::TakeBack;

use std::sync::Arc;

use super::replay::{Entry, replay};
use super::{
    Actor, Awaiting, Bot, Command, Game, GameAdvice, GamePlay, PerPlayer, Playable, Player,
    Refusal, ReplayError, Revision, Roll, Routine, Rules, Seat, SeededRng, Viewer,
};
use crate::geometry::LengthUnit;

/// A game under the rules `R`. It adds the log, the seeded dice, undo and saves to the rule set's
/// state, and implements [`Game`] with them.
#[derive(Clone, Debug)]
pub struct Match<R: Rules> {
    pub(super) seed: u64,
    pub(super) seats: PerPlayer<Seat>,
    pub(super) state: R,
    pub(super) log: Vec<Entry<R::Event>>,
    pub(super) take_backs: Vec<TakeBack>,
    pub(super) base: Base<R>,
    /// What undo took back, the latest last.
    undone: Vec<Undone<R>>,
    /// The positions before people's latest choices, the latest last, so that undo need not replay
    /// the whole battle.
    recent: Vec<Checkpoint<R>>,
    /// In a copy for playing apart, how many answers are still due in a secret choice that the
    /// players make at the same time.
    answers_due: usize,
}

const MOST_CHECKPOINTS: usize = 32;

/// The position after so many commands.
#[derive(Clone, Debug)]
struct Checkpoint<R> {
    commands: usize,
    state: Arc<R>,
}

/// The earliest position that a match can go back to.
#[derive(Clone, Debug)]
pub(super) struct Base<R> {
    pub state: R,
    /// How many commands came before this position.
    pub commands: usize,
    /// Why the earlier commands cannot be replayed, if this is the position of a loaded save.
    pub barrier: Option<ReplayError>,
}

impl<R> Base<R> {
    pub fn start(state: R) -> Self {
        Self {
            state,
            commands: 0,
            barrier: None,
        }
    }
}

/// The commands that one undo took back, and the position that they had led to.
#[derive(Clone, Debug)]
struct Undone<R: Rules> {
    entries: Vec<Entry<R::Event>>,
    state: R,
    take_backs: Vec<TakeBack>,
}

impl<R: Playable> Match<R> {
    /// A player for whom `seats` has no entry is a person.
    pub fn new(state: R, seats: impl Into<PerPlayer<Seat>>, seed: u64) -> Self {
        let mut seats = seats.into();
        seats.resize(state.player_count(), Seat::Human);
        Self {
            seed,
            seats,
            base: Base::start(state.clone()),
            state,
            log: Vec::new(),
            take_backs: Vec::new(),
            undone: Vec::new(),
            recent: Vec::new(),
            answers_due: 0,
        }
    }

    pub fn state(&self) -> &R {
        &self.state
    }

    pub fn events(&self) -> impl Iterator<Item = &R::Event> {
        self.log.iter().flat_map(|entry| &entry.events)
    }

    /// The state as the player who is being asked knows it.
    fn known(&self) -> R {
        self.state.known_to(match self.state.awaiting() {
            Awaiting::Decision(player) => Viewer::Player(player),
            _ => Viewer::Everyone,
        })
    }

    /// The index in the log of the last command that a person gave.
    fn last_choice(&self) -> Option<usize> {
        self.log.iter().rposition(|entry| entry.by == Actor::Person)
    }

    /// The generator for a bot's random choices at the open question. Answers that are due count as
    /// given, so that what is suggested to a player does not depend on who answers first.
    fn bot_rng(&self) -> SeededRng {
        SeededRng::for_bot(self.seed, self.log.len() + self.answers_due)
    }

    /// The position after the first `commands` commands.
    fn state_after(&self, commands: usize) -> Result<R, ReplayError> {
        match &self.base.barrier {
            _ if commands >= self.log.len() => Ok(self.state.clone()),
            Some(barrier) if commands < self.base.commands => Err(barrier.clone()),
            _ => {
                let log = &self.log[..commands];
                match self.recent.iter().rfind(|kept| kept.commands <= commands) {
                    Some(kept) => replay(R::clone(&kept.state), log, kept.commands),
                    None => replay(self.base.state.clone(), log, self.base.commands),
                }
            }
        }
    }

    fn carry_out(&mut self, plan: R::Plan, command: Command, by: Actor, why: Option<String>) {
        let events = self.state.apply(plan);
        self.log.push(Entry {
            by,
            command,
            events,
            revision: Revision::LATEST,
            why,
        });
        self.undone.clear();
    }

    fn keep_checkpoint(&mut self) {
        if self.recent.len() == MOST_CHECKPOINTS {
            self.recent.remove(0);
        }
        self.recent.push(Checkpoint {
            commands: self.log.len(),
            state: Arc::new(self.state.clone()),
        });
    }

    /// The match as it was after its first `commands` commands.
    fn after(&self, commands: usize) -> Result<Self, ReplayError> {
        Ok(Self {
            seed: self.seed,
            seats: self.seats.clone(),
            state: self.state_after(commands)?,
            log: self.log.iter().take(commands).cloned().collect(),
            take_backs: self
                .take_backs
                .iter()
                .filter(|take_back| take_back.after <= commands)
                .cloned()
                .collect(),
            base: self.base.clone(),
            undone: Vec::new(),
            recent: Vec::new(),
            answers_due: 0,
        })
    }
}

/// Checks a command from outside, which may name a player whom the game does not have.
fn plan<R: Rules>(state: &R, command: &Command) -> Result<R::Plan, Refusal> {
    let is_here = |player: Player| player.index() < state.player_count();
    Refusal::unless(
        command.named_player().is_none_or(is_here),
        "this game has no such player",
    )?;
    state.check(command)
}

impl<R: Playable> Game for Match<R> {}

impl<R: Playable> GamePlay for Match<R> {
    fn rules(&self) -> &'static str {
        R::NAME
    }

    fn seats(&self) -> PerPlayer<Seat> {
        self.seats.clone()
    }

    fn reseat(&mut self, player: Player, seat: Seat) {
        self.seats[player] = seat;
    }

    fn awaiting(&self) -> Awaiting {
        self.state.awaiting()
    }

    fn round(&self) -> u16 {
        self.state.round()
    }

    fn interrupting_player(&self) -> Option<Player> {
        match self.awaiting() {
            Awaiting::Decision(player) if self.state.offers_interrupt() => Some(player),
            _ => None,
        }
    }

    fn commands(&self) -> usize {
        self.log.len()
    }

    fn next_faces(&self, roll: Roll) -> Vec<u8> {
        let rolls = self.log.iter().filter(|entry| entry.command.rolls());
        let mut rng = SeededRng::for_roll(self.seed, rolls.count());
        roll.throw(&mut rng)
    }

    fn play(&mut self, command: Command, by: Actor) -> Result<(), Refusal> {
        let plan = plan(&self.state, &command)?;
        if by == Actor::Person {
            self.keep_checkpoint();
        }
        self.carry_out(plan, command, by, None);
        Ok(())
    }
}

impl<R: Playable> GameAdvice for Match<R> {
    fn advise(&self, bot: Bot) -> Option<Command> {
        match self.awaiting() {
            Awaiting::Decision(_) => Some(self.known().advise(bot, &mut self.bot_rng())),
            Awaiting::Roll(roll) => Some(Command::Roll(self.next_faces(roll))),
            Awaiting::Nothing { .. } => None,
        }
    }

    fn candidates(&self) -> Vec<Command> {
        self.known().candidates(&mut self.bot_rng())
    }

    fn play_as(&mut self, bot: Bot, command: Command) -> Result<(), Refusal> {
        let plan = plan(&self.state, &command)?;
        let why = match bot {
            Bot::Random => None,
            _ => self.state.known_to(Viewer::Everyone).motive(&plan),
        };
        self.carry_out(plan, command, Actor::Bot, why);
        Ok(())
    }

    fn routine(&self) -> Option<Routine> {
        self.state.routine()
    }

    fn reason(&self, command: &Command, unit: LengthUnit) -> Result<String, Refusal> {
        let known = self.known();
        Ok(known.reason(&plan(&known, command)?, unit))
    }
}
