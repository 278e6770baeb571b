//! The mission that is played on a map, in the words of its game.

use super::{Term, ZoneView};
use crate::content::Marker;

/// What a map card says of the battle. It is only words and places, so it reads the same whether the
/// mission comes from a rulebook or from anywhere else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Briefing {
    /// The game's title.
    pub game: &'static str,
    /// The mission's name.
    pub title: String,
    /// The mission's rules, each under a short heading.
    pub rules: Vec<Term>,
    /// The zones that the rules lay out, besides the map's own.
    pub zones: Vec<ZoneView>,
    /// The markers that the rules put down, besides the map's own.
    pub markers: Vec<Marker>,
    /// The indices of the terrain pieces that score.
    pub scoring: Vec<usize>,
}
