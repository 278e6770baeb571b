//! [`Match`]: a game together with all that has happened in it.

mod branch;
mod take_backs;

pub(super) use take_backs::TakeBack;

use super::replay::{Entry, replay};
use super::{
    Actor, Aim, AimAt, Awaiting, Bot, Command, Game, PieceId, Player, Preview, Question,
    RefereeOptions, Refusal, Rehearsal, ReplayError, Report, Revision, Roll, Rules, Seat,
    SeededRng, Summary, Undo, View, Viewer,
};
use crate::content::Problem;
use crate::geometry::LengthUnit;
use crate::geometry::sight::Verdict;

/// A game under the rules `R`. It adds the log, the seeded dice, undo and saves to the rule set's
/// state, and implements [`Game`] with them.
#[derive(Clone, Debug)]
pub struct Match<R: Rules> {
    pub(super) seed: u64,
    pub(super) seats: [Seat; 2],
    pub(super) state: R,
    pub(super) log: Vec<Entry<R::Event>>,
    pub(super) take_backs: Vec<TakeBack>,
    pub(super) base: Base<R>,
    /// What undo took back, the latest last.
    undone: Vec<Undone<R>>,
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

impl<R: Rules> Match<R> {
    pub fn new(state: R, seats: [Seat; 2], seed: u64) -> Self {
        Self {
            seed,
            seats,
            base: Base::start(state.clone()),
            state,
            log: Vec::new(),
            take_backs: Vec::new(),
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

    /// The index in the log of the last command that a person gave.
    fn last_choice(&self) -> Option<usize> {
        self.log.iter().rposition(|entry| entry.by == Actor::Person)
    }

    /// The generator for a bot's random choices at the open question.
    fn bot_rng(&self) -> SeededRng {
        SeededRng::for_whim(self.seed, self.log.len())
    }

    /// The reports on one command, in the words of the state that is `known` to both players.
    fn reports_on(known: &R, entry: &Entry<R::Event>, unit: LengthUnit) -> Vec<Report> {
        let mut reports = Vec::new();
        if let Command::Referee(action) = &entry.command {
            reports.push(action.report(
                |piece| known.name_of(piece),
                |piece| known.referee_options(Some(piece)),
            ));
        }
        reports.extend(entry.events.iter().map(|event| known.report(event, unit)));
        reports
    }

    /// The position after the first `commands` commands.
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

    /// The match as it was after its first `commands` commands.
    fn after(&self, commands: usize) -> Result<Self, ReplayError> {
        Ok(Self {
            seed: self.seed,
            seats: self.seats,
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
        match self.awaiting() {
            Awaiting::Decision(player) if self.state.offers_interrupt() => Some(player),
            _ => None,
        }
    }

    fn waived(&self) -> Vec<Player> {
        let waived_by = |entry: &Entry<R::Event>| match entry.by {
            Actor::Waived(player) => Some(player),
            _ => None,
        };
        let mut players: Vec<Player> = self.log[self.base.commands..]
            .iter()
            .rev()
            .map_while(waived_by)
            .collect();
        players.reverse();
        players
    }

    fn reopen(&mut self, player: Player) -> Result<bool, ReplayError> {
        let waived = self.waived();
        let Some(index) = waived.iter().position(|&other| other == player) else {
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
        let suggestion = self.advise(Bot::Quick).filter(|_| deciding);
        self.known().question(unit, suggestion)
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
        let take_backs_after = |commands: usize| {
            self.take_backs
                .iter()
                .filter(move |take_back| take_back.after == commands)
                .map(TakeBack::report)
        };

        let mut reports = Vec::new();
        if first == 0 {
            reports.extend(take_backs_after(0));
        }
        for (index, entry) in self.log.iter().enumerate().skip(first) {
            reports.extend(Self::reports_on(&known, entry, unit));
            reports.extend(take_backs_after(index + 1));
        }
        reports
    }

    fn referee_options(&self, piece: Option<PieceId>) -> RefereeOptions {
        self.state.known_to(Viewer::Both).referee_options(piece)
    }

    fn loose_roll(&self, roll: Roll) -> Vec<u8> {
        let rolls = self.log.iter().filter(|entry| entry.command.rolls());
        let mut rng = SeededRng::for_roll(self.seed, rolls.count());
        roll.throw(&mut rng)
    }

    fn advise(&self, bot: Bot) -> Option<Command> {
        match self.awaiting() {
            Awaiting::Decision(_) => Some(self.known().advise(bot, &mut self.bot_rng())),
            Awaiting::Roll(roll) => Some(Command::Roll(self.loose_roll(roll))),
            Awaiting::Nothing { .. } => None,
        }
    }

    fn candidates(&self) -> Vec<Command> {
        self.known().candidates(&mut self.bot_rng())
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
        let informs =
            |entry: &Entry<R::Event>| entry.command.rolls() || entry.events.iter().any(R::reveals);
        match self.last_choice() {
            None => Undo::NothingToUndo,
            Some(choice) if choice < self.base.commands => Undo::PastLoadedPosition,
            Some(choice) if self.log[choice..].iter().any(informs) => Undo::NeedsConsent,
            Some(_) => Undo::Free,
        }
    }

    fn seen_since_choice(&self, unit: LengthUnit) -> Vec<String> {
        match self.last_choice() {
            Some(choice) => self.things_shown(&self.log[choice..], unit),
            None => Vec::new(),
        }
    }

    fn try_undo(&mut self) -> Result<bool, ReplayError> {
        let Some(choice) = self.last_choice() else {
            return Ok(false);
        };
        let earlier = self.state_after(choice)?;
        let seen = self.secrets_shown(&self.log[choice..], LengthUnit::Inches);
        let state = std::mem::replace(&mut self.state, earlier);
        self.undone.push(Undone {
            entries: self.log.split_off(choice),
            state,
            take_backs: self.take_backs.clone(),
        });
        self.note_take_back(seen);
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
        self.take_backs = undone.take_backs;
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
        // A roll, or an interrupt that is passed up, belongs with the choice that led to it.
        let follows = |entry: &Entry<R::Event>| match entry.command {
            Command::Roll(_) => true,
            _ => entry.command == Command::Pass && entry.events.is_empty(),
        };
        let is_moment = |count: &usize| {
            *count == self.base.commands || !self.log.get(*count).is_some_and(follows)
        };
        (self.base.commands..=self.log.len())
            .filter(is_moment)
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
