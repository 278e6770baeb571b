//! Reads the shape of what has been drawn from its depths, so that it can be lit afresh.

use rayon::prelude::*;

use super::Canvas;
use crate::geometry::{DVec2, DVec3};

/// The place on a surface that one pixel shows.
pub struct Spot {
    pub at: DVec3,
    pub normal: DVec3,
    /// How sharply the surface bends here: towards 1 on an edge that stands out, and towards -1 in a
    /// crease or just behind a nearer thing.
    pub bend: f64,
    /// sRGB, from 0 to 255.
    pub colour: DVec3,
}

impl Canvas {
    /// Gives a new colour to every pixel that shows something.
    pub fn repaint(&mut self, paint: impl Fn(Spot) -> DVec3 + Sync) {
        let mut picture = std::mem::take(&mut self.picture);
        let (width, height) = picture.dimensions();
        let [width, height] = [width as usize, height as usize];
        let rows = picture.par_chunks_mut(4 * width).enumerate();
        rows.for_each(|(y, row)| {
            for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
                let colour = DVec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into());
                if let Some(spot) = self.spot([x, y], [width, height], colour) {
                    let colour = paint(spot);
                    let parts = [colour.x as u8, colour.y as u8, colour.z as u8, 255];
                    pixel.copy_from_slice(&parts);
                }
            }
        });
        self.picture = picture;
    }

    fn spot(&self, [x, y]: [usize; 2], [width, height]: [usize; 2], colour: DVec3) -> Option<Spot> {
        /// How far off a bend is looked for, in pixels. It is the width of a highlight.
        const REACH: usize = 2;
        let depth_at = |x: usize, y: usize| f64::from(self.depths[y * width + x]);
        if self.depths[y * width + x] == f32::MAX {
            return None;
        }
        let depth = depth_at(x, y);
        let pixel = DVec2::new(x as f64 + 0.5, y as f64 + 0.5);
        let at = self.lens.point(pixel, depth);
        let around = [
            depth_at(x.saturating_sub(REACH), y),
            depth_at((x + REACH).min(width - 1), y),
            depth_at(x, y.saturating_sub(REACH)),
            depth_at(x, (y + REACH).min(height - 1)),
        ];
        let [left, right, above, below] = around;

        // Of two neighbours, the one nearer in depth is likelier to be on the same surface.
        let tangent = |way: DVec2, before: f64, after: f64| {
            if (before - depth).abs() < (after - depth).abs() {
                at - self.lens.point(pixel - way * REACH as f64, before)
            } else {
                self.lens.point(pixel + way * REACH as f64, after) - at
            }
        };
        let across = tangent(DVec2::X, left, right);
        let down = tangent(DVec2::Y, above, below);
        let bend = (left + right + above + below - 4.0 * depth) / across.length().max(1e-9);
        Some(Spot {
            at,
            normal: down.cross(across).normalize_or(DVec3::Z),
            bend: bend.clamp(-1.0, 1.0),
            colour,
        })
    }

    /// The share of the surroundings of a point that this canvas's lens sees. With the lens at a
    /// lamp, that is how much light the point gets. The lens must have parallel rays.
    pub fn share_seen(&self, point: DVec3, slack: f64) -> f64 {
        /// The side of the square of pixels that is asked. It is the width of a shadow's soft edge.
        const SIDE: usize = 4;
        let relative = self.lens.relative(point);
        let corner = self.lens.project(relative) - (SIDE as f64 - 1.0) / 2.0;
        let (width, height) = self.picture.dimensions();
        let [left, top] = [corner.x as usize, corner.y as usize];
        if corner.min_element() < 0.0
            || left + SIDE > width as usize
            || top + SIDE > height as usize
        {
            return 1.0;
        }
        let weights = |part: f64| [1.0 - part, 1.0, 1.0, part];
        let across = weights(corner.x - left as f64);
        let down = weights(corner.y - top as f64);
        let depth = (relative.z - slack) as f32;
        let mut seen = 0.0;
        for (row, weight) in (top..).zip(down) {
            let depths = &self.depths[row * width as usize + left..][..SIDE];
            for (&nearest, share) in depths.iter().zip(across) {
                if depth <= nearest {
                    seen += weight * share;
                }
            }
        }
        seen / ((SIDE - 1) * (SIDE - 1)) as f64
    }

    /// How far ahead the nearest thing in each pixel is, row by row, or `f32::MAX` if there is none.
    pub fn depths(&self) -> &[f32] {
        &self.depths
    }
}
