//! A battle in words and pictures. Nothing here decides anything.

mod aim;
mod powers;
mod preview;
mod question;
mod reason;
mod report;
mod sheet;
mod view;
mod words;

pub use aim::aim;
pub use preview::preview;
pub use question::question;
pub use reason::{motive, reason};
pub use report::report;
pub use sheet::face;
pub use view::view;
pub use words::{TRIGGERS, modifier, timing};
