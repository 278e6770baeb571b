//! Which network the program may use, and making an endpoint that uses no other.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use iroh::endpoint::{QuicTransportConfig, presets};
use iroh::{Endpoint, NetReportConfig, RelayMode, RelayUrl, SecretKey};

use super::ALPN;
use crate::content::Problem;
use crate::net::limits;

const HEARTBEAT: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Relay {
    None,
    /// The nearest of the public relays that iroh's makers run.
    Public,
    /// The relay at this URL.
    Own(String),
}

/// No route uses a discovery service, since an invitation says where its host is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The one address to use. With none, every interface is used.
    pub bind: Option<SocketAddr>,
    pub relay: Relay,
}

impl Route {
    /// Reaches nothing but this PC.
    pub fn loopback() -> Self {
        Self {
            bind: Some((Ipv4Addr::LOCALHOST, 0).into()),
            relay: Relay::None,
        }
    }

    /// Says what will be contacted.
    pub fn in_words(&self) -> String {
        match &self.relay {
            Relay::None if self.is_loopback() => "Nothing outside this PC is contacted.".into(),
            Relay::None => "No relay is used, so you must be on the same network.".into(),
            Relay::Public => "The nearest public relay of n0, at relay.n0.iroh.link, is used. It \
                              sees your address, and cannot read the battle."
                .into(),
            Relay::Own(url) => format!(
                "The relay at {url} is used. It sees your address, and cannot read the battle."
            ),
        }
    }

    pub(super) fn is_loopback(&self) -> bool {
        self.bind.is_some_and(|address| address.ip().is_loopback())
    }

    pub(super) fn own_relay(&self) -> Result<Option<RelayUrl>, Problem> {
        let Relay::Own(text) = &self.relay else {
            return Ok(None);
        };
        let url = text.trim().parse::<RelayUrl>().ok();
        match url.filter(|url| ["http", "https"].contains(&url.scheme())) {
            Some(url) => Ok(Some(url)),
            None => Err(Problem::new(format!(
                "a relay is given by its URL, such as https://relay.example.org, not “{text}”"
            ))),
        }
    }

    /// `port` applies unless the route names one. With 0, any will do.
    pub(super) async fn bind(&self, key: SecretKey, port: u16) -> Result<Endpoint, Problem> {
        let relays = match self.own_relay()? {
            Some(url) => RelayMode::custom([url]),
            None if self.relay == Relay::Public => RelayMode::Default,
            None => RelayMode::Disabled,
        };
        let transport = QuicTransportConfig::builder()
            .max_idle_timeout(limits::SILENCE.try_into().ok())
            .keep_alive_interval(HEARTBEAT)
            .max_concurrent_bidi_streams(1u8.into())
            .max_concurrent_uni_streams(0u8.into())
            .datagram_receive_buffer_size(None);
        let mut probes = NetReportConfig::default();
        probes.captive_portal_check = false;
        let mut builder = Endpoint::builder(presets::Minimal)
            .secret_key(key)
            .alpns(vec![ALPN.into()])
            .relay_mode(relays)
            .net_report_config(probes)
            .transport_config(transport.build());
        let mut address = SocketAddr::from((Ipv4Addr::UNSPECIFIED, 0));
        if let Some(only) = self.bind {
            address = only;
            builder = builder.clear_ip_transports();
        }
        if address.port() == 0 {
            address.set_port(port);
        }
        let unusable = |cause| Problem::new(format!("{address} cannot be used: {cause}"));
        let builder = builder.bind_addr(address);
        let builder = builder.map_err(|error| unusable(format!("{error:#}")))?;
        let endpoint = builder.bind().await;
        endpoint.map_err(|error| unusable(format!("{error:#}")))
    }
}
