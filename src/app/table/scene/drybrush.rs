//! Makes a mesh ready for a coat of one colour. As a painter would, it darkens the crevices and
//! lights the edges, so that the detail shows under any light.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::app::figures::painted::{area_vector, firsts_in_place};
use crate::geometry::mesh::{Material, Painted, Part, Vertex};
use crate::render::patterns::TILE;

/// The brightness of a flat face. Edges go up to 1, so a coat must be brighter by this ratio.
pub const FLAT: f32 = 0.65;
const DARKEST: f32 = 0.14;
/// A corner of a triangle that is longer than this many inches is not shaded, since the shade would
/// spread over the whole face.
const WIDEST_DETAIL: f32 = 1.2;

/// The same triangles as one part. Their shade is in their vertices' colours, and a pattern is laid
/// on each along the axis that it most nearly faces.
pub fn primed(painted: &Painted) -> Painted {
    let shades = shades(painted);
    let mut vertices = Vec::new();
    let mut triangles = Vec::new();
    let mut made = HashMap::new();
    for triangle in painted.triangles() {
        let axis = area_vector(painted, triangle).abs().max_position();
        triangles.push(triangle.map(|index| {
            *made.entry((index, axis)).or_insert_with(|| {
                let position = painted.vertices[index as usize].position;
                let Vec3 { x, y, z } = position / TILE;
                let shade = shades[index as usize];
                vertices.push(Vertex {
                    position,
                    uv: [vec2(y, -z), vec2(x, -z), vec2(x, y)][axis],
                    colour: Srgba::from(LinearRgba::rgb(shade, shade, shade)).to_u8_array(),
                });
                vertices.len() as u32 - 1
            })
        }));
    }
    let material = Material::default();
    Painted {
        vertices,
        parts: vec![Part {
            material,
            triangles,
        }],
    }
}

/// What the triangles that meet at a place add up to.
#[derive(Clone, Copy, Default)]
struct Meeting {
    normal: Vec3,
    /// The sum of the directions of the edges that lead away.
    edges: Vec3,
    edge_count: f32,
    longest_edge: f32,
}

/// The brightness of each vertex.
fn shades(painted: &Painted) -> Vec<f32> {
    let places = firsts_in_place(painted);
    let mut meetings = vec![Meeting::default(); places.len()];
    // Its sign tells whether the faces are wound outwards.
    let mut volume = 0.0;
    for triangle in painted.triangles() {
        let corners = painted.corners(triangle);
        let face = area_vector(painted, triangle);
        volume += face.dot(corners[0]);
        for (own, index) in triangle.into_iter().enumerate() {
            let meeting = &mut meetings[places[index as usize]];
            meeting.normal += face.normalize_or_zero();
            for other in [1, 2] {
                let edge = corners[(own + other) % 3] - corners[own];
                meeting.edges += edge.normalize_or_zero();
                meeting.edge_count += 1.0;
                meeting.longest_edge = meeting.longest_edge.max(edge.length());
            }
        }
    }

    let shade = |(vertex, &place): (&Vertex, &usize)| {
        let meeting = meetings[place];
        let outwards = meeting.normal.normalize_or_zero() * volume.signum();
        // The edges lead outwards from the bottom of a crevice, and inwards from a ridge.
        let hollowness = outwards.dot(meeting.edges) / meeting.edge_count.max(1.0);
        let fineness = (1.0 - meeting.longest_edge / WIDEST_DETAIL).max(0.0);
        let grime = 0.8 + 0.2 * vertex.position.z.clamp(0.0, 1.0);
        (FLAT * grime * (-3.0 * hollowness * fineness).exp()).clamp(DARKEST, 1.0)
    };
    painted.vertices.iter().zip(&places).map(shade).collect()
}
