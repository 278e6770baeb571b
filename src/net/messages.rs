//! Everything that a host and a guest say to each other.

use serde::{Deserialize, Serialize};

use super::limits::{self, tidy};
use super::status::{Occupant, Status, Ticket};
use crate::engine::{Command, PieceId, Player, Revision};
use crate::geometry::{Facing, Point};

/// Goes up whenever a message, or the state of a game, changes its shape.
const PROTOCOL: u32 = 1;

/// What both ends must agree on. A guest says it first, in a form that never changes.
pub fn version() -> String {
    let rules = Revision::LATEST as u8;
    format!("{} ({PROTOCOL}.{rules})", env!("CARGO_PKG_VERSION"))
}

pub type Secret = [u8; 16];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    /// Shows that the guest has the invitation.
    pub secret: Secret,
    /// Known only to this guest and the host. It gets the guest their own seat back.
    pub pass: Secret,
    pub name: String,
    pub wish: Wish,
    /// The serial number of the guest's last request that it knows to be dealt with.
    pub handled: u64,
    /// The names of the parcels that it has from an earlier connection.
    pub has: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// The first open seat, or else to watch.
    AnySeat,
    Seat(Player),
    Watch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    /// A request that comes again with the same serial number is ignored.
    Request {
        serial: u64,
        request: Request,
    },
    Signal(Signal),
    Chunk(Chunk),
    /// The guest has seen the end of the battle.
    Farewell,
}

/// Something that may change the battle or the seats, and so is dealt with exactly once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Answer {
        ticket: Ticket,
        command: Command,
        /// Whether the player left this answer to the computer, so that undo passes over it.
        is_delegated: bool,
    },
    /// A concession or a referee's action, which may come at any question.
    Interject(Command),
    Undo,
    /// Agrees to a proposal or not. Its maker withdraws it by disagreeing.
    Vote {
        proposal: u64,
        agrees: bool,
    },
    /// Takes an open seat, or with none gives one up before the battle begins.
    Sit(Option<Player>),
    /// A packed squad for the guest's seat.
    Bring(String),
    Ready(bool),
    /// Only for the host, as are the rest. To give a guest's seat to `Remote` opens it again.
    Reseat(Player, Occupant),
    Begin,
    Rematch {
        swaps_sides: bool,
    },
}

impl Request {
    /// A command as the answer to the question on `ticket`, or as one that needs no question.
    pub fn play(command: Command, ticket: Option<Ticket>, is_delegated: bool) -> Option<Self> {
        Some(match command {
            Command::Referee(_) | Command::Concede(_) => Self::Interject(command),
            _ => Self::Answer {
                ticket: ticket?,
                command,
                is_delegated,
            },
        })
    }
}

/// Something that is only shown to the others, and is not kept.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Signal {
    Chat(String),
    Ping(Point),
    Presence(Presence),
}

/// What a participant is doing over the table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    pub pointer: Option<Point>,
    /// The two ends of each leg of the tape.
    pub tape: Vec<[Point; 2]>,
    pub reading: String,
    pub ghosts: Vec<GhostMark>,
    /// The way that the first ghost would take.
    pub track: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GhostMark {
    pub piece: Option<PieceId>,
    pub at: Point,
    pub facing: Facing,
}

impl Signal {
    /// The same signal, cut down to the limits.
    pub fn bounded(self) -> Self {
        match self {
            Self::Chat(text) => Self::Chat(tidy(&text, limits::CHAT_LETTERS)),
            Self::Ping(at) => Self::Ping(at),
            Self::Presence(mut presence) => {
                presence.tape.truncate(limits::MARKS);
                presence.ghosts.truncate(limits::MARKS);
                presence.track.truncate(limits::MARKS);
                presence.reading = tidy(&presence.reading, limits::MARKS);
                Self::Presence(presence)
            }
        }
    }
}

/// Whom a signal is from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    /// 0 is the host. A guest gets another number with each connection.
    pub number: u64,
    pub name: String,
    pub seat: Option<Player>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGuest {
    /// So many bytes of chunks follow.
    Coming(usize),
    Chunk(Chunk),
    Update {
        status: Box<Status>,
        /// Only if it has changed.
        position: Option<PositionText>,
    },
    /// Why the guest's request came to nothing.
    Refused(String),
    Signal(Speaker, Signal),
}

/// A [`crate::engine::Telling`], whose map and meshes have been sent as parcels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PositionText {
    pub text: String,
    /// The name of the map's parcel.
    pub map: Option<String>,
}

/// A piece of a parcel. A parcel is named by the hash of its contents.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chunk {
    pub sort: Sort,
    pub name: String,
    pub text: String,
    pub is_last: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    Map,
    Mesh,
    /// A card's picture or miniature, in base 64.
    Art,
}
