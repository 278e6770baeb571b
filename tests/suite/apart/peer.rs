//! A host or a guest within the test's own process.

use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use sandtable::content::{Home, Library};
use sandtable::engine::{BattleSpec, Bot, Command, Game, PerPlayer};
use sandtable::net::messages::{Hello, ToGuest, ToHost};
use sandtable::net::wire::{Call, Dialled, Line};
use sandtable::net::{
    self, Hosting, Invitation, Joining, News, Occupant, Request, Route, Session, Signal, Status,
    Wake, Wish,
};
use sandtable::rules::Rulebooks;
use tempfile::TempDir;

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

pub static RULEBOOKS: LazyLock<Rulebooks> = LazyLock::new(|| Rulebooks::open(&Library::built_in()));

pub fn spec(rules: &str, seed: u64) -> BattleSpec {
    let spec = BattleSpec {
        rules: Some(rules.into()),
        seed,
        ..BattleSpec::default()
    };
    RULEBOOKS
        .for_battle(&spec)
        .unwrap()
        .complete(&spec)
        .unwrap()
}

/// A battle that waits for both players' first tokens or orders.
pub fn deployed(rules: &str, seed: u64) -> Box<dyn Game> {
    let mut game = RULEBOOKS.start(&spec(rules, seed)).unwrap();
    game.deploy().unwrap();
    game
}

pub fn hosting(game: Box<dyn Game>, folder: &TempDir) -> Hosting {
    Hosting {
        seats: Occupant::usual(&game.seats()),
        game,
        spec: None,
        route: Route::loopback(),
        name: "Hana".into(),
        home: Home::at(folder.path()),
        bot_pause: Duration::ZERO,
    }
}

pub struct Peer {
    pub session: Session,
    wakes: mpsc::Receiver<()>,
    pub folder: TempDir,
    pub invitation: Option<Invitation>,
    pub status: Option<Box<Status>>,
    pub shown: Option<Box<dyn Game>>,
    pub whole: Option<Box<dyn Game>>,
    pub refusals: Vec<String>,
    pub signals: Vec<(String, Signal)>,
    pub progress: Vec<f32>,
    pub ended: Option<String>,
}

impl Peer {
    fn new(folder: TempDir, open: impl FnOnce(Wake) -> Session) -> Self {
        let (wake, wakes) = mpsc::channel();
        Self {
            session: open(Arc::new(move || wake.send(()).unwrap_or(()))),
            wakes,
            folder,
            invitation: None,
            status: None,
            shown: None,
            whole: None,
            refusals: Vec::new(),
            signals: Vec::new(),
            progress: Vec::new(),
            ended: None,
        }
    }

    pub fn host_with(folder: TempDir, hosting: Hosting) -> Self {
        let mut host = Self::new(folder, |wake| net::host(hosting, wake));
        host.until(|_| true);
        host
    }

    /// Hosts a game as a save, with the first seat its own.
    pub fn host(game: Box<dyn Game>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let hosting = hosting(game, &folder);
        Self::host_with(folder, hosting)
    }

    pub fn host_new(spec: BattleSpec, seats: PerPlayer<Occupant>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let hosting = Hosting {
            seats,
            spec: Some(spec.clone()),
            ..hosting(RULEBOOKS.start(&spec).unwrap(), &folder)
        };
        Self::host_with(folder, hosting)
    }

    pub fn call(folder: TempDir, invitation: Invitation, wish: Wish) -> Self {
        let joining = Joining {
            invitation,
            route: Route::loopback(),
            name: "Gus".into(),
            wish,
            home: Home::at(folder.path()),
            seed: 0,
        };
        Self::join_with(folder, joining)
    }

    pub fn join_with(folder: TempDir, joining: Joining) -> Self {
        Self::new(folder, |wake| net::join(joining, wake))
    }

    pub fn invitation(&self) -> Invitation {
        self.invitation.clone().unwrap()
    }

    pub fn invite(&self, wish: Wish) -> Self {
        let mut guest = Self::call(tempfile::tempdir().unwrap(), self.invitation(), wish);
        guest.until(|_| true);
        guest
    }

    /// Begins the battle, once these guests have said that they are ready.
    pub fn begin_with(&mut self, guests: &mut [&mut Self]) {
        for guest in guests.iter_mut() {
            guest.ask(Request::Ready(true));
        }
        self.ask(Request::Begin);
        for guest in guests {
            guest.until(|status| status.has_begun);
        }
    }

    /// A host and a guest, in a battle that has begun.
    pub fn pair(game: Box<dyn Game>) -> (Self, Self) {
        let mut host = Self::host(game);
        let mut guest = host.invite(Wish::AnySeat);
        host.begin_with(&mut [&mut guest]);
        (host, guest)
    }

    /// Leaves the table, and gives back the user's folder.
    pub fn leave(self) -> TempDir {
        self.folder
    }

    pub fn status(&self) -> &Status {
        self.status.as_ref().unwrap()
    }

    pub fn game(&self) -> &dyn Game {
        self.shown.as_deref().unwrap()
    }

    pub fn read_news(&mut self) {
        while let Some(news) = self.session.news() {
            match news {
                News::Opened(invitation) => self.invitation = Some(invitation),
                News::Update(status, position) => {
                    self.status = Some(status);
                    if let Some(position) = position {
                        self.shown = Some(position.shown);
                        self.whole = position.whole;
                    }
                }
                News::Refused(why) => self.refusals.push(why),
                News::Signal(from, signal) => self.signals.push((from.name, signal)),
                News::Progress(share) => self.progress.push(share),
                News::Ended(problem) | News::BotFailed(problem) => {
                    self.ended = Some(problem.to_string());
                }
                News::Link(_) | News::Warning(_) | News::AllHaveSeenTheEnd => {}
            }
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, holds: impl Fn(&Self) -> bool) {
        loop {
            self.read_news();
            if holds(self) {
                return;
            }
            assert_eq!(self.ended, None);
            let woken = self.wakes.recv_timeout(PATIENCE);
            assert!(woken.is_ok(), "nothing came after {:#?}", self.status);
        }
    }

    /// Waits for such a status, after all of this peer's requests.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Status) -> bool) {
        self.wait_for(|peer| {
            let status = peer.status.as_deref();
            status.is_some_and(|status| peer.session.is_settled(status) && holds(status))
        });
    }

    /// Makes a request, and returns why it was refused, if it was.
    #[track_caller]
    pub fn try_to(&mut self, request: Request) -> Option<String> {
        self.refusals.clear();
        self.session.request(request);
        self.until(|_| true);
        self.refusals.pop()
    }

    #[track_caller]
    pub fn ask(&mut self, request: Request) {
        assert_eq!(self.try_to(request), None);
    }

    pub fn answer_with(&self, command: Command) -> Request {
        Request::play(command, self.status().ticket, false).unwrap()
    }

    /// Waits for a question, and gives the quick bot's answer.
    #[track_caller]
    pub fn answer(&mut self) -> Command {
        self.until(|status| status.ticket.is_some());
        let command = self.game().advise(Bot::Quick).unwrap();
        self.ask(self.answer_with(command.clone()));
        command
    }

    #[track_caller]
    pub fn vote(&mut self, agrees: bool) {
        self.until(|status| status.proposal.as_ref().is_some_and(|it| it.needs_vote));
        let proposal = self.status().proposal.as_ref().unwrap().number;
        self.ask(Request::Vote { proposal, agrees });
    }
}

/// A guest that sends whatever the test likes, and sees the very messages that come.
pub struct RawGuest {
    pub line: Line<ToHost>,
    events: mpsc::Receiver<Dialled>,
    _call: Call,
}

impl RawGuest {
    pub fn call(invitation: &Invitation, wish: Wish, version: Option<&str>) -> Self {
        let (sender, events) = mpsc::channel();
        let deliver = move |dialled| drop(sender.send(dialled));
        let call = Call::place(invitation, &Route::loopback(), deliver).unwrap();
        let mut greeting = loop {
            if let Dialled::Answered(greeting) = events.recv_timeout(PATIENCE).unwrap() {
                break greeting;
            }
        };
        if let Some(version) = version {
            greeting.version = version.into();
        }
        let line = greeting.say(Hello {
            secret: invitation.secret,
            pass: rand::random(),
            name: "Raw".into(),
            wish,
            handled: 0,
            has: Vec::new(),
        });
        Self {
            line,
            events,
            _call: call,
        }
    }

    /// The next message, or why the host has turned this guest away.
    pub fn next(&self) -> Result<ToGuest, String> {
        match self.events.recv_timeout(PATIENCE).unwrap() {
            Dialled::Message(incoming) => Ok(incoming.message),
            Dialled::Ended(problem) => Err(problem.to_string()),
            Dialled::Answered(_) | Dialled::Lost => panic!("the connection was lost"),
        }
    }

    /// Every message up to such a status, and that status.
    pub fn until(&self, holds: impl Fn(&Status) -> bool) -> (Vec<ToGuest>, Status) {
        let mut messages = Vec::new();
        loop {
            messages.push(self.next().unwrap());
            if let Some(ToGuest::Update { status, .. }) = messages.last()
                && holds(status)
            {
                let status = Status::clone(status);
                return (messages, status);
            }
        }
    }

    pub fn request(&self, serial: u64, request: Request) {
        self.line.send(ToHost::Request { serial, request });
    }

    pub fn why_turned_away(&self) -> String {
        loop {
            if let Err(why) = self.next() {
                return why;
            }
        }
    }
}
