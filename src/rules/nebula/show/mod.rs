//! A battle in the players' words and shapes. Nothing here changes it, or decides a rule.

mod aim;
mod preview;
mod question;
mod report;
mod sheet;
mod view;
mod words;

pub use aim::aim;
pub use preview::preview;
pub use question::question;
pub use report::report;
pub use view::view;
pub use words::{effect_between, effect_of_sight};
