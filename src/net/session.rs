//! [`Session`]: one participant's handle on a battle that is played apart, as host or as guest.

use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};

use super::Invitation;
use super::messages::{Request, Signal, Speaker};
use super::status::Status;
use crate::content::Problem;
use crate::engine::Game;

/// Called from another thread whenever there is news, so that nobody has to poll.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

pub enum News {
    /// The host is listening.
    Opened(Invitation),
    Link(Link),
    /// The share of the map, the meshes and the art that has arrived, from 0 to 1.
    Progress(f32),
    /// The position is left out if it is the same as before.
    Update(Box<Status>, Option<Position>),
    /// Why this participant's request came to nothing.
    Refused(String),
    Signal(Speaker, Signal),
    Warning(String),
    /// A bot of the host's has failed. The battle waits until someone else has its seat.
    BotFailed(Problem),
    /// For the host: every guest has seen the end of the battle.
    AllHaveSeenTheEnd,
    /// The session is over, and nothing more will come.
    Ended(Problem),
}

/// A guest's connection to the host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Connected,
    /// The guest keeps trying.
    Lost,
}

pub struct Position {
    /// The game as this participant is to see it, with their own question open if they have one.
    pub shown: Box<dyn Game>,
    /// For the host, the match itself, which can be saved.
    pub whole: Option<Box<dyn Game>>,
}

/// What a session asks of the thread behind it.
pub(super) enum Order {
    Request { serial: u64, request: Request },
    Signal(Signal),
    Farewell,
    Close,
}

/// The way from that thread back to its session.
#[derive(Clone)]
pub(super) struct Herald {
    news: mpsc::Sender<News>,
    wake: Wake,
}

impl Herald {
    pub fn tell(&self, news: News) {
        // A session that has gone needs no news.
        self.news.send(news).ok();
        (self.wake)();
    }
}

/// Dropping it leaves the table, once all that was said has been sent and saved.
pub struct Session {
    orders: Box<dyn Fn(Order) + Send + Sync>,
    news: Mutex<mpsc::Receiver<News>>,
    thread: Option<JoinHandle<()>>,
    /// The serial number of the latest request.
    serial: u64,
}

impl Session {
    /// Runs `work` on a thread, whose inbox is the other end of `inbox`.
    pub(super) fn start<Event: From<Order> + Send + 'static>(
        inbox: mpsc::Sender<Event>,
        wake: Wake,
        work: impl FnOnce(Herald) -> Result<(), Problem> + Send + 'static,
    ) -> Self {
        let (sender, news) = mpsc::channel();
        let herald = Herald { news: sender, wake };
        let thread = thread::spawn(move || {
            if let Err(problem) = Problem::catch(|| work(herald.clone())).flatten() {
                herald.tell(News::Ended(problem));
            }
        });
        Self {
            // A thread that has ended has said why.
            orders: Box::new(move |order| drop(inbox.send(order.into()))),
            news: Mutex::new(news),
            thread: Some(thread),
            serial: 0,
        }
    }

    /// The oldest news that has not been read. It never waits.
    pub fn news(&mut self) -> Option<News> {
        let news = self.news.get_mut().unwrap_or_else(PoisonError::into_inner);
        let news = news.try_recv().ok()?;
        if let News::Update(status, _) = &news {
            // A guest who has rejoined counts on from where they left off.
            self.serial = self.serial.max(status.handled);
        }
        Some(news)
    }

    /// Asks the host for something. It is sent again until the host has dealt with it.
    pub fn request(&mut self, request: Request) {
        self.serial = self.serial.saturating_add(1);
        let serial = self.serial;
        (self.orders)(Order::Request { serial, request });
    }

    /// Whether this status comes after every request so far.
    pub fn is_settled(&self, status: &Status) -> bool {
        status.handled >= self.serial
    }

    pub fn signal(&self, signal: Signal) {
        (self.orders)(Order::Signal(signal.bounded()));
    }

    /// Tells the host that this participant has seen the end of the battle.
    pub fn say_farewell(&self) {
        (self.orders)(Order::Farewell);
    }

    /// Leaves the table. The news that came until then can still be read.
    pub fn close(&mut self) {
        (self.orders)(Order::Close);
        if let Some(thread) = self.thread.take() {
            // A panic in it has already become news.
            thread.join().ok();
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
