//! A battle in words and pictures. Nothing here decides anything.

mod aim;
mod menu;
mod preview;
mod question;
mod report;
mod sheet;
mod view;

pub use aim::aim;
pub use preview::{effect_of_sight, preview, reason};
pub use question::question;
pub use report::report;
pub use sheet::face;
pub use view::view;
