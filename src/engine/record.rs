//! A game together with all that has happened in it.

use serde::{Deserialize, Serialize};

use super::{
    Actor, Aim, AimAt, Awaiting, Bot, Chance, Command, Game, Kit, OrderLine, PieceId, Player, Preview, Question,
    Refusal, Report, Roll, Rules, Seat, Summary, Undo, View, Viewer,
};
use crate::content::Problem;
use crate::geometry::Unit;
use crate::geometry::sight::Verdict;

/// One command and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry<E> {
    pub by: Actor,
    pub command: Command,
    pub events: Vec<E>,
}

/// The log, the dice, undo and saves, for any rule set.
#[derive(Clone, Debug)]
pub struct Match<R: Rules> {
    pub(super) seed: u64,
    pub(super) seats: [Seat; 2],
    pub(super) state: R,
    pub(super) log: Vec<Entry<R::Event>>,
    /// The earliest state that undo can replay from, and how many commands came before it.
    pub(super) base: (R, usize),
    /// What undo took back, the latest last.
    pub(super) undone: Vec<Vec<Entry<R::Event>>>,
}

impl<R: Rules> Match<R> {
    pub fn new(state: R, seats: [Seat; 2], seed: u64) -> Self {
        Self { seed, seats, base: (state.clone(), 0), state, log: Vec::new(), undone: Vec::new() }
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

    fn whims(&self) -> Chance {
        Chance::for_whim(self.seed, self.log.len())
    }

    fn after(&self, commands: usize) -> Self {
        let (base, first) = &self.base;
        let log = &self.log[..commands.clamp(*first, self.log.len())];
        match replay(base.clone(), &log[*first..]) {
            Some(state) => Self { state, log: log.to_vec(), base: self.base.clone(), undone: Vec::new(), ..*self },
            None => self.clone(),
        }
    }

    /// How many commands came before the forms that are still face down.
    fn before_secrets(&self) -> usize {
        let hidden = self.state.holds_secrets();
        let is_form = |entry: &Entry<R::Event>| matches!(entry.command, Command::Fill(_) | Command::Orders(_));
        let Some(last) = self
            .log
            .iter()
            .rposition(is_form)
            .filter(|&last| hidden && !self.is_over() && self.after(last).round() == self.round())
        else {
            return self.log.len();
        };
        let earlier = self.log[..last].iter().rev();
        last - earlier.take_while(|entry| is_form(entry) || matches!(entry.command, Command::Decree(_))).count()
    }

    fn append(&mut self, command: Command, by: Actor) -> Result<(), Refusal> {
        let plan = self.state.check(&command)?;
        let events = self.state.apply(plan);
        self.log.push(Entry { by, command, events });
        Ok(())
    }
}

fn replay<R: Rules>(mut state: R, entries: &[Entry<R::Event>]) -> Option<R> {
    for entry in entries {
        let plan = state.check(&entry.command).ok()?;
        state.apply(plan);
    }
    Some(state)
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
        if let (Awaiting::Decision(player), true) = (self.awaiting(), self.state.is_chance()) {
            Some(player)
        } else {
            None
        }
    }

    fn waived(&self) -> Vec<Player> {
        let player = |entry: &Entry<R::Event>| if let Actor::Waived(player) = entry.by { Some(player) } else { None };
        let mut players: Vec<Player> = self.log[self.base.1..].iter().rev().map_while(player).collect();
        players.reverse();
        players
    }

    fn reopen(&mut self, player: Player) -> bool {
        let waived = self.waived();
        let Some(index) = waived.iter().position(|&own| own == player) else { return false };
        *self = self.after(self.log.len() - waived.len() + index);
        self.chance() == Some(player)
    }

    fn commands(&self) -> usize {
        self.log.len()
    }

    fn view(&self, viewer: Viewer, unit: Unit) -> View {
        self.state.known_to(viewer).view(unit)
    }

    fn question(&self, unit: Unit) -> Option<Question> {
        let deciding = matches!(self.awaiting(), Awaiting::Decision(_));
        self.known().question(unit, self.advise(Bot::Quick).filter(|_| deciding))
    }

    fn preview(&self, command: &Command, unit: Unit) -> Result<Preview, Refusal> {
        let known = self.known();
        Ok(known.preview(&known.check(command)?, unit))
    }

    fn foresee(&self, line: &OrderLine, unit: Unit) -> Preview {
        self.known().foresee(line, unit)
    }

    fn aim(&self, at: &AimAt) -> Option<Box<dyn Aim>> {
        self.known().aim(at)
    }

    fn effect_of_sight(&self, verdict: Verdict, between: Option<[PieceId; 2]>) -> String {
        self.state.known_to(Viewer::Both).effect_of_sight(verdict, between)
    }

    fn reports(&self, first: usize, unit: Unit) -> Vec<Report> {
        let known = self.state.known_to(Viewer::Both);
        let told = self.log.iter().skip(first).flat_map(|entry| {
            let decree = if let Command::Decree(decree) = &entry.command { Some(decree) } else { None };
            let ruling =
                decree.map(|decree| decree.report(|piece| known.name_of(piece), |piece| known.kit(Some(piece))));
            ruling.into_iter().chain(entry.events.iter().map(|event| known.report(event, unit)))
        });
        told.collect()
    }

    fn kit(&self, piece: Option<PieceId>) -> Kit {
        self.state.known_to(Viewer::Both).kit(piece)
    }

    fn loose_roll(&self, roll: Roll) -> Vec<u8> {
        roll.throw(&mut Chance::for_roll(self.seed, self.log.iter().filter(|entry| entry.command.rolls()).count()))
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

    fn reason(&self, command: &Command, unit: Unit) -> Result<String, Refusal> {
        let known = self.known();
        Ok(known.reason(&known.check(command)?, unit))
    }

    fn play(&mut self, command: Command, by: Actor) -> Result<(), Refusal> {
        self.append(command, by)?;
        self.undone.clear();
        Ok(())
    }

    fn can_undo(&self) -> Undo {
        let told = |entry: &Entry<R::Event>| entry.command.rolls() || entry.events.iter().any(R::reveals);
        match self.last_choice() {
            None => Undo::NothingToUndo,
            Some(choice) if choice < self.base.1 => Undo::PastLoadedPosition,
            Some(choice) if self.log[choice..].iter().any(told) => Undo::NeedsConsent,
            Some(_) => Undo::Free,
        }
    }

    fn undo(&mut self) -> bool {
        let (base, first) = &self.base;
        let Some(choice) = self.last_choice().filter(|choice| choice >= first) else { return false };
        let Some(state) = replay(base.clone(), &self.log[*first..choice]) else { return false };
        self.state = state;
        self.undone.push(self.log.split_off(choice));
        true
    }

    fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    fn redo(&mut self) -> bool {
        let Some(entries) = self.undone.pop() else { return false };
        entries.into_iter().all(|entry| self.append(entry.command, entry.by).is_ok())
    }

    fn save(&self) -> Result<String, Problem> {
        self.to_text()
    }

    fn replays(&self) -> bool {
        replay(self.state.restart(), &self.log).is_some_and(|state| state == self.state)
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
        let stands = |count: &usize| *count == self.base.1 || !self.log.get(*count).is_some_and(follows);
        (self.base.1..=self.log.len()).filter(stands).collect()
    }

    fn rewound(&self, commands: usize) -> Box<dyn Game> {
        Box::new(self.after(commands))
    }

    fn branch(&self, commands: usize, seed: u64) -> Box<dyn Game> {
        Box::new(Self { seed, ..self.after(commands.min(self.before_secrets())) })
    }

    fn rematch_swapped(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(self.state.restart_swapped(), self.seats, seed))
    }

    fn rematch(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::new(self.state.restart(), self.seats, seed))
    }
}
