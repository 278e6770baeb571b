//! A terrain piece's faces and its trim. Nothing stands off its solids by more than a coat of
//! paint.

use bevy::prelude::*;

use super::textures::drift;
use crate::app::figures::{Sculpt, to_world};
use crate::content::{Look, Piece, Scenery};
use crate::geometry::{DVec2, Shape, Solid};
use crate::render::patterns::{TILE, hash};

/// The width of the light edge that a dry brush would leave along a top.
const EDGE: f64 = 0.06;
const PAINT: f64 = 0.006;
/// A piece of more solids than this is a rough surface, on which trim would be noise.
const MOST_TRIMMED: usize = 96;

#[derive(Default)]
pub struct Dressing {
    pub sides: Sculpt,
    pub tops: Sculpt,
    /// Washes of plain colour: shade at the foot, drifts, stripes and frames.
    pub trim: Sculpt,
}

/// One side of a solid, and the means to paint on it.
struct Wall<'a> {
    solid: &'a Solid,
    from: DVec2,
    to: DVec2,
    normal: DVec2,
}

impl Wall<'_> {
    fn length(&self) -> f64 {
        self.from.distance(self.to)
    }

    fn plan(&self, along: f64) -> DVec2 {
        self.from
            .lerp(self.to, (along / self.length()).clamp(0.0, 1.0))
    }

    fn top(&self, along: f64) -> f64 {
        self.solid.top.at(self.plan(along))
    }

    /// A convex patch. Each corner is its distance along the wall, its height, and how opaque it
    /// is.
    fn paint<const N: usize>(
        &self,
        sculpt: &mut Sculpt,
        corners: [(f64, f64, f32); N],
        colour: Color,
    ) {
        let at = corners.map(|(along, z, _)| {
            let plan = self.plan(along) + self.normal * PAINT;
            let z = z.min(self.top(along)).max(self.solid.bottom);
            to_world(plan.extend(z))
        });
        sculpt.shaded(
            at,
            to_world(self.normal.extend(0.0)),
            corners.map(|(.., alpha)| colour.with_alpha(alpha)),
        );
    }

    /// A level band along the whole wall. Each of its edges is a height, and how opaque it is.
    fn band(&self, sculpt: &mut Sculpt, [low, high]: [(f64, f32); 2], colour: Color) {
        let (low_z, low_alpha) = low;
        let (high_z, high_alpha) = high;
        let end = self.length();
        let corners = [
            (0.0, low_z, low_alpha),
            (end, low_z, low_alpha),
            (end, high_z, high_alpha),
            (0.0, high_z, high_alpha),
        ];
        self.paint(sculpt, corners, colour);
    }

    /// Divides the wall into steps of about this length, and gives where each begins and ends.
    fn steps(&self, length: f64) -> impl Iterator<Item = (f64, f64)> + use<> {
        let count = (self.length() / length).round().clamp(1.0, 200.0);
        let step = self.length() / count;
        (0..count as u32).map(move |index| (f64::from(index) * step, f64::from(index + 1) * step))
    }

    /// A pseudo-random number from 0 to 1, which is the same where two walls meet.
    fn variation(&self, along: f64) -> f64 {
        hash((self.plan(along) * 16.0).round().as_ivec2()).into()
    }
}

impl Dressing {
    pub fn of(piece: &Piece, solids: &[Solid], scenery: Scenery) -> Self {
        let mut dressing = Self::default();
        for solid in solids {
            let mut around = 0.0;
            let weathering = (!piece.look.is_ground()).then_some(scenery);
            dressing.top_and_underside(solid, weathering);
            for edge in solid.outline.edges() {
                let wall = Wall {
                    solid,
                    from: edge.from,
                    to: edge.to,
                    normal: edge.normal,
                };
                dressing.side(&wall, around);
                around += wall.length() as f32;
                let free = |at: DVec2, z: f64| {
                    !solids.iter().any(|other| {
                        other.outline.contains(at, 0.0) && (other.bottom..other.peak).contains(&z)
                    })
                };
                let middle = wall.plan(wall.length() / 2.0);
                let top = wall.top(wall.length() / 2.0);
                let outside = middle + wall.normal * 0.01;
                if free(outside, top - EDGE) {
                    dressing.light_edge(&wall);
                    if solids.len() <= MOST_TRIMMED && free(middle - wall.normal * 0.01, top + 0.01)
                    {
                        dressing.under_the_top(&wall, piece, scenery);
                    }
                }
                if solid.bottom < 0.01 && free(outside, 0.005) {
                    dressing.foot(&wall, scenery);
                }
            }
        }
        dressing
    }

    /// With a scenery, the top is weathered.
    fn top_and_underside(&mut self, solid: &Solid, scenery: Option<Scenery>) {
        let top = solid.top_corners().map(to_world).collect::<Vec<_>>();
        let up = to_world(solid.top.normal());
        self.tops.face(&top, up, flat(solid, 1.0));
        let mut under: Vec<Vec3> = solid
            .outline
            .corners()
            .map(|corner| to_world(corner.extend(solid.bottom)))
            .collect();
        under.reverse();
        self.tops.face(&under, Vec3::NEG_Y, flat(solid, 0.7));
        let (scenery, cover) = match scenery.filter(|_| !solid.top.is_steep()) {
            Some(frozen @ Scenery::Frozen) => (frozen, 0.72),
            Some(desert @ Scenery::Desert) => (desert, 0.16),
            _ => return,
        };
        let lifted: Vec<Vec3> = top
            .iter()
            .map(|at| at + Vec3::Y * PAINT as f32 * 2.0)
            .collect();
        self.trim.face(&lifted, up, |_| {
            (Vec2::ZERO, drift(scenery).with_alpha(cover).to_linear())
        });
    }

    fn side(&mut self, wall: &Wall, around: f32) {
        let along = to_world((wall.to - wall.from).normalize().extend(0.0));
        let at = |plan: DVec2, z: f64| to_world(plan.extend(z));
        let bottom = wall.solid.bottom;
        let end = wall.length();
        let quad = [
            at(wall.from, bottom),
            at(wall.to, bottom),
            at(wall.to, wall.top(end)),
            at(wall.from, wall.top(0.0)),
        ];
        // Flat walls share one run of texture, so that it crosses their seams; round ones wrap it.
        let start = if wall.solid.outline.edges().len() > 8 {
            around - quad[0].dot(along)
        } else {
            0.0
        };
        self.sides
            .face(&quad, to_world(wall.normal.extend(0.0)), |at| {
                (
                    Vec2::new(start + at.dot(along), -at.y) / TILE,
                    grey(0.8 + 0.07 * at.y.min(6.0)),
                )
            });
    }

    fn light_edge(&mut self, wall: &Wall) {
        let solid = wall.solid;
        let inner = |at: DVec2| solid.outline.closest(at - wall.normal * EDGE);
        let strip = [wall.from, wall.to, inner(wall.to), inner(wall.from)];
        let strip = strip.map(|at| to_world(at.extend(solid.top.at(at) + PAINT)));
        self.tops
            .face(&strip, to_world(solid.top.normal()), flat(solid, 1.5));
    }

    /// Shade on the mat, and a drift against the wall.
    fn foot(&mut self, wall: &Wall, scenery: Scenery) {
        const SHADE: f64 = 0.4;
        let along = (wall.to - wall.from).normalize();
        // Round walls have no corners to reach into.
        let flare = if wall.solid.outline.edges().len() > 8 {
            0.04
        } else {
            SHADE
        };
        let near = wall.from - along * flare;
        let far = wall.to + along * flare;
        let skirt = [
            wall.to,
            wall.from,
            near + wall.normal * SHADE,
            far + wall.normal * SHADE,
        ];
        let strength = (wall.solid.peak as f32).min(1.0) * 0.5;
        let shades = [strength, strength, 0.0, 0.0].map(|alpha| Color::BLACK.with_alpha(alpha));
        self.trim
            .shaded(skirt.map(|at| to_world(at.extend(PAINT))), Vec3::Y, shades);
        for (from, to) in wall.steps(0.6) {
            let [left, right] = [from, to].map(|along| 0.18 + 0.3 * wall.variation(along));
            wall.paint(
                &mut self.trim,
                [
                    (from, 0.0, 0.75),
                    (to, 0.0, 0.75),
                    (to, right, 0.0),
                    (from, left, 0.0),
                ],
                drift(scenery),
            );
        }
    }

    fn under_the_top(&mut self, wall: &Wall, piece: &Piece, scenery: Scenery) {
        let sculpt = &mut self.trim;
        let bottom = wall.solid.bottom;
        let top = wall.solid.peak;
        let end = wall.length();
        let level = wall.solid.top.slope == DVec2::ZERO;
        let dark = Color::srgb(0.08, 0.07, 0.06);
        let mut stripe = |z: f64, width: f64, colour: Color, alpha| {
            wall.band(sculpt, [(z - width, alpha), (z, alpha)], colour)
        };
        match (piece.look, &piece.shape) {
            (Look::Steel | Look::Rust | Look::Wood, Shape::Cylinder { .. }) => {
                for share in [0.2, 0.6, 1.0] {
                    stripe(bottom + (top - bottom) * share, 0.09, dark, 0.6);
                }
            }
            (Look::Wood | Look::Steel | Look::Rust, Shape::Box { .. })
                if top - bottom > 0.5 && end > 0.5 =>
            {
                stripe(top, 0.11, dark, 0.5);
                stripe(bottom + 0.11, 0.11, dark, 0.5);
                let mut strut = |foot: f64, head: f64| {
                    let corners = [
                        (foot, bottom),
                        (foot + 0.11, bottom),
                        (head + 0.11, top),
                        (head, top),
                    ];
                    wall.paint(sculpt, corners.map(|(along, z)| (along, z, 0.5)), dark);
                };
                strut(0.0, 0.0);
                strut(end - 0.11, end - 0.11);
                if piece.look == Look::Wood && end < 2.5 * (top - bottom) {
                    strut(0.0, end - 0.11);
                }
            }
            (Look::Concrete | Look::Steel, Shape::Box { .. })
                if scenery == Scenery::Industrial && end > 1.0 =>
            {
                stripe(top, 0.17, Color::srgb(0.88, 0.68, 0.12), 0.85);
                for (from, to) in wall.steps(0.36) {
                    let low = top - 0.17;
                    let width = (to - from) / 2.0;
                    let corners = [
                        (from, low),
                        (from + width, low),
                        (to, top),
                        (to - width, top),
                    ];
                    wall.paint(sculpt, corners.map(|(along, z)| (along, z, 0.9)), dark);
                }
            }
            (Look::Brick | Look::Sandstone | Look::Concrete, _) if level && top > 1.0 => {
                stripe(top, 0.16, Color::srgb(0.86, 0.82, 0.74), 0.7);
                wall.band(sculpt, [(top - 0.34, 0.0), (top - 0.16, 0.45)], dark);
            }
            _ => {}
        }
        for (from, to) in wall.steps(0.16).filter(|_| scenery == Scenery::Frozen) {
            let middle = from.midpoint(to);
            let icicle = 0.08 + 0.3 * wall.variation(from).powi(3);
            let corners = [
                (middle, wall.top(middle) - icicle),
                (to, wall.top(to)),
                (from, wall.top(from)),
            ];
            wall.paint(
                sculpt,
                corners.map(|(along, z)| (along, z, 0.95)),
                drift(scenery),
            );
        }
    }
}

fn grey(shade: f32) -> LinearRgba {
    LinearRgba::rgb(shade, shade, shade)
}

/// The texture and shade of a level face. Its grain runs along the solid's first edge.
fn flat(solid: &Solid, shade: f32) -> impl Fn(Vec3) -> (Vec2, LinearRgba) {
    let first = &solid.outline.edges()[0];
    let grain = to_world((first.to - first.from).normalize().extend(0.0));
    move |at| {
        (
            Vec2::new(at.dot(grain), at.dot(grain.cross(Vec3::Y))) / TILE,
            grey(shade),
        )
    }
}
