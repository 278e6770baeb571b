//! Builds the meshes of scenery, in the table's axes. Each corner carries what the paint needs to
//! pattern and weather it.

use std::f64::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, MeshVertexAttribute, PrimitiveTopology, VertexFormat};
use bevy::prelude::*;

use crate::app::figures::to_world;
use crate::geometry::{DVec2, DVec3};

pub const EDGES: MeshVertexAttribute =
    MeshVertexAttribute::new("Edges", 0x5A4D_0001, VertexFormat::Float32x4);
pub const FINISH: MeshVertexAttribute =
    MeshVertexAttribute::new("Finish", 0x5A4D_0002, VertexFormat::Uint32);

/// The distance to an edge or a foot that is not there.
pub const FAR: f64 = 9.0;

/// A pattern. `paint/finishes.wgsl` has the numbers of each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Plain,
    Concrete,
    Brick,
    Ashlar,
    Corrugated,
    Plate,
    Planks,
    Palings,
    Rock,
    Strata,
    Tiles,
    Paving,
    Panes,
    Stripes,
    Leaves,
    Crystal,
    Veneer,
    Floorboards,
    /// This and the finishes after it are for patches.
    Undergrowth,
    Gravel,
    Mud,
    Water,
    Ooze,
    Embers,
}

impl Finish {
    /// This finish in a colour of sRGB.
    pub fn coloured(self, [red, green, blue]: [u8; 3]) -> Surface {
        Surface {
            finish: self,
            colour: Color::srgb_u8(red, green, blue).to_linear().to_vec3(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub finish: Finish,
    /// Linear red, green and blue.
    pub colour: Vec3,
}

impl Surface {
    pub fn shaded(self, brightness: f64) -> Self {
        let colour = self.colour * brightness as f32;
        Self { colour, ..self }
    }

    pub fn mixed(self, other: Self, share: f64) -> Self {
        let colour = self.colour.lerp(other.colour, share as f32);
        Self { colour, ..self }
    }

    pub fn with(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub at: DVec3,
    pub normal: DVec3,
    /// Its place in the pattern, in inches.
    pub uv: DVec2,
    /// How far it is from each of three worn edges. On a patch, the first is how far inside it is.
    pub edges: [f64; 3],
    /// How far it is above the foot of its wall, where grime gathers.
    pub height: f64,
    pub surface: Surface,
}

impl Corner {
    /// A corner with no wear, whose pattern is cast on it at a slant so as to suit any face.
    pub fn new(at: DVec3, normal: DVec3, surface: Surface) -> Self {
        Self {
            at,
            normal,
            uv: at.truncate() + DVec2::new(0.6, 0.8) * at.z,
            edges: [FAR; 3],
            height: FAR,
            surface,
        }
    }
}

#[derive(Default)]
pub struct Carving {
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Carving {
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Corner; 3]> {
        let (triangles, _) = self.indices.as_chunks::<3>();
        triangles
            .iter()
            .map(|indices| indices.map(|index| self.corners[index as usize]))
    }

    /// A convex face, anticlockwise as it is seen.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Corner>) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners);
        for last in first + 2..self.corners.len() as u32 {
            self.indices.extend([first, last - 1, last]);
        }
    }

    /// A flat convex face of one surface.
    pub fn facet(&mut self, points: &[DVec3], surface: Surface) {
        let normal = normal_of(points);
        self.face(points.iter().map(|&at| Corner::new(at, normal, surface)));
    }

    /// A skin over closed rings of as many corners each. They run anticlockwise from above, and
    /// follow each other upwards or inwards.
    pub fn skin(&mut self, rings: &[Vec<Corner>]) {
        let first = self.corners.len() as u32;
        let count = rings.first().map_or(0, Vec::len) as u32;
        self.corners.extend(rings.iter().flatten());
        for ring in 1..rings.len() as u32 {
            let upper = first + ring * count;
            let lower = upper - count;
            for this in 0..count {
                let next = (this + 1) % count;
                self.triangle([lower + this, lower + next, upper + next]);
                self.triangle([lower + this, upper + next, upper + this]);
            }
        }
    }

    /// A ring that has shrunk to a point would leave triangles of no size.
    fn triangle(&mut self, indices: [u32; 3]) {
        let [a, b, c] = indices.map(|index| self.corners[index as usize].at);
        if a != b && b != c && c != a {
            self.indices.extend(indices);
        }
    }

    /// A round bar through some points, each with its radius.
    pub fn tube(&mut self, path: &[(DVec3, f64)], sides: usize, surface: Surface) {
        let ring = |&(centre, radius): &(DVec3, f64)| {
            let corner = |way: DVec2| {
                let outwards = way.extend(0.0);
                Corner::new(centre + outwards * radius, outwards, surface)
            };
            ways(sides, 0.0).map(corner).collect()
        };
        self.skin(&path.iter().map(ring).collect::<Vec<_>>());
    }

    /// The top and the sides of a box that stands on four corners, anticlockwise from above.
    pub fn block(&mut self, foot: [DVec3; 4], rise: DVec3, surface: Surface) {
        self.facet(&foot.map(|corner| corner + rise), surface);
        for side in 0..4 {
            let from = foot[side];
            let to = foot[(side + 1) % 4];
            let quad = [from, to, to + rise, from + rise];
            let normal = normal_of(&quad);
            let along = (to - from).normalize_or_zero();
            self.face(quad.map(|at| Corner {
                uv: DVec2::new(at.dot(along), at.z),
                ..Corner::new(at, normal, surface)
            }));
        }
    }

    pub fn finish(self) -> Mesh {
        let corners = || self.corners.iter();
        let positions: Vec<Vec3> = corners().map(|corner| to_world(corner.at)).collect();
        let normals: Vec<Vec3> = corners().map(|corner| to_world(corner.normal)).collect();
        let uvs: Vec<Vec2> = corners().map(|corner| corner.uv.as_vec2()).collect();
        let colours: Vec<Vec4> = corners()
            .map(|corner| corner.surface.colour.extend(1.0))
            .collect();
        let edges: Vec<Vec4> = corners()
            .map(|corner| DVec3::from(corner.edges).extend(corner.height).as_vec4())
            .collect();
        let finishes: Vec<u32> = corners()
            .map(|corner| corner.surface.finish as u32)
            .collect();
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::default(),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, normals)
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        .with_inserted_attribute(EDGES, edges)
        .with_inserted_attribute(FINISH, finishes)
        .with_inserted_indices(Indices::U32(self.indices))
    }
}

/// The normal of a flat face, from its first three corners.
pub fn normal_of(points: &[DVec3]) -> DVec3 {
    match points {
        &[a, b, c, ..] => (b - a).cross(c - a).normalize_or(DVec3::Z),
        _ => DVec3::Z,
    }
}

/// So many directions, evenly spaced anticlockwise from an angle.
pub fn ways(count: usize, first: f64) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| DVec2::from_angle(first + TAU * index as f64 / count as f64))
}

/// The corners of a rectangle, anticlockwise. `along` is the direction of its first side.
pub fn rectangle(centre: DVec2, half: DVec2, along: DVec2) -> [DVec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|signs| centre + along.rotate(half * DVec2::from(signs)))
}

/// Numbers that look random, and are the same each time that a piece is built.
pub struct Jitter(u64);

impl Jitter {
    pub fn new(seed: impl IntoIterator<Item = u8>) -> Self {
        let mix = |state: u64, byte| (state ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Self(seed.into_iter().fold(0xCBF2_9CE4_8422_2325, mix))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        low + (high - low) * (self.0 >> 40) as f64 / f64::from(1 << 24)
    }

    pub fn chance(&mut self, share: f64) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn angle(&mut self) -> f64 {
        self.between(0.0, TAU)
    }

    pub fn way(&mut self) -> DVec2 {
        DVec2::from_angle(self.angle())
    }
}
