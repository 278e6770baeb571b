//! A mesh file's triangles and colours, whatever its format.

use std::path::Path;

use parry3d::glamx::Vec3;

use super::fit::Conventions;
use super::soup::Soup;
use super::split::split;
use super::warnings::Warnings;
use super::{Fit, Progress, gltf, has_extension, obj, stl, three_mf};
use crate::content::{Problem, read_bytes};
use crate::geometry::DVec3;
use crate::geometry::mesh::Painted;

pub const MESH_EXTENSIONS: [&str; 5] = ["stl", "obj", "gltf", "glb", "3mf"];

pub(super) const MOST_MEGABYTES: u64 = 512;
pub(super) const UNPACKS_TOO_LARGE: &str = "it would unpack past the limit of 512 MB";

pub(super) type Triangle = [Vec3; 3];

/// Triangles in the file's own numbers and axes.
#[derive(Debug)]
pub struct Mesh {
    /// A name made from that of the file.
    pub name: String,
    pub(super) painted: Painted,
    /// The number of triangles in the file. A polygon counts as all its triangles, even any that
    /// have no area.
    pub count: usize,
    /// What was left out, such as a texture that is missing. Each is a sentence.
    pub warnings: Vec<String>,
    /// The share of its file's triangles that it has: 1, unless it is one of several parts.
    pub(super) share: f64,
    pub(super) low: DVec3,
    pub(super) high: DVec3,
    pub(super) conventions: Conventions,
}

/// What the reader of one format finds in a file.
pub(super) struct Contents {
    pub soup: Soup,
    /// The number of triangles, counted as for [`Mesh::count`].
    pub count: usize,
    pub conventions: Conventions,
    pub warnings: Warnings,
}

pub(super) fn bounds(meshes: &[Mesh]) -> (DVec3, DVec3) {
    meshes
        .iter()
        .fold((DVec3::MAX, DVec3::MIN), |(low, high), mesh| {
            (low.min(mesh.low), high.max(mesh.high))
        })
}

impl Mesh {
    pub fn read(path: &Path, progress: &Progress) -> Result<Self, Problem> {
        let blame = |cause: String| Problem::in_file(path.display(), cause);
        let contents = progress.stage(0.0..0.9, || Contents::read(path, progress))?;
        let painted = contents.soup.welded();
        progress.reach(1.0).map_err(blame)?;
        let (low, high) = painted.bounds();
        if !low.cmplt(high).any() {
            return Err(blame("it holds no triangles with any size".into()));
        }
        if !(high - low).is_finite() {
            return Err(blame("its numbers are too large to be a model's".into()));
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let warnings = contents.warnings.into_list().into_iter();
        Ok(Self {
            name: name.replace('_', " "),
            painted,
            count: contents.count,
            warnings: warnings.map(|cause| format!("{file}: {cause}")).collect(),
            share: 1.0,
            low: low.as_dvec3(),
            high: high.as_dvec3(),
            conventions: contents.conventions,
        })
    }

    /// The name for a map of it, which cannot be empty.
    pub fn map_name(&self) -> &str {
        match self.name.trim() {
            "" => "Imported",
            name => name,
        }
    }

    pub fn size(&self) -> DVec3 {
        self.high - self.low
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let triangles = self.painted.triangles();
        triangles.map(|triangle| self.painted.corners(triangle))
    }

    /// The lowest corner of the box round it, once it is fitted.
    pub(super) fn corner(&self, fit: Fit) -> DVec3 {
        fit.apply(self.low).min(fit.apply(self.high))
    }

    /// The mesh in inches with z up, centred in plan and standing on z = 0.
    pub fn upright(&self, fit: Fit) -> Painted {
        let size = fit.apply(self.size()).abs();
        let foot = self.corner(fit) + size.with_z(0.0) / 2.0;
        let mut painted = self.painted.clone();
        for vertex in &mut painted.vertices {
            vertex.position = (fit.apply(vertex.position.as_dvec3()) - foot).as_vec3();
        }
        painted
    }

    /// Its loose parts, each where the file has it. Parts that touch, overlap or lie one within the
    /// other count as one. The first carries the file's warnings.
    pub fn parts(&self, progress: &Progress) -> Result<Vec<Self>, Problem> {
        let up = Fit::guess(std::slice::from_ref(self)).up;
        let parts = split(&self.painted, up, progress)
            .map_err(|cause| Problem::new(format!("{}: {cause}", self.name)))?;
        let is_whole = parts.len() == 1;
        let mut warnings = self.warnings.clone();
        let mut meshes = Vec::new();
        for (number, painted) in (1..).zip(parts) {
            let (low, high) = painted.bounds();
            let count = painted.triangle_count();
            meshes.push(Self {
                name: if is_whole {
                    self.name.clone()
                } else {
                    format!("{} {number}", self.name)
                },
                painted,
                count,
                warnings: std::mem::take(&mut warnings),
                share: self.share * count as f64 / self.painted.triangle_count() as f64,
                low: low.as_dvec3(),
                high: high.as_dvec3(),
                conventions: self.conventions,
            });
        }
        Ok(meshes)
    }
}

impl Contents {
    fn read(path: &Path, progress: &Progress) -> Result<Self, Problem> {
        let blame = |cause: String| Problem::in_file(path.display(), cause);
        if !has_extension(path, &MESH_EXTENSIONS) {
            return Err(blame(
                "a mesh is an STL, 3MF, OBJ, glTF or GLB file; export the model as one of those"
                    .into(),
            ));
        }
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        if bytes.is_empty() {
            return Err(blame("the file is empty".into()));
        }
        let contents = if has_extension(path, &["stl"]) {
            stl::read(&bytes, progress)
        } else if has_extension(path, &["obj"]) {
            obj::read(&bytes, path, progress)
        } else if has_extension(path, &["3mf"]) {
            three_mf::read(&bytes, progress)
        } else {
            gltf::read(&bytes, path, progress)
        };
        contents.map_err(blame)
    }
}
