//! `host --json` and `join --json`: the line protocol for one participant's own seats.

use std::io::{self, ErrorKind, Write};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::failed_battle;
use super::protocol::{self, UNIT};
use crate::content::{Home, Problem};
use crate::engine::{Game, Viewer};
use crate::net::{Link, News, Proposal, Request, Session, Status, Ticket, Wake};
use crate::rules::Rulebooks;

/// How long a guest tries to reach a host that has never answered, and one that it has lost.
const FIRST_PATIENCE: Duration = Duration::from_secs(20);
const PATIENCE: Duration = Duration::from_secs(300);
/// How long a host stays, once the battle is over, for a guest who has not seen the end.
const LINGERING: Duration = Duration::from_secs(20);

pub enum Manner<'a> {
    Host(&'a Home),
    Guest {
        /// The squad to bring, if any.
        squad: Option<String>,
        rulebooks: &'a Rulebooks,
    },
}

enum Event {
    News,
    /// A line of input, or `None` at its end.
    Line(Option<Result<Vec<u8>, String>>),
}

/// What a client may send besides a command.
#[derive(Deserialize)]
enum Remark {
    Undo,
    Agree(bool),
}

/// Why a conversation stops.
enum Stop {
    Finished,
    Failed(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Failed(problem)
    }
}

fn say(message: &Value) -> Result<(), Stop> {
    let mut output = io::stdout().lock();
    match writeln!(output, "{message}").and_then(|()| output.flush()) {
        Ok(()) => Ok(()),
        // A client that stops reading has left, like one that stops writing.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Err(Stop::Finished),
        Err(error) => Err(Problem::new(error).into()),
    }
}

/// Returns when the battle or the input has ended.
pub fn converse(open: impl FnOnce(Wake) -> Session, manner: Manner) -> Result<(), Problem> {
    let (inbox, events) = mpsc::channel();
    let wanted = read_lines(inbox.clone());
    let is_guest = matches!(manner, Manner::Guest { .. });
    let mut talk = Conversation {
        session: open(Arc::new(move || drop(inbox.send(Event::News)))),
        manner,
        status: None,
        game: None,
        told: [0; 7],
        asked: None,
        voting_on: None,
        has_brought: false,
        has_told_the_end: false,
        deadline: is_guest.then(|| Instant::now() + FIRST_PATIENCE),
    };
    let mut is_reading = false;
    loop {
        let left = talk
            .deadline
            .map(|it| it.saturating_duration_since(Instant::now()));
        let step = match events.recv_timeout(left.unwrap_or(Duration::MAX)) {
            Ok(Event::News) => talk.read_news(),
            Ok(Event::Line(line)) => {
                is_reading = false;
                talk.read_news().and_then(|()| talk.take_line(line))
            }
            Err(_) if talk.has_told_the_end => return Ok(()),
            Err(_) => return Err(Problem::new("the host does not answer")),
        };
        match step.and_then(|()| talk.go_on()) {
            Ok(()) => {}
            Err(Stop::Finished) => return Ok(()),
            Err(Stop::Failed(problem)) => return Err(problem),
        }
        if !is_reading && (talk.asked.is_some() || talk.voting_on.is_some()) {
            is_reading = wanted.send(()).is_ok();
        }
    }
}

/// Reads a line of standard input each time that one is wanted, so that none is taken too early.
fn read_lines(inbox: mpsc::Sender<Event>) -> mpsc::Sender<()> {
    let (wanted, wishes) = mpsc::channel();
    thread::spawn(move || {
        for () in wishes {
            let line = protocol::read_line(&mut io::stdin().lock());
            inbox.send(Event::Line(line.ok().flatten())).ok();
        }
    });
    wanted
}

struct Conversation<'a> {
    session: Session,
    manner: Manner<'a>,
    status: Option<Box<Status>>,
    game: Option<Box<dyn Game>>,
    /// How many commands each player has been told of, and last a spectator.
    told: [usize; 7],
    /// The question and the proposal that the client has been asked and has not answered.
    asked: Option<Ticket>,
    voting_on: Option<u64>,
    has_brought: bool,
    has_told_the_end: bool,
    deadline: Option<Instant>,
}

const SPECTATOR: usize = 6;

impl Conversation<'_> {
    fn read_news(&mut self) -> Result<(), Stop> {
        while let Some(news) = self.session.news() {
            match news {
                News::Opened(invitation) => say(&json!({ "invitation": invitation.to_string() }))?,
                News::Link(Link::Connected) => {
                    self.deadline = None;
                    // In the lobby, a squad leaves with its guest.
                    self.has_brought = false;
                }
                News::Link(Link::Lost) => {
                    self.deadline.get_or_insert(Instant::now() + PATIENCE);
                }
                News::Update(status, position) => {
                    if let Some(position) = position {
                        let commands = position.shown.commands();
                        self.told = self.told.map(|told| told.min(commands));
                        self.game = Some(position.shown);
                    }
                    self.status = Some(status);
                }
                News::Refused(why) => self.refused(why)?,
                News::Warning(warning) => eprintln!("warning: {warning}"),
                News::BotFailed(problem) => {
                    return Err(match (&self.manner, &self.game) {
                        (Manner::Host(home), Some(game)) => {
                            failed_battle::keep(home, game.as_ref(), &problem).into()
                        }
                        _ => problem.into(),
                    });
                }
                News::AllHaveSeenTheEnd => self.go_on().and(Err(Stop::Finished))?,
                News::Ended(problem) => return Err(problem.into()),
                News::Progress(_) | News::Signal(..) => {}
            }
        }
        Ok(())
    }

    fn refused(&self, why: String) -> Result<(), Stop> {
        let has_begun = self.status.as_ref().is_some_and(|it| it.has_begun);
        match self.manner {
            _ if has_begun => say(&json!({ "error": why })),
            Manner::Guest { .. } => Err(Problem::new(format!("the host refuses: {why}")).into()),
            // A guest left just as the battle was to begin, so the host waits for another.
            Manner::Host(_) => Ok(()),
        }
    }

    /// Says whatever is due, once the host has dealt with all that was sent.
    fn go_on(&mut self) -> Result<(), Stop> {
        let status = self.status.clone().filter(|it| self.session.is_settled(it));
        let (Some(status), Some(game)) = (status, &self.game) else {
            return Ok(());
        };
        if !status.has_begun {
            return Ok(self.wait_in_lobby(&status)?);
        }
        if game.is_over() {
            return self.tell_the_end(&status);
        }
        self.asked = self.asked.filter(|&asked| Some(asked) == status.ticket);
        let proposal = status.proposal.as_ref();
        let vote = proposal.filter(|it| it.needs_vote);
        self.voting_on = self
            .voting_on
            .filter(|&number| vote.is_some_and(|it| it.number == number));
        if let Some(proposal) = vote.filter(|_| self.voting_on.is_none()) {
            self.voting_on = Some(proposal.number);
            say(&consent(game.as_ref(), &status, proposal))?;
        }
        if let Some(ticket) = status
            .ticket
            .filter(|_| self.asked.is_none() && proposal.is_none())
        {
            let (mut message, _) = protocol::question(game.as_ref(), ticket.player)?;
            let told = std::mem::replace(&mut self.told[ticket.player.index()], game.commands());
            message["events"] = protocol::events(game.as_ref(), told);
            self.asked = Some(ticket);
            say(&message)?;
        }
        let is_watching = status.own.is_empty() && matches!(self.manner, Manner::Guest { .. });
        if is_watching && self.told[SPECTATOR] < game.commands() {
            let told = std::mem::replace(&mut self.told[SPECTATOR], game.commands());
            let view = protocol::view(&game.view(Viewer::Everyone, UNIT));
            say(&json!({ "view": view, "events": protocol::events(game.as_ref(), told) }))?;
        }
        Ok(())
    }

    /// The battle begins as soon as every seat is filled.
    fn wait_in_lobby(&mut self, status: &Status) -> Result<(), Problem> {
        let is_unready = status.own.iter().any(|&own| !status.seats[own].is_ready);
        match &self.manner {
            Manner::Host(_) if status.all_are_ready() => self.session.request(Request::Begin),
            Manner::Guest { squad, rulebooks } if is_unready => {
                let request = match squad.as_ref().filter(|_| !self.has_brought) {
                    Some(name) => {
                        Request::Bring(rulebooks.named(Some(&status.rules))?.pack_squad(name)?)
                    }
                    None => Request::Ready(true),
                };
                self.has_brought = true;
                self.session.request(request);
            }
            _ => {}
        }
        Ok(())
    }

    fn tell_the_end(&mut self, status: &Status) -> Result<(), Stop> {
        self.asked = None;
        self.voting_on = None;
        let Some(game) = self.game.as_ref().filter(|_| !self.has_told_the_end) else {
            return Ok(());
        };
        let first = status.own.iter().map(|own| self.told[own.index()]).min();
        say(&protocol::ending(
            game.as_ref(),
            first.unwrap_or(self.told[SPECTATOR]),
        ))?;
        self.has_told_the_end = true;
        self.deadline = Some(Instant::now() + LINGERING);
        self.session.say_farewell();
        match self.manner {
            Manner::Host(_) => Ok(()),
            Manner::Guest { .. } => Err(Stop::Finished),
        }
    }

    fn take_line(&mut self, line: Option<Result<Vec<u8>, String>>) -> Result<(), Stop> {
        let Some(line) = line else {
            // With the battle over, the last line is still to be said.
            let is_over = self.game.as_ref().is_some_and(|game| game.is_over());
            return if is_over { Ok(()) } else { Err(Stop::Finished) };
        };
        match line.and_then(|line| self.request_for(&line)) {
            Ok(Some(request)) => self.session.request(request),
            Ok(None) => {}
            Err(cause) => {
                self.asked = None;
                self.voting_on = None;
                say(&json!({ "error": cause }))?;
            }
        }
        Ok(())
    }

    /// A line that answers a question which has lapsed meanwhile comes to nothing.
    fn request_for(&mut self, line: &[u8]) -> Result<Option<Request>, String> {
        Ok(match serde_json::from_slice(line) {
            Ok(Remark::Agree(agrees)) => {
                let vote = |proposal| Request::Vote { proposal, agrees };
                self.voting_on.take().map(vote)
            }
            Ok(Remark::Undo) => {
                self.asked = None;
                Some(Request::Undo)
            }
            Err(_) => Request::play(protocol::command(line)?, self.asked.take(), false),
        })
    }
}

/// A proposal as a question. A client that always takes the first option does not agree.
fn consent(game: &dyn Game, status: &Status, proposal: &Proposal) -> Value {
    let player = status.own.first().copied();
    let view = game.view(player.map_or(Viewer::Everyone, Viewer::Player), UNIT);
    json!({
        "player": player.map(|player| player.index()),
        "prompt": proposal.words,
        "consent": proposal.seen,
        "subject": null,
        "options": [{ "Agree": false }, { "Agree": true }],
        "labels": ["Play on", "Agree"],
        "input": "options",
        "menu": [],
        "events": [],
        "view": protocol::view(&view),
    })
}
