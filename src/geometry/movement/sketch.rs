//! A quick, rough look at where a model can get to, for players that weigh many moves.
//!
//! This is Dijkstra's search over the graph's own legs, which are laid once and kept. It is some
//! ten times as fast as a [`super::Reach`], but a spot's cost is an estimate until its route is
//! drawn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use super::graph::{CELL, NodeId, NodeMap};
use super::links::Link;
use super::{Ground, Leg, Limits, Route, Spot};
use crate::geometry::{CONTACT, DVec3, Length, Point};

/// At worst, going by eight directions is this much longer than going straight.
const ZIGZAG: f64 = 1.0824;

/// The cheapest way to a node that has been found so far.
#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    /// The node before, unless the way comes straight from the start.
    via: Option<NodeId>,
    is_settled: bool,
}

/// A node or a link that waits its turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The bits of its least cost, which sort as the number does.
    rank: u32,
    /// Links come before the nodes of their rank, so that it makes no difference to the result
    /// which of them an earlier search has laid.
    task: Task,
    node: NodeId,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    /// Lay the node's link of this index.
    Lay(u32),
    Settle,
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
    visits: NodeMap<Visit>,
    open: BinaryHeap<Reverse<Offer>>,
    /// No way that costs this much can be within the budget.
    most: f32,
    pub spots: Vec<Spot>,
}

impl<'a> Sketch<'a> {
    pub fn new(ground: &'a Ground, from: Point, limits: Limits) -> Self {
        let unvisited = Visit {
            cost: f32::INFINITY,
            via: None,
            is_settled: false,
        };
        let mut sketch = Self {
            ground,
            most: (limits.budget.as_inches() * ZIGZAG) as f32,
            limits,
            from: from.vec(),
            visits: NodeMap::new(ground, unvisited),
            open: BinaryHeap::new(),
            spots: Vec::new(),
        };
        sketch.flood();
        sketch
    }

    pub fn reaches(&self, spot: &Spot) -> bool {
        self.visits.get(spot.node).is_settled
    }

    /// A route that can be laid. It may turn out a little over the budget.
    pub fn route(&self, spot: &Spot) -> Route {
        let before = |&node: &NodeId| self.visits.get(node).via;
        let back = std::iter::successors(Some(spot.node), before);
        let mut line: Vec<_> = back
            .map(|node| Waypoint {
                at: self.ground.node(node).at,
                cost: self.visits.get(node).cost.into(),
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
        for radius in [CONTACT, CELL, ground.joining_radius()] {
            for (id, node) in ground.around(self.from.truncate(), radius) {
                if let Some(cost) = self.limits.price(ground, self.from, node.at) {
                    self.improve(id, cost as f32, None);
                }
            }
            if !self.open.is_empty() {
                break;
            }
        }
        while let Some(Reverse(Offer { task, node, .. })) = self.open.pop() {
            match task {
                Task::Lay(index) => {
                    let links = ground.links(self.limits.gait, ground.node(node));
                    let link = &links.among_terrain[index as usize];
                    if self.least_by(node, link).is_some() {
                        self.take(node, link);
                    }
                }
                Task::Settle if self.visits.get(node).is_settled => {}
                Task::Settle => self.settle(node),
            }
        }
    }

    fn settle(&mut self, id: NodeId) {
        let ground = self.ground;
        let visit = self.visits.get_mut(id);
        visit.is_settled = true;
        let cost = visit.cost;
        let node = ground.node(id);
        let offset = (node.at - self.from).truncate().abs();
        let zigzag = offset.max_element() + (SQRT_2 - 1.0) * offset.min_element() - offset.length();
        let estimate = (f64::from(cost) - zigzag).max(offset.length());
        if estimate <= self.limits.budget.as_inches() && ground.stands_at(node) {
            self.spots.push(Spot {
                at: Point::near(node.at),
                cost: Length::from_inches(estimate),
                node: id,
            });
        }
        let links = ground.links(self.limits.gait, node);
        for &next in links.in_the_open() {
            let known = *self.visits.get(next);
            if known.is_settled {
                continue;
            }
            let there = ground.node(next).at;
            let through = cost + node.at.distance(there) as f32;
            if through <= known.cost && through < self.most && self.limits.allows(node.at, there) {
                self.improve(next, through, Some(id));
            }
        }
        for (index, link) in (0..).zip(&links.among_terrain) {
            let Some(least) = self.least_by(id, link) else {
                continue;
            };
            if link.has_been_laid() {
                self.take(id, link);
            } else {
                self.open.push(Reverse(Offer {
                    rank: least.to_bits(),
                    task: Task::Lay(index),
                    node: id,
                }));
            }
        }
    }

    /// The least that a way by a link may cost, unless that is too much to be of use.
    #[inline]
    fn least_by(&self, from: NodeId, link: &Link) -> Option<f32> {
        let known = self.visits.get(link.to);
        if known.is_settled {
            return None;
        }
        let least = self.visits.get(from).cost + link.least(self.limits.descent);
        (least <= known.cost.min(self.most)).then_some(least)
    }

    fn take(&mut self, from: NodeId, link: &Link) {
        let laid = link.laid(self.ground, self.limits.gait, self.ground.node(from));
        let Some(price) = laid.and_then(|laid| self.limits.price_laid(laid)) else {
            return;
        };
        // No link may turn out cheaper than the rank at which it would have waited.
        let step = (price as f32).max(link.least(self.limits.descent));
        let cost = self.visits.get(from).cost + step;
        if cost < self.most {
            self.improve(link.to, cost, Some(from));
        }
    }

    /// Keeps a way to a node if it is the cheapest so far. Ties go by the node before.
    fn improve(&mut self, node: NodeId, cost: f32, via: Option<NodeId>) {
        let visit = self.visits.get_mut(node);
        if cost < visit.cost {
            visit.cost = cost;
            visit.via = via;
            self.open.push(Reverse(Offer {
                rank: cost.to_bits(),
                task: Task::Settle,
                node,
            }));
        } else if cost == visit.cost {
            visit.via = visit.via.min(via);
        }
    }
}
