//! A guest: it keeps a copy of the game from what the host tells it, and sends its requests until
//! they are dealt with.

use std::collections::VecDeque;
use std::sync::mpsc;

use super::identity::Identity;
use super::messages::{Hello, PositionText, Request, Secret, Speaker, ToGuest, ToHost, Wish};
use super::parcels::{Packer, Unpacker};
use super::session::{Herald, Link, News, Order, Position, Session, Wake};
use super::status::Status;
use super::wire::{Call, Dialled, Incoming, Line, Route};
use super::{Invitation, limits};
use crate::content::{Home, Problem, from_inline_ron, to_inline_ron};
use crate::engine::{Command, Game, Viewer};
use crate::geometry::LengthUnit;
use crate::rules;

/// As many names of parcels as fit a greeting. Any others are simply sent again.
const MOST_NAMED_PARCELS: usize = 500;

pub struct Joining {
    pub invitation: Invitation,
    pub route: Route,
    pub name: String,
    pub wish: Wish,
    pub home: Home,
    /// For the copy's suggestions and roll-offs. It has nothing to do with the host's dice.
    pub seed: u64,
}

enum Event {
    Order(Order),
    Wire(Dialled),
}

impl From<Order> for Event {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

/// Joins a host, and rejoins it whenever the connection is lost.
pub fn join(joining: Joining, wake: Wake) -> Session {
    let (inbox, events) = mpsc::channel();
    Session::start(inbox.clone(), wake, move |herald| {
        let identity = Identity::claim(&joining.home)?;
        let deliver = move |dialled| drop(inbox.send(Event::Wire(dialled)));
        let _call = Call::place(&joining.invitation, &joining.route, deliver)?;
        let mut guest = Guest::new(joining, &identity, herald);
        for event in events {
            match event {
                Event::Order(Order::Close) => break,
                Event::Order(order) => guest.obey(order)?,
                Event::Wire(dialled) => guest.follow(dialled)?,
            }
        }
        Ok(())
    })
}

struct Guest {
    joining: Joining,
    pass: Secret,
    herald: Herald,
    line: Option<Line<ToHost>>,
    /// The messages of each request that the host has not yet dealt with, by its serial number.
    unanswered: VecDeque<(u64, Vec<ToHost>)>,
    handled: u64,
    game: Option<Box<dyn Game>>,
    packer: Packer,
    unpacker: Unpacker,
    /// The bytes of content that have arrived, and the count at which the present batch began and
    /// will end.
    arrived: usize,
    batch: [usize; 2],
}

impl Guest {
    fn new(joining: Joining, identity: &Identity, herald: Herald) -> Self {
        Self {
            pass: identity.pass_for(&joining.invitation.host),
            herald,
            line: None,
            unanswered: VecDeque::new(),
            handled: 0,
            game: None,
            packer: Packer::new(joining.home.clone()),
            unpacker: Unpacker::new(joining.home.clone()),
            arrived: 0,
            batch: [0; 2],
            joining,
        }
    }

    fn send(&self, message: ToHost) {
        if let Some(line) = &self.line {
            line.send(message);
        }
    }

    fn obey(&mut self, order: Order) -> Result<(), Problem> {
        match order {
            Order::Request { serial, request } => {
                let messages = self.pack(serial, request)?;
                for message in &messages {
                    self.send(message.clone());
                }
                self.unanswered.push_back((serial, messages));
            }
            Order::Signal(signal) => self.send(ToHost::Signal(signal)),
            Order::Farewell => self.send(ToHost::Farewell),
            Order::Close => {}
        }
        Ok(())
    }

    /// A request, after the art of any cards in it.
    fn pack(&mut self, serial: u64, mut request: Request) -> Result<Vec<ToHost>, Problem> {
        let mut parcels = Vec::new();
        match &mut request {
            Request::Bring(squad) => (*squad, parcels) = self.packer.cards(squad)?,
            Request::Interject(Command::Referee(action)) => {
                let text;
                (text, parcels) = self.packer.cards(&to_inline_ron(action)?)?;
                *action = from_inline_ron(&text).map_err(Problem::new)?;
            }
            _ => {}
        }
        let chunks = parcels.iter().flat_map(|parcel| parcel.chunks());
        let request = ToHost::Request { serial, request };
        Ok(chunks.map(ToHost::Chunk).chain([request]).collect())
    }

    fn follow(&mut self, dialled: Dialled) -> Result<(), Problem> {
        match dialled {
            Dialled::Answered(greeting) => {
                self.line = Some(greeting.say(self.hello()));
                for message in self.unanswered.iter().flat_map(|(_, messages)| messages) {
                    self.send(message.clone());
                }
                self.herald.tell(News::Link(Link::Connected));
            }
            Dialled::Message(incoming) => self.hear(incoming).map_err(|problem| {
                Problem::new(format!("what the host sent cannot be used: {problem}"))
            })?,
            Dialled::Lost => {
                self.line = None;
                self.arrived -= self.unpacker.break_off();
                self.herald.tell(News::Link(Link::Lost));
            }
            Dialled::Ended(problem) => return Err(problem),
        }
        Ok(())
    }

    fn hello(&self) -> Hello {
        let names = self.unpacker.names().iter().take(MOST_NAMED_PARCELS);
        Hello {
            secret: self.joining.invitation.secret,
            pass: self.pass,
            name: limits::tidy(&self.joining.name, limits::NAME_LETTERS),
            wish: self.joining.wish,
            handled: self.handled,
            has: names.cloned().collect(),
        }
    }

    fn hear(&mut self, incoming: Incoming<ToGuest>) -> Result<(), Problem> {
        match incoming.message {
            ToGuest::Coming(bytes) => {
                self.batch = [self.arrived, self.arrived.saturating_add(bytes)];
                within_limit(self.batch[1])?;
                self.herald.tell(News::Progress(0.0));
            }
            ToGuest::Chunk(chunk) => {
                self.arrived += chunk.text.len();
                within_limit(self.arrived)?;
                self.unpacker.take(chunk)?;
                let [first, last] = self.batch;
                let share =
                    self.arrived.saturating_sub(first) as f32 / (last - first).max(1) as f32;
                self.herald.tell(News::Progress(share.min(1.0)));
            }
            ToGuest::Update { status, position } => {
                self.update(status, position, incoming.players_named)?;
            }
            ToGuest::Refused(why) => {
                let why = limits::tidy(&why, limits::CHAT_LETTERS);
                self.herald.tell(News::Refused(why));
            }
            ToGuest::Signal(speaker, signal) => {
                let name = limits::tidy(&speaker.name, limits::NAME_LETTERS);
                let speaker = Speaker { name, ..speaker };
                self.herald.tell(News::Signal(speaker, signal.bounded()));
            }
        }
        Ok(())
    }

    fn update(
        &mut self,
        status: Box<Status>,
        position: Option<PositionText>,
        players_named: usize,
    ) -> Result<(), Problem> {
        if let Some(position) = &position {
            self.game = Some(self.copy_of(position, &status.rules)?);
        }
        let game = self.game.as_ref();
        let players = game.map(|game| game.seats().len());
        let fits = players == Some(status.seats.len()) && players_named <= status.seats.len();
        if !fits || status.own.len() > 1 || status.spectators.len() > limits::GUESTS {
            return Err(Problem::new("its seats are not those of the battle"));
        }
        self.handled = status.handled;
        self.unanswered
            .retain(|&(serial, _)| serial > status.handled);
        self.joining.wish = if status.own.is_empty() {
            Wish::Watch
        } else {
            Wish::AnySeat
        };
        let position = position.and(game).map(|game| Position {
            shown: game.fork(),
            whole: None,
        });
        self.herald.tell(News::Update(status, position));
        Ok(())
    }

    fn copy_of(&self, position: &PositionText, rules: &str) -> Result<Box<dyn Game>, Problem> {
        let telling = self.unpacker.telling(position)?;
        let game = match &self.game {
            Some(earlier) => earlier.hear(telling)?,
            None => rules::hear(rules, telling, self.joining.seed)?,
        };
        // Events are not validated, so they are worded once here, where a fault ends only the session.
        Problem::catch(|| {
            game.view(Viewer::Everyone, LengthUnit::Inches);
            game.reports(0, LengthUnit::Inches);
            game.summary();
        })?;
        Ok(game)
    }
}

fn within_limit(bytes: usize) -> Result<(), Problem> {
    if bytes > limits::CONTENT_FROM_HOST {
        return Err(Problem::new(
            "its map, meshes and art are over the limit of 256 MB",
        ));
    }
    Ok(())
}
