//! The view through the shooter's eye: the table and the target in their own colours, with the
//! target painted by the slices that gave the verdict.

use super::scenery::{draw_table, draw_target};
use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Patch, Silhouette};
use crate::geometry::{DVec2, DVec3, clip, convex_hull};
use crate::render::{Canvas, Lens};

/// How much of the picture's height the target takes.
const FILL: f64 = 0.62;

/// A part that is seen, or hidden, is magnified if it is less than this share of the target.
const SLIVER: f64 = 0.05;

/// A closer view of a sliver that decides the verdict.
#[derive(Clone, Copy, Debug)]
pub struct Magnified {
    pub view: EyeView,
    pub times: f64,
}

/// A pinhole camera at the eye that faces the target's middle.
#[derive(Clone, Copy, Debug)]
pub struct EyeView {
    lens: Lens,
}

impl EyeView {
    pub fn new(ruling: &Ruling, size: DVec2) -> Self {
        let eye = ruling.studies[0].eye;
        let target = ruling.studies[0].target;
        let ahead = (target.middle() - eye).normalize_or(DVec3::Y);
        let spread = target.radius.hypot((target.head - target.foot) / 2.0)
            / eye.distance(target.middle()).max(0.01);
        let focal_length = size.y / 2.0 * FILL / spread.min(0.7).asin().tan();
        Self {
            lens: Lens::pinhole(eye, ahead, focal_length, size),
        }
    }

    /// The direction in which a pixel looks.
    pub fn direction(&self, pixel: DVec2) -> DVec3 {
        self.lens.direction(pixel)
    }

    /// The pixel that looks in a direction, unless that is behind the eye.
    pub fn pixel(&self, direction: DVec3) -> Option<DVec2> {
        self.lens.pixel(self.lens.origin + direction)
    }

    /// The part of a convex polygon that is in the picture. Its corners are offsets from the eye.
    fn project(&self, corners: &[DVec3]) -> Vec<DVec2> {
        let mut inside = corners.to_vec();
        for side in self.lens.sides() {
            inside = clip(&inside, |corner| side.dot(corner));
        }
        let pixels = inside.into_iter().filter_map(|corner| self.pixel(corner));
        pixels.collect()
    }

    /// A view in a picture of `size` that shows a sliver large, if little is seen or little hidden.
    pub fn magnified(&self, ruling: &Ruling, size: DVec2) -> Option<Magnified> {
        let study = &ruling.studies[0];
        let is_seen = study.visible < 0.5;
        let share = study.visible.min(1.0 - study.visible);
        if share <= 0.0 || share >= SLIVER || ruling.is_from_above() {
            return None;
        }
        let patches = study.patches.iter().filter(|patch| patch.seen == is_seen);
        let patches: Vec<&Patch> = patches.filter(|patch| patch.area() > 0.0).collect();
        let area: f64 = patches.iter().map(|patch| patch.area()).sum();
        let corners = patches.iter().flat_map(|patch| patch.directions());
        let pixels: Vec<DVec2> = corners.filter_map(|way| self.pixel(way)).collect();
        let low = pixels.iter().copied().reduce(DVec2::min)?;
        let high = pixels.iter().copied().reduce(DVec2::max)?;

        // The sliver's thickness is made a fifth of the picture, about the point nearest its middle.
        let focal_length = self.lens.focal_length();
        let thickness = area * focal_length * focal_length / (high - low).max_element();
        let times = (size.min_element() / 5.0 / thickness)
            .clamp(3.0, 200.0)
            .round();
        let middle = self.direction(low.midpoint(high));
        let middles = patches
            .iter()
            .map(|patch| patch.directions().iter().sum::<DVec3>().normalize());
        let ahead = middles.max_by(|a, b| a.dot(middle).total_cmp(&b.dot(middle)))?;
        let lens = Lens::pinhole(study.eye, ahead, focal_length * times, size);
        Some(Magnified {
            view: Self { lens },
            times,
        })
    }

    /// Marks the place in this view's diagram that another view magnifies.
    pub fn mark(&self, magnified: Magnified, diagram: &mut Diagram) {
        let size = magnified.view.lens.size;
        if let Some(middle) = self.pixel(magnified.view.direction(size / 2.0)) {
            let half = (size / magnified.times / 2.0).max(DVec2::splat(5.0));
            let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
            let frame = corners.map(|corner| middle + half * DVec2::from(corner));
            diagram.outline(&frame, Ink::TEXT, false);
        }
    }

    pub fn diagram(&self, ruling: &Ruling) -> Diagram {
        /// How strongly the target shows through what hides it.
        const GHOST: f32 = 0.6;
        let study = &ruling.studies[0];
        let mut diagram = Diagram::new(self.lens.size);
        diagram.picture(self.lens, |canvas| {
            canvas.backdrop(Ink::ROOM.0, Ink::ROOM.shaded(0.45).0);
            draw_table(canvas, ruling);
            let mut target = Canvas::new(canvas.lens());
            draw_target(&mut target, ruling);
            canvas.show_through(&target, GHOST);
        });

        for (seen, ink) in [
            (false, Ink::HIDDEN.faded(0x88)),
            (true, Ink::SEEN.faded(0x90)),
        ] {
            let patches = study.patches.iter().filter(|patch| patch.seen == seen);
            diagram.marks.push(Mark::Fill {
                polygons: patches
                    .map(|patch| self.project(&patch.directions()))
                    .collect(),
                ink,
            });
        }
        if study.miniature.is_none() {
            diagram.outline(
                &self.silhouette(&study.target),
                Ink::TEXT.faded(0xB0),
                false,
            );
        }
        if let Some(line) = ruling.witness(0).filter(|_| !ruling.is_from_above())
            && let Some(end) = self.lens.pixel(line.to)
        {
            diagram.dot(end, Ink::LASER);
        }
        diagram
    }

    fn silhouette(&self, target: &Silhouette) -> Vec<DVec2> {
        let rim = target.rim.corners().into_iter();
        let corners = rim.flat_map(|corner| [target.foot, target.head].map(|z| corner.extend(z)));
        convex_hull(
            corners
                .filter_map(|corner| self.lens.pixel(corner))
                .collect(),
        )
    }
}
