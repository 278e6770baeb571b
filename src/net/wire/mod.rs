//! Connections, over iroh: QUIC that is encrypted, finds a way through home routers, and falls back
//! on a relay. Each end has one thread for it, and one stream of messages each way.

mod dial;
mod frames;
mod line;
mod listen;
mod route;

pub use dial::{Call, Dialled, Greeting};
pub use frames::encode;
pub use line::{Incoming, Line};
pub use listen::{Arrival, HostKeys, Listener};
pub use route::{Relay, Route};

use std::thread::{self, JoinHandle};
use std::time::Duration;

use iroh::Endpoint;
use tokio::runtime::Runtime;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::content::Problem;

/// The name of the protocol. It never changes, so that any two versions can tell each other apart.
const ALPN: &[u8] = b"sandtable";

/// How long leaving waits for what is still being sent.
const PARTING: Duration = Duration::from_secs(1);

fn runtime() -> Result<Runtime, Problem> {
    let mut builder = tokio::runtime::Builder::new_current_thread();
    builder.enable_all().build().map_err(Problem::new)
}

/// The thread that runs an endpoint. Dropping it closes the endpoint.
struct Worker {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Worker {
    /// `work` is given the signal to stop, and returns once its connections have been wound up.
    fn start<Work: Future<Output = ()>>(
        runtime: Runtime,
        endpoint: Endpoint,
        work: impl FnOnce(Endpoint, oneshot::Receiver<()>) -> Work + Send + 'static,
    ) -> Self {
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || {
            runtime.block_on(async {
                work(endpoint.clone(), stopped).await;
                timeout(PARTING, endpoint.close()).await.ok();
            });
            runtime.shutdown_timeout(PARTING);
        });
        Self {
            stop: Some(stop),
            thread: Some(thread),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.stop.take());
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
