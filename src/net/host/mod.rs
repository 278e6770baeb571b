//! The host: one thread that owns the match. It deals with one event at a time, lets the dice and
//! the bots play, saves, and only then tells everyone, so nobody ever sees what a crash could lose.

mod consent;
mod ledger;
mod playing;
mod seating;
mod telling;
mod visitors;

pub use ledger::resumed_seats;

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::time::Duration;

use consent::Motion;
use ledger::{Ledger, Store};
use playing::Thinking;
use seating::Muster;
use telling::Told;
use visitors::Visitor;

use super::messages::Request;
use super::parcels::Packer;
use super::session::{Herald, News, Order, Session, Wake};
use super::status::Occupant;
use super::wire::{Arrival, Listener, Route};
use crate::content::{Home, Problem};
use crate::engine::{BattleSpec, Command, Game, PerPlayer};

pub struct Hosting {
    pub game: Box<dyn Game>,
    /// How a new battle was set up, so that it can be set up again with the guests' own squads.
    /// With none, the game is a save, which gets its invitation and its guests back if it had any.
    pub spec: Option<BattleSpec>,
    pub seats: PerPlayer<Occupant>,
    pub route: Route,
    pub name: String,
    pub home: Home,
    /// How long a bot waits before it answers, so that its play can be followed.
    pub bot_pause: Duration,
}

enum Event {
    Order(Order),
    Wire(Arrival),
    /// A bot's answer, with the number of the thought that it ends.
    Thought(u64, Result<Command, Problem>),
}

impl From<Order> for Event {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

/// A participant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Who {
    Host,
    /// The guest on the connection with this number.
    Guest(u64),
}

/// Hosts a battle, which takes the place of the autosave.
pub fn host(hosting: Hosting, wake: Wake) -> Session {
    let (inbox, events) = mpsc::channel();
    Session::start(inbox.clone(), wake, move |herald| {
        let mut ledger = Ledger::open(&hosting);
        let arrivals = inbox.clone();
        let deliver = move |arrival| drop(arrivals.send(Event::Wire(arrival)));
        let listener = Listener::open(&hosting.route, &mut ledger.keys, deliver)?;
        let mut room = Room::new(hosting, ledger, herald.clone(), inbox);
        room.muster_again().map_err(Problem::new)?;
        room.save();
        herald.tell(News::Opened(listener.invitation.clone()));
        for warning in &listener.warnings {
            herald.tell(News::Warning(warning.clone()));
        }
        room.settle()?;
        for event in events {
            if matches!(event, Event::Order(Order::Close)) {
                break;
            }
            if room.handle(event) {
                room.settle()?;
            }
        }
        Ok(())
    })
}

/// The match, and everyone who is at it.
struct Room {
    game: Box<dyn Game>,
    ledger: Ledger,
    store: Store,
    home: Home,
    /// Until the battle begins, what it can be set up again from.
    muster: Option<Muster>,
    name: String,
    herald: Herald,
    /// The serial number of the host's own last request, and what it has been told.
    handled: u64,
    told: Told,
    visitors: BTreeMap<u64, Visitor>,
    packer: Packer,
    /// How many bytes of art the guests have sent.
    art_taken: usize,
    motion: Option<Motion>,
    thinking: Thinking,
}

impl Room {
    fn new(hosting: Hosting, ledger: Ledger, herald: Herald, inbox: mpsc::Sender<Event>) -> Self {
        let Hosting { mut game, home, .. } = hosting;
        for player in ledger.seats.players() {
            game.reseat(player, ledger.seats[player].occupant.seat());
        }
        Self {
            muster: hosting.spec.map(|spec| Muster::new(spec, game.as_ref())),
            store: Store::new(&home, game.as_ref(), &herald),
            packer: Packer::new(home.clone()),
            thinking: Thinking::new(inbox, hosting.bot_pause),
            name: super::limits::tidy(&hosting.name, super::limits::NAME_LETTERS),
            handled: 0,
            told: Told::default(),
            visitors: BTreeMap::new(),
            art_taken: 0,
            motion: None,
            game,
            ledger,
            home,
            herald,
        }
    }

    /// Returns whether anything may have changed.
    fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Order(Order::Request { serial, request }) => {
                self.handled = serial;
                self.deal_with(Who::Host, request);
            }
            Event::Order(Order::Signal(signal)) => {
                self.pass_on(Who::Host, signal);
                return false;
            }
            Event::Order(Order::Farewell | Order::Close) => return false,
            Event::Wire(Arrival::Came(number, hello, line)) => self.admit(number, hello, line),
            Event::Wire(Arrival::Said(number, incoming)) => return self.hear(number, incoming),
            Event::Wire(Arrival::Went(number)) => self.see_off(number),
            Event::Thought(number, answer) => self.play_thought(number, answer),
        }
        true
    }

    fn deal_with(&mut self, who: Who, request: Request) {
        let is_host = who == Who::Host;
        let has_begun = self.ledger.has_begun;
        let outcome = match request {
            Request::Sit(seat) => self.sit(who, seat),
            Request::Bring(squad) => self.bring(who, &squad),
            Request::Ready(is_ready) => self.set_ready(who, is_ready),
            Request::Reseat(..) | Request::Begin | Request::Rematch { .. } if !is_host => {
                Err("only the host can do that".into())
            }
            Request::Reseat(player, occupant) => self.reseat(player, occupant),
            Request::Begin => self.begin(),
            _ if !has_begun => Err("the battle has not begun".into()),
            Request::Rematch { swaps_sides } => self.rematch(swaps_sides),
            _ if !is_host && self.seats_of(who).is_empty() => {
                Err("a spectator cannot change the battle".into())
            }
            Request::Answer {
                ticket,
                command,
                is_delegated,
            } => self.answer(who, ticket, command, is_delegated),
            Request::Interject(command) => self.interject(who, command),
            Request::Undo => self.ask_to_undo(who),
            Request::Vote { proposal, agrees } => self.vote(who, proposal, agrees),
        };
        if let Err(why) = outcome {
            self.refuse(who, why);
        }
    }

    /// Plays all that needs nobody, saves, and tells everyone what has changed for them.
    fn settle(&mut self) -> Result<(), Problem> {
        self.close_motion();
        if self.ledger.has_begun {
            self.play_on()?;
        }
        self.save();
        self.tell_everyone()
    }

    fn save(&mut self) {
        let written = self.store.write(self.game.as_ref(), &mut self.ledger);
        if let Some(problem) = written {
            let warning = format!("{problem}. The battle goes on, but is not autosaved.");
            self.herald.tell(News::Warning(warning));
        }
    }
}
