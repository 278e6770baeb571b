//! Playing apart: one PC hosts the match, and each guest has a copy of what its seat may know.
//!
//! ```text
//! window or --json ─Request→ Session ─→ host/ decides, saves, and tells everyone
//!                  ←──News── Session ←─ guest.rs, over wire/, or the host itself
//! ```
//!
//! The host's own player uses a [`Session`] just as a guest does, so the window and the line
//! protocol are written once for both. Nothing here knows Bevy, and only `wire/` knows the transport.

mod guest;
mod host;
mod identity;
mod invitation;
pub mod limits;
pub mod messages;
mod parcels;
mod session;
mod status;
pub mod wire;

pub use guest::{Joining, join};
pub use host::{Hosting, host, resumed_seats};
pub use invitation::Invitation;
pub use messages::{GhostMark, Presence, Request, Signal, Speaker, Wish};
pub use session::{Link, News, Position, Session, Wake};
pub use status::{Occupant, Proposal, SeatStatus, Status, Ticket};
pub use wire::{Relay, Route};
