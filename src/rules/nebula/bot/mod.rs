//! Players that answer by themselves. Each sees only a state that its own player may know.

mod moves;
mod pull;
mod quick;
mod random;
mod tactics;
mod tokens;
mod worth;

pub use quick::quick;
pub use random::random;
pub use tactics::candidates;
pub use worth::attack_worth;

/// The first of those that score highest.
fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|best| best.1)
}
