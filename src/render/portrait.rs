//! Terrain pieces from a corner and above, as a palette shows them.

use image::RgbaImage;

use super::{Canvas, Coat, Lens};
use crate::content::Piece;
use crate::geometry::{DVec2, DVec3, LengthUnit, Solid};

/// A picture is at least this many inches across, so that small things look small.
const LEAST_WIDTH: f64 = 2.5;

pub fn portrait<'a>(
    pieces: impl Iterator<Item = &'a Piece>,
    unit: LengthUnit,
    size: DVec2,
) -> RgbaImage {
    let mut meshes = Vec::new();
    let mut solids: Vec<(Solid, [u8; 3])> = Vec::new();
    for piece in pieces {
        let placement = piece.placement(unit, 0);
        if let Some(mesh) = piece.shape.placed_mesh(placement) {
            meshes.push((mesh, Coat::of(piece)));
        } else if let Ok(own) = piece.shape.solids(placement) {
            solids.extend(own.into_iter().map(|solid| (solid, piece.look.colour())));
        }
    }

    let faces = solids.iter().flat_map(|(solid, _)| solid.faces());
    let of_solids = faces.flat_map(|(corners, _)| corners);
    let of_meshes = meshes
        .iter()
        .flat_map(|(mesh, _)| mesh.triangles().flatten());
    let ahead = DVec3::new(-0.5, 0.7, -0.5).normalize();
    let mut canvas = Canvas::new(Lens::framing(
        of_solids.chain(of_meshes),
        ahead,
        LEAST_WIDTH,
        size,
    ));
    for (solid, [red, green, blue]) in &solids {
        canvas.solid(solid, [*red, *green, *blue, u8::MAX]);
    }
    for (mesh, coat) in &meshes {
        canvas.mesh(mesh, *coat, 1.0);
    }
    canvas.finish()
}
