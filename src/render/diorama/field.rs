//! A square grid of numbers that is read smoothly between its points.

use std::sync::LazyLock;

use parry3d::glamx::Vec2;

use crate::geometry::DVec2;
use crate::render::patterns::noise;

/// The points along a side. A power of two lets the grid repeat at the cost of a mask.
pub const SIDE: usize = 256;

pub struct Field(pub Vec<f32>);

/// Blotches of every size, from about 0.2 to 0.8, which repeat beyond the grid's edges.
pub static CLOUDS: LazyLock<Field> = LazyLock::new(|| {
    let octaves = [(4, 0.42), (9, 0.26), (19, 0.16), (41, 0.1), (83, 0.06)];
    let cloud = |index: usize| {
        let at = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let parts = octaves.map(|(bumps, weight)| weight * noise(at, bumps));
        parts.iter().sum()
    };
    Field((0..SIDE * SIDE).map(cloud).collect())
});

impl Field {
    /// The number at a place, where the grid's sides run from 0 to 1.
    pub fn at(&self, place: DVec2) -> f64 {
        /// Whole grids that are added, so that truncating rounds down.
        const OFFSET: f64 = 4096.0;
        let x = (place.x + OFFSET) * SIDE as f64 - 0.5;
        let y = (place.y + OFFSET) * SIDE as f64 - 0.5;
        let [column, row] = [x as u32, y as u32];
        let [right, down] = [x - f64::from(column), y - f64::from(row)];
        let [column, row] = [column as usize, row as usize];
        let along = |row: usize| {
            let start = row % SIDE * SIDE;
            let here = f64::from(self.0[start + column % SIDE]);
            here + (f64::from(self.0[start + (column + 1) % SIDE]) - here) * right
        };
        let upper = along(row);
        upper + (along(row + 1) - upper) * down
    }

    /// Replaces each number with the mean of those within so many points of it.
    pub fn blur(&mut self, reach: usize) {
        for stride in [1, SIDE] {
            let mean = |index: usize| {
                let place = index / stride % SIDE;
                let near = place.saturating_sub(reach)..(place + reach + 1).min(SIDE);
                let first = index - place * stride;
                let sum: f32 = near
                    .clone()
                    .map(|other| self.0[first + other * stride])
                    .sum();
                sum / near.len() as f32
            };
            self.0 = (0..SIDE * SIDE).map(mean).collect();
        }
    }
}
