//! Playing apart. Everything here stays on loopback, or in namespaces that a script has made.

mod guards;
mod link;
pub mod peer;
mod playing;
mod programs;
mod secrets;
