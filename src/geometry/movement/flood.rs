//! The search itself, one node at a time.
//!
//! This is Lazy Theta*: Dijkstra's search over the graph, in which a node is reached straight from
//! its neighbour's last turning point whenever that leg can be laid. Costs are therefore true
//! lengths at any angle, not a grid's. Laying legs is nearly all of the work, so each waits in the
//! queue at the least that it could cost, and most are never laid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{CELL, Node, NodeId, NodeMap};
use super::links::Link;
use super::pivot::Facings;
use super::track::Laid;
use super::{Gait, Ground, Limits};
use crate::geometry::{CONTACT, DVec3};

/// How far past the budget the search goes, in inches. A route found there may tighten to within
/// it.
const OVERSHOOT: f64 = 1.0;
/// A leg that passes more solids than this grows no longer than [`SHORT_LEG`]. The search turns at
/// its end instead, and pulling the route tight takes that turn out again.
const MOST_PASSED: u32 = 12;
const SHORT_LEG: f64 = 2.0;

/// Where a leg begins: at a node, or else at the start.
pub type Turn = Option<NodeId>;

/// A way to a place, whose last leg comes straight from `via`.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub cost: f64,
    pub via: Turn,
    /// The facings that the base can have there.
    pub facings: Facings,
    /// How many solids the last leg passes.
    passed: u32,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    /// The cheapest way that has been laid so far.
    visit: Visit,
    is_settled: bool,
    /// The turning point that a leg was last guessed from.
    guessed: Option<Turn>,
}

/// All that a search has found.
#[derive(Debug)]
pub struct Visits {
    pub from: DVec3,
    start: Visit,
    labels: NodeMap<Label>,
    /// The nodes that were reached, in that order.
    pub order: Vec<NodeId>,
}

impl Visits {
    pub fn get(&self, node: NodeId) -> Option<&Visit> {
        let label = self.labels.get(node);
        label.is_settled.then_some(&label.visit)
    }

    /// The way to a turning point, which must have been reached.
    pub fn to(&self, turn: Turn) -> &Visit {
        turn.map_or(&self.start, |node| &self.labels.get(node).visit)
    }

    pub fn place(&self, ground: &Ground, turn: Turn) -> DVec3 {
        turn.map_or(self.from, |node| ground.node(node).at)
    }

    /// The way that goes on from a turning point straight to a place, if that is allowed.
    pub fn onward(&self, ground: &Ground, limits: &Limits, via: Turn, to: DVec3) -> Option<Visit> {
        let laid = ground.lay(limits.gait, self.place(ground, via), to).ok()?;
        self.along(ground, limits, via, &laid)
    }

    /// The way that goes on from a turning point along a leg, if that is allowed.
    fn along(&self, ground: &Ground, limits: &Limits, via: Turn, laid: &Laid) -> Option<Visit> {
        let so_far = self.to(via);
        Some(Visit {
            cost: so_far.cost + limits.price_laid(laid)?,
            via,
            facings: ground.carry(so_far.facings, laid)?,
            passed: laid.passed as u32,
        })
    }
}

/// Which legs a search tries to draw straight past the nodes on their way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shortcuts {
    Anywhere,
    /// Only those over the bare table, which are quick to lay. Among terrain, costs may then be a
    /// few percent too dear.
    InTheOpen,
}

/// A way to a node that waits its turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The bits of its least cost, with what is still to come. They sort as the number does.
    rank: u64,
    node: NodeId,
    means: Means,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Means {
    /// The way in the node's label.
    Laid,
    /// A leg straight from a turning point, which is yet to be laid.
    Guess(Turn),
    /// A neighbour's link of this index, which is yet to be laid.
    Link(NodeId, u32),
}

pub struct Flood<'a> {
    ground: &'a Ground,
    limits: &'a Limits,
    shortcuts: Shortcuts,
    /// The least that it costs from a place to the goal, if there is one.
    ahead: &'a dyn Fn(DVec3) -> f64,
    most: f64,
    open: BinaryHeap<Reverse<Offer>>,
    pub visits: Visits,
}

impl<'a> Flood<'a> {
    pub fn new(
        ground: &'a Ground,
        from: DVec3,
        limits: &'a Limits,
        shortcuts: Shortcuts,
        ahead: &'a dyn Fn(DVec3) -> f64,
    ) -> Self {
        let start = Visit {
            cost: 0.0,
            via: None,
            facings: limits.facing.map_or(Facings::ALL, Facings::only),
            passed: 0,
        };
        let blank = Label {
            visit: Visit {
                cost: f64::INFINITY,
                ..start
            },
            is_settled: false,
            guessed: None,
        };
        let mut flood = Self {
            ground,
            limits,
            shortcuts,
            ahead,
            most: limits.budget.as_inches() + OVERSHOOT,
            open: BinaryHeap::new(),
            visits: Visits {
                from,
                start,
                labels: NodeMap::new(ground, blank),
                order: Vec::new(),
            },
        };
        for (id, node) in ground.around(from.truncate(), ground.joining_radius()) {
            let offset = node.at - from;
            let least = match limits.gait {
                Gait::Walk => offset.with_z(offset.z.max(0.0)).length(),
                Gait::Fly => offset.truncate().length(),
            };
            flood.offer(least, id, Means::Guess(None));
        }
        flood
    }

    /// Goes on until the budget is spent.
    pub fn finish(mut self) -> Visits {
        while self.advance(f64::INFINITY).is_some() {}
        self.visits
    }

    /// Reaches one more node, unless every way through it to the goal would cost more than `limit`.
    pub fn advance(&mut self, limit: f64) -> Option<NodeId> {
        while let Some(Reverse(Offer { rank, node, means })) = self.open.pop() {
            let rank = f64::from_bits(rank);
            if rank > limit {
                return None;
            }
            if self.visits.labels.get(node).is_settled {
                continue;
            }
            match means {
                Means::Laid => {}
                Means::Guess(via) if self.try_guess(via, node, rank) => {}
                Means::Guess(_) => continue,
                Means::Link(from, index) => {
                    let links = self.ground.links(self.limits.gait, self.ground.node(from));
                    self.try_link(from, &links.among_terrain[index as usize]);
                    continue;
                }
            }
            self.settle(node);
            return Some(node);
        }
        None
    }

    fn offer(&mut self, cost: f64, node: NodeId, means: Means) {
        let rank = cost.max(0.0) + (self.ahead)(self.ground.node(node).at);
        self.open.push(Reverse(Offer {
            rank: rank.to_bits(),
            node,
            means,
        }));
    }

    /// What a way to a node must cost less than, to be of any use.
    fn to_beat(&self, node: NodeId) -> f64 {
        self.visits.labels.get(node).visit.cost.min(self.most)
    }

    /// Lays a leg that was guessed at some rank. Returns whether it is as cheap as was guessed.
    fn try_guess(&mut self, via: Turn, node: NodeId, rank: f64) -> bool {
        let at = self.ground.node(node).at;
        let Some(visit) = self.visits.onward(self.ground, self.limits, via, at) else {
            return false;
        };
        if visit.cost > self.to_beat(node) {
            return false;
        }
        self.visits.labels.get_mut(node).visit = visit;
        let is_as_guessed = visit.cost + (self.ahead)(at) <= rank + 0.01;
        if !is_as_guessed {
            self.offer(visit.cost, node, Means::Laid);
        }
        is_as_guessed
    }

    fn settle(&mut self, id: NodeId) {
        let label = self.visits.labels.get_mut(id);
        label.is_settled = true;
        let cost = label.visit.cost;
        self.visits.order.push(id);
        if cost + CELL > self.most {
            return;
        }
        let node = self.ground.node(id);
        let links = self.ground.links(self.limits.gait, node);
        for &next in links.in_the_open() {
            if self.visits.labels.get(next).is_settled {
                continue;
            }
            let there = self.ground.node(next).at;
            if self.limits.allows(node.at, there) {
                let visit = Visit {
                    cost: cost + node.at.distance(there),
                    via: Some(id),
                    facings: Facings::ALL,
                    passed: 0,
                };
                self.step(id, next, visit);
            }
        }
        for (index, link) in (0..).zip(&links.among_terrain) {
            if self.visits.labels.get(link.to).is_settled {
                continue;
            }
            let least = self.least_by(id, link);
            if least + CONTACT < self.to_beat(link.to) {
                self.offer(least, link.to, Means::Link(id, index));
            }
        }
    }

    /// The least that a way may cost by a link, or by the shortcut past it.
    fn least_by(&self, from: NodeId, link: &Link) -> f64 {
        let through = self.visits.to(Some(from)).cost + f64::from(link.least(self.limits.descent));
        through - self.saving(from, link.to).unwrap_or(0.0)
    }

    /// What it would save to go to a node straight from its neighbour's last turning point. `None`
    /// if that is not worth trying, or has been tried.
    fn saving(&self, neighbour: NodeId, to: NodeId) -> Option<f64> {
        let visit = self.visits.to(Some(neighbour));
        if self.visits.labels.get(to).guessed == Some(visit.via) {
            return None;
        }
        let corner = self.visits.place(self.ground, visit.via).truncate();
        let here = self.ground.node(neighbour).at.truncate();
        let there = self.ground.node(to).at.truncate();
        let straight = corner.distance(there);
        let is_worth_trying = match self.shortcuts {
            Shortcuts::Anywhere => visit.passed <= MOST_PASSED || straight <= SHORT_LEG,
            Shortcuts::InTheOpen => visit.passed == 0,
        };
        is_worth_trying.then(|| corner.distance(here) + here.distance(there) - straight)
    }

    fn try_link(&mut self, from: NodeId, link: &Link) {
        if self.least_by(from, link) + CONTACT < self.to_beat(link.to)
            && let Some(visit) = self.by_link(from, link)
        {
            self.step(from, link.to, visit);
        }
    }

    /// Offers both a way to a node by its neighbour, and the shortcut past that neighbour.
    fn step(&mut self, neighbour: NodeId, to: NodeId, visit: Visit) {
        let so_far = *self.visits.to(Some(neighbour));
        let to_beat = self.to_beat(to);
        if let Some(saving) = self.saving(neighbour, to)
            && visit.cost - saving < to_beat
        {
            self.visits.labels.get_mut(to).guessed = Some(so_far.via);
            if self.may_cut_across(&so_far, &visit, self.ground.node(to)) {
                self.offer(visit.cost - saving - CONTACT, to, Means::Guess(so_far.via));
            }
        }
        if visit.cost + CONTACT < to_beat {
            // The hair's breadth makes a straight leg win over the same line with a turn in it.
            let cost = visit.cost + CONTACT / 100.0;
            self.visits.labels.get_mut(to).visit = Visit { cost, ..visit };
            self.offer(cost, to, Means::Laid);
        }
    }

    /// Whether one leg might serve for two in a row. For a walker whose two legs keep to the bare
    /// table, a shortcut through terrain never pays.
    fn may_cut_across(&self, first: &Visit, second: &Visit, end: &Node) -> bool {
        let keeps_to_the_table =
            self.limits.gait == Gait::Walk && first.passed == 0 && second.passed == 0;
        let may_meet_terrain = self.shortcuts == Shortcuts::Anywhere && !keeps_to_the_table;
        let corner = self.visits.place(self.ground, first.via);
        may_meet_terrain || self.ground.is_open(corner, end.at)
    }

    fn by_link(&self, from: NodeId, link: &Link) -> Option<Visit> {
        let ground = self.ground;
        let laid = link.laid(ground, self.limits.gait, ground.node(from))?;
        self.visits.along(ground, self.limits, Some(from), laid)
    }
}

impl Ground {
    /// How far from a point off the graph to look for nodes to join it to.
    pub(super) fn joining_radius(&self) -> f64 {
        self.radius + 2.0 * CELL
    }
}
