//! The guests who are connected: letting them in, and checking all that they send.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::telling::Told;
use super::{Room, Who};
use crate::content::{Problem, from_inline_ron, to_inline_ron};
use crate::engine::{Command, Player};
use crate::net::limits;
use crate::net::messages::{
    Chunk, Hello, Presence, Request, Secret, Signal, Sort, Speaker, ToGuest, ToHost, Wish,
};
use crate::net::parcels::{Unpacker, adopt_cards};
use crate::net::session::News;
use crate::net::status::Occupant;
use crate::net::wire::{Incoming, Line};

pub struct Visitor {
    pub line: Line<ToGuest>,
    pub pass: Secret,
    pub name: String,
    pub handled: u64,
    pub told: Told,
    /// The names of the parcels that the guest has.
    pub has: BTreeSet<String>,
    unpacker: Unpacker,
    /// When the present second of chat and pings began, and how many it has had.
    remarks: (Instant, u32),
}

impl Visitor {
    fn may_remark(&mut self) -> bool {
        let (since, count) = &mut self.remarks;
        if since.elapsed() >= Duration::from_secs(1) {
            *since = Instant::now();
            *count = 0;
        }
        *count += 1;
        *count <= limits::REMARKS_PER_SECOND
    }
}

impl Room {
    pub(super) fn admit(&mut self, number: u64, hello: Hello, line: Line<ToGuest>) {
        if let Some(earlier) = self.connection_of(hello.pass) {
            self.visitors[&earlier]
                .line
                .turn_away("you have joined again from elsewhere");
            self.drop_visitor(earlier);
        }
        let own = self.ledger.seat_of(hello.pass);
        let wanted = match hello.wish {
            _ if own.is_some() => None,
            Wish::Watch => None,
            Wish::Seat(player) => Some(player),
            Wish::AnySeat => self.ledger.seats.players().find(|&it| self.is_open(it)),
        };
        if wanted.is_some_and(|player| !self.is_open(player)) {
            return line.turn_away("that seat is taken, or is not one for a guest");
        }
        // Spectators must leave room for every player.
        let most_spectators = limits::GUESTS - Player::ALL.len();
        if own.or(wanted).is_none() && self.spectators().count() >= most_spectators {
            return line.turn_away("the table has no room for another spectator");
        }

        let member = own.and_then(|player| self.ledger.seats[player].guest.as_ref());
        let visitor = Visitor {
            line,
            pass: hello.pass,
            name: limits::tidy(&hello.name, limits::NAME_LETTERS),
            handled: member.map_or(0, |it| it.handled).max(hello.handled),
            told: Told::default(),
            has: hello.has.into_iter().collect(),
            unpacker: Unpacker::new(self.home.clone()),
            remarks: (Instant::now(), 0),
        };
        self.visitors.insert(number, visitor);
        if wanted.is_some()
            && let Err(why) = self.sit(Who::Guest(number), wanted)
        {
            self.refuse(Who::Guest(number), why);
        }
    }

    /// A seat is kept for a guest who has gone, once the battle has begun.
    pub(super) fn see_off(&mut self, number: u64) {
        if !self.ledger.has_begun {
            for player in self.seats_of(Who::Guest(number)) {
                self.vacate(player, Occupant::Remote);
            }
        }
        self.drop_visitor(number);
    }

    fn drop_visitor(&mut self, number: u64) {
        self.pass_on(Who::Guest(number), Signal::Presence(Presence::default()));
        self.visitors.remove(&number);
    }

    /// Returns whether anything may have changed.
    pub(super) fn hear(&mut self, number: u64, incoming: Incoming<ToHost>) -> bool {
        let who = Who::Guest(number);
        let Some(visitor) = self.visitors.get_mut(&number) else {
            return false;
        };
        match incoming.message {
            ToHost::Request { serial, .. } if serial <= visitor.handled => return false,
            ToHost::Request { serial, request } => {
                visitor.handled = serial;
                match self.vet(request, incoming.players_named) {
                    Ok(request) => self.deal_with(who, request),
                    Err(problem) => self.refuse(who, problem.to_string()),
                }
                if let Some(member) = self.member_mut(who) {
                    member.handled = serial;
                }
            }
            ToHost::Signal(signal) => {
                if matches!(signal, Signal::Presence(_)) || visitor.may_remark() {
                    self.pass_on(who, signal.bounded());
                }
                return false;
            }
            ToHost::Chunk(chunk) => {
                if let Err(problem) = self.take_art(number, chunk) {
                    self.visitors[&number].line.turn_away(&problem.to_string());
                }
                return false;
            }
            ToHost::Farewell => {
                for player in self.seats_of(who) {
                    self.told.farewells.insert(player);
                }
            }
        }
        true
    }

    /// Refuses a request that names what it must not, and names its art as that is kept here.
    fn vet(&self, request: Request, players_named: usize) -> Result<Request, Problem> {
        if players_named > self.ledger.seats.len() {
            return Err(Problem::new("this game has no such player"));
        }
        Ok(match request {
            Request::Bring(squad) => Request::Bring(adopt_cards(&squad)?),
            Request::Interject(Command::Referee(action)) => {
                let action = from_inline_ron(&adopt_cards(&to_inline_ron(&action)?)?);
                Request::Interject(Command::Referee(action.map_err(Problem::new)?))
            }
            other => other,
        })
    }

    fn take_art(&mut self, number: u64, chunk: Chunk) -> Result<(), Problem> {
        if chunk.sort != Sort::Art || self.seats_of(Who::Guest(number)).is_empty() {
            return Err(Problem::new(
                "only a player can send anything, and only a card's art",
            ));
        }
        // Each file counts for at least this, so that small ones cannot be sent without end.
        const LEAST: usize = 64 << 10;
        self.art_taken += chunk.text.len().max(LEAST);
        if self.art_taken > limits::CONTENT_FROM_GUESTS {
            return Err(Problem::new("the guests' art is over the limit of 128 MB"));
        }
        let visitor = self.visitors.get_mut(&number);
        visitor.map_or(Ok(()), |visitor| visitor.unpacker.take(chunk))
    }

    /// Shows a signal to everyone else.
    pub(super) fn pass_on(&self, from: Who, signal: Signal) {
        let speaker = Speaker {
            number: match from {
                Who::Host => 0,
                Who::Guest(number) => number,
            },
            name: self.name_of(from),
            seat: self.seats_of(from).first().copied(),
        };
        for (&number, visitor) in &self.visitors {
            if from != Who::Guest(number) {
                visitor
                    .line
                    .send(ToGuest::Signal(speaker.clone(), signal.clone()));
            }
        }
        if from != Who::Host {
            self.herald.tell(News::Signal(speaker, signal));
        }
    }

    pub(super) fn refuse(&self, who: Who, why: String) {
        match who {
            Who::Host => self.herald.tell(News::Refused(why)),
            Who::Guest(number) => {
                if let Some(visitor) = self.visitors.get(&number) {
                    visitor.line.send(ToGuest::Refused(why));
                }
            }
        }
    }

    pub(super) fn connection_of(&self, pass: Secret) -> Option<u64> {
        let mut visitors = self.visitors.iter();
        let (&number, _) = visitors.find(|(_, visitor)| visitor.pass == pass)?;
        Some(number)
    }

    pub(super) fn spectators(&self) -> impl Iterator<Item = Who> {
        let guests = self.visitors.keys().map(|&number| Who::Guest(number));
        guests.filter(|&who| self.seats_of(who).is_empty())
    }

    /// The name that a participant gave, or else what they are at the table.
    pub(super) fn name_of(&self, who: Who) -> String {
        let (given, seatless) = match who {
            Who::Host => (Some(&self.name), "The host"),
            Who::Guest(number) => (self.visitors.get(&number).map(|it| &it.name), "A spectator"),
        };
        match (
            given.filter(|name| !name.is_empty()),
            self.seats_of(who).first(),
        ) {
            (Some(name), _) => name.clone(),
            (None, Some(player)) => player.colour_name().into(),
            (None, None) => seatless.into(),
        }
    }
}
