//! Pieces that a model can walk into: where their doorways are, and which rooms those lead to.

use super::{Going, Overland};
use crate::geometry::{CONTACT, DVec2, Line, Outline};

/// A gap that leaves a base this many cells to spare is found by the plain grid.
const ROOMY: f64 = 3.0;
/// The most cells that a doorway is followed for, to each side of its narrowest place.
const DEEPEST: u8 = 32;

/// The narrowest place between two parts of a piece.
struct Gap<'a> {
    jambs: [&'a Outline; 2],
    ends: [DVec2; 2],
}

impl<'a> Gap<'a> {
    fn between(one: &'a Outline, other: &'a Outline) -> Option<Self> {
        let from_one = one.corners().map(|at| [at, other.closest(at)]);
        let from_other = other.corners().map(|at| [one.closest(at), at]);
        let gaps = from_one.chain(from_other).map(|ends| Self {
            jambs: [one, other],
            ends,
        });
        gaps.min_by(|a, b| a.width().total_cmp(&b.width()))
    }

    fn width(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    fn middle(&self) -> DVec2 {
        self.ends[0].midpoint(self.ends[1])
    }

    /// Where the line through its middle crosses the lines of a grid, until it is clear of the
    /// jambs.
    fn points(&self, cell: f64) -> Vec<DVec2> {
        let through = Line::between(self.ends[0], self.ends[1]).along.perp();
        let axis = through.abs().max_position();
        let step = through * cell / through[axis];
        let cells = self.middle()[axis] / cell;
        let start = self.middle() + step * (cells.round() - cells);
        let is_narrow = |at: &DVec2| {
            let room: f64 = self.jambs.iter().map(|jamb| jamb.distance(*at)).sum();
            room < self.width() + ROOMY * cell
        };
        let each_way = |step: DVec2| {
            let points = (0..DEEPEST).map(move |count| start + step * f64::from(count));
            points.take_while(is_narrow)
        };
        each_way(step).chain(each_way(-step)).collect()
    }
}

impl Overland {
    /// The pieces that bar the model only with their walls.
    fn walled(&self) -> impl Iterator<Item = usize> {
        (0..self.goings.len()).filter(|&piece| matches!(self.goings[piece], Going::Walled { .. }))
    }

    /// The walled piece that a place is under, if there is one.
    pub fn roof_over(&self, at: DVec2) -> Option<usize> {
        let mut walled = self.walled();
        walled.find(|&piece| self.footprints[piece].contains(at))
    }

    /// Points along the middle of each gap that the base fits through with little to spare, a cell
    /// apart. Those of the narrowest gap come last.
    pub(super) fn points_in_doorways(&self, cell: f64) -> Vec<DVec2> {
        let narrow = 2.0 * (self.radius - CONTACT)..2.0 * self.radius + ROOMY * cell;
        let is_free = |at: DVec2| self.cost(at, at).is_finite();
        let mut gaps = Vec::new();
        for piece in self.walled() {
            let parts = self.obstructions[piece].parts();
            for (index, one) in parts.iter().enumerate() {
                let earlier = parts[..index].iter();
                gaps.extend(earlier.filter_map(|other| Gap::between(one, other)));
            }
        }
        gaps.retain(|gap| narrow.contains(&gap.width()) && is_free(gap.middle()));
        gaps.sort_by(|a, b| b.width().total_cmp(&a.width()));
        let points = gaps.iter().flat_map(|gap| gap.points(cell));
        points.filter(|&at| is_free(at)).collect()
    }

    /// Whether a way leads to a place from out of doors.
    pub(super) fn is_enterable(&self, at: DVec2) -> bool {
        let enterable = self.enterable.get_or_init(|| self.enterable_nodes());
        let mesh = &self.lattice().mesh;
        let mut near = mesh.around(at, 2.0 * mesh.cell);
        near.any(|node| enterable[node] && self.cost(mesh.at(node), at).is_finite())
    }

    fn enterable_nodes(&self) -> Vec<bool> {
        let lattice = self.lattice();
        let nodes = 0..lattice.mesh.nodes();
        let is_outdoors = |node| self.roof_over(lattice.mesh.at(node)).is_none();
        let mut reached: Vec<bool> = nodes.clone().map(is_outdoors).collect();
        let mut waiting: Vec<usize> = nodes.filter(|&node| reached[node]).collect();
        while let Some(node) = waiting.pop() {
            for (next, _) in lattice.onward(node) {
                if !std::mem::replace(&mut reached[next], true) {
                    waiting.push(next);
                }
            }
        }
        reached
    }
}
