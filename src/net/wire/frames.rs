//! One message on a stream: its length, and then its text, which is zipped if it is long.

use std::io::{Cursor, Read, Write};

use iroh::endpoint::RecvStream;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zip::ZipArchive;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::content::{Problem, from_inline_ron, to_inline_ron};
use crate::engine::Player;

/// Shorter text fits one packet as it is.
const WORTH_ZIPPING: usize = 1_000;
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";

/// Why no message was read.
pub enum Break {
    Closed,
    /// The peer has broken a limit or sent nonsense.
    Fault(String),
}

/// The very bytes that are sent for a message.
pub fn encode(message: &impl Serialize) -> Result<Vec<u8>, Problem> {
    let mut body = to_inline_ron(message)?.into_bytes();
    if body.len() > WORTH_ZIPPING {
        body = zipped(&body).map_err(Problem::new)?;
    }
    let length = u32::try_from(body.len()).map_err(Problem::new)?;
    Ok([&length.to_be_bytes()[..], &body].concat())
}

fn zipped(text: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(zip::DateTime::default());
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("m", options)?;
    archive.write_all(text)?;
    Ok(archive.finish()?.into_inner())
}

/// Stops one byte past the limit.
fn unzipped(body: &[u8], limit: usize) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(body))?;
    let mut text = Vec::new();
    let file = archive.by_index(0)?;
    file.take(limit as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}

/// Reads a message of at most `limit` bytes, with how many players a game must have for it.
pub async fn read<T: DeserializeOwned>(
    stream: &mut RecvStream,
    limit: usize,
) -> Result<(T, usize), Break> {
    let too_long = || Break::Fault(format!("a message is over the limit of {} KB", limit >> 10));
    let unreadable = |cause: String| Break::Fault(format!("a message cannot be read: {cause}"));
    let mut length = [0; 4];
    let read = stream.read_exact(&mut length).await;
    read.map_err(|_| Break::Closed)?;
    let length = u32::from_be_bytes(length) as usize;
    if length > limit {
        return Err(too_long());
    }
    let mut body = vec![0; length];
    let read = stream.read_exact(&mut body).await;
    read.map_err(|_| Break::Closed)?;
    if body.starts_with(ZIP_MAGIC) {
        body = unzipped(&body, limit).map_err(|error| unreadable(error.to_string()))?;
    }
    if body.len() > limit {
        return Err(too_long());
    }
    let text = String::from_utf8(body).map_err(|error| unreadable(error.to_string()))?;
    let (message, named) = Player::count_named(|| from_inline_ron(&text));
    Ok((message.map_err(unreadable)?, named))
}
