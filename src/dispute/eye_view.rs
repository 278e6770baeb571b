//! The view through the shooter's eye, with the target painted by the slices that gave the verdict.

use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, DVec3, Solid, clip, convex_hull};
use crate::render::{Canvas, Coat, Lens};

/// How much of the picture's height the target takes.
const FILL: f64 = 0.62;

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

    pub fn diagram(&self, ruling: &Ruling) -> Diagram {
        let study = &ruling.studies[0];
        let mut diagram = Diagram::new(self.lens.size);
        let size = ruling.scene().terrain.size();
        let table = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
            .map(|corner| corner.extend(0.0) - study.eye);
        diagram.fill(self.project(&table), Ink::MAT);
        diagram.picture(self.lens, |canvas| draw_scene(canvas, ruling));

        for (seen, ink) in [(false, Ink::HIDDEN.faded(0xB0)), (true, Ink::SEEN)] {
            let patches = study.patches.iter().filter(|patch| patch.seen == seen);
            diagram.marks.push(Mark::Fill {
                polygons: patches
                    .map(|patch| self.project(&patch.directions()))
                    .collect(),
                ink,
            });
        }
        if study.miniature.is_none() {
            diagram.outline(&self.silhouette(&study.target), Ink::TEXT, false);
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

fn draw_scene(canvas: &mut Canvas, ruling: &Ruling) {
    let is_smoke = |solid: &&Solid| Blocker::of(solid) == Blocker::Smoke;
    let (smoke, opaque): (Vec<&Solid>, Vec<&Solid>) = ruling.scene().solids().partition(is_smoke);
    for solid in opaque {
        let Ink(colour) = if ruling.studies[0].blockers.contains(&Blocker::of(solid)) {
            Ink::BLOCKER
        } else {
            Ink::TERRAIN.shaded(0.75)
        };
        canvas.solid(solid, colour);
    }
    draw_meshes(canvas, ruling);
    let Ink(veil) = Ink::SMOKE;
    for solid in smoke {
        canvas.solid(solid, veil);
    }
}

/// Draws the pieces that are meshes in their own colours. Those that hide nothing are dimmed.
pub fn draw_meshes(canvas: &mut Canvas, ruling: &Ruling) {
    let map = &ruling.situation.map;
    for mesh in map.terrain.meshes() {
        let hides = ruling.studies[0]
            .blockers
            .contains(&Blocker::Piece(mesh.piece));
        let coat = Coat::of(&map.file.terrain[mesh.piece]);
        canvas.mesh(mesh, coat, if hides { 1.0 } else { 0.55 });
    }
}
