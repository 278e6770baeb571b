//! A model's base, and the marks on the table that show its outline and its facing.

use std::f32::consts::TAU;

use parry3d::glamx::{Vec2, Vec3, vec2, vec3};

use super::colour::{Colour, DARK};
use super::sculpt::Sculpt;
use crate::geometry::mesh::Painted;
use crate::geometry::{BaseShape, Body};

/// The number of straight pieces in an outline.
const SEGMENTS: usize = 48;
/// How far above the table the marks lie, in inches.
const MARKS: f32 = 0.012;

/// The height of the top of a body's base, in inches.
pub(super) fn top(body: Body) -> f32 {
    (0.4 * body.height.as_inches() as f32).min(0.1)
}

/// Adds a base with a rim in its side's colour.
pub(super) fn plinth(sculpt: &mut Sculpt, body: Body) {
    let top = top(body);
    let foot = outline(body, 0.0, 0.0);
    let shoulder = outline(body, 0.05, 0.9 * top);
    let crown = outline(body, 0.22, top);
    rim(sculpt, &foot, &shoulder);
    rim(sculpt, &shoulder, &crown);
    sculpt.sheet(&crown, DARK);
}

/// What is drawn on the table under a model but is no part of it: the outline that the rules
/// measure to, which a base of ours covers, and an arrow in front if `shows_facing`.
pub fn markings(body: Body, shows_facing: bool) -> Painted {
    let mut sculpt = Sculpt::default();
    let outer = outline(body, 0.02, MARKS);
    let inner = outline(body, 0.12, MARKS);
    rim(&mut sculpt, &outer, &inner);
    if shows_facing {
        let size = arrow_size(body) as f32;
        let front = arrow_distance(body) as f32 - 0.6 * size;
        let arrow = [
            vec3(-size, MARKS, front),
            vec3(0.0, MARKS, front + 1.2 * size),
            vec3(size, MARKS, front),
        ];
        sculpt.sheet(&arrow, Colour::Side);
    }
    sculpt.finish()
}

/// How far the middle of the arrow is in front of the middle of the base, in inches.
pub fn arrow_distance(body: Body) -> f64 {
    /// Room for the halo round a model that is picked.
    const CLEARANCE: f64 = 0.18;
    body.shape().length().as_inches() / 2.0 + CLEARANCE + 0.6 * arrow_size(body)
}

fn arrow_size(body: Body) -> f64 {
    (0.45 * body.inner_radius()).clamp(0.12, 0.3)
}

/// Joins two outlines by a band with six notches.
fn rim(sculpt: &mut Sculpt, outer: &[Vec3], inner: &[Vec3]) {
    for here in 0..SEGMENTS {
        let next = (here + 1) % SEGMENTS;
        let is_notch = (here + 1) % (SEGMENTS / 6) < 2;
        let colour = if is_notch {
            Colour::Notch
        } else {
            Colour::Side
        };
        sculpt.sheet(
            &[outer[here], outer[next], inner[next], inner[here]],
            colour,
        );
    }
}

/// Points round a body's outline from the front, drawn in by a share of half its width.
fn outline(body: Body, inset: f32, height: f32) -> Vec<Vec3> {
    let shape = body.shape();
    let size = [shape.width(), shape.length()].map(|side| side.as_inches() as f32);
    let half = (Vec2::from(size) - inset * size[0]) / 2.0;
    let point = |segment: usize| {
        let (sin, cos) = (TAU * segment as f32 / SEGMENTS as f32).sin_cos();
        let mut out = vec2(sin, cos);
        if let BaseShape::Rectangle { .. } = shape {
            out /= out.abs().max_element();
        }
        vec3(out.x * half.x, height, out.y * half.y)
    };
    (0..SEGMENTS).map(point).collect()
}
