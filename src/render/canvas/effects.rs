//! What is done to a whole picture at once, by its depths or its rows.

use image::Rgba;

use super::{Canvas, shares, to_pixel};
use crate::geometry::mesh::Srgba;

impl Canvas {
    /// Fills the picture with a colour that shades into another from the top to the bottom.
    pub fn backdrop(&mut self, top: Srgba, bottom: Srgba) {
        let height = f64::from(self.picture.height());
        for (y, row) in (0..).zip(self.picture.rows_mut()) {
            let colour = to_pixel(shares(top).lerp(shares(bottom), f64::from(y) / height));
            for pixel in row {
                *pixel = colour;
            }
        }
    }

    /// Adds what is on another canvas with the same lens. Where that is behind what is here, it shows
    /// through with this opacity.
    pub fn show_through(&mut self, other: &Self, opacity: f32) {
        let pixels = self.picture.pixels_mut().zip(other.picture.pixels());
        for (index, (pixel, &added)) in pixels.enumerate() {
            if other.depths[index] < self.depths[index] {
                *pixel = added;
            } else if other.depths[index] < f32::MAX {
                let Rgba([red, green, blue, _]) = added;
                image::Pixel::blend(pixel, &Rgba([red, green, blue, (opacity * 255.0) as u8]));
            }
        }
    }

    /// Darkens the pixels that lie just behind a nearer thing, which outlines each part as a drawing
    /// would. `step` is the least difference in depth that counts, in inches.
    pub fn outline(&mut self, step: f32) {
        let width = self.picture.width() as usize;
        for (index, pixel) in self.picture.pixels_mut().enumerate() {
            let left = index.checked_sub(1).filter(|_| index % width > 0);
            let right = Some(index + 1).filter(|next| next % width > 0);
            let neighbours = [left, right, index.checked_sub(width), Some(index + width)];
            let mut depths = neighbours
                .into_iter()
                .flatten()
                .filter_map(|other| self.depths.get(other));
            if depths.any(|&depth| depth + step < self.depths[index]) {
                let [red, green, blue, _] = pixel.0.map(|part| part / 3);
                *pixel = Rgba([red, green, blue, u8::MAX]);
            }
        }
    }

    /// Shades what lies well behind a nearer thing, fading out over a few pixels from that thing's edge.
    /// It shows an opening in a wall even against another wall of the same stone.
    pub fn deepen_edges(&mut self) {
        const REACHES: [usize; 3] = [1, 3, 7];
        /// The share of its distance by which a pixel must be further off than its neighbour.
        const STEP: f32 = 0.03;
        let width = self.picture.width() as usize;
        let depths = &self.depths;
        for (index, pixel) in self.picture.pixels_mut().enumerate() {
            let column = index % width;
            let is_behind = |reach: usize, stride: usize, is_inside: bool| {
                let before = index.checked_sub(reach * stride).filter(|_| is_inside);
                let ends = before
                    .map(|before| depths[before])
                    .zip(depths.get(index + reach * stride));
                // A surface that only slants away is as far off as its two neighbours on average.
                ends.is_some_and(|(one, &other)| {
                    (1.0 / one + 1.0 / other) / 2.0 > (1.0 + STEP / 2.0) / depths[index]
                })
            };
            let is_at_an_edge = |&&reach: &&usize| {
                is_behind(reach, 1, column >= reach && column + reach < width)
                    || is_behind(reach, width, true)
            };
            let light = 0.8_f32.powi(REACHES.iter().filter(is_at_an_edge).count() as i32);
            for part in &mut pixel.0[..3] {
                *part = (f32::from(*part) * light) as u8;
            }
        }
    }
}
