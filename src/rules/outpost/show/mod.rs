//! A battle in words and pictures. Nothing here decides anything.

mod aim;
mod menu;
mod motive;
mod preview;
mod question;
mod reason;
mod report;
mod sheet;
mod view;

pub use aim::aim;
pub use motive::motive;
pub use preview::{effect_of_sight, preview};
pub use question::question;
pub use reason::reason;
pub use report::report;
pub use sheet::face;
pub use view::view;
