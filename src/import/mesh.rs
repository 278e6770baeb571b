//! A mesh file's triangles, whatever its format.

use std::path::Path;

use parry3d::glamx::Vec3;

use super::fit::Conventions;
use super::{Progress, gltf, has_extension, obj, stl};
use crate::content::{Problem, read_bytes};
use crate::geometry::DVec3;

pub const MESH_EXTENSIONS: [&str; 4] = ["stl", "obj", "gltf", "glb"];

pub(super) const MOST_MEGABYTES: u64 = 512;
const MOST_TRIANGLES: usize = 5_000_000;

pub(super) type Triangle = [Vec3; 3];

/// Triangles in the file's own numbers and axes.
#[derive(Debug)]
pub struct Mesh {
    /// A name made from that of the file.
    pub name: String,
    pub(super) triangles: Vec<Triangle>,
    /// The number of triangles in the file. A polygon counts as all its triangles, even any that
    /// have no area.
    pub count: usize,
    pub(super) low: DVec3,
    pub(super) high: DVec3,
    pub(super) conventions: Conventions,
}

/// What the reader of one format finds in a file.
pub(super) struct Contents {
    pub triangles: Vec<Triangle>,
    /// The number of triangles, counted as for [`Mesh::count`].
    pub count: usize,
    pub conventions: Conventions,
}

pub(super) fn bounds(meshes: &[Mesh]) -> (DVec3, DVec3) {
    meshes
        .iter()
        .fold((DVec3::MAX, DVec3::MIN), |(low, high), mesh| {
            (low.min(mesh.low), high.max(mesh.high))
        })
}

pub(super) fn within_limit(triangles: usize) -> Result<(), String> {
    if triangles <= MOST_TRIANGLES {
        Ok(())
    } else {
        Err("it is over the limit of 5 million triangles".into())
    }
}

impl Mesh {
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, Problem> {
        let blame = |cause: String| Problem::in_file(path.display(), cause);
        if !has_extension(path, &MESH_EXTENSIONS) {
            return Err(blame(
                "a mesh is an STL, OBJ, glTF or GLB file; export the model as one of those".into(),
            ));
        }
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        if bytes.is_empty() {
            return Err(blame("the file is empty".into()));
        }

        let contents = if has_extension(path, &["stl"]) {
            stl::read(&bytes, progress)
        } else if has_extension(path, &["obj"]) {
            obj::read(&bytes, progress)
        } else {
            gltf::read(&bytes, path, progress)
        };
        let Contents {
            triangles,
            count,
            conventions,
        } = contents.map_err(blame)?;

        if let Some(index) = triangles
            .iter()
            .position(|corners| !corners.iter().all(|corner| corner.is_finite()))
        {
            return Err(blame(format!(
                "a corner of triangle {} is not a number",
                index + 1
            )));
        }
        let corners = triangles.iter().flatten();
        let (low, high) = corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), &at| {
            (low.min(at), high.max(at))
        });
        if !low.cmplt(high).any() {
            return Err(blame("it holds no triangles with any size".into()));
        }
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .replace('_', " ");
        Ok(Self {
            name,
            triangles,
            count,
            low: low.as_dvec3(),
            high: high.as_dvec3(),
            conventions,
        })
    }

    pub fn size(&self) -> DVec3 {
        self.high - self.low
    }
}
