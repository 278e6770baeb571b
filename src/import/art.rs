//! A card's own picture and miniature. Each is reduced, and kept in the user's art folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::{Fit, Mesh, Photo, Progress, stl};
use crate::content::{Home, Problem, beside, unused_path, write_whole};
use crate::geometry::DVec3;

const PICTURE_SIDE: u32 = 640;
/// A miniature's corners are merged on a grid of this many cells along its longest side.
const CELLS: f64 = 96.0;

/// The art folder of a user.
pub struct Art<'a>(pub &'a Home);

impl Art<'_> {
    /// Copies a picture into the art folder, and returns its name there.
    pub fn add_picture(&self, file: &Path) -> Result<String, Problem> {
        let jpeg = Photo::read(file)?.reduced(PICTURE_SIDE).to_jpeg()?;
        self.add(file, "jpg", jpeg)
    }

    /// Copies a mesh into the art folder, and returns its name there. It is kept upright and 1
    /// tall, with the middle of its underside at the origin.
    pub fn add_miniature(&self, file: &Path) -> Result<String, Problem> {
        let meshes = [Mesh::read(file, &Progress::default())?];
        let fit = Fit::guess(&meshes);
        let [mesh] = &meshes;
        let low = fit.apply(mesh.low).min(fit.apply(mesh.high));
        let size = fit.size(&meshes);
        if size.z * 20.0 < size.max_element() {
            return Err(Problem::in_file(
                file.display(),
                "it is too flat to stand for a model",
            ));
        }

        let mut corners: BTreeMap<[i32; 3], DVec3> = BTreeMap::new();
        let mut faces = BTreeSet::new();
        for triangle in mesh.triangles() {
            let mut cells = triangle.map(|corner| {
                let at = fit.apply(corner.as_dvec3()) - low;
                let cell = (at / size.max_element() * CELLS).as_ivec3().to_array();
                corners
                    .entry(cell)
                    .or_insert((at - size.with_z(0.0) / 2.0) / size.z);
                cell
            });
            if cells[0] != cells[1] && cells[1] != cells[2] && cells[2] != cells[0] {
                let first = (0..3).min_by_key(|&corner| cells[corner]).unwrap_or(0);
                cells.rotate_left(first);
                faces.insert(cells);
            }
        }

        let triangles = faces
            .iter()
            .map(|face| face.map(|cell| corners[&cell].as_vec3()));
        self.add(file, "stl", stl::write(triangles))
    }

    fn add(&self, like: &Path, extension: &str, contents: Vec<u8>) -> Result<String, Problem> {
        let stem = like.file_stem().unwrap_or_default().to_string_lossy();
        let path = unused_path(&self.0.art(), &stem, extension);
        write_whole(&path, contents)?;
        Ok(path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into())
    }

    /// The picture of this name. A card from someone else may name art that is not here, and then
    /// simply goes without.
    pub fn picture(&self, name: &str) -> Option<Photo> {
        Photo::read(&self.path_of(name)?).ok()
    }

    pub fn miniature(&self, name: &str) -> Option<Vec<[DVec3; 3]>> {
        let mesh = Mesh::read(&self.path_of(name)?, &Progress::default()).ok()?;
        let triangles = mesh
            .triangles()
            .map(|corners| corners.map(|at| at.as_dvec3()));
        Some(triangles.collect())
    }

    /// `None` if the name leads out of the art folder.
    fn path_of(&self, name: &str) -> Option<PathBuf> {
        beside(&self.0.art().join("card"), name).ok()
    }
}
