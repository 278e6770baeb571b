//! The repeating tile of noise from which the shaders make every pattern.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use image::{Rgba, RgbaImage};

use crate::app::figures::painted::repeating_image;
use crate::render::patterns::hash;

const SIZE: u32 = 256;
/// The number of cells along a side of the tile.
const CELLS: usize = 12;

/// Red is clouds and green is grit. Blue is the distance to the border of an irregular cell, and
/// alpha is a shade for each cell.
pub fn tile() -> Image {
    let clouds = [(4, 0.62), (8, 0.42), (16, 0.26), (32, 0.16), (64, 0.09)].map(Octave::new);
    let grit = [(32, 0.35), (64, 0.5), (128, 0.6)].map(Octave::new);
    let seeds = [3, 5, 7].map(|salt| Lattice::new(CELLS, salt));
    let picture = RgbaImage::from_fn(SIZE, SIZE, |column, row| {
        let x = column as f32 / SIZE as f32;
        let y = row as f32 / SIZE as f32;
        let sum = |octaves: &[Octave]| octaves.iter().map(|octave| octave.at(x, y)).sum::<f32>();
        let cloud = sum(&clouds);
        // Clouds bend the borders of the cells, as cracks are bent.
        let (border, shade) = cell(&seeds, x + cloud * 0.035, y - cloud * 0.025);
        let channels = [0.5 + cloud, 0.5 + sum(&grit), border * 1.5, shade];
        Rgba(channels.map(|channel| (channel * 255.0) as u8))
    });
    let mut image = repeating_image(picture);
    image.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    image
}

/// A repeating square of numbers from 0 to 1.
struct Lattice {
    side: usize,
    values: Vec<f32>,
}

impl Lattice {
    fn new(side: usize, salt: i32) -> Self {
        let value = |index: usize| hash(IVec2::new(index as i32 * 31 + salt, (index / 7) as i32));
        Self {
            side,
            values: (0..side * side).map(value).collect(),
        }
    }

    fn at(&self, column: usize, row: usize) -> f32 {
        self.values[row % self.side * self.side + column % self.side]
    }
}

/// Smooth noise around zero.
struct Octave {
    lattice: Lattice,
    strength: f32,
}

impl Octave {
    fn new((bumps, strength): (usize, f32)) -> Self {
        Self {
            lattice: Lattice::new(bumps, bumps as i32),
            strength,
        }
    }

    fn at(&self, x: f32, y: f32) -> f32 {
        let split = |share: f32| {
            let place = share * self.lattice.side as f32;
            let within = place - (place as usize) as f32;
            (place as usize, within * within * (3.0 - 2.0 * within))
        };
        let (column, across) = split(x);
        let (row, down) = split(y);
        let along = |row| {
            let left = self.lattice.at(column, row);
            left.lerp(self.lattice.at(column + 1, row), across)
        };
        (along(row).lerp(along(row + 1), down) - 0.5) * self.strength
    }
}

/// How much nearer a point is to its own cell's seed than to the next, and that cell's shade.
fn cell([seed_x, seed_y, shades]: &[Lattice; 3], x: f32, y: f32) -> (f32, f32) {
    // A whole tile further on, no neighbour has a negative index.
    let x = (x + 1.0) * CELLS as f32;
    let y = (y + 1.0) * CELLS as f32;
    let mut nearest = f32::MAX;
    let mut second = f32::MAX;
    let mut shade = 0.0;
    for neighbour in 0..9 {
        let column = x as usize + neighbour % 3 - 1;
        let row = y as usize + neighbour / 3 - 1;
        let across = column as f32 + seed_x.at(column, row) - x;
        let down = row as f32 + seed_y.at(column, row) - y;
        let squared = across * across + down * down;
        if squared < nearest {
            second = nearest;
            nearest = squared;
            shade = shades.at(column, row);
        } else if squared < second {
            second = squared;
        }
    }
    (second.sqrt() - nearest.sqrt(), shade)
}
