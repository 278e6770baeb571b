//! Reduces any soup of triangles to a few of the convex blocks that sight and movement work on.
//!
//! The triangles are drawn into a grid of [`columns`], and what they enclose is filled in, so the
//! mesh need not be watertight. That volume is [`cut`] until each part has a [`prism`] around it
//! that stays within the tolerance, and neighbours that one prism would serve are joined again. The
//! blocks cover the volume, so no crack opens; they stay near it, so no door or window closes.

mod columns;
mod cut;
mod prism;

use columns::Columns;
use prism::Prism;

use super::Progress;
use crate::geometry::{Block, DVec3};

/// The side of the grid's cells in inches, unless that would take more than so many across.
const FINEST_CELL: f64 = 1.0 / 64.0;
const MOST_CELLS: f64 = 320.0;
/// The tolerance starts at the first and grows towards the second while there are many blocks.
const TOLERANCES: [f64; 2] = [1.0 / 16.0, 1.0 / 8.0];
const FEW_BLOCKS: usize = 120;
/// With more blocks than this, the tolerance grows for as long as it takes.
const MOST_BLOCKS: usize = 1_500;

pub struct Simplified {
    pub size: DVec3,
    pub blocks: Vec<Block>,
    /// How far the blocks may be from the mesh, in inches.
    pub tolerance: f64,
}

/// Reduces triangles to blocks. The triangles are in inches, between the origin and `size`.
pub fn simplify(
    triangles: impl ExactSizeIterator<Item = [DVec3; 3]>,
    size: DVec3,
    progress: &Progress,
) -> Result<Simplified, String> {
    let cell = FINEST_CELL.max(size.max_element() / MOST_CELLS);
    // From here on a cell is 1 each way. A flat mesh gets the thickness of one.
    let size = size.max(DVec3::splat(cell));
    let count = triangles.len();
    let cells = (size / cell).ceil();
    let mut shell = Columns::new(cells.truncate().as_uvec2());
    for (index, triangle) in triangles.enumerate() {
        if index % 256 == 0 {
            progress.reach(0.5 * index as f64 / count as f64)?;
        }
        shell.draw(triangle.map(|corner| corner * cells / size), cells.z);
    }

    // A surface may be anywhere in its cell, which takes up one cell of the tolerance.
    let [mut slack, most_slack] =
        TOLERANCES.map(|tolerance| ((tolerance / cell) as usize).saturating_sub(1).max(1));
    let volume = shell.filled(slack);
    let mut allowed = volume.grown(slack);
    loop {
        let slack_left = most_slack.saturating_sub(slack) as f64 / most_slack as f64;
        progress.reach(0.9 - 0.3 * slack_left)?;
        let parts = cut::into_prisms(&volume, &allowed, 4 * MOST_BLOCKS, progress)?;
        let prisms = parts.map(|parts| Prism::join_all(parts, &allowed));
        let most_blocks = if slack < most_slack {
            FEW_BLOCKS
        } else {
            MOST_BLOCKS
        };
        if let Some(prisms) = prisms
            && prisms.len() <= most_blocks
        {
            let blocks = prisms.iter().map(|prism| prism.block(cells)).collect();
            return Ok(Simplified {
                size,
                blocks,
                tolerance: (slack + 1) as f64 * cell,
            });
        }
        let more = if slack < most_slack {
            (slack / 2).clamp(1, most_slack - slack)
        } else {
            slack.div_ceil(2)
        };
        allowed = allowed.grown(more);
        slack += more;
    }
}
