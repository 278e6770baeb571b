//! The guest's end: it calls the host, and calls again whenever the connection is lost.

use std::time::Duration;

use iroh::endpoint::Connection;
use iroh::{Endpoint, EndpointAddr, PublicKey, SecretKey};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use super::line::{Incoming, Intake, Line, converse, why_turned_away};
use super::route::{Relay, Route};
use super::{ALPN, PARTING, Worker, frames, runtime};
use crate::content::Problem;
use crate::net::messages::{Hello, ToGuest, ToHost, version};
use crate::net::{Invitation, limits};

const BETWEEN_CALLS: Duration = Duration::from_millis(250);

pub enum Dialled {
    /// The host has picked up, and waits to be greeted.
    Answered(Greeting),
    Message(Incoming<ToGuest>),
    /// The connection is lost, or could not be made. Another call follows.
    Lost,
    /// One end has turned the other away, so no other call follows.
    Ended(Problem),
}

pub struct Greeting {
    /// The version that the guest will say it has.
    pub version: String,
    words: oneshot::Sender<(String, Hello)>,
    line: Line<ToHost>,
}

impl Greeting {
    pub fn say(self, hello: Hello) -> Line<ToHost> {
        // If the connection has gone meanwhile, its loss is the next thing to be told.
        self.words.send((self.version, hello)).ok();
        self.line
    }
}

/// Dropping it hangs up. Drop its [`Line`] first, so that what was sent last still arrives.
pub struct Call {
    _worker: Worker,
}

impl Call {
    pub fn place(
        invitation: &Invitation,
        route: &Route,
        deliver: impl Fn(Dialled) + Send + 'static,
    ) -> Result<Self, Problem> {
        let host = address(invitation, route)?;
        let runtime = runtime()?;
        let endpoint = runtime.block_on(route.bind(SecretKey::generate(), 0))?;
        let work = |endpoint, stop| keep_calling(endpoint, host, deliver, stop);
        Ok(Self {
            _worker: Worker::start(runtime, endpoint, work),
        })
    }
}

impl Route {
    /// A guest's route to a host, which uses the host's relay and no other.
    pub fn to_host(invitation: &Invitation) -> Self {
        Self {
            bind: None,
            relay: invitation.relay.clone().map_or(Relay::None, Relay::Own),
        }
    }
}

/// The places in an invitation that this route may contact.
fn address(invitation: &Invitation, route: &Route) -> Result<EndpointAddr, Problem> {
    let key = PublicKey::from_bytes(&invitation.host);
    let mut host = EndpointAddr::new(key.map_err(|_| Problem::new("this invitation has no key"))?);
    for &address in &invitation.addresses {
        if address.ip().is_loopback() || !route.is_loopback() {
            host = host.with_ip_addr(address);
        }
    }
    if let Some(url) = route.own_relay()? {
        host = host.with_relay_url(url);
    }
    if host.is_empty() {
        return Err(Problem::new(
            "this invitation is from another PC, and you have chosen to stay on this one",
        ));
    }
    Ok(host)
}

async fn keep_calling(
    endpoint: Endpoint,
    host: EndpointAddr,
    deliver: impl Fn(Dialled),
    mut stop: oneshot::Receiver<()>,
) {
    loop {
        let calling = timeout(limits::SILENCE, endpoint.connect(host.clone(), ALPN));
        let called = tokio::select! {
            called = calling => called,
            _ = &mut stop => return,
        };
        if let Ok(Ok(connection)) = called {
            let mut talking = std::pin::pin!(talk(&connection, &deliver));
            let fault = tokio::select! {
                fault = &mut talking => fault,
                _ = &mut stop => {
                    timeout(PARTING, talking).await.ok();
                    return;
                }
            };
            let fault = fault.map(|fault| format!("what the host sent cannot be used: {fault}"));
            if let Some(why) = fault.or_else(|| why_turned_away(&connection)) {
                return deliver(Dialled::Ended(Problem::new(why)));
            }
        }
        deliver(Dialled::Lost);
        sleep(BETWEEN_CALLS).await;
    }
}

/// Returns the host's fault, if that ended the connection.
async fn talk(connection: &Connection, deliver: &impl Fn(Dialled)) -> Option<String> {
    let (mut send, receive) = connection.open_bi().await.ok()?;
    let (line, queued) = Line::new(connection.clone());
    let (words, said) = oneshot::channel();
    deliver(Dialled::Answered(Greeting {
        version: version(),
        words,
        line,
    }));
    let (version, hello) = said.await.ok()?;
    let greeting = [frames::encode(&version).ok()?, frames::encode(&hello).ok()?];
    send.write_all(&greeting.concat()).await.ok()?;
    // The host passes on what all the other guests do.
    let intake = Intake {
        largest: limits::FROM_HOST,
        per_second: limits::MESSAGES_PER_SECOND * limits::GUESTS as u32,
    };
    let heard = |incoming| deliver(Dialled::Message(incoming));
    converse(connection, (send, receive), queued, intake, heard).await
}
