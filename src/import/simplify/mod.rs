//! Reduces any soup of triangles to a few of the convex blocks that models walk on and round.
//!
//! The triangles are drawn into a grid of [`columns`], and what they enclose is filled in, so the
//! mesh need not be watertight. So is every gap that is too small for any model. That volume is
//! [`cut`] until each part has a [`prism`] around it that stays within the tolerance, and neighbours
//! that one prism would serve are joined again. Last, a [`trim`] puts the floors, the ceilings and
//! the sides of doorways back where they really are.

mod columns;
mod cut;
mod prism;
mod trim;

use columns::Columns;
use prism::Prism;
use trim::Trim;

use super::Progress;
use crate::geometry::{Block, DVec3};

/// The side of the grid's cells in inches, unless that would take more than so many across.
const FINEST_CELL: f64 = 1.0 / 48.0;
const MOST_CELLS: f64 = 200.0;
/// No model gets into a gap of this many inches, such as that between two railings.
const SMALLEST_GAP: f64 = 0.45;
/// The tolerance is the first of these if that takes few blocks, and otherwise the second.
const TOLERANCES: [f64; 2] = [1.0 / 16.0, 1.0 / 8.0];
/// Rather than take many blocks, they may be this far out where no model stands, such as up a tree.
const LOOSE_TOLERANCE: f64 = 0.4;
/// A model stands where a floor goes on for this many inches each way.
const FLOOR_BREADTH: f64 = 0.15;
/// The heights of models, in inches.
const SHORTEST_MODEL: f64 = 0.6;
const USUAL_MODEL: f64 = 1.25;
const TALL_MODEL: f64 = 1.75;
const FEW_BLOCKS: usize = 24;
/// With more blocks than this, the tolerance grows by half again.
const MANY_BLOCKS: usize = 100;
/// With more blocks than this, the tolerance grows for as long as it takes.
const MOST_BLOCKS: usize = 400;

pub struct Simplified {
    pub blocks: Vec<Block>,
    /// How far the blocks may be from the mesh wherever a model stands, in inches.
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
    let gap = SMALLEST_GAP / cell;
    let volume = shell
        .grounded(gap as f32)
        .filled(slack)
        .closed((gap / 2.0) as usize);
    let blocks = |prisms: Vec<Prism>, slack: usize| {
        let trim = Trim::new(&volume, slack + 1, cell);
        let trimmed = prisms.into_iter().map(|prism| trim.apply(prism));
        trimmed.map(|prism| prism.block(cells)).collect()
    };
    let simplified = |blocks: Vec<Block>, slack: usize| Simplified {
        blocks,
        tolerance: (slack + 1) as f64 * cell,
    };
    progress.reach(0.6)?;
    if let Some(prisms) = cover(&volume, &volume.grown(slack), FEW_BLOCKS, progress)? {
        return Ok(simplified(blocks(prisms, slack), slack));
    }

    progress.reach(0.7)?;
    let loose = (LOOSE_TOLERANCE / cell) as usize;
    let unwalked = unwalked(&volume, loose, cell);
    slack = most_slack;
    let mut most = MANY_BLOCKS;
    loop {
        let allowed = volume.grown(slack).with(&unwalked);
        if let Some(prisms) = cover(&volume, &allowed, most, progress)? {
            return Ok(simplified(blocks(prisms, slack.max(loose)), slack));
        }
        slack += slack.div_ceil(2);
        most = MOST_BLOCKS;
    }
}

/// Covers a volume with prisms that stay inside `allowed`. `None` if that takes more than `most`.
fn cover(
    volume: &Columns,
    allowed: &Columns,
    most: usize,
    progress: &Progress,
) -> Result<Option<Vec<Prism>>, String> {
    let parts = cut::into_prisms(volume, allowed, 4 * most, progress)?;
    let prisms = parts.map(|parts| Prism::join_all(parts, allowed));
    Ok(prisms.filter(|prisms| prisms.len() <= most))
}

/// The space about a volume that no standing model would miss: what is within `loose` cells of it
/// and near no floor, and what is high up under a ceiling.
fn unwalked(volume: &Columns, loose: usize, cell: f64) -> Columns {
    let cells = |inches: f64| (inches / cell) as f32;
    let breadth = (FLOOR_BREADTH / cell).max(1.0).round();
    let walked = volume.over_floors(breadth, cells(SHORTEST_MODEL), cells(USUAL_MODEL));
    let under_ceilings = volume.sagging(2.0 * loose as f32, cells(TALL_MODEL));
    let away_from_floors = volume.grown(loose).without(&walked.grown(loose));
    away_from_floors.with(&under_ceilings)
}
