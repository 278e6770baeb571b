//! Meshes as pieces of terrain.

use super::mesh::bounds;
use super::terrain_mesh::{ERROR, Likeness};
use super::{Fit, Mesh, Progress, TerrainMesh};
use crate::content::{Look, MapFile, Piece, Problem};
use crate::geometry::mesh::Painted;
use crate::geometry::{DVec2, DVec3, Length, Shape, tidy};

/// The side of the table that an import stands on, unless it needs a larger one.
const TABLE: f64 = 25.0;
const SIZES: std::ops::RangeInclusive<f64> = 0.05..=200.0;
/// Pieces that stand apart are this many inches apart, in rows of at most this length.
const SPACING: f64 = 1.0;
const LONGEST_ROW: f64 = 48.0;

#[derive(Clone, Debug)]
pub struct Imported {
    /// A table with the pieces at its centre.
    pub map: MapFile,
    /// The triangles of all the pieces, after simplifying.
    pub kept: usize,
    /// The greatest distance that was measured between those triangles and the originals.
    pub error: Length,
    /// Along any axis, no surface of the blocks is further than this from the triangles.
    pub tolerance: Length,
    pub blocks: usize,
    /// What was left out or could not be kept to. Each is a sentence.
    pub warnings: Vec<String>,
}

impl Imported {
    /// A piece for each mesh. Kept `together`, they stand as their files place them; otherwise, in
    /// rows. Meshes that are copies of each other share their triangles.
    pub fn new(
        meshes: &[Mesh],
        fit: Fit,
        together: bool,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let sizes: Vec<DVec3> = meshes
            .iter()
            .map(|mesh| checked_size(mesh, fit))
            .collect::<Result<_, _>>()?;
        let corners = if together {
            let (low, high) = bounds(meshes);
            let origin = fit.apply(low).min(fit.apply(high));
            let corners = meshes.iter().map(|mesh| mesh.corner(fit) - origin);
            corners.collect()
        } else {
            in_rows(&sizes)
        };
        let far_corners = corners.iter().zip(&sizes).map(|(at, size)| at + size);
        let extent = far_corners.fold(DVec3::ZERO, DVec3::max).truncate();
        let table = (extent + 2.0)
            .ceil()
            .clamp(DVec2::splat(TABLE), DVec2::splat(*SIZES.end()));
        let margin = ((table - extent) / 2.0).extend(0.0);

        let name = meshes.first().map_or("Imported", Mesh::map_name);
        let mut imported = Self {
            map: MapFile::new(name, table.into(), Vec::new()),
            kept: 0,
            error: Length::ZERO,
            tolerance: Length::ZERO,
            blocks: 0,
            warnings: Vec::new(),
        };
        let mut distinct = Distinct::default();
        let total: usize = meshes.iter().map(|mesh| mesh.count).sum();
        let mut done = 0.0;
        for ((mesh, corner), size) in meshes.iter().zip(corners).zip(sizes) {
            let stage = done..done + mesh.count as f64 / total as f64;
            done = stage.end;
            let (prepared, likeness) =
                progress.stage(stage, || distinct.of(mesh, fit, progress))?;
            let foot = margin + corner + size.with_z(0.0) / 2.0;
            imported.add(mesh, prepared, &likeness, foot);
        }
        Ok(imported)
    }

    fn add(&mut self, mesh: &Mesh, prepared: TerrainMesh, likeness: &Likeness, foot: DVec3) {
        self.kept += prepared.mesh.painted().triangle_count();
        self.blocks += prepared.mesh.blocks().len();
        let error = Length::from_inches(prepared.error + likeness.error);
        self.error = self.error.max(error);
        self.tolerance = self.tolerance.max(Length::from_inches(prepared.tolerance));
        self.warnings.extend(mesh.warnings.iter().cloned());
        if prepared.error > 1.05 * ERROR {
            self.warnings.push(format!(
                "{} has more detail than a map can hold, so it is kept to within {:.3} inches, not {ERROR}",
                mesh.name, prepared.error
            ));
        }

        let shape = Shape::Mesh {
            size: prepared.mesh.size().map(tidy).into(),
            mesh: prepared.mesh,
            mirrored: false,
            paint: None,
        };
        let at = (foot + likeness.shift.extend(0.0)).map(tidy).into();
        self.map.terrain.push(Piece {
            turn: tidy(likeness.turn.to_degrees()),
            ..Piece::new(mesh.name.clone(), shape, at, Look::Concrete)
        });
    }
}

fn checked_size(mesh: &Mesh, fit: Fit) -> Result<DVec3, Problem> {
    let size = fit.apply(mesh.size()).abs();
    if SIZES.contains(&size.max_element()) {
        return Ok(size);
    }
    Err(Problem::new(format!(
        "{} would be {:.3} inches across, and the limits are 0.05 and 200; choose another unit or scale",
        mesh.name,
        size.max_element()
    )))
}

/// The lowest corner of each of some boxes that are set out side by side.
fn in_rows(sizes: &[DVec3]) -> Vec<DVec3> {
    let mut corners = Vec::new();
    let mut next = DVec3::ZERO;
    let mut next_row = 0.0_f64;
    for size in sizes {
        if next.x > 0.0 && next.x + size.x > LONGEST_ROW {
            next = DVec3::Y * next_row;
        }
        corners.push(next);
        next.x += size.x + SPACING;
        next_row = next_row.max(next.y + size.y + SPACING);
    }
    corners
}

/// The distinct meshes of an import so far, each with the upright mesh that it was made from.
#[derive(Default)]
struct Distinct(Vec<(Painted, TerrainMesh)>);

impl Distinct {
    /// A mesh as terrain, which may be that of an earlier one, and how it stands in relation to that.
    fn of(
        &mut self,
        mesh: &Mesh,
        fit: Fit,
        progress: &Progress,
    ) -> Result<(TerrainMesh, Likeness), Problem> {
        progress.reach(0.0).map_err(Problem::new)?;
        let upright = mesh.upright(fit);
        for (first, prepared) in &self.0 {
            if let Some(likeness) = Likeness::between(first, &upright) {
                return Ok((prepared.clone(), likeness));
            }
        }
        let prepared = TerrainMesh::new(&upright, mesh.share, progress).map_err(Problem::new)?;
        self.0.push((upright, prepared.clone()));
        Ok((prepared, Likeness::default()))
    }
}
