//! A battle in words and pictures. Nothing here decides anything.

mod aim;
mod powers;
mod preview;
mod question;
mod report;
mod sheet;
mod view;
mod words;

pub use aim::aim;
pub use preview::{preview, reason};
pub use question::question;
pub use report::report;
pub use sheet::face;
pub use view::view;
pub use words::{TRIGGERS, modifier, timing};
