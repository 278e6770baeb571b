//! Who is at the table and what is wanted of them, as the host tells one participant.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Bot, PerPlayer, Player, Seat};

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    /// A person at the host's PC.
    Host,
    /// A person at another PC.
    Remote,
    Bot(Bot),
}

impl Occupant {
    /// The seat as a save has it, so that a hosted battle opens as a hot-seat one.
    pub fn seat(self) -> Seat {
        match self {
            Self::Host | Self::Remote => Seat::Human,
            Self::Bot(bot) => Seat::Bot(bot),
        }
    }

    /// The first person is the host, and every other is at another PC.
    pub fn usual(seats: &PerPlayer<Seat>) -> PerPlayer<Self> {
        let first = seats.players().find(|&it| seats[it] == Seat::Human);
        PerPlayer::from_fn(seats.len(), |player| match seats[player] {
            Seat::Bot(bot) => Self::Bot(bot),
            Seat::Human if Some(player) == first => Self::Host,
            Seat::Human => Self::Remote,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatStatus {
    pub occupant: Occupant,
    /// The name of the guest who has the seat, even while they are away.
    pub guest: Option<String>,
    /// Whether whoever plays it is at the table.
    pub is_present: bool,
    pub is_ready: bool,
}

impl SeatStatus {
    pub fn is_open(&self) -> bool {
        self.occupant == Occupant::Remote && self.guest.is_none()
    }
}

/// Names one question of one player. An answer counts only with the ticket of a question that is
/// still open, so one that comes late or twice is never taken for the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub player: Player,
    /// How many undos and rulings came before.
    pub upsets: u32,
    pub moment: Moment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    /// The question that follows so many commands.
    After(usize),
    /// The choice that the players make together in this round. It stays open while others answer.
    Together(u16),
    /// A free table has one question, which is always open.
    Always,
}

/// An undo or a ruling that waits for consent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub number: u64,
    /// Who asks for what, as a sentence.
    pub words: String,
    /// A sentence on each roll and each secret that an undo would go back past.
    pub seen: Vec<String>,
    pub is_own: bool,
    /// Whether this participant has still to agree.
    pub needs_vote: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub rules: String,
    /// Counts the battles at this table, since a rematch keeps the invitation.
    pub battle: u32,
    /// Changes whenever the log is cut short or replaced.
    pub history: u32,
    pub has_begun: bool,
    /// False on a free table, which has neither turns nor squads.
    pub has_turns: bool,
    /// The battle's options, for as long as guests may bring their own squads.
    pub squad_options: Option<BTreeMap<String, String>>,
    pub seats: PerPlayer<SeatStatus>,
    pub spectators: Vec<String>,
    /// The seats that this participant plays.
    pub own: Vec<Player>,
    /// The question that this participant is to answer.
    pub ticket: Option<Ticket>,
    pub waiting_for: Vec<Player>,
    pub proposal: Option<Proposal>,
    /// The serial number of this participant's last request that the host has dealt with.
    pub handled: u64,
}

impl Status {
    pub fn all_are_ready(&self) -> bool {
        self.seats.iter().all(|seat| seat.is_ready)
    }
}
