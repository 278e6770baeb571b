//! The places that a search may pass through, on every floor, and the legs between neighbours.
//!
//! A coarse grid gives the open ground. Extra sites hug each solid's corners and lie along narrow
//! tops, so a gap that a base only just fits is found although no grid point is in it.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::ops::Range;
use std::sync::OnceLock;

use parry3d::glamx::IVec2;

use super::cracks::PLANK;
use super::track::Laid;
use super::{Descent, Gait, Ground, STEP};
use crate::geometry::{DVec2, DVec3, Outline, Point, Solid};

/// The grid's spacing, in inches.
pub const CELL: f64 = 0.5;
/// A piece with more sloping parts than this is a rough surface.
const MOST_SLOPES: usize = 16;

/// A place on one floor where the model fits.
#[derive(Debug)]
pub struct Node {
    pub at: DVec3,
    /// Whether a move may end here.
    pub stands: bool,
    site: usize,
    links: OnceLock<Vec<Link>>,
    /// How far towards each neighbouring grid point the model could still stand, for drawing.
    pub room: OnceLock<[f64; 4]>,
}

#[derive(Debug)]
pub struct Link {
    pub to: usize,
    /// The least that this leg can cost, whichever way the model gets down, in inches.
    pub least: f32,
    pub laid: Laid,
}

/// A place in plan, with a node for each of its floors.
#[derive(Debug, Default)]
struct Site {
    nodes: Range<usize>,
    /// Extra sites that this one links to however far away they are.
    partners: Vec<usize>,
}

#[derive(Debug)]
pub struct Graph {
    gait: Gait,
    cells: IVec2,
    pub nodes: Vec<Node>,
    /// The grid's sites, row by row, and then the extra ones.
    sites: Vec<Site>,
    /// The extra sites in each cell of the grid.
    extras: Vec<Vec<usize>>,
}

impl Graph {
    pub fn new(ground: &Ground, gait: Gait) -> Self {
        let cells = (ground.size / CELL).ceil().as_ivec2();
        let extras = vec![Vec::new(); cells.element_product() as usize];
        let mut graph = Self {
            gait,
            cells,
            nodes: Vec::new(),
            sites: Vec::new(),
            extras,
        };
        for y in 0..cells.y {
            for x in 0..cells.x {
                graph.add_site(ground, centre(IVec2::new(x, y)));
            }
        }

        let radius = ground.body.radius();
        let mut known = BTreeMap::new();
        for piece in ground.solids.all().chunk_by(|a, b| a.piece == b.piece) {
            if piece[0].piece == PLANK {
                continue;
            }
            // The facets of a rough surface have no corners worth hugging, and there are very many.
            let slopes = piece.iter().filter(|solid| solid.top.slope != DVec2::ZERO);
            let rough = slopes.count() > MOST_SLOPES;
            let facet = |solid: &Solid| {
                rough && (solid.top.slope != DVec2::ZERO || solid.outline.edges().len() > 4)
            };
            for solid in piece
                .iter()
                .filter(|solid| solid.peak > STEP && !facet(solid))
            {
                graph.add_loop(ground, ring(&solid.outline, radius), &mut known);
                graph.add_loop(ground, spine(&solid.outline, radius), &mut known);
            }
        }
        graph
    }

    fn add_site(&mut self, ground: &Ground, at: DVec2) -> usize {
        let site = self.sites.len();
        let first = self.nodes.len();
        self.nodes.extend(ground.passable(at).map(|at| Node {
            at,
            stands: ground.stand(Point::near(at)).is_ok(),
            site,
            links: OnceLock::new(),
            room: OnceLock::new(),
        }));
        self.sites.push(Site {
            nodes: first..self.nodes.len(),
            partners: Vec::new(),
        });
        site
    }

    /// Adds extra sites, each a partner of the next. `known` has those already added, by place.
    fn add_loop(
        &mut self,
        ground: &Ground,
        places: Vec<DVec2>,
        known: &mut BTreeMap<[i32; 2], usize>,
    ) {
        let mut sites = Vec::new();
        for at in places {
            let Some(cell) = self.index(cell_of(at)) else {
                continue;
            };
            let key = (at * 100.0).round().as_ivec2().to_array();
            let site = *known.entry(key).or_insert_with(|| {
                let site = self.add_site(ground, at);
                self.extras[cell].push(site);
                site
            });
            sites.push(site);
        }
        for (&a, &b) in sites.iter().zip(sites.iter().cycle().skip(1)) {
            self.sites[a].partners.push(b);
            self.sites[b].partners.push(a);
        }
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let inside = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.cells).all();
        inside.then(|| (cell.y * self.cells.x + cell.x) as usize)
    }

    /// The nodes at one grid point.
    pub fn column(&self, cell: IVec2) -> Range<usize> {
        self.index(cell)
            .map_or(0..0, |site| self.sites[site].nodes.clone())
    }

    pub fn on_grid(&self, node: usize) -> bool {
        self.nodes[node].site < self.extras.len()
    }

    /// The nodes within `radius` of a place in plan, on any floor.
    pub fn around(&self, at: DVec2, radius: f64) -> impl Iterator<Item = usize> {
        let low = cell_of(at - radius).max(IVec2::ZERO);
        let high = cell_of(at + radius).min(self.cells);
        (low.y..=high.y)
            .flat_map(move |y| (low.x..=high.x).filter_map(move |x| self.index(IVec2::new(x, y))))
            .flat_map(|cell| [cell].into_iter().chain(self.extras[cell].iter().copied()))
            .flat_map(|site| self.sites[site].nodes.clone())
            .filter(move |&node| {
                self.nodes[node].at.truncate().distance_squared(at) <= radius * radius
            })
    }

    /// The legs that lead from a node to its neighbours. Laid on first use.
    pub fn links(&self, ground: &Ground, node: usize) -> &[Link] {
        self.nodes[node]
            .links
            .get_or_init(|| self.lay_links(ground, node))
    }

    fn lay_links(&self, ground: &Ground, node: usize) -> Vec<Link> {
        let from = self.nodes[node].at;
        let link = |to: usize| {
            let laid = ground.lay(self.gait, from, self.nodes[to].at).ok()?;
            Some(Link {
                to,
                least: laid.cost(self.gait, Descent::Drop)? as f32,
                laid,
            })
        };

        // On its own floor a near neighbour will do. Another floor is at least a base's radius
        // away.
        let far = ground.body.radius() + 1.5 * CELL;
        let mut targets: Vec<usize> = self
            .around(from.truncate(), far)
            .filter(|&to| {
                let offset = self.nodes[to].at - from;
                let other_floor = offset.z.abs() > STEP;
                if self.on_grid(node) && self.on_grid(to) {
                    // A flyer gets round an overhang from further out than the next grid point.
                    other_floor && self.gait == Gait::Fly
                } else {
                    other_floor || offset.length() < 1.6 * CELL
                }
            })
            .collect();
        let partners = &self.sites[self.nodes[node].site].partners;
        targets.extend(
            partners
                .iter()
                .flat_map(|&site| self.sites[site].nodes.clone()),
        );
        targets.sort_unstable();
        targets.dedup();
        let mut links: Vec<Link> = targets
            .into_iter()
            .filter(|&to| to != node)
            .filter_map(link)
            .collect();

        // No node is right beside a wall or on a steep slope, so look on until one can be reached.
        const MOST_CELLS: i32 = 48;
        const MOST_TRIES: usize = 4;
        let directions = [
            (1, 0),
            (1, 1),
            (0, 1),
            (-1, 1),
            (-1, 0),
            (-1, -1),
            (0, -1),
            (1, -1),
        ];
        if self.on_grid(node) {
            for direction in directions.map(IVec2::from) {
                let columns = (1..=MOST_CELLS)
                    .map(|cells| self.column(cell_of(from.truncate()) + direction * cells));
                for column in columns.filter(|column| !column.is_empty()).take(MOST_TRIES) {
                    let before = links.len();
                    links.extend(column.filter_map(link));
                    if links.len() > before {
                        break;
                    }
                }
            }
        }
        links.shrink_to_fit();
        links
    }
}

pub fn cell_of(at: DVec2) -> IVec2 {
    (at / CELL).floor().as_ivec2()
}

fn centre(cell: IVec2) -> DVec2 {
    (cell.as_dvec2() + 0.5) * CELL
}

/// The corners of a tight polygon on which a base of this radius circles an outline.
fn ring(outline: &Outline, radius: f64) -> Vec<DVec2> {
    const FINEST: f64 = PI / 10.0;
    const COARSEST: f64 = PI / 4.0 + 1e-6;
    let turn = |a: DVec2, b: DVec2| a.perp_dot(b).atan2(a.dot(b)).rem_euclid(2.0 * PI);
    let mut normals: Vec<DVec2> = outline.edges().iter().map(|edge| edge.normal).collect();
    normals.dedup_by(|next, kept| next.dot(*kept) > FINEST.cos());

    let mut bearings = Vec::new();
    for (&from, &to) in normals.iter().zip(normals.iter().cycle().skip(1)) {
        let parts = (turn(from, to) / COARSEST).ceil();
        bearings.extend(
            (0..parts as usize)
                .map(|i| DVec2::from_angle(turn(from, to) * i as f64 / parts).rotate(from)),
        );
    }
    let offset = |bearing: DVec2| {
        outline
            .corners()
            .map(|corner| corner.dot(bearing))
            .fold(f64::MIN, f64::max)
            + radius
    };
    (bearings.iter().zip(bearings.iter().cycle().skip(1)))
        .filter(|(a, b)| a.perp_dot(**b) > 1e-3)
        .map(|(&a, &b)| (a.perp() * offset(b) - b.perp() * offset(a)) / a.perp_dot(b))
        .collect()
}

/// Places along the middle of a top that the grid might miss, or that a base only just fits on.
fn spine(outline: &Outline, radius: f64) -> Vec<DVec2> {
    let centre = outline.centre();
    if outline.contains(centre, -(radius + CELL)) {
        return Vec::new();
    }
    let middles = outline
        .edges()
        .iter()
        .map(|edge| (edge.from + edge.to) / 2.0 - centre);
    let longest = middles
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        .unwrap_or_default();
    let each_way = (longest.length() / (2.0 * CELL)).floor().min(100.0) as i32;
    let step = longest / (f64::from(each_way) + 0.5);
    (-each_way..=each_way)
        .map(|i| centre + step * f64::from(i))
        .collect()
}
