//! A quick, rough look at where a model can get to, for players that weigh many moves.
//!
//! This is Dijkstra's search over the graph's own legs, which are laid once and kept. It is some ten
//! times as fast as a [`super::Reach`], but a spot's cost is an estimate until its route is drawn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::graph::CELL;
use super::{Ground, Leg, Limits, Route, Spot};
use crate::geometry::{CONTACT, DVec3, Length, Point};

/// At worst, going by eight directions is this much longer than going straight.
const ZIGZAG: f64 = 1.0824;
/// In place of a node: the start.
const START: u32 = u32::MAX;

pub struct Sketch<'a> {
    ground: &'a Ground,
    limits: Limits,
    from: DVec3,
    /// For each node, its cost and the node before it.
    visits: Vec<(f32, u32)>,
    pub spots: Vec<Spot>,
}

impl<'a> Sketch<'a> {
    pub fn new(ground: &'a Ground, from: Point, limits: Limits) -> Self {
        let visits = vec![(f32::INFINITY, START); ground.graph(limits.gait).nodes.len()];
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
        self.visits[spot.node].0.is_finite()
    }

    /// A route that can be laid. It may turn out a little over the budget.
    pub fn route(&self, spot: &Spot) -> Route {
        let nodes = &self.ground.graph(self.limits.gait).nodes;
        let before = |&node: &usize| {
            Some(self.visits[node].1)
                .filter(|&via| via != START)
                .map(|via| via as usize)
        };
        let back = std::iter::successors(Some(spot.node), before);
        let mut line: Vec<_> = back
            .map(|node| (nodes[node].at, self.visits[node].0.into()))
            .collect();
        line.push((self.from, 0.0));
        line.reverse();
        let mut route = Vec::new();
        self.straighten(&line, &mut route);
        route
    }

    /// One leg if that costs no more, or else the same again on both sides of the furthest turn.
    fn straighten(&self, line: &[(DVec3, f64)], route: &mut Route) {
        let (from, paid) = line[0];
        let (to, cost) = line[line.len() - 1];
        let detour = |&turn: &usize| line[turn].0.distance(from) + line[turn].0.distance(to);
        match (1..line.len() - 1).max_by(|a, b| detour(a).total_cmp(&detour(b))) {
            Some(turn)
                if self
                    .limits
                    .price(self.ground, from, to)
                    .is_none_or(|price| price > cost - paid + CONTACT) =>
            {
                self.straighten(&line[..=turn], route);
                self.straighten(&line[turn..], route);
            }
            _ => route.push(Leg {
                to: Point::near(to),
                descent: self.limits.descent,
            }),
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
                self.visits[node] = (cost as f32, START);
                open.push(Reverse(((cost as f32).to_bits(), node as u32)));
            }
            if !open.is_empty() {
                break;
            }
        }
        while let Some(Reverse((bits, via))) = open.pop() {
            let cost = f32::from_bits(bits);
            let node = via as usize;
            if cost > self.visits[node].0 {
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
                let known = self.visits[link.to].0.min(most);
                if cost + link.least < known
                    && let Some(through) = self
                        .limits
                        .price_laid(&link.laid)
                        .map(|step| cost + step as f32)
                    && through < known
                {
                    self.visits[link.to] = (through, via);
                    open.push(Reverse((through.to_bits(), link.to as u32)));
                }
            }
        }
    }
}
