//! The view through the shooter's eye, with the target painted by the slices that gave the verdict.

use super::{Diagram, Ink, Mark, Ruling};
use crate::geometry::sight::{Blocker, Silhouette};
use crate::geometry::{DVec2, DVec3, Outline, Solid, clip, convex_hull};

/// How much of the picture's height the target takes.
const FILL: f64 = 0.62;
/// The most solids that are drawn, since putting them in order takes the square of their number.
const MOST_SOLIDS: usize = 300;

/// A face of a solid as the picture shows it.
struct Facet {
    polygon: Vec<DVec2>,
    /// How much light the face gets.
    light: f64,
}

/// A solid that is in the picture, with the faces of it that the eye can see.
struct Shown<'a> {
    solid: &'a Solid,
    facets: Vec<Facet>,
}

/// A pinhole camera at the eye that faces the target's middle.
#[derive(Clone, Copy, Debug)]
pub struct EyeView {
    eye: DVec3,
    /// The directions right, up and ahead.
    axes: [DVec3; 3],
    /// The focal length, in pixels.
    focal_length: f64,
    size: DVec2,
}

impl EyeView {
    pub fn new(ruling: &Ruling, size: DVec2) -> Self {
        let eye = ruling.studies[0].eye;
        let target = ruling.studies[0].target;
        let ahead = (target.middle() - eye).normalize_or(DVec3::Y);
        let right = ahead.cross(DVec3::Z).normalize_or(DVec3::X);
        let spread = target.radius.hypot((target.head - target.foot) / 2.0)
            / eye.distance(target.middle()).max(0.01);
        let focal_length = size.y / 2.0 * FILL / spread.min(0.7).asin().tan();
        Self {
            eye,
            axes: [right, right.cross(ahead), ahead],
            focal_length,
            size,
        }
    }

    /// The direction in which a pixel looks.
    pub fn direction(&self, pixel: DVec2) -> DVec3 {
        let offset = pixel - self.size / 2.0;
        (self.axes[0] * offset.x - self.axes[1] * offset.y + self.axes[2] * self.focal_length)
            .normalize()
    }

    /// The pixel that looks in a direction, unless that is behind the eye.
    pub fn pixel(&self, direction: DVec3) -> Option<DVec2> {
        let [right, up, ahead] = self.axes.map(|axis| axis.dot(direction));
        (ahead > 1e-9).then(|| self.size / 2.0 + DVec2::new(right, -up) * self.focal_length / ahead)
    }

    /// The part of a convex polygon that is in the picture. Its corners are offsets from the eye.
    fn project(&self, corners: &[DVec3]) -> Vec<DVec2> {
        let [right, up, ahead] = self.axes;
        let half = (self.size / 2.0 + 2.0) / self.focal_length;
        let sides = [
            ahead * half.x + right,
            ahead * half.x - right,
            ahead * half.y + up,
            ahead * half.y - up,
        ];
        let inside = sides.iter().fold(corners.to_vec(), |polygon, side| {
            clip(&polygon, |corner| side.dot(corner))
        });
        inside
            .into_iter()
            .filter_map(|corner| self.pixel(corner))
            .collect()
    }

    pub fn diagram(&self, ruling: &Ruling) -> Diagram {
        let study = &ruling.studies[0];
        let scene = ruling.scene();
        let mut diagram = Diagram::new(self.size);
        let size = scene.terrain.size();
        let table = [DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
            .map(|corner| corner.extend(0.0) - self.eye);
        diagram.fill(self.project(&table), Ink::MAT);

        let mut shown: Vec<Shown> = scene
            .solids()
            .map(|solid| Shown {
                solid,
                facets: self.facets(solid),
            })
            .filter(|shown| !shown.facets.is_empty())
            .collect();
        let away = |solid: &Solid| solid.outline.distance(self.eye.truncate());
        shown.sort_by(|a, b| away(a.solid).total_cmp(&away(b.solid)));
        shown.truncate(MOST_SOLIDS);
        // Paint from the furthest in, each time taking a solid that hides none of those left.
        while !shown.is_empty() {
            let hides = |near: usize, far: usize| {
                overlap(&shown[near].facets, &shown[far].facets)
                    && in_front(shown[near].solid, shown[far].solid, self.eye)
            };
            let next = (0..shown.len()).rev().find(|&near| {
                !(0..shown.len())
                    .rev()
                    .any(|far| far != near && hides(near, far))
            });
            let Shown { solid, facets } = shown.remove(next.unwrap_or(shown.len() - 1));
            let ink = match Blocker::of(solid) {
                Blocker::Smoke => Ink::SMOKE,
                blocker if study.blockers.contains(&blocker) => Ink::BLOCKER,
                _ => Ink::TERRAIN.shaded(0.75),
            };
            for facet in facets {
                diagram.fill(facet.polygon, ink.shaded(facet.light));
            }
        }

        for (seen, ink) in [(false, Ink::HIDDEN.faded(0xB0)), (true, Ink::SEEN)] {
            let patches = study.patches.iter().filter(|patch| patch.seen == seen);
            diagram.marks.push(Mark::Fill {
                polygons: patches
                    .map(|patch| self.project(&patch.directions()))
                    .collect(),
                ink,
            });
        }
        diagram.outline(&self.silhouette(&study.target), Ink::TEXT, false);
        diagram
    }

    /// The faces of a solid that the eye can see.
    fn facets(&self, solid: &Solid) -> Vec<Facet> {
        const LIGHT: DVec3 = DVec3::new(0.36, -0.48, 0.8);
        let faces = solid
            .faces()
            .filter(|(corners, normal)| normal.dot(self.eye - corners[0]) > 0.0);
        let seen = faces.map(|(corners, normal)| {
            let offsets: Vec<DVec3> = corners
                .iter()
                .map(|corner| corner.with_z(corner.z.max(0.0)) - self.eye)
                .collect();
            Facet {
                polygon: self.project(&offsets),
                light: 0.75 + 0.3 * normal.dot(LIGHT),
            }
        });
        seen.filter(|facet| facet.polygon.len() > 2).collect()
    }

    fn silhouette(&self, target: &Silhouette) -> Vec<DVec2> {
        let rim = Outline::circle_corners(target.radius);
        let corners = rim.iter().flat_map(|corner| {
            [target.foot, target.head].map(|z| (target.centre + corner).extend(z))
        });
        let pixels = corners.filter_map(|corner| self.pixel(corner - self.eye));
        convex_hull(pixels.collect())
    }
}

/// Whether the boxes around two solids' faces overlap in the picture.
fn overlap(a: &[Facet], b: &[Facet]) -> bool {
    let bounds = |facets: &[Facet]| {
        facets
            .iter()
            .flat_map(|facet| &facet.polygon)
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| {
                (low.min(at), high.max(at))
            })
    };
    let (a_low, a_high) = bounds(a);
    let (b_low, b_high) = bounds(b);
    a_low.cmplt(b_high).all() && b_low.cmplt(a_high).all()
}

/// Whether `near` may hide `far`: no face of either parts them with the eye on `far`'s side.
fn in_front(near: &Solid, far: &Solid, eye: DVec3) -> bool {
    const SLACK: f64 = 1e-4;
    // For each face of `solid` that has all of `other` outside it, whether the eye is outside too.
    let partings = |solid: &Solid, other: &Solid| {
        let sides = solid
            .outline
            .edges()
            .iter()
            .filter(|edge| other.outline.corners().all(|at| edge.outside(at) > -SLACK));
        let over = (other.bottom > solid.peak - SLACK).then_some(eye.z > solid.peak);
        sides
            .map(|edge| edge.outside(eye.truncate()) > 0.0)
            .chain(over)
            .collect::<Vec<bool>>()
    };
    let of_near = partings(near, far);
    let of_far = partings(far, near);
    !(of_near.is_empty() && of_far.is_empty() || of_near.contains(&true) || of_far.contains(&false))
}
