//! Quick guesses at where a move would end, for bots.

use std::cell::OnceCell;
use std::sync::Arc;

use super::approach::EQUALLY_NEAR;
use super::{Crowd, Goal, Overland, Spread};
use crate::geometry::DVec2;

/// The moves that a model could make from one place, with no other model in the way.
pub struct Outset {
    land: Arc<Overland>,
    pub from: DVec2,
    budget: f64,
    spread: OnceCell<Spread>,
}

impl Outset {
    pub fn new(land: Arc<Overland>, from: DVec2, budget: f64) -> Self {
        Self {
            land,
            from,
            budget,
            spread: OnceCell::new(),
        }
    }

    /// Roughly where a move towards a piece ends, and what the rest of the way then costs.
    pub fn towards(&self, piece: usize) -> Option<(DVec2, f64)> {
        /// A move that gets nearer by this share of its budget is all but the best.
        const DIRECT: f64 = 0.85;
        let land = &*self.land;
        let goal = Goal::Piece(piece);
        let field = land.field(piece);
        let (end, rest) = field.advance(self.from, self.budget)?;
        let shortfall = land.distance_to(goal, end);
        let if_direct = || land.distance_to(goal, self.from) - DIRECT * self.budget;
        if shortfall <= land.radius || shortfall <= if_direct() {
            return Some((end, rest));
        }
        let spread = self
            .spread
            .get_or_init(|| land.spread(self.from, self.budget, &Crowd::default()));
        match spread.nearest_place(land, goal, self.budget, shortfall - EQUALLY_NEAR) {
            Some(place) => field.advance(place, 0.0),
            None => Some((end, rest)),
        }
    }
}
