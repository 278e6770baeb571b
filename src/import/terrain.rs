//! Meshes as pieces of terrain.

use super::mesh::bounds;
use super::simplify::simplify;
use super::{Fit, Mesh, Progress};
use crate::content::{Look, MapFile, Piece, Problem};
use crate::geometry::{DVec2, DVec3, Length, Shape, tidy};

/// The side of the table that an import stands on, unless it needs a larger one.
const TABLE: f64 = 25.0;
const SIZES: std::ops::RangeInclusive<f64> = 0.05..=200.0;

#[derive(Clone, Debug)]
pub struct Imported {
    /// A table with the pieces at its centre.
    pub map: MapFile,
    /// Along any axis, no surface is further than this from the mesh's.
    pub tolerance: Length,
    pub blocks: usize,
}

impl Imported {
    /// A piece for each mesh. Kept `together`, they stand as their files place them; otherwise, in
    /// a row.
    pub fn new(
        meshes: &[Mesh],
        fit: Fit,
        together: bool,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let (low, high) = bounds(meshes);
        let origin = fit.apply(low).min(fit.apply(high));
        let mut row = 0.0;
        let mut pieces = Vec::new();
        let mut tolerance = 0.0_f64;
        let mut count = 0;
        let mut extent = DVec2::ZERO;
        for mesh in meshes {
            let corner = fit.apply(mesh.low).min(fit.apply(mesh.high));
            let size = fit.apply(mesh.size()).abs();
            if !SIZES.contains(&size.max_element()) {
                return Err(Problem::new(format!(
                    "{} would be {:.3} inches across, and the limits are 0.05 and 200; choose another unit or scale",
                    mesh.name,
                    size.max_element()
                )));
            }
            let triangles = mesh
                .triangles
                .iter()
                .map(|corners| corners.map(|at| fit.apply(at.as_dvec3()) - corner));
            let simple = simplify(triangles, size, progress).map_err(Problem::new)?;
            let place = if together {
                corner - origin
            } else {
                DVec3::X * row
            };
            tolerance = tolerance.max(simple.tolerance);
            count += simple.blocks.len();
            row = row + size.x + 1.0;
            extent = extent.max((place + size).truncate());
            let shape = Shape::Blocks {
                size: simple.size.map(tidy).into(),
                blocks: simple.blocks.into(),
            };
            let centre = place + (size / 2.0).with_z(0.0);
            let piece = Piece::new(mesh.name.clone(), shape, (0.0, 0.0, 0.0), Look::Concrete);
            pieces.push((centre, piece));
        }

        let table = (extent + 2.0)
            .ceil()
            .clamp(DVec2::splat(TABLE), DVec2::splat(*SIZES.end()));
        let centred = |(at, piece): (DVec3, Piece)| Piece {
            at: (at + ((table - extent) / 2.0).extend(0.0)).map(tidy).into(),
            ..piece
        };
        let name = meshes
            .first()
            .map(|mesh| mesh.name.trim())
            .filter(|name| !name.is_empty())
            .unwrap_or("Imported");
        let map = MapFile::new(
            name,
            table.into(),
            pieces.into_iter().map(centred).collect(),
        );
        Ok(Self {
            map,
            tolerance: Length::from_inches(tolerance),
            blocks: count,
        })
    }
}
