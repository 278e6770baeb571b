//! Laying out a fair table from a stock of pieces. No UI.
//!
//! A [`Request`] becomes a [`Layout`] in three steps. Pieces are chosen and set down wherever they
//! fit. A search then moves one at a time, and keeps each move that improves on what the game's own
//! sight rule finds. Last, the game's Checks choose among the results of a few such searches.
//!
//! Every search makes a fixed number of moves with a seed of its own, so neither the clock nor the
//! number of threads changes a map. Lengths are in inches.

mod arrangement;
mod balance;
mod hexes;
mod home;
mod item;
mod layout;
mod lots;
mod march;
mod markers;
mod moves;
mod nestling;
mod patches;
mod request;
mod search;
mod site;
mod splitting;
mod standing;
mod survey;

pub use layout::{Layout, Side};
pub use request::{Density, Pairing, Request, Stock, Supply, our_stock};
pub use site::LONGEST_SIDE;

use crate::content::Problem;
use crate::engine::{MapRules, SeededRng};
use site::Site;

/// Lays out a table, or says why the pieces cannot make one.
pub fn generate(request: &Request, rules: &MapRules) -> Result<Layout, Problem> {
    let mut rng = SeededRng::for_shuffle(request.seed);
    let site = Site::new(request, rules, &mut rng)?;
    let drafts = if site.blank.hexes.is_empty() {
        search::drafts(&site, &mut rng)?
    } else {
        hexes::drafts(&site, &mut rng)?
    };
    layout::fairest(drafts, &site)
}
