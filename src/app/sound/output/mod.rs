//! The way to the machine's speakers. Each platform's `Output` has the same four methods.

#[cfg(not(target_os = "linux"))]
mod native;
#[cfg(target_os = "linux")]
mod pulse;

#[cfg(not(target_os = "linux"))]
pub use native::Output;
#[cfg(target_os = "linux")]
pub use pulse::Output;

use std::time::Duration;

/// How much sound is kept ready for the device, which is how late a sound can be heard.
const LATENCY: Duration = Duration::from_millis(60);

/// A device that asks for nothing for this long is taken to have gone.
const PATIENCE: Duration = Duration::from_secs(5);

/// Why a device cannot be used. It is only ever answered by playing on in silence.
pub type Failure = Box<dyn std::error::Error>;
