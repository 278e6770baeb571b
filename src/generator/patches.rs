//! The pieces of a board of hexes: hills, ponds and the like, each made of hexes that touch.

use crate::content::{Board, Cell};
use crate::geometry::{DVec2, Grid, Hex};

#[derive(Clone, Debug)]
pub struct Patch {
    /// Each hex's ground, and its offset from the first in hex widths.
    cells: Vec<(DVec2, Cell)>,
    /// What is the same for every copy of it, however it is turned or mirrored.
    likeness: Vec<(u8, u8, Vec<u32>)>,
}

impl Patch {
    /// Every patch of a board, without the markers on it.
    pub fn all_on(board: &Board) -> Vec<Self> {
        let ground = |hex| {
            let cell = Cell {
                mark: None,
                ..board.cell(hex)?
            };
            (cell != Cell::default()).then_some((hex, cell))
        };
        let mut left: Vec<(Hex, Cell)> = board.grid.hexes().filter_map(ground).collect();
        let mut patches = Vec::new();
        while let Some(first) = left.pop() {
            let mut hexes = vec![first];
            let mut next = 0;
            while let Some(&(hex, _)) = hexes.get(next) {
                hexes.extend(left.extract_if(.., |(other, _)| other.distance(hex) == 1));
                next += 1;
            }
            patches.push(Self::new(&hexes));
        }
        patches
    }

    fn new(hexes: &[(Hex, Cell)]) -> Self {
        let (origin, _) = hexes[0];
        let describe = |&(hex, cell): &(Hex, Cell)| {
            let mut distances: Vec<u32> = hexes.iter().map(|(own, _)| own.distance(hex)).collect();
            distances.sort_unstable();
            (cell.level, cell.footing as u8, distances)
        };
        let mut likeness: Vec<_> = hexes.iter().map(describe).collect();
        likeness.sort();
        let offset = |&(hex, cell): &(Hex, Cell)| (hex.plan() - origin.plan(), cell);
        Self {
            cells: hexes.iter().map(offset).collect(),
            likeness,
        }
    }

    pub fn hexes(&self) -> usize {
        self.cells.len()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.likeness == other.likeness
    }

    /// Its hexes with the first at `origin`, turned by so many sixths. `None` if any is off the grid.
    pub fn at(&self, grid: Grid, origin: Hex, sixths: u8) -> Option<Vec<(Hex, Cell)>> {
        let rotation = DVec2::from_angle((60.0 * f64::from(sixths)).to_radians());
        let place = |&(offset, cell): &(DVec2, Cell)| {
            let at = grid.centre(origin) + rotation.rotate(offset) * grid.across;
            Some((grid.hex_at(at)?, cell))
        };
        self.cells.iter().map(place).collect()
    }
}
