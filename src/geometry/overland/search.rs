//! Searches over the lattice: from everywhere to a piece, from a model to a goal, and from a model
//! to everywhere.

use super::lattice::LONGEST_STEP;
use super::tree::{Frontier, NOWHERE, Tree};
use super::{Crowd, Goal, Overland};
use crate::geometry::DVec2;

/// How many cells from a point the nodes are that it is joined to.
const JOIN: f64 = 1.5;
/// Among places that are about as near to a goal, each inch of cost counts as this much distance.
const THRIFT: f64 = 0.001;

/// What it costs from everywhere to one goal. It is up to 3% too dear.
#[derive(Debug)]
pub struct Field {
    tree: Tree,
}

impl Field {
    pub(super) fn new(land: &Overland, goal: Goal) -> Self {
        let lattice = land.lattice();
        let mesh = &lattice.mesh;
        let mut tree = Tree::new(mesh);
        let mut ends = Vec::new();
        for node in 0..mesh.nodes() {
            if let Some((_, cost)) = land.last_leg(goal, mesh.at(node), &Crowd::default()) {
                tree.offer(node, cost as f32, NOWHERE);
                ends.push(node);
            }
        }
        let steps = |node| lattice.inward(node);
        tree.flood(&ends, f64::INFINITY, steps, |_, _| true);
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
}

/// The crowd as a search over the lattice meets it.
struct Blockade<'a> {
    land: &'a Overland,
    crowd: &'a Crowd,
    /// Whether a step from each node may meet the crowd. It is empty if there is no crowd.
    is_crowded: Vec<bool>,
}

impl<'a> Blockade<'a> {
    fn new(land: &'a Overland, crowd: &'a Crowd) -> Self {
        let mesh = &land.lattice().mesh;
        let mut is_crowded = Vec::new();
        for disc in &crowd.discs {
            is_crowded.resize(mesh.nodes(), false);
            for node in mesh.around(disc.centre, disc.radius + LONGEST_STEP * mesh.cell) {
                is_crowded[node] = true;
            }
        }
        Self {
            land,
            crowd,
            is_crowded,
        }
    }

    #[inline]
    fn is_open(&self, node: usize, next: usize) -> bool {
        let at = |node| self.land.lattice().mesh.at(node);
        self.is_crowded.get(node) != Some(&true) || !self.crowd.bars(at(node), at(next))
    }
}

impl Spread {
    /// A search that has come only to the nodes about its start, and those nodes.
    fn new(land: &Overland, from: DVec2, crowd: &Crowd) -> (Self, Vec<usize>) {
        let mesh = &land.lattice().mesh;
        let mut tree = Tree::new(mesh);
        let half = 2.0 * JOIN * mesh.cell;
        let near = crowd.along(&[from; 2], 2.0 * half);
        let mut starts: Vec<usize> = mesh.around(from, half).collect();
        starts.retain(|&node| {
            let cost = land.cost_among(&near, from, mesh.at(node));
            tree.offer(node, cost as f32, NOWHERE)
        });
        let crowd = crowd.clone();
        (Self { tree, from, crowd }, starts)
    }

    /// The distance between two neighbouring places of the lattice.
    pub(super) fn cell(&self) -> f64 {
        self.tree.mesh.cell
    }

    /// The places that a budget pays for and that are within about `limit` of a goal, the nearest
    /// first. Of those that are about as near, the cheapest.
    pub(super) fn places_by_nearness(
        &self,
        land: &Overland,
        goal: Goal,
        budget: f64,
        limit: f64,
    ) -> Vec<Place> {
        let mesh = &self.tree.mesh;
        let cost = |node: usize| f64::from(self.tree.costs[node]);
        let paid = mesh
            .around(self.from, budget)
            .filter(|&node| cost(node) <= budget);
        // Thrift may rank a place that is just past the limit before one that is within it.
        let furthest = limit + THRIFT * (budget + 1.0);
        let place = |node| {
            let at = mesh.at(node);
            let distance = land.distance_within(goal, at, furthest)?;
            Some(Place { node, at, distance })
        };
        let mut places: Vec<Place> = paid.filter_map(place).collect();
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
        let mesh = &self.tree.mesh;
        let mut nearest = None;
        let mut least = f64::INFINITY;
        for node in mesh.around(self.from, budget) {
            let cost = f64::from(self.tree.costs[node]);
            let at = mesh.at(node);
            if cost <= budget
                && let Some(distance) = land.distance_within(goal, at, least.min(limit))
                && distance + THRIFT * cost < least
            {
                nearest = Some(at);
                least = distance + THRIFT * cost;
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
        let mesh = &self.tree.mesh;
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

    /// Searches for the cheapest way to a goal, among those that cost less than `limit`.
    fn seek(
        &self,
        from: DVec2,
        goal: Goal,
        crowd: &Crowd,
        limit: f64,
    ) -> (Spread, Option<Arrival>) {
        /// This weight on the heuristic breaks the ties among the many equal ways across open
        /// ground.
        const EAGER: f32 = 1.002;
        let lattice = self.lattice();
        let mesh = &lattice.mesh;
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

        let blockade = Blockade::new(self, crowd);
        let (mut spread, starts) = Spread::new(self, from, crowd);
        let tree = &mut spread.tree;
        let mut frontier = Frontier::default();
        for node in starts {
            frontier.add(tree, node, heuristic(node));
        }
        let mut best = None;
        let mut least = limit;
        while let Some((node, estimate)) = frontier.take(tree)
            && f64::from(estimate) < least
        {
            let so_far = tree.costs[node];
            if let Some((end, cost)) = self.last_leg(goal, mesh.at(node), crowd)
                && cost + f64::from(so_far) < least
            {
                least = cost + f64::from(so_far);
                best = Some(Arrival { node, end });
            }
            for (next, step) in lattice.onward(node) {
                if so_far + step < tree.costs[next] && blockade.is_open(node, next) {
                    tree.offer(next, so_far + step, node as u32);
                    frontier.add(tree, next, heuristic(next));
                }
            }
        }
        (spread, best)
    }

    /// Whether a budget pays for a way to a goal. Ways are rated up to 3% too dear.
    pub fn is_in_reach(&self, from: DVec2, goal: Goal, crowd: &Crowd, budget: f64) -> bool {
        let (_, arrival) = self.seek(from, goal, crowd, budget);
        arrival.is_some()
    }

    /// A rough way, and whether it arrives.
    pub(super) fn search(&self, from: DVec2, goal: Goal, crowd: &Crowd) -> (Vec<DVec2>, bool) {
        let mesh = &self.lattice().mesh;
        let (spread, best) = self.seek(from, goal, crowd, f64::INFINITY);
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
        let lattice = self.lattice();
        let near = crowd.along(&[from; 2], budget + 2.0 * LONGEST_STEP * lattice.mesh.cell);
        let blockade = Blockade::new(self, &near);
        let (mut spread, starts) = Spread::new(self, from, crowd);
        let steps = |node| lattice.onward(node);
        let is_open = |node, next| blockade.is_open(node, next);
        spread.tree.flood(&starts, budget, steps, is_open);
        spread
    }
}
