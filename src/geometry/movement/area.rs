//! The area in reach as triangles and a border, by marching squares over the search's own costs.

use parry3d::glamx::IVec2;

use super::graph::{CELL, NodeId, cell_of};
use super::{Gait, Reach};
use crate::geometry::{DVec2, DVec3, Grid, Hex, Point};

/// A cell's corners, anticlockwise, and the direction from each to the next.
pub const CORNERS: [IVec2; 4] = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y];
pub const ONWARD: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];

/// Corners of one cell whose heights differ by more than this are on different floors.
const SAME_FLOOR: f64 = CELL * std::f64::consts::SQRT_2;

/// A corner of the part of one cell that is in the area.
struct Vertex {
    at: DVec3,
    /// Whether the area's border runs from this corner to the next.
    starts_border: bool,
}

impl Vertex {
    fn inner(at: DVec3) -> Self {
        Self {
            at,
            starts_border: false,
        }
    }

    fn border(at: DVec3) -> Self {
        Self {
            at,
            starts_border: true,
        }
    }
}

/// A region that lies on the surfaces, on any number of floors. Inches.
#[derive(Clone, Debug, Default)]
pub struct Area {
    pub triangles: Vec<[DVec3; 3]>,
    pub border: Vec<[DVec3; 2]>,
}

impl Area {
    /// The area of some hexes, each at its height.
    pub fn of_hexes(grid: Grid, hexes: &[Hex], height: impl Fn(Hex) -> f64) -> Self {
        let mut area = Self::default();
        for &hex in hexes {
            let corners = grid
                .corners(hex, 1.0)
                .map(|corner| corner.extend(height(hex)));
            area.triangles.extend(
                corners
                    .windows(2)
                    .skip(1)
                    .map(|pair| [corners[0], pair[0], pair[1]]),
            );
            let outer = (0..6).filter(|&side| {
                let next = hex.neighbours()[side];
                !hexes.contains(&next) || height(next) != height(hex)
            });
            area.border
                .extend(outer.map(|side| [corners[side], corners[(side + 1) % 6]]));
        }
        area
    }

    /// The area in which `holds` is true within a rectangle, on the surface that `height` gives.
    pub fn wherever(
        (low, high): (DVec2, DVec2),
        holds: impl Fn(DVec2) -> bool,
        height: impl Fn(DVec2) -> f64,
    ) -> Self {
        let cell = ((high - low).max_element() / 120.0).max(CELL / 2.0);
        let count = ((high - low) / cell).ceil().as_ivec2().max(IVec2::ZERO) + 3;
        let at = |place: IVec2| low + (place - 1).as_dvec2() * cell;
        let places = |count: IVec2| {
            (0..count.y).flat_map(move |y| (0..count.x).map(move |x| IVec2::new(x, y)))
        };
        let inside: Vec<bool> = places(count).map(|place| holds(at(place))).collect();
        let lift = |at: DVec2| at.extend(height(at));
        // The last place that holds on the way from one that does to one that does not.
        let limit = |mut inner: DVec2, mut outer: DVec2| {
            for _ in 0..4 {
                let middle = inner.midpoint(outer);
                if holds(middle) {
                    inner = middle;
                } else {
                    outer = middle;
                }
            }
            lift(inner)
        };

        let mut area = Self::default();
        for place in places(count - 1) {
            let corners = CORNERS.map(|offset| {
                let corner = place + offset;
                (at(corner), inside[(corner.y * count.x + corner.x) as usize])
            });
            let mut polygon = Vec::new();
            for side in 0..4 {
                let (own, own_is_inside) = corners[side];
                let (next, next_is_inside) = corners[(side + 1) % 4];
                if own_is_inside {
                    polygon.push(Vertex::inner(lift(own)));
                    if !next_is_inside {
                        polygon.push(Vertex::border(limit(own, next)));
                    }
                } else if next_is_inside {
                    polygon.push(Vertex::inner(limit(next, own)));
                }
            }
            area.add(&polygon);
        }
        area
    }

    /// Adds the part of a cell that is in the area, given which of its [`CORNERS`] are. `limit` says
    /// where the area ends on the way from a corner in one of the directions [`ONWARD`].
    pub(super) fn add_cell<C: Copy>(
        &mut self,
        corners: [Option<C>; 4],
        place: impl Fn(C) -> DVec3,
        limit: impl Fn(C, usize) -> DVec3,
    ) {
        let mut polygon = Vec::with_capacity(6);
        for side in 0..4 {
            match (corners[side], corners[(side + 1) % 4]) {
                (Some(own), Some(_)) => polygon.push(Vertex::inner(place(own))),
                (Some(own), None) => {
                    polygon.extend([Vertex::inner(place(own)), Vertex::border(limit(own, side))]);
                }
                (None, Some(next)) => polygon.push(Vertex::inner(limit(next, (side + 2) % 4))),
                (None, None) => {}
            }
        }
        self.add(&polygon);
    }

    /// Adds a convex polygon's triangles, and those of its sides that are on the border.
    fn add(&mut self, polygon: &[Vertex]) {
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            if from.starts_border {
                self.border.push([from.at, to.at]);
            }
        }
        for pair in polygon.windows(2).skip(1) {
            self.triangles.push([polygon[0].at, pair[0].at, pair[1].at]);
        }
    }
}

impl Reach {
    /// Where the centre of the base may end its move, as far as terrain and the budget go.
    pub fn area(&self) -> Area {
        let ground = &self.ground;
        let budget = self.limits.budget.as_inches();
        let inside = |&node: &NodeId| {
            let visit = self.visits.get(node);
            visit.is_some_and(|visit| visit.cost <= budget) && ground.stands_at(ground.node(node))
        };
        let mut area = Area::default();
        for &node in &self.visits.order {
            if !ground.node(node).on_grid || !inside(&node) {
                continue;
            }
            let at = ground.node(node).at;
            let level = |&other: &NodeId| (ground.node(other).at.z - at.z).abs() <= SAME_FLOOR;
            for (own, offset) in CORNERS.into_iter().enumerate() {
                let cell = cell_of(at.truncate()) - offset;
                let corner =
                    |corner: IVec2| ground.column(cell + corner).filter(level).find(inside);
                // Each cell is drawn once, by the first of its corners that is in reach.
                if CORNERS[..own].iter().all(|&first| corner(first).is_none()) {
                    area.add_cell(
                        CORNERS.map(corner),
                        |node| ground.node(node).at,
                        |node, direction| self.limit(node, direction),
                    );
                }
            }
        }
        area
    }

    /// Places that stand for the whole area: its spots, and points along its border.
    pub fn furthest_points(&self) -> impl Iterator<Item = Point> {
        let border = self
            .area()
            .border
            .into_iter()
            .map(|[from, _]| Point::near(from));
        border.chain(self.spots().map(|spot| spot.at))
    }

    /// Where the area ends between a node in it and the next grid point in a direction.
    fn limit(&self, node: NodeId, direction: usize) -> DVec3 {
        let place = self.ground.node(node);
        let floor = |distance: f64| {
            let at = self
                .ground
                .nearest_floor(place.at + (ONWARD[direction] * distance).extend(0.0))?;
            ((at.vec().z - place.at.z).abs() <= SAME_FLOOR).then_some(at)
        };
        let room = f64::from(*place.room[direction].get_or_init(|| {
            let stands = |distance| floor(distance).is_some_and(|at| self.ground.stand(at).is_ok());
            furthest(CELL, stands) as f32
        }));

        let visit = self.visits.to(Some(node));
        let corner = self.place(visit.via).truncate();
        let left =
            self.limits.budget.as_inches() - visit.cost + corner.distance(place.at.truncate());
        let end = floor(room).map_or(place.at, |at| at.vec());
        let stretch = match self.limits.gait {
            Gait::Walk if room > 0.0 => end.distance(place.at) / room - 1.0,
            _ => 0.0,
        };
        let share = furthest(1.0, |share| {
            let at = place.at.lerp(end, share);
            corner.distance(at.truncate()) + stretch * share * room <= left
                && self.limits.allows(at, at)
        });
        place.at.lerp(end, share)
    }
}

/// How far up to `most` something that is true at zero stays true, found by halving.
pub fn furthest(most: f64, is_true: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: i32 = 5;
    if is_true(most) {
        return most;
    }
    let mut so_far = 0.0;
    for halving in 1..=HALVINGS {
        let further = so_far + most * 0.5_f64.powi(halving);
        if is_true(further) {
            so_far = further;
        }
    }
    so_far
}
