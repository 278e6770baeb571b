//! A battle in the players' words and shapes. Nothing here changes it, or decides a rule.

mod aim;
mod appearing;
mod cue;
mod dice;
mod forecast;
mod motive;
mod preview;
mod question;
mod reason;
mod report;
pub mod rules_text;
mod sheet;
mod shot;
mod spread;
mod standing;
mod view;
mod words;

pub use aim::aim;
pub use motive::motive;
pub use preview::preview;
pub use question::{question, subject};
pub use reason::reason;
pub use report::{name, report};
pub use rules_text::condition;
pub use sheet::sheet;
pub use view::view;
pub use words::effect_between;
