//! Players that answer by themselves. Each sees only a state that its own player may know.

mod quick;
mod random;
mod worth;

pub use quick::quick;
pub use random::random;
pub use worth::attack_worth;
