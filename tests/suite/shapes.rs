//! Small meshes whose shape is known exactly, and maps with them on.

use std::f32::consts::{PI, TAU};

use parry3d::glamx::Vec3;
use sandtable::content::{Look, Map, MapFile, Piece};
use sandtable::geometry::mesh::{Painted, SharedMesh};
use sandtable::geometry::{Block, Shape};

pub type Triangle = [Vec3; 3];

pub fn quad([a, b, c, d]: [Vec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

pub fn cuboid(low: [f32; 3], high: [f32; 3]) -> Vec<Triangle> {
    let corner = |bits: usize| {
        Vec3::from(std::array::from_fn(|axis| {
            if bits >> axis & 1 == 0 {
                low[axis]
            } else {
                high[axis]
            }
        }))
    };
    let faces = [
        [0, 2, 3, 1],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
    ];
    faces
        .into_iter()
        .flat_map(|face| quad(face.map(corner)))
        .collect()
}

/// One upright sheet in the plane y = 0.
pub fn sheet(width: f32, height: f32) -> Vec<Triangle> {
    let half = width / 2.0;
    let corners = [(-half, 0.0), (half, 0.0), (half, height), (-half, height)];
    quad(corners.map(|(x, z)| Vec3::new(x, 0.0, z))).into()
}

/// Bars 0.06" thick that cross every 0.2", 4" wide and 2" high.
pub fn lattice() -> Vec<Triangle> {
    let uprights = (0..=20).flat_map(|bar| {
        let x = -2.0 + 0.2 * bar as f32;
        cuboid([x - 0.03, -0.03, 0.0], [x + 0.03, 0.03, 2.0])
    });
    let rails = (1..10).flat_map(|bar| {
        let z = 0.2 * bar as f32;
        cuboid([-2.0, -0.02, z - 0.03], [2.0, 0.02, z + 0.03])
    });
    uprights.chain(rails).collect()
}

/// An open shell 2" in radius, with windows, and with every other face flipped.
pub fn dome() -> Vec<Triangle> {
    let at = |round: u32, up: u32| {
        let (y, x) = (TAU * (round % 48) as f32 / 48.0).sin_cos();
        let (z, across) = (PI / 2.0 * up as f32 / 16.0).sin_cos();
        2.0 * Vec3::new(x * across, y * across, z)
    };
    let mut triangles = Vec::new();
    for round in 0..48 {
        for up in 0..16 {
            if round % 4 > 0 && (3..8).contains(&up) {
                continue;
            }
            let mut corners = [
                at(round, up),
                at(round + 1, up),
                at(round + 1, up + 1),
                at(round, up + 1),
            ];
            if (round + up) % 2 == 0 {
                corners.reverse();
            }
            triangles.extend(quad(corners));
        }
    }
    triangles
}

/// A mesh that models move round as one box, which reaches `top` times its height.
pub fn boxed_to(triangles: Vec<Triangle>, top: f64) -> SharedMesh {
    let block = Block {
        outline: vec![(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
        bottom: 0.0,
        top,
        slope: (0.0, 0.0),
    };
    SharedMesh::new(&Painted::bare(triangles), vec![block]).unwrap()
}

pub fn mesh(triangles: Vec<Triangle>) -> SharedMesh {
    boxed_to(triangles, 1.0)
}

/// A mesh at its own size.
pub fn piece(mesh: &SharedMesh, x: f64, y: f64) -> Piece {
    let shape = Shape::Mesh {
        size: mesh.size().into(),
        mesh: mesh.clone(),
        mirrored: false,
        paint: None,
    };
    Piece::new("ruin".into(), shape, (x, y, 0.0), Look::Rock)
}

pub fn table(pieces: Vec<Piece>) -> Map {
    Map::new(MapFile::new("Meshes", (30.0, 30.0), pieces)).unwrap()
}
