//! A mesh file's triangles, and a guess at how it is meant to stand.

use std::path::Path;

use parry3d::glamx::Vec3;

use super::{Progress, gltf, has_extension, obj, stl};
use crate::content::{Problem, read_bytes};
use crate::geometry::DVec3;

pub const MESH_EXTENSIONS: [&str; 4] = ["stl", "obj", "gltf", "glb"];
/// The units that mesh files are made in, and the inches in each.
pub const MESH_UNITS: [(&str, f64); 4] = [("mm", 1.0 / 25.4), ("in", 1.0), ("cm", 1.0 / 2.54), ("m", 1.0 / 0.0254)];

const MOST_MEGABYTES: u64 = 512;
const MOST_TRIANGLES: usize = 5_000_000;

pub(super) type Triangle = [Vec3; 3];

/// Triangles in the file's own numbers and axes.
#[derive(Debug)]
pub struct Mesh {
    /// From the file's name.
    pub name: String,
    pub(super) triangles: Vec<Triangle>,
    /// Polygons count as all their triangles, even any that have no area.
    pub count: usize,
    pub(super) low: DVec3,
    pub(super) high: DVec3,
    /// The axis that is usually up in this kind of file.
    usual_up: Up,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Up {
    Y,
    Z,
}

/// How a file's numbers become the table's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// Inches to one of the file's units.
    pub scale: f64,
    pub up: Up,
}

impl Fit {
    pub fn apply(self, point: DVec3) -> DVec3 {
        self.scale * if self.up == Up::Y { DVec3::new(point.x, -point.z, point.y) } else { point }
    }

    /// For meshes that belong together: the first unit that makes them the size of terrain, and the
    /// usual axis, unless they stand on the other.
    pub fn guess(meshes: &[Mesh]) -> Self {
        const LIKELY: std::ops::Range<f64> = 0.5..30.0;
        const OTHERWISE: f64 = 6.0;
        let (low, high) = bounds(meshes);
        let longest = (high - low).max_element();
        let scale = MESH_UNITS.into_iter().map(|unit| unit.1).find(|scale| LIKELY.contains(&(longest * scale)));
        let stands = |lowest: f64| lowest.abs() < longest * 1e-4;
        let up = match (stands(low.y), stands(low.z)) {
            (true, false) if low.z < 0.0 => Up::Y,
            (false, true) if low.y < 0.0 => Up::Z,
            _ => meshes.first().map_or(Up::Z, |mesh| mesh.usual_up),
        };
        Self { scale: scale.unwrap_or(OTHERWISE / longest), up }
    }

    /// Width, depth and height in inches of some meshes together.
    pub fn size(self, meshes: &[Mesh]) -> DVec3 {
        let (low, high) = bounds(meshes);
        self.apply(high - low).abs()
    }
}

pub(super) fn bounds(meshes: &[Mesh]) -> (DVec3, DVec3) {
    meshes.iter().fold((DVec3::MAX, DVec3::MIN), |(low, high), mesh| (low.min(mesh.low), high.max(mesh.high)))
}

pub(super) fn within_limit(triangles: usize) -> Result<(), String> {
    if triangles <= MOST_TRIANGLES { Ok(()) } else { Err("it is over the limit of 5 million triangles".into()) }
}

impl Mesh {
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, Problem> {
        let blame = |cause: String| Problem::in_file(path.display(), cause);
        if !has_extension(path, &MESH_EXTENSIONS) {
            return Err(blame("a mesh is an STL, OBJ, glTF or GLB file, and this name ends in none of those".into()));
        }
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        let counted = |triangles: Vec<Triangle>| (triangles.len(), triangles);
        let (read, usual_up) = match () {
            () if bytes.is_empty() => return Err(blame("the file is empty".into())),
            () if has_extension(path, &["stl"]) => (stl::read(&bytes, progress).map(counted), Up::Z),
            () if has_extension(path, &["obj"]) => (obj::read(&bytes, progress), Up::Y),
            () => (gltf::read(&bytes, path, progress).map(counted), Up::Y),
        };
        let (count, triangles) = read.map_err(blame)?;
        if let Some(index) = triangles.iter().position(|corners| !corners.iter().all(|corner| corner.is_finite())) {
            return Err(blame(format!("a corner of triangle {} is not a number", index + 1)));
        }
        let corners = triangles.iter().flatten();
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        if !low.cmplt(high).any() {
            return Err(blame("it holds no triangles with any size".into()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().replace('_', " ");
        Ok(Self { name, triangles, count, low: low.as_dvec3(), high: high.as_dvec3(), usual_up })
    }

    pub fn size(&self) -> DVec3 {
        self.high - self.low
    }
}
