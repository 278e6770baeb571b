//! Searches over the lattice: from everywhere to a piece, from a model to a goal, and from a model
//! to everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::goal::TOUCH;
use super::lattice::Mesh;
use super::{Crowd, Goal, Overland};
use crate::geometry::DVec2;

const NOWHERE: u32 = u32::MAX;
/// How many cells from a point the nodes are that it is joined to.
const JOIN: f64 = 1.5;
/// Among places that are about as near to a goal, each inch of cost counts as this much distance.
const THRIFT: f64 = 0.001;

/// A node that waits its turn. Costs are kept as their bits, which sort as the costs do, since none
/// is negative.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    /// The cost so far, and the estimate of what is still to come.
    estimate_bits: u32,
    node: u32,
    cost_bits: u32,
}

/// The cheapest ways between some start and every node that has been come to.
#[derive(Debug)]
struct Tree {
    mesh: Mesh,
    costs: Vec<f32>,
    via: Vec<u32>,
    open: BinaryHeap<Reverse<Offer>>,
}

impl Tree {
    fn new(mesh: Mesh) -> Self {
        Self {
            mesh,
            costs: vec![f32::INFINITY; mesh.nodes()],
            via: vec![NOWHERE; mesh.nodes()],
            open: BinaryHeap::new(),
        }
    }

    fn offer(&mut self, node: usize, cost: f32, via: u32, heuristic: impl FnOnce(usize) -> f32) {
        if cost < self.costs[node] {
            self.costs[node] = cost;
            self.via[node] = via;
            self.open.push(Reverse(Offer {
                estimate_bits: (cost + heuristic(node)).to_bits(),
                node: node as u32,
                cost_bits: cost.to_bits(),
            }));
        }
    }

    /// The node with the lowest estimate, and that estimate.
    fn next(&mut self) -> Option<(usize, f32)> {
        while let Some(Reverse(offer)) = self.open.pop() {
            let node = offer.node as usize;
            // An offer is stale if a cheaper way to its node has been found since.
            if self.costs[node].to_bits() == offer.cost_bits {
                return Some((node, f32::from_bits(offer.estimate_bits)));
            }
        }
        None
    }

    /// The nodes from this one back to the start.
    fn back(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            let via = self.via[node];
            (via != NOWHERE).then_some(via as usize)
        })
    }
}

/// What it costs from everywhere to one goal. It is up to 3% too dear.
#[derive(Debug)]
pub struct Field {
    tree: Tree,
}

impl Field {
    pub(super) fn new(land: &Overland, goal: Goal) -> Self {
        let lattice = land.lattice();
        let mesh = lattice.mesh;
        let mut tree = Tree::new(mesh);
        for node in 0..mesh.nodes() {
            if let Some((_, cost)) = land.last_leg(goal, mesh.at(node), &Crowd::default()) {
                tree.offer(node, cost as f32, NOWHERE, |_| 0.0);
            }
        }
        while let Some((node, cost)) = tree.next() {
            for (next, step) in lattice.inward(node) {
                tree.offer(next, cost + step, node as u32, |_| 0.0);
            }
        }
        tree.open.shrink_to_fit();
        Self { tree }
    }

    /// Roughly where a budget gets a model to, and what the rest of the way then costs.
    pub fn advance(&self, from: DVec2, budget: f64) -> Option<(DVec2, f64)> {
        let tree = &self.tree;
        let whole =
            |node: &usize| f64::from(tree.costs[*node]) + tree.mesh.at(*node).distance(from);
        let start = tree
            .mesh
            .around(from, tree.mesh.cell)
            .min_by(|a, b| whole(a).total_cmp(&whole(b)))?;
        let least = (whole(&start) - budget) as f32;
        let end = tree
            .back(start)
            .take_while(|&node| tree.costs[node] >= least)
            .last()
            .unwrap_or(start);
        tree.costs[end]
            .is_finite()
            .then(|| (tree.mesh.at(end), tree.costs[end].into()))
    }
}

/// A node that a search has come to.
pub(super) struct Place {
    pub node: usize,
    pub at: DVec2,
    /// The distance from a goal, in a straight line.
    pub distance: f64,
}

/// A search that goes out from a model.
pub struct Spread {
    tree: Tree,
    from: DVec2,
    crowd: Crowd,
    /// Whether a step from each node may meet the crowd.
    crowded: Vec<bool>,
}

impl Spread {
    fn new(land: &Overland, from: DVec2, crowd: &Crowd, heuristic: &impl Fn(usize) -> f32) -> Self {
        let mesh = land.lattice().mesh;
        let mut tree = Tree::new(mesh);
        let mut crowded = vec![false; mesh.nodes()];
        for disc in &crowd.discs {
            for node in mesh.around(disc.centre, disc.radius + 2.0 * mesh.cell) {
                crowded[node] = true;
            }
        }
        for node in mesh.around(from, 2.0 * JOIN * mesh.cell) {
            let cost = land.cost_among(crowd, from, mesh.at(node));
            tree.offer(node, cost as f32, NOWHERE, heuristic);
        }
        Self {
            tree,
            from,
            crowd: crowd.clone(),
            crowded,
        }
    }

    fn expand(&mut self, land: &Overland, node: usize, heuristic: &impl Fn(usize) -> f32) {
        let mesh = self.tree.mesh;
        let cost = self.tree.costs[node];
        for (next, step) in land.lattice().onward(node) {
            let better = cost + step < self.tree.costs[next];
            if better && !(self.crowded[node] && self.crowd.bars(mesh.at(node), mesh.at(next))) {
                self.tree.offer(next, cost + step, node as u32, heuristic);
            }
        }
    }

    /// The distance between two neighbouring places of the lattice.
    pub(super) fn cell(&self) -> f64 {
        self.tree.mesh.cell
    }

    /// The places that a budget pays for, the nearest to a goal first. Of those that are about as
    /// near, the cheapest.
    pub(super) fn places_by_nearness(
        &self,
        land: &Overland,
        goal: Goal,
        budget: f64,
    ) -> Vec<Place> {
        let mesh = self.tree.mesh;
        let cost = |node: usize| f64::from(self.tree.costs[node]);
        let paid = mesh
            .around(self.from, budget)
            .filter(|&node| cost(node) <= budget);
        let place = |node| Place {
            node,
            at: mesh.at(node),
            distance: land.distance_to(goal, mesh.at(node)),
        };
        let mut places: Vec<Place> = paid.map(place).collect();
        let rank = |place: &Place| place.distance + THRIFT * cost(place.node);
        places.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        places
    }

    /// The place that a budget pays for and that is nearest to a goal, if any is nearer than `limit`.
    pub(super) fn nearest_place(
        &self,
        land: &Overland,
        goal: Goal,
        budget: f64,
        limit: f64,
    ) -> Option<DVec2> {
        let mesh = self.tree.mesh;
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for node in mesh.around(self.from, budget) {
            let cost = f64::from(self.tree.costs[node]);
            let at = mesh.at(node);
            if cost > budget || land.gap(goal, at) > least.min(limit) + TOUCH {
                continue;
            }
            let distance = land.distance_to(goal, at);
            let rank = distance + THRIFT * cost;
            if distance < limit && rank < least {
                nearest = Some(at);
                least = rank;
            }
        }
        nearest
    }

    pub(super) fn points_to(&self, node: usize) -> Vec<DVec2> {
        let mut points: Vec<DVec2> = self
            .tree
            .back(node)
            .map(|node| self.tree.mesh.at(node))
            .collect();
        points.push(self.from);
        points.reverse();
        points
    }

    /// What it costs to a point: exact in a straight line, and otherwise up to 3% too dear.
    pub fn cost(&self, land: &Overland, to: DVec2) -> f64 {
        let mesh = self.tree.mesh;
        let mut best = land.cost_among(&self.crowd, self.from, to);
        for node in mesh.around(to, mesh.cell) {
            let cost = f64::from(self.tree.costs[node]);
            if cost + mesh.at(node).distance(to) >= best {
                continue;
            }
            best = best.min(cost + land.cost_among(&self.crowd, mesh.at(node), to));
        }
        best
    }
}

/// A way to a goal: by the lattice to a node, and from there straight to its end.
#[derive(Clone, Copy)]
struct Arrival {
    cost: f64,
    node: usize,
    end: DVec2,
}

impl Overland {
    /// Where a goal is reached from a point that is close to it, and at what cost.
    fn last_leg(&self, goal: Goal, from: DVec2, crowd: &Crowd) -> Option<(DVec2, f64)> {
        let close = JOIN * self.lattice().mesh.cell;
        let to = match self.gap(goal, from) {
            gap if gap > close => return None,
            _ if self.is_at(goal, from) => from,
            _ => self
                .nearest_at(goal, from)
                .filter(|to| to.distance(from) <= close)?,
        };
        let cost = self.cost_among(crowd, from, to);
        cost.is_finite().then_some((to, cost))
    }

    /// A rough way, and whether it arrives.
    pub(super) fn search(&self, from: DVec2, goal: Goal, crowd: &Crowd) -> (Vec<DVec2>, bool) {
        /// This weight on the heuristic breaks the ties among the many equal ways across open
        /// ground.
        const EAGER: f32 = 1.002;
        let mesh = self.lattice().mesh;
        let field = if let Goal::Piece(piece) = goal {
            Some(self.field(piece))
        } else {
            None
        };
        let heuristic = |node: usize| {
            let known = field
                .as_ref()
                .map(|field| field.tree.costs[node])
                .filter(|cost| cost.is_finite());
            EAGER * known.unwrap_or_else(|| self.gap(goal, mesh.at(node)) as f32)
        };

        let mut spread = Spread::new(self, from, crowd, &heuristic);
        let mut best: Option<Arrival> = None;
        while let Some((node, estimate)) = spread.tree.next()
            && best.is_none_or(|best| f64::from(estimate) < best.cost)
        {
            if let Some((end, cost)) = self.last_leg(goal, mesh.at(node), crowd) {
                let cost = cost + f64::from(spread.tree.costs[node]);
                if best.is_none_or(|best| cost < best.cost) {
                    best = Some(Arrival { cost, node, end });
                }
            }
            spread.expand(self, node, &heuristic);
        }
        if let Some(arrival) = best {
            let mut points = spread.points_to(arrival.node);
            points.push(arrival.end);
            return (points, true);
        }

        // No way arrives, so go to the nearest place that was reached.
        let away = |at: DVec2| match goal {
            Goal::Piece(piece) => self.footprints[piece].closest(at).distance(at),
            _ => self.gap(goal, at),
        };
        let reached = (0..mesh.nodes()).filter(|&node| spread.tree.costs[node].is_finite());
        // Of places that are about as near, the cheapest is best.
        let rank = |node: usize| away(mesh.at(node)) + 0.01 * f64::from(spread.tree.costs[node]);
        let nearest = reached
            .map(|node| (rank(node), node))
            .min_by(|(a, _), (b, _)| a.total_cmp(b));
        let points = match nearest {
            Some((rank, node)) if rank < away(from) => spread.points_to(node),
            _ => vec![from],
        };
        (points, false)
    }

    /// Every way that a budget pays for.
    pub fn spread(&self, from: DVec2, budget: f64, crowd: &Crowd) -> Spread {
        let mut spread = Spread::new(self, from, crowd, &|_| 0.0);
        while let Some((node, cost)) = spread.tree.next()
            && f64::from(cost) <= budget
        {
            spread.expand(self, node, &|_| 0.0);
        }
        spread
    }
}
