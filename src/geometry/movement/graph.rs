//! The places that a search may pass through, on every floor.
//!
//! A coarse grid gives the open ground, and each solid's [`Landmarks`] add to it. The table is cut
//! into tiles, and a tile's nodes are found when a search first comes to it. They depend on nothing
//! but the terrain, so no search is changed by those before it.

use std::ops::Range;
use std::sync::OnceLock;

use parry3d::glamx::IVec2;

use super::cracks::PLANK;
use super::landmarks::{Landmarks, notable};
use super::links::Links;
use super::{Ground, LEVEL, STEP};
use crate::geometry::solid::{Corridor, Solids};
use crate::geometry::{DVec2, DVec3, Point, Solid};

/// The grid's spacing, in inches.
pub const CELL: f64 = 0.5;
/// The cells along the side of a tile.
const TILE_CELLS: i32 = 4;
const TILE: f64 = CELL * TILE_CELLS as f64;

/// The largest table has 10,000 tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId {
    pub tile: u16,
    pub index: u16,
}

/// A place on one floor where the model fits.
#[derive(Debug)]
pub struct Node {
    pub at: DVec3,
    pub on_grid: bool,
    /// Whether it is on the bare table, with no terrain on the way to the grid points around it.
    pub in_the_open: bool,
    /// The most that any one slope nearby rises, in inches.
    pub tallest_slope: f32,
    /// The landmarks that this one links to, however far away they are.
    pub partners: Vec<DVec2>,
    stands: OnceLock<bool>,
    /// The legs to its neighbours, for each gait.
    pub links: [OnceLock<Box<Links>>; 2],
    /// How far towards each neighbouring grid point the model could still stand, for drawing.
    pub room: [OnceLock<f32>; 4],
}

#[derive(Debug)]
struct Tile {
    /// The nodes of each grid point, row by row, and then those of landmarks.
    nodes: Box<[Node]>,
    /// Where the nodes of each grid point begin, and where those of the last end.
    columns: [u16; (TILE_CELLS * TILE_CELLS) as usize + 1],
}

#[derive(Debug)]
pub struct Graph {
    /// How many tiles there are across and along the table.
    count: IVec2,
    tiles: Vec<OnceLock<Tile>>,
    notable: Vec<bool>,
    /// The landmarks of each solid.
    landmarks: Vec<OnceLock<Box<Landmarks>>>,
}

impl Graph {
    pub fn new(size: DVec2, terrain: &Solids) -> Self {
        let count = (size / TILE).ceil().as_ivec2();
        let tiles = (0..count.element_product()).map(|_| OnceLock::new());
        Self {
            count,
            tiles: tiles.collect(),
            notable: notable(terrain.all()),
            landmarks: vec![OnceLock::new(); terrain.all().len()],
        }
    }
}

/// A value for each node that a search has come to.
#[derive(Debug)]
pub struct NodeMap<T> {
    tiles: Vec<Vec<T>>,
    /// The value of every other node.
    blank: T,
}

impl<T: Clone> NodeMap<T> {
    pub fn new(ground: &Ground, blank: T) -> Self {
        Self {
            tiles: vec![Vec::new(); ground.graph.tiles.len()],
            blank,
        }
    }

    #[inline]
    pub fn get(&self, node: NodeId) -> &T {
        let tile = &self.tiles[node.tile as usize];
        tile.get(node.index as usize).unwrap_or(&self.blank)
    }

    #[inline]
    pub fn get_mut(&mut self, node: NodeId) -> &mut T {
        let tile = &mut self.tiles[node.tile as usize];
        let index = node.index as usize;
        if index >= tile.len() {
            tile.resize((index + 1).next_multiple_of(32), self.blank.clone());
        }
        &mut tile[index]
    }

    /// Every node that has been given a value, and some that are still blank, in order.
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &T)> {
        (0..).zip(&self.tiles).flat_map(|(tile, values)| {
            let ids = (0..=u16::MAX).map(move |index| NodeId { tile, index });
            ids.zip(values)
        })
    }
}

impl Ground {
    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.tile(id.tile).nodes[id.index as usize]
    }

    pub(super) fn tile_count(&self) -> usize {
        self.graph.tiles.len()
    }

    /// All the nodes of the tile that a node is in, in order.
    pub(super) fn nodes_beside(&self, id: NodeId) -> &[Node] {
        &self.tile(id.tile).nodes
    }

    /// Whether a move may end at a node.
    pub(super) fn stands_at(&self, node: &Node) -> bool {
        let is_clear = node.in_the_open && self.pivot.is_none();
        is_clear || *(node.stands).get_or_init(|| self.stand(Point::near(node.at)).is_ok())
    }

    /// The nodes at one grid point, lowest first.
    pub(super) fn column(&self, cell: IVec2) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        let place = cell.div_euclid(IVec2::splat(TILE_CELLS));
        let mut tile = 0;
        let mut indices = 0..0;
        if place.cmpge(IVec2::ZERO).all() && place.cmplt(self.graph.count).all() {
            tile = (place.y * self.graph.count.x + place.x) as u16;
            let within = cell - place * TILE_CELLS;
            let column = (within.y * TILE_CELLS + within.x) as usize;
            let columns = &self.tile(tile).columns;
            indices = columns[column]..columns[column + 1];
        }
        indices.map(move |index| NodeId { tile, index })
    }

    /// The nodes within `radius` of a place in plan, on any floor.
    pub(super) fn around(&self, at: DVec2, radius: f64) -> Vec<(NodeId, &Node)> {
        let low = tile_of(at - radius).max(IVec2::ZERO);
        let high = tile_of(at + radius).min(self.graph.count - 1);
        let mut found = Vec::with_capacity(48);
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let corner = IVec2::new(x, y).as_dvec2() * TILE;
                if at.clamp(corner, corner + TILE).distance_squared(at) > radius * radius {
                    continue;
                }
                let tile = (y * self.graph.count.x + x) as u16;
                for (index, node) in (0..).zip(&self.tile(tile).nodes) {
                    if node.at.truncate().distance_squared(at) <= radius * radius {
                        found.push((NodeId { tile, index }, node));
                    }
                }
            }
        }
        found
    }

    /// The node that is nearest to a point, of those within `radius` of it in plan.
    pub(super) fn nearest_node(&self, at: DVec3, radius: f64) -> Option<NodeId> {
        let away = |node: &Node| node.at.distance_squared(at);
        let around = self.around(at.truncate(), radius).into_iter();
        let (id, _) = around.min_by(|(_, a), (_, b)| away(a).total_cmp(&away(b)))?;
        Some(id)
    }

    /// A landmark is left out if another is this close to it, unless it marks a narrow gap.
    pub(super) fn landmark_spacing(&self) -> f64 {
        (0.4 * self.radius).min(CELL / 2.0)
    }

    #[inline]
    fn tile(&self, index: u16) -> &Tile {
        self.graph.tiles[index as usize].get_or_init(|| {
            let across = self.graph.count.x;
            let index = i32::from(index);
            Survey::of(self, IVec2::new(index % across, index / across))
        })
    }
}

/// A tile in the making.
struct Survey<'a> {
    ground: &'a Ground,
    tile: IVec2,
    /// The solids and planks in and around the tile.
    solids: Vec<&'a Solid>,
    /// Those of them that are around the place being looked at.
    nearby: Vec<&'a Solid>,
    tallest_slope: f32,
    nodes: Vec<Node>,
    first_landmark: usize,
}

impl<'a> Survey<'a> {
    /// A gap that is at most this much wider than the base is narrow, in inches.
    const NARROW: f64 = 0.2;

    fn of(ground: &'a Ground, tile: IVec2) -> Tile {
        let middle = (tile.as_dvec2() + 0.5) * TILE;
        // The runs of a long base end both beside a solid and beyond it.
        let overhang = ground.pivot.as_ref().map_or(0.0, |_| ground.radius);
        let margin = TILE / 2.0 + 1.1 * ground.body.radius().hypot(overhang) + CELL / 2.0;
        let solids = ground.solids.near(middle, margin);
        let rise = |solid: &&Solid| {
            let lowest = solid.top_corners().fold(solid.peak, |z, at| z.min(at.z));
            (solid.peak - lowest) as f32
        };
        let slopes = solids.iter().filter(|solid| solid.top.slope != DVec2::ZERO);
        let mut survey = Self {
            ground,
            tile,
            tallest_slope: slopes.map(rise).fold(0.0, f32::max),
            solids,
            nearby: Vec::new(),
            nodes: Vec::new(),
            first_landmark: 0,
        };

        let mut columns = [0; _];
        for (cell, end) in (0..).zip(&mut columns[1..]) {
            let within = IVec2::new(cell % TILE_CELLS, cell / TILE_CELLS);
            survey.add_column(((tile * TILE_CELLS + within).as_dvec2() + 0.5) * CELL);
            *end = survey.nodes.len() as u16;
        }
        survey.first_landmark = survey.nodes.len();

        let terrain = &ground.solids.terrain;
        let graph = &ground.graph;
        for index in terrain.within(Corridor::new(middle, middle, margin), Solids::ANY_HEIGHT) {
            if graph.notable[index] {
                let solid = &terrain.all()[index];
                let landmarks = graph.landmarks[index]
                    .get_or_init(|| Box::new(Landmarks::new(solid, ground.body)));
                survey.add_landmarks(solid, landmarks);
            }
        }
        Tile {
            nodes: survey.nodes.into(),
            columns,
        }
    }

    /// Gathers what is within `margin` of a place, and returns the floors there.
    fn look_at(&mut self, at: DVec2, margin: f64) -> Vec<DVec3> {
        self.nearby.clear();
        for &solid in &self.solids {
            if solid.outline.is_near(at, at, margin) {
                self.nearby.push(solid);
            }
        }
        self.ground.gentle_floors(&self.nearby, at)
    }

    fn node(&self, at: DVec3) -> Node {
        Node {
            at,
            on_grid: false,
            in_the_open: false,
            tallest_slope: self.tallest_slope,
            partners: Vec::new(),
            stands: OnceLock::new(),
            links: Default::default(),
            room: Default::default(),
        }
    }

    /// Only a pile of many thousands of floors has more nodes than a [`NodeId`] can name.
    fn add(&mut self, node: Node) {
        if self.nodes.len() < usize::from(u16::MAX) {
            self.nodes.push(node);
        }
    }

    fn add_column(&mut self, at: DVec2) {
        let ground = self.ground;
        let floors = self.look_at(at, ground.body.radius() + CELL);
        let is_overhead = |solid: &&Solid| solid.bottom > ground.height() + LEVEL;
        let is_bare = self.nearby.iter().all(is_overhead);
        for at in floors {
            if ground.is_passable(&self.nearby, at) {
                self.add(Node {
                    on_grid: true,
                    in_the_open: is_bare && at.z == 0.0,
                    ..self.node(at)
                });
            }
        }
    }

    fn add_landmarks(&mut self, solid: &Solid, landmarks: &Landmarks) {
        let ground = self.ground;
        let margin = ground.radius + Self::NARROW;
        for (at, partners) in within_tile(&landmarks.ring, self.tile) {
            let floors = self.look_at(at, margin);
            for &at in &floors[floors_beside(solid, &floors, ground.height())] {
                if ground.is_passable(&self.nearby, at) {
                    let is_narrow = self.is_narrow(solid, at);
                    self.add_landmark(at, partners, is_narrow);
                }
            }
        }
        for run in &landmarks.runs {
            for (at, partners) in within_tile(run, self.tile) {
                let floors = self.look_at(at, margin);
                for &at in &floors[floors_beside(solid, &floors, ground.height())] {
                    if ground.is_passable(&self.nearby, at) {
                        self.add_landmark(at, partners, true);
                    }
                }
            }
        }
        for (at, partners) in within_tile(&landmarks.spine, self.tile) {
            let floors = self.look_at(at, margin);
            let is_its_top = |floor: &&DVec3| (floor.z - solid.top.at(at)).abs() <= 2.0 * LEVEL;
            if let Some(&at) = floors.iter().find(is_its_top)
                && ground.is_passable(&self.nearby, at)
            {
                self.add_landmark(at, partners, false);
            }
        }
    }

    /// Whether a base that hugs a solid has something close by on its other side too.
    fn is_narrow(&self, hugged: &Solid, at: DVec3) -> bool {
        let centre = at.truncate();
        let outwards = (centre - hugged.outline.closest(centre)).normalize_or_zero();
        self.nearby.iter().any(|other| {
            let is_level = other.peak > at.z + STEP && other.bottom < at.z + self.ground.height();
            is_level && other.piece != PLANK && {
                let offset = other.outline.closest(centre) - centre;
                let away = offset.length();
                away < self.ground.radius + Self::NARROW && offset.dot(outwards) > 0.5 * away
            }
        })
    }

    /// Adds a node, or gives its partners to one that is close enough to serve for it. Where its exact
    /// place matters, no other serves.
    fn add_landmark(&mut self, at: DVec3, partners: [DVec2; 2], is_exact: bool) {
        const SAME_PLACE: f64 = 0.01;
        let spacing = if is_exact {
            SAME_PLACE
        } else {
            self.ground.landmark_spacing()
        };
        let serves = |node: &&mut Node| node.at.distance_squared(at) <= spacing * spacing;
        let mut partners = partners.to_vec();
        partners.retain(|partner| partner.distance(at.truncate()) > CELL);
        match self.nodes[self.first_landmark..].iter_mut().find(serves) {
            Some(node) => {
                partners.retain(|partner| !node.partners.contains(partner));
                node.partners.extend(partners);
            }
            None => self.add(Node {
                partners,
                ..self.node(at)
            }),
        }
    }
}

/// The places of a loop that are in a tile, each with the place before it and the one after it.
fn within_tile(places: &[DVec2], tile: IVec2) -> impl Iterator<Item = (DVec2, [DVec2; 2])> {
    let count = places.len();
    let low = tile.as_dvec2() * TILE;
    let inside = move |at: DVec2| at.cmpge(low).all() && at.cmplt(low + TILE).all();
    let indices = (0..count).filter(move |&index| inside(places[index]));
    indices.map(move |index| {
        let partners = [count - 1, 1].map(|step| places[(index + step) % count]);
        (places[index], partners)
    })
}

/// Of some floors that are beside a solid, lowest first, those on which it is in the way of a model
/// of some height. If there are none, the highest from which the model might climb past it.
fn floors_beside(solid: &Solid, floors: &[DVec3], height: f64) -> Range<usize> {
    let end = floors.partition_point(|floor| floor.z + STEP < solid.peak);
    let first = floors.partition_point(|floor| floor.z + height <= solid.bottom);
    first.min(end.saturating_sub(1))..end
}

pub fn cell_of(at: DVec2) -> IVec2 {
    (at / CELL).floor().as_ivec2()
}

fn tile_of(at: DVec2) -> IVec2 {
    (at / TILE).floor().as_ivec2()
}
