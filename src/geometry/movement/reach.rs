//! Everywhere a model can get to within a budget, and the cheapest route to each place.

use std::sync::Arc;

use super::flood::{Flood, Shortcuts, Turn, Visits};
use super::graph::{CELL, NodeId, NodeMap};
use super::pivot::Facings;
use super::track::{Descent, Laid, Leg, Route};
use super::{Gait, Ground, Stop};
use crate::geometry::{CONTACT, DVec3, Facing, Length, Point};

/// What a move may and may not do.
#[derive(Clone)]
pub struct Limits {
    pub gait: Gait,
    pub descent: Descent,
    pub budget: Length,
    /// Whether the centre of the base may go along a straight piece of track.
    pub allowed: Option<Arc<dyn Fn(DVec3, DVec3) -> bool + Send + Sync>>,
    /// The way that the model faces at the start, if that is known.
    pub facing: Option<Facing>,
}

impl Limits {
    /// A budget that no route on any table uses up.
    pub(super) const ENDLESS: Length = Length::inches(10_000);

    pub fn new(gait: Gait, descent: Descent, budget: Length) -> Self {
        Self {
            gait,
            descent,
            budget,
            allowed: None,
            facing: None,
        }
    }

    /// The same limits for a model that starts out facing one way.
    pub fn facing(self, facing: Facing) -> Self {
        Self {
            facing: Some(facing),
            ..self
        }
    }

    /// What one straight leg costs, if it is allowed and the base can take it at some facing.
    pub(super) fn price(&self, ground: &Ground, from: DVec3, to: DVec3) -> Option<f64> {
        let laid = ground.lay(self.gait, from, to).ok()?;
        let price = self.price_laid(&laid)?;
        ground.carry(Facings::ALL, &laid).map(|_| price)
    }

    pub(super) fn price_laid(&self, laid: &Laid) -> Option<f64> {
        let is_allowed = self.allowed.is_none() || laid.segments().all(|(a, b)| self.allows(a, b));
        laid.cost(self.gait, self.descent).filter(|_| is_allowed)
    }

    #[inline]
    pub(super) fn allows(&self, from: DVec3, to: DVec3) -> bool {
        self.allowed
            .as_ref()
            .is_none_or(|allowed| allowed(from, to))
    }
}

/// A place in reach where terrain lets the model stop.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Point,
    pub cost: Length,
    pub(super) node: NodeId,
}

impl Ground {
    /// A point as a stop of a search, if the graph has a node close by.
    pub fn stop_near(&self, at: Point) -> Option<Stop> {
        Some(Stop {
            at: at.vec(),
            node: self.nearest_node(at.vec(), 2.0 * CELL)?,
        })
    }
}

/// Roughly the cost of getting between one point and each spot of the table, climbing both ways.
#[derive(Debug)]
pub struct Distances(NodeMap<Option<f32>>);

impl Distances {
    /// Measures from the nearest place to `goal` at which the model fits.
    pub(super) fn new(ground: &Ground, gait: Gait, goal: Point) -> Self {
        let widest = ground.size.length();
        let mut radius = 2.0 * CELL;
        let from = loop {
            let nearest = ground.nearest_node(goal.vec(), radius);
            match nearest.map(|node| ground.node(node).at) {
                Some(at) if at.distance(goal.vec()) <= radius || radius > widest => break at,
                None if radius > widest => break goal.vec(),
                _ => radius *= 2.0,
            }
        };
        let limits = Limits::new(gait, Descent::Climb, Limits::ENDLESS);
        let visits = Flood::new(ground, from, &limits, Shortcuts::InTheOpen, &|_| 0.0).finish();
        let mut costs = NodeMap::new(ground, None);
        for &node in &visits.order {
            *costs.get_mut(node) = Some(visits.to(Some(node)).cost as f32);
        }
        Self(costs)
    }

    /// The distance to a stop in inches. The stop must come from a search of the same ground.
    #[inline]
    pub fn of(&self, stop: &Stop) -> Option<f64> {
        self.0.get(stop.node).map(f64::from)
    }
}

/// The result of one search.
pub struct Reach {
    pub(super) ground: Arc<Ground>,
    pub(super) limits: Limits,
    pub(super) visits: Visits,
}

impl Reach {
    pub fn new(ground: Arc<Ground>, from: Point, limits: Limits) -> Self {
        let flood = Flood::new(&ground, from.vec(), &limits, Shortcuts::Anywhere, &|_| 0.0);
        let visits = flood.finish();
        Self {
            ground,
            limits,
            visits,
        }
    }

    pub fn budget(&self) -> Length {
        self.limits.budget
    }

    /// The graph's places within the budget, cheapest first.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.visits.order.iter().filter_map(|&node| {
            let place = self.ground.node(node);
            let cost = Length::from_inches(self.cost_of(Some(node)));
            (cost <= self.limits.budget && self.ground.stands_at(place)).then(|| Spot {
                at: Point::near(place.at),
                cost,
                node,
            })
        })
    }

    /// The cheapest route to a point, and its cost. It may be a little over the budget, or any
    /// amount over it in a straight line.
    pub fn route(&self, to: Point) -> Option<(Route, Length)> {
        let goal = to.vec();
        let (via, mut cost) = self.arrival(goal)?;
        let turns = std::iter::successors(via, |&node| self.visits.get(node)?.via);
        let mut points = vec![goal];
        points.extend(turns.map(|node| self.place(Some(node))));
        points.push(self.visits.from);
        points.reverse();
        if points.len() > 2 {
            let mut tight = points.clone();
            let tight_cost = self.tighten(&mut tight);
            if self.can_turn_along(&tight) {
                points = tight;
                cost = tight_cost;
            }
        }
        let legs = points[1..].iter().map(|&at| Leg {
            to: Point::near(at),
            descent: self.limits.descent,
        });
        Some((legs.collect(), Length::from_inches(cost)))
    }

    /// Whether the base can turn from each leg of a line of points into the next.
    fn can_turn_along(&self, points: &[DVec3]) -> bool {
        let ground = &self.ground;
        let carry = |facings, leg: &[DVec3]| {
            ground.carry(facings, &ground.lay(self.limits.gait, leg[0], leg[1]).ok()?)
        };
        let start = self.visits.to(None).facings;
        ground.pivot.is_none() || points.windows(2).try_fold(start, carry).is_some()
    }

    /// The place within the budget that is nearest to `wish`, among those that `free` accepts.
    pub fn nearest(&self, wish: Point, free: impl Fn(Point) -> bool) -> Option<Point> {
        const HALVINGS: usize = 6;
        let away = |at: Point| at.vec().distance(wish.vec());
        let mut spots: Vec<(f64, Spot)> = self.spots().map(|spot| (away(spot.at), spot)).collect();
        let spot = loop {
            let best = (0..spots.len()).min_by(|&a, &b| {
                let (a, _) = &spots[a];
                let (b, _) = &spots[b];
                a.total_cmp(b)
            })?;
            let (_, spot) = spots.swap_remove(best);
            if free(spot.at) {
                break spot;
            }
        };
        let via = self.visits.get(spot.node)?.via;
        let good = |near: DVec3| {
            let at = self.ground.nearest_floor(near)?;
            let cost = |via| self.cost_by(via, at.vec());
            let affordable =
                |via| cost(via).is_some_and(|cost| cost <= self.limits.budget.as_inches());
            let is_legal = free(at)
                && self.ground.stand(at).is_ok()
                && (affordable(via) || affordable(Some(spot.node)));
            is_legal.then_some(at)
        };

        // Creep from the spot towards the wish, for as long as that stays legal.
        let start = spot.at.vec();
        let towards = (wish.plan() - spot.at.plan()).clamp_length_max(2.0 * CELL);
        let mut best = spot.at;
        let mut share = 0.0;
        for halving in 1..=HALVINGS {
            let further = share + 0.5_f64.powi(halving as i32);
            if let Some(at) = good(start + (towards * further).extend(0.0)) {
                best = at;
                share = further;
            }
        }

        // In the open, the end of the budget on the line to the wish is exact, and follows it
        // smoothly.
        let corner = self.place(via).truncate();
        let left = (self.limits.budget - spot.cost).as_inches() + corner.distance(spot.at.plan())
            - CONTACT / 10.0;
        let end = corner + (wish.plan() - corner).clamp_length_max(left.max(0.0));
        let straight = good(end.extend(start.z)).filter(|&at| away(at) <= away(best) + 0.05);
        Some(straight.unwrap_or(best))
    }

    pub(super) fn place(&self, turn: Turn) -> DVec3 {
        self.visits.place(&self.ground, turn)
    }

    pub(super) fn price(&self, from: DVec3, to: DVec3) -> Option<f64> {
        self.limits.price(&self.ground, from, to)
    }

    fn cost_of(&self, turn: Turn) -> f64 {
        self.visits.to(turn).cost
    }

    /// The whole cost of going to a place straight from a turning point, if that is allowed.
    fn cost_by(&self, via: Turn, to: DVec3) -> Option<f64> {
        let visit = self.visits.onward(&self.ground, &self.limits, via, to)?;
        Some(visit.cost)
    }

    /// The node from which a straight leg gets to `goal` most cheaply, and the whole cost.
    fn arrival(&self, goal: DVec3) -> Option<(Turn, f64)> {
        /// Enough to get past the nodes on other floors; after that, more rarely gains anything.
        const MOST_TRIES: usize = 48;
        let nodes = self
            .ground
            .around(goal.truncate(), self.ground.joining_radius());
        let visited = nodes
            .into_iter()
            .filter_map(|(node, _)| Some([Some(node), self.visits.get(node)?.via]));
        let at_least =
            |via| self.cost_of(via) + self.place(via).truncate().distance(goal.truncate());
        let rise = |via| match self.limits.gait {
            Gait::Walk => (goal.z - self.place(via).z).max(0.0) * 0.4,
            Gait::Fly => 0.0,
        };
        let mut candidates: Vec<(f64, Turn)> = visited
            .flatten()
            .map(|via| (at_least(via) + rise(via), via))
            .collect();
        candidates.sort_by(|(a_cost, a_via), (b_cost, b_via)| {
            a_cost.total_cmp(b_cost).then(a_via.cmp(b_via))
        });
        candidates.dedup();

        let mut best = self.cost_by(None, goal).map(|cost| (None, cost));
        let mut tries = 0;
        for (_, via) in candidates {
            if best.is_some_and(|(_, cost)| at_least(via) >= cost - CONTACT || tries >= MOST_TRIES)
            {
                continue;
            }
            tries += 1;
            let cost = self.cost_by(via, goal);
            if let Some(cost) =
                cost.filter(|&cost| best.is_none_or(|(_, least)| cost < least - CONTACT))
            {
                best = Some((via, cost));
            }
        }
        best
    }
}
