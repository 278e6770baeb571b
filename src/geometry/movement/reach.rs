//! Everywhere a model can get to within a budget, and the cheapest route to each place.
//!
//! This is Lazy Theta*: Dijkstra's search over the graph, in which a node is reached straight from
//! its neighbour's last turning point whenever that leg can be laid. Costs are therefore true
//! lengths at any angle, not a grid's.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::graph::{CELL, Graph};
use super::track::{Descent, Laid, Leg, Route};
use super::{Gait, Ground};
use crate::geometry::{CONTACT, DVec3, Length, Point};

/// How far past the budget the search goes, in inches. A route found there may tighten to within
/// it.
const OVERSHOOT: f64 = 1.0;

/// What a move may and may not do.
#[derive(Clone)]
pub struct Limits {
    pub gait: Gait,
    pub descent: Descent,
    pub budget: Length,
    /// Whether the centre of the base may go along a straight piece of track.
    pub allowed: Option<Arc<dyn Fn(DVec3, DVec3) -> bool + Send + Sync>>,
}

impl Limits {
    pub fn new(gait: Gait, descent: Descent, budget: Length) -> Self {
        Self {
            gait,
            descent,
            budget,
            allowed: None,
        }
    }

    /// What one straight leg costs, if it is allowed.
    pub(super) fn price(&self, ground: &Ground, from: DVec3, to: DVec3) -> Option<f64> {
        self.price_laid(&ground.lay(self.gait, from, to).ok()?)
    }

    pub(super) fn price_laid(&self, laid: &Laid) -> Option<f64> {
        let allowed = self
            .allowed
            .as_ref()
            .is_none_or(|allowed| laid.segments().all(|(a, b)| allowed(a, b)));
        laid.cost(self.gait, self.descent).filter(|_| allowed)
    }
}

/// A place in reach where terrain lets the model stop.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Point,
    pub cost: Length,
    pub(super) node: usize,
}

/// The cost of getting between one point and each spot of the table, climbing both ways.
#[derive(Debug)]
pub struct Distances(Vec<Option<Visit>>);

impl Distances {
    /// Measures from the nearest place to `goal` at which the model fits.
    pub(super) fn new(ground: Arc<Ground>, gait: Gait, goal: Point) -> Self {
        let away = |at: &DVec3| at.distance(goal.vec());
        let nearest = ground
            .graph(gait)
            .nodes
            .iter()
            .map(|node| node.at)
            .min_by(|a, b| away(a).total_cmp(&away(b)));
        let reach = ground.everywhere(gait, nearest.map_or(goal, Point::near));
        Self(reach.visits)
    }

    /// The distance to a spot, which must come from a search with the same ground and gait.
    pub fn of(&self, spot: &Spot) -> Option<Length> {
        Some(Length::from_inches(self.0.get(spot.node).copied()??.cost))
    }
}

/// How a node was reached: at what cost, and straight from which node, or else from the start.
#[derive(Clone, Copy, Debug)]
pub(super) struct Visit {
    pub cost: f64,
    pub via: Option<usize>,
}

/// A way to a node that waits its turn. Ordered by cost, in whole [`Length`]s.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    cost: Length,
    node: usize,
    via: Option<usize>,
    /// A guess stands only once its leg has been laid.
    guess: bool,
}

/// The result of one search.
pub struct Reach {
    pub(super) ground: Arc<Ground>,
    pub(super) limits: Limits,
    from: DVec3,
    pub(super) visits: Vec<Option<Visit>>,
    /// The nodes visited, cheapest first.
    pub(super) order: Vec<usize>,
}

impl Reach {
    /// A budget that no route on any table uses up.
    pub(super) const ENDLESS: Length = Length::inches(10_000);

    pub fn new(ground: Arc<Ground>, from: Point, limits: Limits) -> Self {
        let visits = vec![None; ground.graph(limits.gait).nodes.len()];
        let mut reach = Self {
            ground,
            limits,
            from: from.vec(),
            visits,
            order: Vec::new(),
        };
        reach.flood();
        reach
    }

    pub fn budget(&self) -> Length {
        self.limits.budget
    }

    /// The graph's places within the budget, cheapest first.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.order.iter().filter_map(|&node| {
            let place = &self.graph().nodes[node];
            let visit = self.visits[node]?;
            let cost = Length::from_inches(visit.cost);
            (place.stands && cost <= self.limits.budget).then(|| Spot {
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
        let (via, cost) = self.arrival(goal)?;
        let mut points = vec![goal];
        points.extend(
            std::iter::successors(via, |&node| self.visits[node]?.via)
                .map(|node| self.place(Some(node))),
        );
        points.push(self.from);
        points.reverse();
        let cost = if points.len() > 2 {
            self.tighten(&mut points)
        } else {
            cost
        };
        let legs = points[1..].iter().map(|&at| Leg {
            to: Point::near(at),
            descent: self.limits.descent,
        });
        Some((legs.collect(), Length::from_inches(cost)))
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
        let via = self.visits[spot.node]?.via;
        let good = |near: DVec3| {
            let at = self.ground.nearest_floor(near)?;
            let cost = |via| Some(self.cost_of(via) + self.price(self.place(via), at.vec())?);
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

    pub(super) fn graph(&self) -> &Graph {
        self.ground.graph(self.limits.gait)
    }

    pub(super) fn place(&self, node: Option<usize>) -> DVec3 {
        node.map_or(self.from, |node| self.graph().nodes[node].at)
    }

    pub(super) fn price(&self, from: DVec3, to: DVec3) -> Option<f64> {
        self.limits.price(&self.ground, from, to)
    }

    fn cost_of(&self, node: Option<usize>) -> f64 {
        node.and_then(|node| self.visits[node])
            .map_or(0.0, |visit| visit.cost)
    }

    /// How far from a point off the graph to look for nodes to join it to.
    fn joining_radius(&self) -> f64 {
        self.ground.body.radius() + 2.0 * CELL
    }

    fn flood(&mut self) {
        let ground = self.ground.clone();
        let graph = ground.graph(self.limits.gait);
        let most = self.limits.budget.as_inches() + OVERSHOOT;
        let mut open = BinaryHeap::new();
        // For each node: the cheapest sure cost, and the turning point last guessed from.
        let mut sure = vec![f64::INFINITY; graph.nodes.len()];
        let mut guessed = vec![None; graph.nodes.len()];
        let offer = |cost, node, via, guess| {
            Reverse(Offer {
                cost: Length::from_inches(cost),
                node,
                via,
                guess,
            })
        };

        for node in graph.around(self.from.truncate(), self.joining_radius()) {
            let least = self
                .from
                .truncate()
                .distance(graph.nodes[node].at.truncate());
            open.push(offer(least, node, None, true));
        }
        while let Some(Reverse(Offer {
            cost,
            node,
            via,
            guess,
        })) = open.pop()
        {
            if self.visits[node].is_some() {
                continue;
            }
            let here = graph.nodes[node].at;
            if guess {
                let Some(leg) = self.price(self.place(via), here) else {
                    continue;
                };
                let laid = leg + self.cost_of(via);
                if laid > sure[node].min(most) {
                    continue;
                }
                sure[node] = laid;
                if laid > cost.as_inches() + 0.01 {
                    open.push(offer(laid, node, via, false));
                    continue;
                }
            } else if cost > Length::from_inches(sure[node]) {
                continue;
            }
            let cost = sure[node];
            self.visits[node] = Some(Visit { cost, via });
            self.order.push(node);

            let corner = self.place(via).truncate();
            for link in graph.links(&ground, node) {
                if self.visits[link.to].is_some() {
                    continue;
                }
                let Some(step) = self.limits.price_laid(&link.laid) else {
                    continue;
                };
                let through = cost + step;
                let there = graph.nodes[link.to].at.truncate();
                let saved = corner.distance(here.truncate()) + here.truncate().distance(there)
                    - corner.distance(there);
                if through - saved < sure[link.to].min(most)
                    && guessed[link.to].replace(via) != Some(via)
                {
                    open.push(offer(through - saved - CONTACT, link.to, via, true));
                }
                if through + CONTACT < sure[link.to].min(most) {
                    // The hair's breadth makes a straight leg win over the same line with a turn in
                    // it.
                    sure[link.to] = through + CONTACT / 100.0;
                    open.push(offer(sure[link.to], link.to, Some(node), false));
                }
            }
        }
    }

    /// The node from which a straight leg gets to `goal` most cheaply, and the whole cost.
    fn arrival(&self, goal: DVec3) -> Option<(Option<usize>, f64)> {
        /// Enough to get past the nodes on other floors; after that, more rarely gains anything.
        const MOST_TRIES: usize = 48;
        let nodes = self.graph().around(goal.truncate(), self.joining_radius());
        let visited = nodes.filter_map(|node| Some([Some(node), self.visits[node]?.via]));
        let at_least =
            |via| self.cost_of(via) + self.place(via).truncate().distance(goal.truncate());
        let rise = |via| match self.limits.gait {
            Gait::Walk => (goal.z - self.place(via).z).max(0.0) * 0.4,
            Gait::Fly => 0.0,
        };
        let mut candidates: Vec<(f64, Option<usize>)> = visited
            .flatten()
            .map(|via| (at_least(via) + rise(via), via))
            .collect();
        candidates.sort_by(|(a_cost, a_via), (b_cost, b_via)| {
            a_cost.total_cmp(b_cost).then(a_via.cmp(b_via))
        });
        candidates.dedup();

        let mut best = self.price(self.from, goal).map(|cost| (None, cost));
        let mut tries = 0;
        for (_, via) in candidates {
            if best.is_some_and(|(_, cost)| at_least(via) >= cost - CONTACT || tries >= MOST_TRIES)
            {
                continue;
            }
            tries += 1;
            let cost = self
                .price(self.place(via), goal)
                .map(|leg| leg + self.cost_of(via));
            if let Some(cost) =
                cost.filter(|&cost| best.is_none_or(|(_, least)| cost < least - CONTACT))
            {
                best = Some((via, cost));
            }
        }
        best
    }
}
