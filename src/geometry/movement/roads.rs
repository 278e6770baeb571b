//! The graph's links as bare costs, packed a tile at a time, so that a [`super::Sketch`] reads
//! little memory. What is kept depends on the terrain alone.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock, PoisonError};

use super::graph::NodeId;
use super::{Descent, Gait, Ground};
use crate::geometry::DVec3;

/// A cost in small parts of an inch. Whole numbers add up the same in any order.
pub type Ticks = u32;

pub const TICKS_PER_INCH: f64 = 4096.0;

/// The cost of a road that cannot be laid. No budget is this large, and two of them do not overflow.
pub const CLOSED: Ticks = 1 << 30;

/// Marks the cost of a road that is not laid yet, and so is only the least that it may be.
const UNLAID: u32 = 1 << 31;

/// Every road costs something, so that no way leads round in a circle for free.
pub fn ticks(inches: f64) -> Ticks {
    ((inches * TICKS_PER_INCH) as Ticks).clamp(1, CLOSED)
}

/// The roads of one ground, for one way of getting about.
#[derive(Debug)]
pub struct Roads {
    gait: Gait,
    descent: Descent,
    tiles: Vec<OnceLock<District>>,
}

/// The nodes of one tile, and the roads that leave them.
#[derive(Debug)]
struct District {
    junctions: Box<[Junction]>,
    roads: Box<[Road]>,
}

#[derive(Debug)]
pub struct Junction {
    pub at: DVec3,
    /// Whether a move may end here.
    pub stands: bool,
    roads: Range<u32>,
}

#[derive(Debug)]
pub struct Road {
    pub to: NodeId,
    cost: AtomicU32,
}

impl Road {
    /// The least that it may cost, and whether that is its true cost.
    #[inline]
    pub fn least(&self) -> (Ticks, bool) {
        let cost = self.cost.load(Ordering::Relaxed);
        (cost & !UNLAID, cost & UNLAID == 0)
    }
}

impl Ground {
    pub(super) fn roads(&self, gait: Gait, descent: Descent) -> Arc<Roads> {
        let mut known = self.roads.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |roads: &&Arc<Roads>| roads.gait == gait && roads.descent == descent;
        if let Some(roads) = known.iter().find(is_wanted) {
            return roads.clone();
        }
        let roads = Arc::new(Roads {
            gait,
            descent,
            tiles: (0..self.tile_count()).map(|_| OnceLock::new()).collect(),
        });
        known.push(roads.clone());
        roads
    }
}

impl Roads {
    /// A node, and the roads that leave it.
    #[inline]
    pub fn junction(&self, ground: &Ground, node: NodeId) -> (&Junction, &[Road]) {
        let district = self.tiles[usize::from(node.tile)].get_or_init(|| self.pack(ground, node));
        let junction = &district.junctions[usize::from(node.index)];
        let Range { start, end } = junction.roads;
        (junction, &district.roads[start as usize..end as usize])
    }

    /// The true cost of a road that leaves `from`. It is never less than was said before.
    pub fn lay(&self, ground: &Ground, from: NodeId, road: &Road) -> Ticks {
        let (least, is_laid) = road.least();
        if is_laid {
            return least;
        }
        let node = ground.node(from);
        let mut links = ground.links(self.gait, node).among_terrain.iter();
        let link = links.find(|link| link.to == road.to);
        let laid = link.and_then(|link| link.laid(ground, self.gait, node));
        let price = laid.and_then(|laid| laid.cost(self.gait, self.descent));
        let cost = price.map_or(CLOSED, ticks).max(least);
        road.cost.store(cost, Ordering::Relaxed);
        cost
    }

    /// The district of the tile that a node is in.
    fn pack(&self, ground: &Ground, member: NodeId) -> District {
        let mut junctions = Vec::new();
        let mut roads = Vec::new();
        for node in ground.nodes_beside(member) {
            let first = roads.len() as u32;
            let links = ground.links(self.gait, node);
            roads.extend(links.in_the_open().iter().map(|&to| Road {
                to,
                cost: ticks(node.at.distance(ground.node(to).at)).into(),
            }));
            roads.extend(links.among_terrain.iter().map(|link| Road {
                to: link.to,
                cost: (ticks(link.least(self.descent).into()) | UNLAID).into(),
            }));
            junctions.push(Junction {
                at: node.at,
                stands: ground.stands_at(node),
                roads: first..roads.len() as u32,
            });
        }
        District {
            junctions: junctions.into(),
            roads: roads.into(),
        }
    }
}
