//! A quick, rough look at where a model can get to, for players that weigh many moves.
//!
//! This is Dijkstra's search over the graph's own legs, which are laid once and kept. It is some
//! ten times as fast as a [`super::Reach`], but a spot's cost is an estimate until its route is
//! drawn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::graph::CELL;
use super::{Ground, Leg, Limits, Route, Spot};
use crate::geometry::{CONTACT, DVec3, Length, Point};

/// At worst, going by eight directions is this much longer than going straight.
const ZIGZAG: f64 = 1.0824;
/// Stands for the start where a node's index is expected.
const START: u32 = u32::MAX;

/// The cheapest way to a node that has been found so far.
#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    /// The node before, or [`START`].
    via: u32,
}

/// A point of a route, and the cost of getting there from the start.
struct Waypoint {
    at: DVec3,
    cost: f64,
}

pub struct Sketch<'a> {
    ground: &'a Ground,
    limits: Limits,
    from: DVec3,
    /// One visit for each node of the graph.
    visits: Vec<Visit>,
    pub spots: Vec<Spot>,
}

impl<'a> Sketch<'a> {
    pub fn new(ground: &'a Ground, from: Point, limits: Limits) -> Self {
        let unvisited = Visit {
            cost: f32::INFINITY,
            via: START,
        };
        let visits = vec![unvisited; ground.graph(limits.gait).nodes.len()];
        let mut sketch = Self {
            ground,
            limits,
            from: from.vec(),
            visits,
            spots: Vec::new(),
        };
        sketch.flood();
        sketch
    }

    pub fn reaches(&self, spot: &Spot) -> bool {
        self.visits[spot.node].cost.is_finite()
    }

    /// A route that can be laid. It may turn out a little over the budget.
    pub fn route(&self, spot: &Spot) -> Route {
        let nodes = &self.ground.graph(self.limits.gait).nodes;
        let before = |&node: &usize| {
            let via = self.visits[node].via;
            (via != START).then_some(via as usize)
        };
        let back = std::iter::successors(Some(spot.node), before);
        let mut line: Vec<_> = back
            .map(|node| Waypoint {
                at: nodes[node].at,
                cost: self.visits[node].cost.into(),
            })
            .collect();
        line.push(Waypoint {
            at: self.from,
            cost: 0.0,
        });
        line.reverse();
        let mut route = Vec::new();
        self.straighten(&line, &mut route);
        route
    }

    /// Adds a line to the route as one leg if that costs no more. Otherwise splits the line at its
    /// furthest turn, and straightens each half.
    fn straighten(&self, line: &[Waypoint], route: &mut Route) {
        let from = &line[0];
        let to = &line[line.len() - 1];
        let detour =
            |&turn: &usize| line[turn].at.distance(from.at) + line[turn].at.distance(to.at);
        let furthest = (1..line.len() - 1).max_by(|a, b| detour(a).total_cmp(&detour(b)));
        let is_dearer_straight = || {
            let price = self.limits.price(self.ground, from.at, to.at);
            price.is_none_or(|price| price > to.cost - from.cost + CONTACT)
        };
        if let Some(turn) = furthest
            && is_dearer_straight()
        {
            self.straighten(&line[..=turn], route);
            self.straighten(&line[turn..], route);
        } else {
            route.push(Leg {
                to: Point::near(to.at),
                descent: self.limits.descent,
            });
        }
    }

    fn flood(&mut self) {
        let ground = self.ground;
        let budget = self.limits.budget.as_inches();
        let graph = ground.graph(self.limits.gait);
        let most = (budget * ZIGZAG) as f32;
        // The bits of a cost are in the same order as the cost.
        let mut open = BinaryHeap::new();
        for radius in [CONTACT, CELL, ground.body.radius() + 2.0 * CELL] {
            for node in graph.around(self.from.truncate(), radius) {
                let Some(cost) = self.limits.price(ground, self.from, graph.nodes[node].at) else {
                    continue;
                };
                let cost = cost as f32;
                self.visits[node] = Visit { cost, via: START };
                open.push(Reverse((cost.to_bits(), node as u32)));
            }
            if !open.is_empty() {
                break;
            }
        }
        while let Some(Reverse((bits, via))) = open.pop() {
            let cost = f32::from_bits(bits);
            let node = via as usize;
            if cost > self.visits[node].cost {
                continue;
            }
            let place = &graph.nodes[node];
            let offset = (place.at - self.from).truncate().abs();
            let zigzag =
                offset.max_element() + (SQRT_2 - 1.0) * offset.min_element() - offset.length();
            let estimate = (f64::from(cost) - zigzag).max(offset.length());
            if place.stands && estimate <= budget {
                self.spots.push(Spot {
                    at: Point::near(place.at),
                    cost: Length::from_inches(estimate),
                    node,
                });
            }
            for link in graph.links(ground, node) {
                let known = self.visits[link.to].cost.min(most);
                if cost + link.least < known
                    && let Some(through) = self
                        .limits
                        .price_laid(&link.laid)
                        .map(|step| cost + step as f32)
                    && through < known
                {
                    self.visits[link.to] = Visit { cost: through, via };
                    open.push(Reverse((through.to_bits(), link.to as u32)));
                }
            }
        }
    }
}
