//! A game together with all that has happened in it.

mod branch;

use super::replay::{Entry, replay};
use super::{
    Actor, Aim, AimAt, Awaiting, Bot, Command, Game, PieceId, Player, Preview, Question,
    RefereeOptions, Refusal, Rehearsal, ReplayError, Report, Revision, Roll, Rules, Seat,
    SeededRng, Summary, Undo, View, Viewer,
};
use crate::content::Problem;
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

/// The log, the dice, undo and saves, for any rule set.
#[derive(Clone, Debug)]
pub struct Match<R: Rules> {
    pub(super) seed: u64,
    pub(super) seats: [Seat; 2],
    pub(super) state: R,
    pub(super) log: Vec<Entry<R::Event>>,
    pub(super) base: Base<R>,
    /// What undo took back, the latest last.
    undone: Vec<Undone<R>>,
}

/// The earliest position that a match can go back to.
#[derive(Clone, Debug)]
pub(super) struct Base<R> {
    pub state: R,
    /// How many commands came before it.
    pub commands: usize,
    /// Why those commands cannot be replayed, if this is the position of a loaded save.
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
}

impl<R: Rules> Match<R> {
    pub fn new(state: R, seats: [Seat; 2], seed: u64) -> Self {
        Self {
            seed,
            seats,
            base: Base::start(state.clone()),
            state,
            log: Vec::new(),
            undone: Vec::new(),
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
            _ => Viewer::Both,
        })
    }

    fn last_choice(&self) -> Option<usize> {
        self.log.iter().rposition(|entry| entry.by == Actor::Person)
    }

    fn whims(&self) -> SeededRng {
        SeededRng::for_whim(self.seed, self.log.len())
    }

    /// The position after so many commands.
    fn state_after(&self, commands: usize) -> Result<R, ReplayError> {
        match &self.base.barrier {
            _ if commands >= self.log.len() => Ok(self.state.clone()),
            Some(barrier) if commands < self.base.commands => Err(barrier.clone()),
            _ => replay(
                self.base.state.clone(),
                &self.log[..commands],
                self.base.commands,
            ),
        }
    }

    /// The match as it was after so many commands.
    fn after(&self, commands: usize) -> Result<Self, ReplayError> {
        Ok(Self {
            seed: self.seed,
            seats: self.seats,
            state: self.state_after(commands)?,
            log: self.log.iter().take(commands).cloned().collect(),
            base: self.base.clone(),
            undone: Vec::new(),
        })
    }
}

impl<R: Rules> Game for Match<R> {
    fn rules(&self) -> &'static str {
        R::NAME
    }

    fn seats(&self) -> [Seat; 2] {
        self.seats
    }

    fn reseat(&mut self, seats: [Seat; 2]) {
        self.seats = seats;
    }

    fn awaiting(&self) -> Awaiting {
        self.state.awaiting()
    }

    fn round(&self) -> u16 {
        self.state.round()
    }

    fn chance(&self) -> Option<Player> {
        if let (Awaiting::Decision(player), true) = (self.awaiting(), self.state.offers_interrupt())
        {
            Some(player)
        } else {
            None
        }
    }

    fn waived(&self) -> Vec<Player> {
        let player = |entry: &Entry<R::Event>| {
            if let Actor::Waived(player) = entry.by {
                Some(player)
            } else {
                None
            }
        };
        let mut players: Vec<Player> = self.log[self.base.commands..]
            .iter()
            .rev()
            .map_while(player)
            .collect();
        players.reverse();
        players
    }

    fn reopen(&mut self, player: Player) -> Result<bool, ReplayError> {
        let waived = self.waived();
        let Some(index) = waived.iter().position(|&own| own == player) else {
            return Ok(false);
        };
        let earlier = self.after(self.log.len() - waived.len() + index)?;
        if earlier.chance() != Some(player) {
            return Err(ReplayError::OtherPosition);
        }
        *self = earlier;
        Ok(true)
    }

    fn commands(&self) -> usize {
        self.log.len()
    }

    fn view(&self, viewer: Viewer, unit: LengthUnit) -> View {
        self.state.known_to(viewer).view(unit)
    }

    fn question(&self, unit: LengthUnit) -> Option<Question> {
        let deciding = matches!(self.awaiting(), Awaiting::Decision(_));
        self.known()
            .question(unit, self.advise(Bot::Quick).filter(|_| deciding))
    }

    fn preview(&self, command: &Command, unit: LengthUnit) -> Result<Preview, Refusal> {
        let known = self.known();
        Ok(known.preview(&known.check(command)?, unit))
    }

    fn rehearse(&self) -> Option<Box<dyn Rehearsal>> {
        self.known().rehearse()
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        self.known().aim(at)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        self.state
            .known_to(Viewer::Both)
            .effect_of_sight(verdict, between)
    }

    fn reports(&self, first: usize, unit: LengthUnit) -> Vec<Report> {
        let known = self.state.known_to(Viewer::Both);
        let told = self.log.iter().skip(first).flat_map(|entry| {
            let action = if let Command::Referee(action) = &entry.command {
                Some(action)
            } else {
                None
            };
            let ruling = action.map(|action| {
                action.report(
                    |piece| known.name_of(piece),
                    |piece| known.referee_options(Some(piece)),
                )
            });
            ruling
                .into_iter()
                .chain(entry.events.iter().map(|event| known.report(event, unit)))
        });
        told.collect()
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        self.state.known_to(Viewer::Both).referee_options(piece)
    }

    fn loose_roll(&self, roll: Roll) -> Vec<u8> {
        roll.throw(&mut SeededRng::for_roll(
            self.seed,
            self.log
                .iter()
                .filter(|entry| entry.command.rolls())
                .count(),
        ))
    }

    fn advise(&self, bot: Bot) -> Option<Command> {
        match self.awaiting() {
            Awaiting::Decision(_) => Some(self.known().advise(bot, &mut self.whims())),
            Awaiting::Roll(roll) => Some(Command::Roll(self.loose_roll(roll))),
            Awaiting::Nothing { .. } => None,
        }
    }

    fn candidates(&self) -> Vec<Command> {
        self.known().candidates(&mut self.whims())
    }

    fn reason(&self, command: &Command, unit: LengthUnit) -> Result<String, Refusal> {
        let known = self.known();
        Ok(known.reason(&known.check(command)?, unit))
    }

    fn play(&mut self, command: Command, by: Actor) -> Result<(), Refusal> {
        let plan = self.state.check(&command)?;
        let events = self.state.apply(plan);
        self.log.push(Entry {
            by,
            command,
            events,
            revision: Revision::LATEST,
        });
        self.undone.clear();
        Ok(())
    }

    fn can_undo(&self) -> Undo {
        let told =
            |entry: &Entry<R::Event>| entry.command.rolls() || entry.events.iter().any(R::reveals);
        match self.last_choice() {
            None => Undo::NothingToUndo,
            Some(choice) if choice < self.base.commands => Undo::PastLoadedPosition,
            Some(choice) if self.log[choice..].iter().any(told) => Undo::NeedsConsent,
            Some(_) => Undo::Free,
        }
    }

    fn try_undo(&mut self) -> Result<bool, ReplayError> {
        let Some(choice) = self.last_choice() else {
            return Ok(false);
        };
        let earlier = self.state_after(choice)?;
        let state = std::mem::replace(&mut self.state, earlier);
        self.undone.push(Undone {
            entries: self.log.split_off(choice),
            state,
        });
        Ok(true)
    }

    fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn redo(&mut self) -> bool {
        let Some(undone) = self.undone.pop() else {
            return false;
        };
        self.log.extend(undone.entries);
        self.state = undone.state;
        true
    }

    fn save(&self) -> Result<String, Problem> {
        self.to_text()
    }

    fn check_replay(&self) -> Result<(), ReplayError> {
        let reached = replay(self.state.restart(), &self.log, 0)?;
        if reached == self.state {
            Ok(())
        } else {
            Err(ReplayError::OtherPosition)
        }
    }

    fn summary(&self) -> Summary {
        self.state.known_to(Viewer::Both).summary(self.events())
    }

    fn fork(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn moments(&self) -> Vec<usize> {
        // A roll, or a chance that is not taken, belongs with the choice that led to it.
        let follows = |entry: &Entry<R::Event>| match entry.command {
            Command::Roll(_) => true,
            _ => entry.command == Command::Pass && entry.events.is_empty(),
        };
        let stands = |count: &usize| {
            *count == self.base.commands || !self.log.get(*count).is_some_and(follows)
        };
        (self.base.commands..=self.log.len())
            .filter(stands)
            .collect()
    }

    fn rewound(&self, commands: usize) -> Result<Box<dyn Game>, ReplayError> {
        Ok(Box::new(self.after(commands)?))
    }

    fn branch(&self, commands: usize, seed: u64) -> Result<Box<dyn Game>, ReplayError> {
        Ok(Box::new(self.branched(commands, seed)?))
    }

    fn rematch_swapped(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(self.state.restart_swapped(), self.seats, seed))
    }

    fn rematch(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(self.state.restart(), self.seats, seed))
    }
}
