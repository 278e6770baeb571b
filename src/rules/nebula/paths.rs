//! The routes on offer to a moving unit: those that avoid mines and free attacks come first.

use std::sync::Arc;

use super::Battle;
use super::card::HAND_TO_HAND;
use super::mines::TRIGGER;
use crate::engine::PieceId;
use crate::geometry::movement::{Descent, Gait, Limits, Reach, Route};
use crate::geometry::{DVec3, Length, Model, Point};

/// One search for each level of caution that makes a difference, the most careful first.
pub struct Paths(Vec<Reach>);

impl Paths {
    pub fn new(battle: &Battle, unit: PieceId, from: Point, budget: Length, descent: Descent) -> Self {
        let (body, gait) = (battle[unit].card.body(), battle[unit].gait());
        let within_reach = |mine: &Model| {
            gait == Gait::Walk && {
                let level = Point::new(mine.at.x, mine.at.y, from.z);
                body.at(from).distance(mine.body.at(level)) < budget + TRIGGER
            }
        };
        // A mine that is too close already goes off whichever way the unit goes.
        let avoidable = |mine: &Model| body.at(from).distance(*mine) >= TRIGGER;
        let mines: Vec<Model> = battle.mines().map(|mine| mine.2).filter(within_reach).filter(avoidable).collect();
        let guards: Vec<Model> = battle.guards(unit).map(|guard| guard.1).collect();

        let search = |mines: Vec<Model>, guards: Vec<Model>| {
            let mut limits = Limits::new(gait, descent, budget);
            if !(mines.is_empty() && guards.is_empty()) {
                limits.allowed = Some(Arc::new(move |from: DVec3, to: DVec3| {
                    mines.iter().all(|mine| !mine.passed_closer(body, from, to, TRIGGER))
                        && guards.iter().all(|&guard| body.at(Point::near(to)).distance(guard) <= HAND_TO_HAND)
                }));
            }
            Reach::new(battle.ground(unit), from, limits)
        };
        let mut reaches = Vec::new();
        if !guards.is_empty() {
            reaches.push(search(mines.clone(), guards));
        }
        if !mines.is_empty() {
            reaches.push(search(mines, Vec::new()));
        }
        reaches.push(search(Vec::new(), Vec::new()));
        Self(reaches)
    }

    pub fn all(&self) -> &[Reach] {
        &self.0
    }

    /// The search that avoids nothing, and so reaches furthest.
    pub fn boldest(&self) -> &Reach {
        &self.0[self.0.len() - 1]
    }

    /// The most careful route to a point that the budget allows. Failing that, by how much the
    /// cheapest is too long, if one was found.
    pub fn route(&self, to: Point) -> Result<Route, Option<Length>> {
        let mut excess = None;
        for reach in &self.0 {
            match reach.route(to) {
                Some((route, cost)) if cost <= reach.budget() + Length::CONTACT => return Ok(route),
                found => excess = found.map(|(_, cost)| cost - reach.budget()),
            }
        }
        Err(excess)
    }
}
