//! Points all over the table, and the cost from each to sixteen neighbours.

use std::sync::Arc;

use parry3d::glamx::IVec2;

use super::Overland;
use crate::geometry::DVec2;

/// The finest spacing, about a centimetre. It grows on a table that would have too many points.
const FINEST: f64 = 0.4;
const MOST_ACROSS: f64 = 160.0;

/// How many cells a step may span along each axis, if it ends at a node that is moved into a
/// doorway.
pub const LONGEST_STEP: f64 = 2.5;

/// The steps to a point's neighbours.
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

/// The nodes, which lie on a square grid except in doorways. A clone shares them.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub cell: f64,
    count: IVec2,
    places: Arc<[DVec2]>,
}

impl Mesh {
    fn new(land: &Overland) -> Self {
        let cell = (land.size.max_element() / MOST_ACROSS).max(FINEST);
        let count = (land.size / cell).as_ivec2() + 1;
        let row = |y| (0..count.x).map(move |x| IVec2::new(x, y).as_dvec2() * cell);
        let mut places: Vec<DVec2> = (0..count.y).flat_map(row).collect();
        // A base that only just fits through a door might pass between two rows of the grid.
        for at in land.points_in_doorways(cell) {
            if let Some(node) = node_at((at / cell).round().as_ivec2(), count) {
                places[node] = at;
            }
        }
        Self {
            cell,
            count,
            places: places.into(),
        }
    }

    pub fn nodes(&self) -> usize {
        self.places.len()
    }

    #[inline]
    pub fn at(&self, node: usize) -> DVec2 {
        self.places[node]
    }

    /// The nodes in a square about a point.
    pub fn around(&self, at: DVec2, half: f64) -> impl Iterator<Item = usize> + use<> {
        let count = self.count;
        let low = ((at - half) / self.cell).ceil().as_ivec2().max(IVec2::ZERO);
        let high = ((at + half) / self.cell).floor().as_ivec2().min(count - 1);
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).map(move |x| (y * count.x + x) as usize))
    }

    /// Each step that stays on the mesh, as its index in [`STEPS`] and the node that it leads to.
    fn steps(&self, node: usize) -> impl Iterator<Item = (usize, usize)> {
        let place = IVec2::new(node as i32 % self.count.x, node as i32 / self.count.x);
        (0..STEPS.len()).filter_map(move |step| {
            let next = node_at(place + IVec2::from(STEPS[step]), self.count)?;
            Some((step, next))
        })
    }
}

fn node_at(place: IVec2, count: IVec2) -> Option<usize> {
    let is_on_mesh = place.cmpge(IVec2::ZERO).all() && place.cmplt(count).all();
    is_on_mesh.then(|| (place.y * count.x + place.x) as usize)
}

/// The cost of each step at one node. It is infinite if the step is barred or leaves the mesh.
type StepCosts = [f32; STEPS.len()];

#[derive(Debug)]
pub struct Lattice {
    pub mesh: Mesh,
    /// What each step adds to a node's index.
    offsets: [isize; STEPS.len()],
    onward: Vec<StepCosts>,
}

impl Lattice {
    pub fn new(land: &Overland) -> Self {
        let mesh = Mesh::new(land);
        let reach = (LONGEST_STEP + 1.0) * mesh.cell;
        let mut onward = vec![[f32::INFINITY; STEPS.len()]; mesh.nodes()];
        let mut near = Vec::new();
        for (node, costs) in onward.iter_mut().enumerate() {
            let at = mesh.at(node);
            let all = land.hindrances.iter();
            near.clear();
            near.extend(all.filter(|hindrance| hindrance.reaches(at - reach, at + reach)));
            if land.cost_past(&near, at, at).is_finite() {
                for (step, next) in mesh.steps(node) {
                    costs[step] = land.cost_past(&near, at, mesh.at(next)) as f32;
                }
            }
        }
        Self {
            offsets: STEPS.map(|[x, y]| (y * mesh.count.x + x) as isize),
            mesh,
            onward,
        }
    }

    /// Each neighbour that can be gone to, and the cost of that.
    #[inline]
    pub fn onward(&self, node: usize) -> impl Iterator<Item = (usize, f32)> {
        let steps = self.offsets.iter().zip(&self.onward[node]);
        steps
            .filter(|(_, cost)| cost.is_finite())
            .map(move |(&offset, &cost)| (node.wrapping_add_signed(offset), cost))
    }

    /// Each neighbour that can be come from, and the cost of that.
    #[inline]
    pub fn inward(&self, node: usize) -> impl Iterator<Item = (usize, f32)> {
        // An index that wraps round the side of the mesh names a node whose step leaves the mesh.
        (0..STEPS.len()).filter_map(move |step| {
            let before = node.wrapping_add_signed(-self.offsets[step]);
            let cost = self.onward.get(before)?[step];
            cost.is_finite().then_some((before, cost))
        })
    }
}
