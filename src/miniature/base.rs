//! A model's base, and the marks on the table that show its outline and its facing.

use std::f32::consts::TAU;

use parry3d::glamx::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::colour::{Colour, DARK};
use super::{Detail, join};
use crate::geometry::mesh::{Painted, Part, Vertex};
use crate::geometry::{BaseShape, Body};

/// The number of straight pieces in an outline.
const SEGMENTS: usize = 48;
const NOTCH_SPACING: usize = SEGMENTS / 6;
/// How far above the table the marks lie, in inches.
const MARKS: f32 = 0.012;

/// The height of the top of a body's base, in inches.
pub(super) fn top(body: Body) -> f32 {
    (0.4 * body.height.as_inches() as f32).min(0.1)
}

/// A plain base, with a rim in its side's colour.
pub(super) fn plinth(body: Body) -> Painted {
    let mut plinth = rim(body, Detail::Fine);
    join(&mut plinth, sheet(&crown(body, Detail::Fine), DARK));
    plinth
}

/// The sloping edge of a base, in its side's colour.
pub(super) fn rim(body: Body, detail: Detail) -> Painted {
    let places = places(body, detail);
    let foot = outline(body, &places, 0.0, 0.0);
    let crown = crown(body, detail);
    if detail == Detail::Coarse {
        return band(&places, &foot, &crown);
    }
    let shoulder = outline(body, &places, 0.05, 0.85 * top(body));
    let mut rim = band(&places, &foot, &shoulder);
    join(&mut rim, band(&places, &shoulder, &crown));
    rim
}

/// The outline of the top of a base, inside its rim. It has y up, as a sculpt does.
pub(super) fn crown(body: Body, detail: Detail) -> Vec<Vec3> {
    outline(body, &places(body, detail), 0.19, top(body))
}

/// The outline that the rules measure to, which is drawn on the table under a model. A base of
/// ours covers it.
pub fn footprint(body: Body) -> Painted {
    let places = places(body, Detail::Fine);
    let outer = outline(body, &places, 0.02, MARKS);
    band(&places, &outer, &outline(body, &places, 0.12, MARKS))
}

/// The arrow that is drawn on the table in front of a model whose facing matters.
pub fn arrow(body: Body) -> Painted {
    let size = arrow_size(body) as f32;
    let front = arrow_distance(body) as f32 - 0.6 * size;
    let corners = [
        vec3(-size, MARKS, front),
        vec3(0.0, MARKS, front + 1.2 * size),
        vec3(size, MARKS, front),
    ];
    sheet(&corners, Colour::Side)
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

/// Which of the [`SEGMENTS`] corners an outline has. A coarse one keeps the ends of each notch.
fn places(body: Body, detail: Detail) -> Vec<usize> {
    let is_coarse = detail == Detail::Coarse && body.is_round();
    let is_kept = |place: &usize| !is_coarse || place % NOTCH_SPACING % 3 == 1;
    (0..SEGMENTS).filter(is_kept).collect()
}

/// Joins two outlines by a band with six notches.
fn band(places: &[usize], outer: &[Vec3], inner: &[Vec3]) -> Painted {
    let mut band = Painted::default();
    for (here, place) in places.iter().enumerate() {
        let next = (here + 1) % places.len();
        let colour = if (place + 1) % NOTCH_SPACING < 2 {
            Colour::Notch
        } else {
            Colour::Side
        };
        let corners = [outer[here], outer[next], inner[next], inner[here]];
        join(&mut band, sheet(&corners, colour));
    }
    band
}

/// A flat convex face in one colour. Its corners have y up, and run anticlockwise from above.
fn sheet(corners: &[Vec3], colour: Colour) -> Painted {
    let vertex = |at: &Vec3| Vertex {
        colour: colour.at(1.0),
        ..Vertex::bare(at.zxy())
    };
    let fan = (2..corners.len() as u32).map(|last| [0, last - 1, last]);
    Painted {
        vertices: corners.iter().map(vertex).collect(),
        parts: vec![Part {
            material: colour.material(),
            triangles: fan.collect(),
        }],
    }
}

/// Points round a body's outline from the front, drawn in by a share of half its width.
fn outline(body: Body, places: &[usize], inset: f32, height: f32) -> Vec<Vec3> {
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
    places.iter().copied().map(point).collect()
}
