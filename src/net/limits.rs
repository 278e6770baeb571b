//! All that a peer may send, and how long it may take. `docs/playing-apart.md` states the same.

use std::time::Duration;

const KB: usize = 1 << 10;
const MB: usize = 1 << 20;

/// The largest message from someone who has not yet shown the invitation, in bytes.
pub const GREETING: usize = 32 * KB;
pub const FROM_GUEST: usize = 512 * KB;
pub const FROM_HOST: usize = 16 * MB;

/// A map, a mesh or a picture travels in pieces of this size, so that progress can be shown.
pub const CHUNK: usize = 192 * KB;
/// The largest picture or miniature, in megabytes.
pub const ART_MEGABYTES: u64 = 16;
/// All the maps, meshes and art that a guest takes from its host.
pub const CONTENT_FROM_HOST: usize = 256 * MB;
/// All the art that a host takes from its guests together.
pub const CONTENT_FROM_GUESTS: usize = 128 * MB;

/// A peer that sends faster than this is made to wait.
pub const MESSAGES_PER_SECOND: u32 = 250;
/// More chat lines and pings than this from one guest are dropped.
pub const REMARKS_PER_SECOND: u32 = 5;
/// The messages of one peer that may wait to be handled.
pub const UNHANDLED: usize = 32;
/// A peer that has left so many messages unread is disconnected, and may rejoin.
pub const UNSENT: usize = 4096;

/// Players and spectators together, besides the host.
pub const GUESTS: usize = 16;
pub const NAME_LETTERS: usize = 20;
pub const CHAT_LETTERS: usize = 300;
/// The most ghosts, and the most points of a tape or a track, that one player shows.
pub const MARKS: usize = 64;

/// A connection on which nothing has come for this long counts as lost.
pub const SILENCE: Duration = Duration::from_secs(5);
pub const GREETING_TIME: Duration = Duration::from_secs(15);

/// Text from a peer, on one line and of at most so many letters.
pub fn tidy(text: &str, letters: usize) -> String {
    let printable = text.trim().chars().filter(|letter| !letter.is_control());
    printable.take(letters).collect()
}
