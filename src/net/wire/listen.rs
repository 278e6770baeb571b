//! The host's end: it lets in only those who show the invitation.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use iroh::endpoint::{Connection, RecvStream, SendStream};
use iroh::{Endpoint, SecretKey};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::frames::{self, Break};
use super::line::{Incoming, Intake, Line, converse, turn_away};
use super::route::{Relay, Route};
use super::{PARTING, Worker, runtime};
use crate::content::Problem;
use crate::net::messages::{Hello, Secret, ToGuest, ToHost, version};
use crate::net::{Invitation, limits};

/// How long the invitation waits for a relay, or for the PC's addresses.
const FINDING: Duration = Duration::from_secs(5);
/// Keeps an invitation short on a PC with many interfaces.
const MOST_ADDRESSES: usize = 6;
/// There is room for guests who are replacing a lost connection, and for some who are turned away.
const MOST_CONNECTIONS: usize = 4 * limits::GUESTS;

/// All that makes an invitation good again after the host restarts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HostKeys {
    key: [u8; 32],
    secret: Secret,
    port: u16,
    /// The public relay that the invitation names.
    public_relay: Option<String>,
}

impl HostKeys {
    pub fn fresh() -> Self {
        Self {
            key: rand::random(),
            secret: rand::random(),
            port: 0,
            public_relay: None,
        }
    }
}

/// What happens on the connection that has this number.
pub enum Arrival {
    Came(u64, Hello, Line<ToGuest>),
    Said(u64, Incoming<ToHost>),
    Went(u64),
}

pub struct Listener {
    pub invitation: Invitation,
    pub warnings: Vec<String>,
    _worker: Worker,
}

impl Listener {
    /// Returns once the invitation is known. `keys` learns the port and the relay.
    pub fn open(
        route: &Route,
        keys: &mut HostKeys,
        deliver: impl Fn(Arrival) + Send + Sync + 'static,
    ) -> Result<Self, Problem> {
        let runtime = runtime()?;
        let mut warnings = Vec::new();
        let (endpoint, invitation) = runtime.block_on(open(route, keys, &mut warnings))?;
        let secret = keys.secret;
        let work = move |endpoint, stop| accept_all(endpoint, secret, Arc::new(deliver), stop);
        Ok(Self {
            invitation,
            warnings,
            _worker: Worker::start(runtime, endpoint, work),
        })
    }
}

async fn open(
    wanted: &Route,
    keys: &mut HostKeys,
    warnings: &mut Vec<String>,
) -> Result<(Endpoint, Invitation), Problem> {
    let mut route = wanted.clone();
    if let (Relay::Public, Some(url)) = (&route.relay, &keys.public_relay) {
        route.relay = Relay::Own(url.clone());
    }
    let key = SecretKey::from_bytes(&keys.key);
    let endpoint = match route.bind(key.clone(), keys.port).await {
        Err(_) if keys.port != 0 => {
            warnings
                .push("The port of the last invitation is in use, so send this new one.".into());
            route.bind(key, 0).await?
        }
        bound => bound?,
    };
    if route.relay != Relay::None && timeout(FINDING, endpoint.online()).await.is_err() {
        warnings
            .push("The relay does not answer. Guests on your own network can still join.".into());
    }

    let mut sockets = endpoint.bound_sockets();
    sockets.sort();
    keys.port = sockets.first().map_or(0, SocketAddr::port);
    let addresses = match route.bind {
        Some(only) if !only.ip().is_unspecified() => sockets,
        _ => {
            let found = timeout(FINDING, own_addresses(&endpoint)).await;
            found.map_err(|_| Problem::new("this PC is on no network"))?
        }
    };
    let relay = route.own_relay()?;
    let relay = relay.or_else(|| endpoint.addr().relay_urls().next().cloned());
    let relay = relay.map(|url| url.to_string());
    if wanted.relay == Relay::Public {
        keys.public_relay.clone_from(&relay);
    }
    let invitation = Invitation {
        host: *endpoint.id().as_bytes(),
        secret: keys.secret,
        addresses,
        relay,
    };
    Ok((endpoint, invitation))
}

/// Waits until there is some way to reach the endpoint.
async fn own_addresses(endpoint: &Endpoint) -> Vec<SocketAddr> {
    while endpoint.addr().is_empty() {
        sleep(FINDING / 100).await;
    }
    let all = endpoint.addr();
    all.ip_addrs().copied().take(MOST_ADDRESSES).collect()
}

async fn accept_all(
    endpoint: Endpoint,
    secret: Secret,
    deliver: Arc<impl Fn(Arrival) + Send + Sync + 'static>,
    mut stop: oneshot::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    for number in 1.. {
        let incoming = tokio::select! {
            Some(incoming) = endpoint.accept() => incoming,
            _ = &mut stop => break,
        };
        while connections.try_join_next().is_some() {}
        if connections.len() >= MOST_CONNECTIONS {
            incoming.refuse();
            continue;
        }
        let deliver = deliver.clone();
        connections.spawn(async move {
            if let Ok(connection) = incoming.await {
                serve(number, connection, secret, &*deliver).await;
            }
        });
    }
    timeout(PARTING, connections.join_all()).await.ok();
}

async fn serve(number: u64, connection: Connection, secret: Secret, deliver: &impl Fn(Arrival)) {
    let (hello, streams) = match timeout(limits::GREETING_TIME, greet(&connection, secret)).await {
        Ok(Ok(greeted)) => greeted,
        Ok(Err(Break::Fault(why))) => return turn_away(&connection, &why),
        Ok(Err(Break::Closed)) | Err(_) => return,
    };
    let (line, queued) = Line::new(connection.clone());
    deliver(Arrival::Came(number, hello, line));
    let intake = Intake {
        largest: limits::FROM_GUEST,
        per_second: limits::MESSAGES_PER_SECOND,
    };
    let said = |incoming| deliver(Arrival::Said(number, incoming));
    converse(&connection, streams, queued, intake, said).await;
    deliver(Arrival::Went(number));
}

async fn greet(
    connection: &Connection,
    secret: Secret,
) -> Result<(Hello, (SendStream, RecvStream)), Break> {
    let (send, mut receive) = connection.accept_bi().await.map_err(|_| Break::Closed)?;
    let (theirs, _) = frames::read::<String>(&mut receive, limits::GREETING).await?;
    if theirs != version() {
        return Err(Break::Fault(format!(
            "the host has Sandtable {}, and you have {}; you need the same version",
            version(),
            limits::tidy(&theirs, 40)
        )));
    }
    let (hello, _) = frames::read::<Hello>(&mut receive, limits::GREETING).await?;
    // Hashes are compared in constant time.
    if blake3::hash(&hello.secret) != blake3::hash(&secret) {
        return Err(Break::Fault("this invitation is not the host's".into()));
    }
    Ok((hello, (send, receive)))
}
