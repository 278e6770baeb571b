//! What lets a guest prove, even after a restart, that a seat is theirs.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};

use super::limits;
use super::messages::Secret;
use crate::content::{Home, Problem};

/// A random key in the user's folder. Its file stays locked, so that two programs that share the
/// folder are two guests.
pub struct Identity {
    key: [u8; 32],
    _lock: File,
}

impl Identity {
    pub fn claim(home: &Home) -> Result<Self, Problem> {
        Self::first_free(home).map_err(|error| {
            let cause = format!("the key for rejoining cannot be kept here: {error}");
            Problem::in_file(home.apart().display(), cause)
        })
    }

    fn first_free(home: &Home) -> io::Result<Self> {
        home.make_apart()?;
        for number in 1..=2 * limits::GUESTS {
            let path = home.apart().join(format!("guest {number}.key"));
            let mut options = File::options();
            let mut file = options.read(true).append(true).create(true).open(path)?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => continue,
                Err(TryLockError::Error(error)) => return Err(error),
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            if bytes.len() < 32 {
                let fresh: [u8; 32] = rand::random();
                file.write_all(&fresh)?;
                file.sync_all()?;
                bytes.extend(fresh);
            }
            let key = blake3::hash(&bytes).into();
            return Ok(Self { key, _lock: file });
        }
        Err(io::Error::other("too many programs are using it"))
    }

    /// The pass for one host, which is of no use with any other.
    pub fn pass_for(&self, host: &[u8; 32]) -> Secret {
        let hash = blake3::keyed_hash(&self.key, host);
        std::array::from_fn(|index| hash.as_bytes()[index])
    }
}
