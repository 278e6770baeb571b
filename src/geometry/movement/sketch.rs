//! A quick, rough look at where a model can get to, for players that weigh many moves.
//!
//! This is Dijkstra's search over the graph's own legs, which are laid once and kept as [`Roads`].
//! It is far faster than a [`super::Reach`], but a stop's cost is an estimate until its route is
//! drawn. Each node ends up with its least cost, and with the first node that gives it that cost,
//! so it makes no difference which roads an earlier search has laid.

use std::f64::consts::SQRT_2;

use super::graph::{CELL, NodeId, NodeMap};
use super::pivot::Facings;
use super::roads::{CLOSED, Road, Roads, TICKS_PER_INCH, Ticks, ticks};
use super::{Descent, Gait, Ground, Leg, Route};
use crate::geometry::{CONTACT, DVec3, Disc, Length, Point};

/// At worst, going by eight directions is this much longer than going straight.
const ZIGZAG: f64 = 1.0824;

/// The offers whose costs are within this many ticks wait together, in no order.
const BUCKET: Ticks = 512;

/// How a model may move.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub gait: Gait,
    pub descent: Descent,
    pub budget: Length,
    /// The things that the base must keep away from.
    pub hazards: &'a [Disc],
    /// How far away, in inches.
    pub berth: f64,
}

/// A place where terrain lets the model stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub at: DVec3,
    pub(super) node: NodeId,
}

/// The cheapest way to a node that has been found so far.
#[derive(Clone, Copy)]
struct Visit {
    cost: Ticks,
    /// The node before, unless the way comes straight from the start.
    via: Option<NodeId>,
}

/// A node that waits to be gone on from, at the cost that it had then.
#[derive(Clone, Copy)]
struct Offer {
    node: NodeId,
    cost: Ticks,
    /// The one road of the node that is to be laid, if the others have been taken already.
    road: Option<u32>,
}

/// Offers, roughly the cheapest first. Each bucket is a list that is linked through `offers`.
struct Queue {
    firsts: Vec<Option<u32>>,
    offers: Vec<(Offer, Option<u32>)>,
    bucket: usize,
}

impl Queue {
    /// A queue for ranks up to `most`.
    fn new(most: Ticks) -> Self {
        Self {
            firsts: vec![None; (most / BUCKET) as usize + 1],
            offers: Vec::with_capacity(2048),
            bucket: 0,
        }
    }

    /// No offer may rank below the one that was last taken.
    #[inline]
    fn push(&mut self, rank: Ticks, offer: Offer) {
        let first = &mut self.firsts[(rank / BUCKET) as usize];
        let next = first.replace(self.offers.len() as u32);
        self.offers.push((offer, next));
    }

    #[inline]
    fn pop(&mut self) -> Option<Offer> {
        loop {
            let first = self.firsts.get_mut(self.bucket)?;
            if let Some(index) = *first {
                let (offer, next) = self.offers[index as usize];
                *first = next;
                return Some(offer);
            }
            self.bucket += 1;
        }
    }
}

/// A point of a route, and the cost of getting there from the start.
struct Waypoint {
    at: DVec3,
    cost: f64,
}

pub struct Sketch<'a> {
    ground: &'a Ground,
    allowance: Allowance<'a>,
    /// The base, where it starts.
    base: Disc,
    visits: NodeMap<Visit>,
    /// No way that costs more than this can be within the budget.
    most: Ticks,
    /// The stops in reach, in the order of the graph's nodes.
    pub stops: Vec<Stop>,
}

impl<'a> Sketch<'a> {
    pub fn new(ground: &'a Ground, from: Point, allowance: Allowance<'a>) -> Self {
        let unvisited = Visit {
            cost: CLOSED,
            via: None,
        };
        let mut sketch = Self {
            ground,
            allowance,
            base: Disc::of(ground.body.at(from)),
            visits: NodeMap::new(ground, unvisited),
            most: ticks(allowance.budget.as_inches() * ZIGZAG).min(CLOSED - 1),
            stops: Vec::new(),
        };
        let roads = ground.roads(allowance.gait, allowance.descent);
        sketch.flood(&roads);
        sketch.stops = sketch.find_stops(&roads);
        sketch
    }

    /// Whether a stop of another search of the same ground is in reach of this one too.
    pub fn reaches(&self, stop: &Stop) -> bool {
        self.is_affordable(stop.at, self.visits.get(stop.node).cost)
    }

    /// A route that can be laid. It may turn out a little over the budget.
    pub fn route(&self, stop: &Stop) -> Route {
        let before = |&node: &NodeId| self.visits.get(node).via;
        let back = std::iter::successors(Some(stop.node), before);
        let mut line: Vec<_> = back
            .map(|node| Waypoint {
                at: self.ground.node(node).at,
                cost: f64::from(self.visits.get(node).cost) / TICKS_PER_INCH,
            })
            .collect();
        line.push(Waypoint {
            at: self.base.centre,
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
            let rounding = line.len() as f64 / TICKS_PER_INCH + CONTACT;
            let price = self.price(from.at, to.at);
            price.is_none_or(|price| price > to.cost - from.cost + rounding)
        };
        if let Some(turn) = furthest
            && is_dearer_straight()
        {
            self.straighten(&line[..=turn], route);
            self.straighten(&line[turn..], route);
        } else {
            route.push(Leg {
                to: Point::near(to.at),
                descent: self.allowance.descent,
            });
        }
    }

    /// What one straight leg costs, if it can be laid and keeps away from the hazards.
    fn price(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let Allowance { gait, descent, .. } = self.allowance;
        if !self.is_safe(from, to) {
            return None;
        }
        let laid = self.ground.lay(gait, from, to).ok()?;
        self.ground.carry(Facings::ALL, &laid)?;
        let is_safe = laid.segments().all(|(from, to)| self.is_safe(from, to));
        laid.cost(gait, descent).filter(|_| is_safe)
    }

    fn is_safe(&self, from: DVec3, to: DVec3) -> bool {
        let base = self.base.moved_to(from);
        let mut hazards = self.allowance.hazards.iter();
        hazards.all(|&hazard| base.least_gap(to, hazard) >= self.allowance.berth)
    }

    /// How far the base can go from a point, whichever way, with no need to look for hazards.
    fn leeway(&self, at: DVec3) -> Ticks {
        let hazards = self.allowance.hazards.iter();
        let gaps =
            hazards.map(|&hazard| self.base.moved_to(at.with_z(hazard.centre.z)).gap(hazard));
        ticks(gaps.fold(f64::MAX, f64::min) - self.allowance.berth)
    }

    fn flood(&mut self, roads: &Roads) {
        let ground = self.ground;
        let from = self.base.centre;
        let mut queue = Queue::new(self.most);
        for radius in [CONTACT, CELL, ground.joining_radius()] {
            for (id, node) in ground.around(from.truncate(), radius) {
                let cost = self.price(from, node.at).map_or(CLOSED, ticks);
                if cost <= self.most {
                    self.improve(id, cost, None, &mut queue);
                }
            }
            if !queue.offers.is_empty() {
                break;
            }
        }
        while let Some(offer) = queue.pop() {
            if self.visits.get(offer.node).cost == offer.cost {
                self.go_on(roads, offer, &mut queue);
            }
        }
    }

    fn go_on(&mut self, roads: &Roads, offer: Offer, queue: &mut Queue) {
        let Offer { node, cost, .. } = offer;
        let (junction, leaving) = roads.junction(self.ground, node);
        if let Some(index) = offer.road {
            let road = &leaving[index as usize];
            let (least, _) = road.least();
            if self.is_of_use(road, cost + least) {
                let through = cost + roads.lay(self.ground, node, road);
                if through <= self.most {
                    self.improve(road.to, through, Some(node), queue);
                }
            }
            return;
        }

        let leeway = self.leeway(junction.at);
        for (index, road) in (0..).zip(leaving) {
            let (least, is_laid) = road.least();
            let through = cost + least;
            if !self.is_of_use(road, through) {
                continue;
            }
            if least >= leeway && !self.is_safe(junction.at, self.ground.node(road.to).at) {
                continue;
            }
            if is_laid {
                self.improve(road.to, through, Some(node), queue);
            } else {
                // Laying is slow, so it waits until no cheaper way can turn up.
                let road = Some(index);
                queue.push(through, Offer { road, ..offer });
            }
        }
    }

    #[inline]
    fn is_of_use(&self, road: &Road, through: Ticks) -> bool {
        through <= self.visits.get(road.to).cost.min(self.most)
    }

    /// Keeps a way to a node if it is the cheapest so far. Ties go by the node before.
    #[inline]
    fn improve(&mut self, node: NodeId, cost: Ticks, via: Option<NodeId>, queue: &mut Queue) {
        let visit = self.visits.get_mut(node);
        if cost < visit.cost {
            *visit = Visit { cost, via };
            let road = None;
            queue.push(cost, Offer { node, cost, road });
        } else if cost == visit.cost {
            visit.via = visit.via.min(via);
        }
    }

    /// Whether a way of some cost is likely to be within the budget once it is straightened.
    #[inline]
    fn is_affordable(&self, at: DVec3, cost: Ticks) -> bool {
        let budget = self.allowance.budget.as_inches();
        let cost = f64::from(cost) / TICKS_PER_INCH;
        cost <= budget || {
            let offset = (at - self.base.centre).truncate().abs();
            let straight = offset.length();
            let zigzag = offset.max_element() + (SQRT_2 - 1.0) * offset.min_element() - straight;
            (cost - zigzag).max(straight) <= budget
        }
    }

    fn find_stops(&self, roads: &Roads) -> Vec<Stop> {
        let mut stops = Vec::with_capacity(512);
        for (node, visit) in self.visits.iter() {
            if visit.cost <= self.most {
                let (junction, _) = roads.junction(self.ground, node);
                if junction.stands && self.is_affordable(junction.at, visit.cost) {
                    let at = junction.at;
                    stops.push(Stop { at, node });
                }
            }
        }
        stops
    }
}
