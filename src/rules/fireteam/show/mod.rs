//! A battle in words and pictures. Nothing here decides anything.

mod aim;
mod odds;
mod preview;
mod question;
mod reason;
mod rehearsal;
mod report;
mod sheet;
mod view;
mod words;

pub use aim::aim;
pub use odds::effect_of_sight;
pub use preview::preview;
pub use question::question;
pub use reason::{motive, reason};
pub use rehearsal::rehearse;
pub use report::report;
pub use sheet::{face, price, template, typical};
pub use view::view;
