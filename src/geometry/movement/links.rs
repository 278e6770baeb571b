//! The legs between neighbouring nodes. Each is laid when a search first needs its true cost.

use std::sync::OnceLock;

use parry3d::glamx::IVec2;

use super::graph::{CELL, Node, NodeId, cell_of};
use super::pivot::Facings;
use super::track::Laid;
use super::{Descent, Gait, Ground, STEP};

const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

/// The legs that may lead from one node to its neighbours.
#[derive(Debug)]
pub struct Links {
    in_the_open: [NodeId; DIRECTIONS.len()],
    open_count: u8,
    pub among_terrain: Box<[Link]>,
}

impl Links {
    /// The grid points that a step over the bare table leads to. Such a step need not be laid.
    #[inline]
    pub fn in_the_open(&self) -> &[NodeId] {
        &self.in_the_open[..usize::from(self.open_count)]
    }
}

#[derive(Debug)]
pub struct Link {
    pub to: NodeId,
    /// The least that the leg is likely to cost if the model never drops, in inches.
    climbing: f32,
    /// The same if it drops wherever it can.
    dropping: f32,
    /// The leg over the terrain, or `None` if it cannot be laid.
    laid: OnceLock<Option<Box<Laid>>>,
}

impl Link {
    fn new(gait: Gait, from: &Node, id: NodeId, to: &Node) -> Self {
        let offset = to.at - from.at;
        let along = offset.truncate().length() as f32;
        let rise = offset.z.abs() as f32;
        // Where there are slopes, a part of the rise may be gained on the way.
        let tallest_slope = from.tallest_slope.max(to.tallest_slope);
        let by_slopes = if tallest_slope > 0.0 {
            rise.min(tallest_slope.max(along))
        } else {
            0.0
        };
        let climbing = match gait {
            Gait::Walk => (along * along + by_slopes * by_slopes).sqrt() + rise - by_slopes,
            Gait::Fly => along,
        };
        Self {
            to: id,
            climbing,
            dropping: if offset.z < 0.0 { along } else { climbing },
            laid: OnceLock::new(),
        }
    }

    /// The least that the leg is likely to cost, in inches.
    #[inline]
    pub fn least(&self, descent: Descent) -> f32 {
        match descent {
            Descent::Climb => self.climbing,
            Descent::DropUnder(_) | Descent::Drop => self.dropping,
        }
    }

    /// The leg from the link's own node, if it can be laid.
    pub fn laid(&self, ground: &Ground, gait: Gait, from: &Node) -> Option<&Laid> {
        let lay = || {
            let laid = ground.lay(gait, from.at, ground.node(self.to).at).ok()?;
            ground.carry(Facings::ALL, &laid)?;
            Some(Box::new(laid))
        };
        self.laid.get_or_init(lay).as_deref()
    }
}

impl Ground {
    #[inline]
    pub(super) fn links<'a>(&self, gait: Gait, node: &'a Node) -> &'a Links {
        node.links[gait as usize].get_or_init(|| Box::new(self.find_links(gait, node)))
    }

    fn find_links(&self, gait: Gait, node: &Node) -> Links {
        let mut targets = self.neighbours(gait, node);
        if node.on_grid {
            self.add_grid_neighbours(node, &mut targets);
        }
        targets.sort_unstable();
        targets.dedup();

        let mut in_the_open = [NodeId::default(); _];
        let mut open_count = 0;
        let mut among_terrain = Vec::new();
        for id in targets {
            let other = self.node(id);
            if std::ptr::eq(other, node) {
                continue;
            }
            let is_next = other.on_grid && other.at.distance_squared(node.at) < 3.0 * CELL * CELL;
            if node.in_the_open && is_next && other.at.z == 0.0 {
                in_the_open[open_count] = id;
                open_count += 1;
            } else {
                among_terrain.push(Link::new(gait, node, id, other));
            }
        }
        Links {
            in_the_open,
            open_count: open_count as u8,
            among_terrain: among_terrain.into(),
        }
    }

    /// The nodes that are close by, and the node's partners. Steps along the grid are left out.
    fn neighbours(&self, gait: Gait, node: &Node) -> Vec<NodeId> {
        // On its own floor a near neighbour will do. Another floor is at least a base's radius
        // away.
        let far = self.radius + 1.5 * CELL;
        let mut targets = Vec::with_capacity(32);
        for (id, other) in self.around(node.at.truncate(), far) {
            let offset = other.at - node.at;
            let is_another_floor = offset.z.abs() > STEP;
            let is_neighbour = if node.on_grid && other.on_grid {
                // A flyer gets round an overhang from further out than the next grid point.
                is_another_floor && gait == Gait::Fly
            } else {
                is_another_floor || offset.length_squared() < (1.6 * CELL).powi(2)
            };
            if is_neighbour {
                targets.push(id);
            }
        }
        for &partner in &node.partners {
            let there = self.around(partner, self.landmark_spacing());
            let landmarks = there.into_iter().filter(|(_, other)| !other.on_grid);
            targets.extend(landmarks.map(|(id, _)| id));
        }
        targets
    }

    /// No node is right beside a wall or on a steep slope, so the next grid point in a direction
    /// may be some way off.
    fn add_grid_neighbours(&self, node: &Node, targets: &mut Vec<NodeId>) {
        const MOST_CELLS: i32 = 48;
        const MOST_COLUMNS: usize = 2;
        let cell = cell_of(node.at.truncate());
        for direction in DIRECTIONS {
            let columns = (1..=MOST_CELLS).map(|cells| self.column(cell + direction * cells));
            for column in columns.filter(|nodes| nodes.len() > 0).take(MOST_COLUMNS) {
                let first = targets.len();
                targets.extend(column);
                let goes_on = |&id: &NodeId| (self.node(id).at.z - node.at.z).abs() <= CELL;
                if targets[first..].iter().any(goes_on) {
                    break;
                }
            }
        }
    }
}
