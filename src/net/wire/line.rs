//! An open connection: messages go out through a [`Line`], and come in at a limited rate.

use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Connection, ConnectionError, RecvStream, SendStream};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{Instant, sleep_until, timeout};

use super::PARTING;
use super::frames::{self, Break};
use crate::net::limits;

/// The codes with which a connection is closed. They are the same in every version.
const MAY_REJOIN: u8 = 0;
const TURNED_AWAY: u8 = 1;

/// Dropping it closes the connection, once all that was sent has arrived.
pub struct Line<Out> {
    queue: mpsc::Sender<Out>,
    connection: Connection,
}

impl<Out> Line<Out> {
    pub(super) fn new(connection: Connection) -> (Self, mpsc::Receiver<Out>) {
        let (queue, queued) = mpsc::channel(limits::UNSENT);
        (Self { queue, connection }, queued)
    }

    /// It never waits. A peer that does not keep up is disconnected.
    pub fn send(&self, message: Out) {
        if self.queue.try_send(message).is_err() {
            self.cut();
        }
    }

    /// Closes the connection at once. The guest will call again.
    pub fn cut(&self) {
        self.connection.close(MAY_REJOIN.into(), b"");
    }

    /// Closes the connection for good, and tells the peer why.
    pub fn turn_away(&self, why: &str) {
        turn_away(&self.connection, why);
    }
}

pub(super) fn turn_away(connection: &Connection, why: &str) {
    let why = limits::tidy(why, limits::CHAT_LETTERS);
    connection.close(TURNED_AWAY.into(), why.as_bytes());
}

/// The reason that the peer gave, if it has closed the connection for good.
pub(super) fn why_turned_away(connection: &Connection) -> Option<String> {
    match connection.close_reason()? {
        ConnectionError::ApplicationClosed(close) if close.error_code == TURNED_AWAY.into() => {
            let why = String::from_utf8_lossy(&close.reason);
            Some(limits::tidy(&why, limits::CHAT_LETTERS))
        }
        _ => None,
    }
}

pub struct Incoming<In> {
    pub message: In,
    /// How many players a game must have for all that the message names.
    pub players_named: usize,
    /// Only so many messages are read ahead of those that have been dropped.
    _room: OwnedSemaphorePermit,
}

/// What one end takes from the other.
pub(super) struct Intake {
    pub largest: usize,
    pub per_second: u32,
}

/// Carries messages both ways until the connection ends. Returns the peer's fault, if that ended it.
pub(super) async fn converse<In: DeserializeOwned, Out: Serialize>(
    connection: &Connection,
    (send, receive): (SendStream, RecvStream),
    queued: mpsc::Receiver<Out>,
    intake: Intake,
    deliver: impl Fn(Incoming<In>),
) -> Option<String> {
    let ended = tokio::select! {
        () = write_all(send, queued) => Break::Closed,
        ended = read_all(receive, intake, deliver) => ended,
    };
    match ended {
        Break::Fault(fault) => {
            turn_away(connection, &fault);
            Some(fault)
        }
        Break::Closed => {
            // To close it again would replace the reason that the peer gave.
            if connection.close_reason().is_none() {
                connection.close(MAY_REJOIN.into(), b"");
            }
            None
        }
    }
}

async fn write_all<Out: Serialize>(mut stream: SendStream, mut queued: mpsc::Receiver<Out>) {
    while let Some(message) = queued.recv().await {
        let Ok(bytes) = frames::encode(&message) else {
            return;
        };
        if stream.write_all(&bytes).await.is_err() {
            return;
        }
    }
    if stream.finish().is_ok() {
        timeout(PARTING, stream.stopped()).await.ok();
    }
}

async fn read_all<In: DeserializeOwned>(
    mut stream: RecvStream,
    intake: Intake,
    deliver: impl Fn(Incoming<In>),
) -> Break {
    const SECOND: Duration = Duration::from_secs(1);
    let room = Arc::new(Semaphore::new(limits::UNHANDLED));
    loop {
        let next_second = Instant::now() + SECOND;
        for _ in 0..intake.per_second {
            let Ok(room) = room.clone().acquire_owned().await else {
                return Break::Closed;
            };
            match frames::read(&mut stream, intake.largest).await {
                Ok((message, players_named)) => deliver(Incoming {
                    message,
                    players_named,
                    _room: room,
                }),
                Err(ended) => return ended,
            }
        }
        sleep_until(next_second).await;
    }
}
