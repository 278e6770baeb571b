//! Players that answer by themselves. Each sees only a state that its own player may know.

mod duels;
mod easy;
mod errand;
mod lures;
mod mines;
mod mover;
mod moves;
mod pull;
mod quick;
mod random;
mod smoke;
mod tactics;
mod tokens;
mod tricks;
mod worth;

pub use easy::easy;
pub use errand::bounty;
pub use mover::pending_actions;
pub use quick::quick;
pub use random::random;
pub use smoke::most_blinded;
pub use tactics::candidates;
pub use worth::attack_worth;

/// The item that scores highest. The first wins a tie.
fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    let mut items = items.into_iter();
    let mut best = items.next()?;
    let mut best_score = score(&best);
    for item in items {
        let item_score = score(&item);
        if item_score > best_score {
            best = item;
            best_score = item_score;
        }
    }
    Some(best)
}
