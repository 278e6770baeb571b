//! The cheapest ways between a start and the nodes of the lattice, and the two ways to grow them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::lattice::Mesh;

pub const NOWHERE: u32 = u32::MAX;

/// The cheapest ways between some start and every node that has been come to.
#[derive(Debug)]
pub struct Tree {
    pub mesh: Mesh,
    pub costs: Vec<f32>,
    via: Vec<u32>,
}

impl Tree {
    pub fn new(mesh: &Mesh) -> Self {
        Self {
            mesh: mesh.clone(),
            costs: vec![f32::INFINITY; mesh.nodes()],
            via: vec![NOWHERE; mesh.nodes()],
        }
    }

    /// Takes a way to a node if it is the cheapest so far. Returns whether it was.
    #[inline]
    pub fn offer(&mut self, node: usize, cost: f32, via: u32) -> bool {
        let is_cheaper = cost < self.costs[node];
        if is_cheaper {
            self.costs[node] = cost;
            self.via[node] = via;
        }
        is_cheaper
    }

    /// The nodes from this one back to the start.
    pub fn back(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            let via = self.via[node];
            (via != NOWHERE).then_some(via as usize)
        })
    }

    /// Grows the tree from `starts`, by way of every node that a budget pays for. `steps` lists a
    /// node's neighbours with their costs, and `is_open` has the last word on each step.
    pub fn flood<Steps: Iterator<Item = (usize, f32)>>(
        &mut self,
        starts: &[usize],
        budget: f64,
        steps: impl Fn(usize) -> Steps,
        is_open: impl Fn(usize, usize) -> bool,
    ) {
        let mut waiting = Bands::new(self.mesh.cell);
        for &node in starts {
            waiting.add(node, self.costs[node]);
        }
        while let Some((node, cost)) = waiting.take() {
            // An entry is stale if a cheaper way to its node has been found since.
            if cost > self.costs[node] || f64::from(cost) > budget {
                continue;
            }
            for (next, step) in steps(node) {
                let total = cost + step;
                if total > self.costs[next] {
                    continue;
                }
                let is_cheaper = total < self.costs[next];
                if (is_cheaper || self.wins_tie(node, self.via[next])) && is_open(node, next) {
                    self.costs[next] = total;
                    self.via[next] = node as u32;
                    if is_cheaper {
                        waiting.add(next, total);
                    }
                }
            }
        }
    }

    /// Of two ways that cost the same, the one by the cheaper node is kept, and then the one by the
    /// lower. So the tree does not depend on the order within a band.
    fn wins_tie(&self, node: usize, rival: u32) -> bool {
        let rank = |node: usize| (self.costs[node], node);
        rival != NOWHERE && rank(node) < rank(rival as usize)
    }
}

/// Nodes that wait their turn, sorted only into bands of cost. Hardly any step costs less than a
/// band is wide, so the order within one does not matter, and this is much quicker than a heap.
struct Bands {
    per_inch: f32,
    /// The index in `entries` of each band's latest entry.
    latest: Vec<u32>,
    entries: Vec<Entry>,
    lowest: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    node: u32,
    cost: f32,
    /// The index of the entry that came before it in its band.
    earlier: u32,
}

impl Bands {
    fn new(width: f64) -> Self {
        Self {
            per_inch: (1.0 / width) as f32,
            latest: Vec::with_capacity(64),
            entries: Vec::with_capacity(1024),
            lowest: 0,
        }
    }

    #[inline]
    fn add(&mut self, node: usize, cost: f32) {
        let band = (cost * self.per_inch) as usize;
        if band >= self.latest.len() {
            self.latest.resize(band + 1, NOWHERE);
        }
        let earlier = std::mem::replace(&mut self.latest[band], self.entries.len() as u32);
        self.entries.push(Entry {
            node: node as u32,
            cost,
            earlier,
        });
    }

    #[inline]
    fn take(&mut self) -> Option<(usize, f32)> {
        while *self.latest.get(self.lowest)? == NOWHERE {
            self.lowest += 1;
        }
        let entry = self.entries[self.latest[self.lowest] as usize];
        self.latest[self.lowest] = entry.earlier;
        Some((entry.node as usize, entry.cost))
    }
}

/// A node that waits its turn. Costs are kept as their bits, which sort as the costs do, since none
/// is negative.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The cost so far, and the estimate of what is still to come.
    estimate_bits: u32,
    node: u32,
    cost_bits: u32,
}

/// The nodes that a search for one goal has still to go on from, the most promising first.
#[derive(Default)]
pub struct Frontier(BinaryHeap<Reverse<Offer>>);

impl Frontier {
    /// `rest` is an estimate of the cost from the node to the goal.
    pub fn add(&mut self, tree: &Tree, node: usize, rest: f32) {
        let cost = tree.costs[node];
        self.0.push(Reverse(Offer {
            estimate_bits: (cost + rest).to_bits(),
            node: node as u32,
            cost_bits: cost.to_bits(),
        }));
    }

    /// The node with the lowest estimate, and that estimate.
    pub fn take(&mut self, tree: &Tree) -> Option<(usize, f32)> {
        while let Some(Reverse(offer)) = self.0.pop() {
            let node = offer.node as usize;
            // An offer is stale if a cheaper way to its node has been found since.
            if tree.costs[node].to_bits() == offer.cost_bits {
                return Some((node, f32::from_bits(offer.estimate_bits)));
            }
        }
        None
    }
}
