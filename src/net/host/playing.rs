//! Who is asked, what their answers do, and the dice and the bots.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::{Event, Room, Who};
use crate::bot;
use crate::content::Problem;
use crate::engine::{Actor, Awaiting, Bot, Command, Game, Player, Refusal, Viewer};
use crate::geometry::LengthUnit;
use crate::net::session::News;
use crate::net::status::{Moment, Occupant, Ticket};

pub fn explain(refusal: Refusal) -> String {
    refusal.explain(LengthUnit::Inches)
}

/// A bot at work on its own thread, so that the table goes on answering meanwhile.
pub struct Thinking {
    inbox: mpsc::Sender<Event>,
    pause: Duration,
    /// Counts the thoughts, so that the answer of one that was given up is dropped.
    number: u64,
    /// The bot and the question of the latest thought.
    about: Option<(Bot, Ticket)>,
}

impl Thinking {
    pub(super) fn new(inbox: mpsc::Sender<Event>, pause: Duration) -> Self {
        Self {
            inbox,
            pause,
            number: 0,
            about: None,
        }
    }

    pub fn forget(&mut self) {
        self.about = None;
    }

    fn start(&mut self, game: &dyn Game, bot: Bot, ticket: Ticket) {
        if self.about.replace((bot, ticket)) == Some((bot, ticket)) {
            return;
        }
        self.number += 1;
        let number = self.number;
        let inbox = self.inbox.clone();
        let is_in_passing = game.interrupting_player().is_some();
        let due = Instant::now()
            + if is_in_passing {
                Duration::ZERO
            } else {
                self.pause
            };
        let game = game.fork();
        thread::spawn(move || {
            let answer = bot::ask(game.as_ref(), bot);
            thread::sleep(due.saturating_duration_since(Instant::now()));
            // The table may have closed meanwhile.
            inbox.send(Event::Thought(number, answer)).ok();
        });
    }
}

impl Room {
    /// The question that this player may answer now.
    pub(super) fn ticket_of(&self, player: Player) -> Option<Ticket> {
        let game = self.game.as_ref();
        let moment = if !self.ledger.has_begun || self.ledger.seats[player].held.is_some() {
            return None;
        } else if !game.has_turns() {
            Moment::Always
        } else if game.is_choosing_alongside(player) {
            Moment::Together(game.round())
        } else if game.awaiting() == Awaiting::Decision(player) {
            Moment::After(game.commands())
        } else {
            return None;
        };
        Some(Ticket {
            player,
            upsets: self.ledger.upsets,
            moment,
        })
    }

    /// The first question of a participant's seats.
    pub(super) fn ticket_for(&self, who: Who) -> Option<Ticket> {
        let mut seats = self.seats_of(who);
        seats.sort_by_key(|&player| self.game.awaiting() != Awaiting::Decision(player));
        seats.into_iter().find_map(|player| self.ticket_of(player))
    }

    /// The game with this ticket's question open, if others are asked it at the same time.
    pub(super) fn asking_alongside(&self, ticket: Ticket) -> Option<Box<dyn Game>> {
        self.game.asking_first(ticket.player)
    }

    pub(super) fn answer(
        &mut self,
        who: Who,
        ticket: Ticket,
        command: Command,
        is_delegated: bool,
    ) -> Result<(), String> {
        if self.ticket_for(who) != Some(ticket) {
            return Err("the battle has moved on since you were asked that".into());
        }
        if matches!(
            command,
            Command::Roll(_) | Command::Concede(_) | Command::Referee(_)
        ) {
            return Err(explain(Refusal::NotAsked));
        }
        let viewer = Viewer::Player(ticket.player);
        let is_its_turn = self.game.awaiting() == Awaiting::Decision(ticket.player);
        if !is_its_turn && let Some(game) = self.asking_alongside(ticket) {
            game.check_for(viewer, &command).map_err(explain)?;
            self.ledger.seats[ticket.player].held = Some(command);
            return Ok(());
        }
        let by = if is_delegated {
            Actor::Bot
        } else {
            Actor::Person
        };
        self.play(viewer, command, by)
    }

    /// A refusal is worded from what `viewer` knows, and not from the whole truth.
    pub(super) fn play(
        &mut self,
        viewer: Viewer,
        command: Command,
        by: Actor,
    ) -> Result<(), String> {
        self.game.play(command.clone(), by).map_err(|_| {
            let refusal = self.game.check_for(viewer, &command).err();
            explain(refusal.unwrap_or(Refusal::NotAsked))
        })
    }

    /// Rolls the dice and plays the choices that were made early, until a person or a bot is needed.
    pub(super) fn play_on(&mut self) -> Result<(), Problem> {
        loop {
            let player = match self.game.awaiting() {
                Awaiting::Roll(_) => {
                    bot::play_turn(self.game.as_mut(), Bot::Quick)?;
                    continue;
                }
                Awaiting::Decision(player) => player,
                Awaiting::Nothing { .. } => return Ok(()),
            };
            let Some(command) = self.ledger.seats[player].held.take() else {
                if let Occupant::Bot(bot) = self.ledger.seats[player].occupant
                    && let Some(ticket) = self.ticket_of(player).filter(|_| self.game.has_turns())
                    && self.motion.is_none()
                {
                    self.thinking.start(self.game.as_ref(), bot, ticket);
                }
                return Ok(());
            };
            if let Err(why) = self.play(Viewer::Player(player), command, Actor::Person)
                && let Some(who) = self.who_plays(player)
            {
                self.refuse(who, why);
            }
        }
    }

    /// Nothing is played in place of a bot that fails.
    pub(super) fn play_thought(&mut self, number: u64, answer: Result<Command, Problem>) {
        let about = self
            .thinking
            .about
            .filter(|_| number == self.thinking.number);
        let Some((bot, ticket)) = about else { return };
        // A bot waits while the players vote, and thinks again afterwards.
        if self.motion.is_some() || self.ticket_of(ticket.player) != Some(ticket) {
            return self.thinking.forget();
        }
        let played = answer.and_then(|command| {
            let played = self.game.play_as(bot, command);
            played.map_err(|refusal| bot::refused(bot, &refusal))
        });
        if let Err(problem) = played {
            self.herald.tell(News::BotFailed(problem));
        }
    }
}
