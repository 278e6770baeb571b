//! Other programs' files, turned into ours: meshes into terrain, and photographs into tracings.

mod art;
mod colour;
mod fit;
mod gltf;
mod mesh;
mod miniatures;
mod neighbours;
mod obj;
mod photo;
mod progress;
mod reduce;
mod simplify;
mod soup;
mod split;
mod stance;
mod stl;
mod surface;
mod terrain;
mod terrain_mesh;
mod text;
mod texture;
mod three_mf;
mod warnings;

pub use art::Art;
pub use fit::{Fit, MESH_UNITS, Up, unit_named};
pub use mesh::{MESH_EXTENSIONS, Mesh};
pub use miniatures::ReadMiniature;
pub use photo::{PHOTO_EXTENSIONS, Perspective, Photo};
pub use progress::Progress;
pub use reduce::{Budget, Reduced, reduce};
pub use terrain::Imported;
pub use terrain_mesh::TerrainMesh;

use std::path::Path;

/// Whether a file's name ends in one of these, in any letter case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| {
        extensions
            .iter()
            .any(|extension| own.eq_ignore_ascii_case(extension))
    })
}
