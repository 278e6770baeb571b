//! Points all over the table, and the cost from each to sixteen neighbours.

use parry3d::glamx::IVec2;

use crate::geometry::DVec2;

/// The finest spacing, about a centimetre. It grows on a table that would have too many points.
const FINEST: f64 = 0.4;
const MOST_ACROSS: f64 = 160.0;

/// The steps to a point's neighbours. The opposite of each step is eight further on.
const STEPS: [[i32; 2]; 16] = [
    [1, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 1],
    [-1, 2],
    [-1, 1],
    [-2, 1],
    [-1, 0],
    [-2, -1],
    [-1, -1],
    [-1, -2],
    [0, -1],
    [1, -2],
    [1, -1],
    [2, -1],
];

#[derive(Clone, Copy, Debug)]
pub struct Mesh {
    pub cell: f64,
    count: IVec2,
}

impl Mesh {
    pub fn nodes(self) -> usize {
        self.count.element_product() as usize
    }

    fn place(self, node: usize) -> IVec2 {
        IVec2::new(node as i32 % self.count.x, node as i32 / self.count.x)
    }

    fn node(self, place: IVec2) -> Option<usize> {
        (place.cmpge(IVec2::ZERO).all() && place.cmplt(self.count).all())
            .then(|| (place.y * self.count.x + place.x) as usize)
    }

    pub fn at(self, node: usize) -> DVec2 {
        self.place(node).as_dvec2() * self.cell
    }

    /// The nodes in a square about a point.
    pub fn around(self, at: DVec2, half: f64) -> impl Iterator<Item = usize> {
        let low = ((at - half) / self.cell).ceil().as_ivec2().max(IVec2::ZERO);
        let high = ((at + half) / self.cell).floor().as_ivec2().min(self.count);
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).filter_map(move |x| self.node(IVec2::new(x, y))))
    }

    /// Each step that stays on the mesh, as its index in [`STEPS`] and the node that it leads to.
    fn steps(self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let place = self.place(node);
        (0..STEPS.len())
            .filter_map(move |step| Some((step, self.node(place + IVec2::from(STEPS[step]))?)))
    }
}

#[derive(Debug)]
pub struct Lattice {
    pub mesh: Mesh,
    costs: Vec<[f32; 16]>,
}

impl Lattice {
    pub fn new(size: DVec2, cost: impl Fn(DVec2, DVec2) -> f64) -> Self {
        let cell = (size.max_element() / MOST_ACROSS).max(FINEST);
        let mesh = Mesh {
            cell,
            count: (size / cell).as_ivec2() + 1,
        };
        let onward = |node: usize| {
            let at = mesh.at(node);
            let mut costs = [f32::INFINITY; 16];
            if cost(at, at).is_finite() {
                for (step, next) in mesh.steps(node) {
                    costs[step] = cost(at, mesh.at(next)) as f32;
                }
            }
            costs
        };
        Self {
            mesh,
            costs: (0..mesh.nodes()).map(onward).collect(),
        }
    }

    /// Each neighbour that can be gone to, and the cost of that.
    pub fn onward(&self, node: usize) -> impl Iterator<Item = (usize, f32)> {
        self.mesh
            .steps(node)
            .map(move |(step, next)| (next, self.costs[node][step]))
            .filter(|(_, cost)| cost.is_finite())
    }

    /// Each neighbour that can be come from, and the cost of that.
    pub fn inward(&self, node: usize) -> impl Iterator<Item = (usize, f32)> {
        self.mesh
            .steps(node)
            .map(|(step, next)| (next, self.costs[next][(step + 8) % 16]))
            .filter(|(_, cost)| cost.is_finite())
    }
}
