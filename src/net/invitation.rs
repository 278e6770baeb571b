//! The one word that a host pastes into a chat: its key, a secret, and where it can be reached.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use data_encoding::BASE32_DNSSEC as DIGITS;

use super::messages::Secret;
use crate::content::Problem;

const PREFIX: &str = "sandtable-";
const CHECK_BYTES: usize = 4;
const LONGEST_MESSAGE: usize = 4_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// The host's public key, so that nobody else can answer in its place.
    pub host: [u8; 32],
    pub secret: Secret,
    pub addresses: Vec<SocketAddr>,
    /// The URL of the relay through which the host can always be reached.
    pub relay: Option<String>,
}

fn check(bytes: &[u8]) -> Vec<u8> {
    blake3::hash(bytes).as_bytes()[..CHECK_BYTES].to_vec()
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let addresses = self.addresses.iter().map(SocketAddr::to_string);
        let places: Vec<String> = addresses.chain(self.relay.clone()).collect();
        let mut bytes = [&self.host[..], &self.secret, places.join(" ").as_bytes()].concat();
        bytes.extend(check(&bytes));
        write!(f, "{PREFIX}{}", DIGITS.encode(&bytes))
    }
}

impl FromStr for Invitation {
    type Err = Problem;

    /// Finds the invitation in a chat's message, which may have broken it over lines. Its check
    /// digits tell where it ends.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let message = text[..text.floor_char_boundary(LONGEST_MESSAGE)].to_lowercase();
        let Some((_, rest)) = message.rsplit_once(PREFIX) else {
            return Err(Problem::new(format!(
                "this is not an invitation: one begins with “{PREFIX}”"
            )));
        };
        let mut digits = String::new();
        for word in rest.split(|letter: char| !letter.is_alphanumeric()) {
            digits.push_str(word);
            if let Some(invitation) = Self::decode(&digits) {
                return Ok(invitation);
            }
        }
        Err(Problem::new(
            "this invitation is cut short or mistyped; copy the whole of it again",
        ))
    }
}

impl Invitation {
    fn decode(digits: &str) -> Option<Self> {
        let bytes = DIGITS.decode(digits.as_bytes()).ok()?;
        let (body, given) = bytes.split_last_chunk::<CHECK_BYTES>()?;
        let (host, rest) = body.split_first_chunk().filter(|_| check(body) == given)?;
        let (secret, places) = rest.split_first_chunk()?;
        let mut invitation = Self {
            host: *host,
            secret: *secret,
            addresses: Vec::new(),
            relay: None,
        };
        for place in str::from_utf8(places).ok()?.split_whitespace() {
            match place.parse() {
                Ok(address) => invitation.addresses.push(address),
                Err(_) => invitation.relay = Some(place.into()),
            }
        }
        Some(invitation)
    }
}
