//! The miniatures in the art folder: bringing a mesh or a standee in, and reading it back.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use serde::Deserialize;

use super::photo::read_picture;
use super::{Art, Budget, Fit, Mesh, Progress, Up, has_extension, reduce};
use crate::content::{Problem, decode, from_inline_ron, read_bytes};
use crate::engine::Figure;
use crate::engine::figure::OwnMiniature;
use crate::geometry::Body;
use crate::geometry::mesh::{Packed, Painted, SharedMesh};
use crate::miniature::{Casting, MOST_TRIANGLES, standee, stock};

/// Not `ron`, since every such file under the units' folder is read as cards.
const EXTENSION: &str = "mini";
const FORMAT: u32 = 1;
const MOST_MEGABYTES: u64 = 32;
/// How far a miniature may be from its original, as a share of its height, if that takes no more
/// than its triangles. On a model 32 mm tall it is a twentieth of a millimetre.
const ERROR: f64 = 0.0015;
const TEXTURE_BYTES: usize = 400_000;
/// How many castings are kept for when they are next asked for.
const MOST_KEPT: usize = 64;

#[derive(Deserialize)]
#[serde(rename = "Miniature", deny_unknown_fields)]
struct MiniatureFile {
    format: u32,
    mesh: Packed,
}

/// A mesh file, simplified to be a miniature. It has z up, and faces towards -y.
pub struct ReadMiniature {
    pub mesh: Painted,
    /// What was missing from the file, such as a texture.
    pub warnings: Vec<String>,
}

impl ReadMiniature {
    /// Reads a mesh, and guesses which way up it stands.
    pub fn read(file: &Path, progress: &Progress) -> Result<Self, Problem> {
        let meshes = [progress.stage(0.0..0.3, || Mesh::read(file, progress))?];
        let up = Fit::guess(&meshes).up;
        progress.stage(0.3..1.0, || Self::simplified(file, &meshes, up, progress))
    }

    fn simplified(
        file: &Path,
        meshes: &[Mesh; 1],
        up: Up,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let blame = |cause| Problem::in_file(file.display(), cause);
        let size = Fit { scale: 1.0, up }.size(meshes);
        Casting::check_proportions(size.as_vec3()).map_err(blame)?;
        let [mesh] = meshes;
        let scale = 1.0 / size.z;
        let budget = Budget {
            error: ERROR,
            triangles: MOST_TRIANGLES,
            texture_bytes: TEXTURE_BYTES,
        };
        let reduced = reduce(&mesh.upright(Fit { scale, up }), budget, progress).map_err(blame)?;
        Ok(Self {
            mesh: reduced.painted,
            warnings: mesh.warnings.clone(),
        })
    }

    /// Reads a picture, and cuts a standee out of it.
    pub fn standee(file: &Path) -> Result<Self, Problem> {
        let blame = |cause| Problem::in_file(file.display(), cause);
        let mesh = standee(&read_picture(file)?.into_rgba8()).map_err(blame)?;
        let (low, high) = mesh.bounds();
        Casting::check_proportions(high - low).map_err(blame)?;
        Ok(Self {
            mesh,
            warnings: Vec::new(),
        })
    }
}

/// A casting that has been read, and what tells whether its file has changed since.
struct Kept {
    path: PathBuf,
    stamp: (u64, Option<SystemTime>),
    casting: Arc<Casting>,
}

impl Art<'_> {
    /// Stores a miniature in the art folder under a name like that of `source`, and returns the name.
    pub fn add_miniature(&self, source: &Path, mesh: &Painted) -> Result<String, Problem> {
        let mesh = SharedMesh::new(mesh, Vec::new())
            .map_err(|cause| Problem::in_file(source.display(), cause))?;
        let text = format!("Miniature(format: {FORMAT}, mesh: {})\n", mesh.text());
        self.add(source, EXTENSION, text.into_bytes())
    }

    /// A card's miniature at the size of a body: its own if it has one, and otherwise its figure.
    pub fn miniature(
        &self,
        figure: Figure,
        own: Option<&OwnMiniature>,
        body: Body,
    ) -> Result<Painted, Problem> {
        Ok(match own {
            Some(own) => self.casting(&own.file)?.miniature(own.finish, body),
            None => stock(figure, body),
        })
    }

    /// The miniature of this name. Reading and priming one is slow, and the table, the portraits and
    /// every battle of a simulation ask for the same few, so the latest are kept.
    pub fn casting(&self, name: &str) -> Result<Arc<Casting>, Problem> {
        static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());
        let all_kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let path = self.path_of(name)?;
        let stamp = path
            .metadata()
            .map_or((0, None), |file| (file.len(), file.modified().ok()));
        let is_current = |kept: &&Kept| kept.path == path && kept.stamp == stamp;
        if let Some(kept) = all_kept().iter().find(is_current) {
            return Ok(kept.casting.clone());
        }

        let casting = Casting::new(stored_mesh(&path)?)
            .map(Arc::new)
            .map_err(|cause| Problem::in_file(path.display(), cause))?;
        let mut kept = all_kept();
        if kept.len() >= MOST_KEPT {
            kept.remove(0);
        }
        kept.push(Kept {
            path,
            stamp,
            casting: casting.clone(),
        });
        Ok(casting)
    }
}

fn stored_mesh(path: &Path) -> Result<Painted, Problem> {
    let progress = Progress::default();
    // Sandtable 0.1 kept each miniature as an STL file that it had already stood upright.
    if has_extension(path, &["stl"]) {
        let meshes = [Mesh::read(path, &progress)?];
        return Ok(ReadMiniature::simplified(path, &meshes, Up::Z, &progress)?.mesh);
    }
    if !has_extension(path, &[EXTENSION]) {
        return Ok(ReadMiniature::read(path, &progress)?.mesh);
    }

    let damaged = |cause| Problem::in_file(path.display(), format!("it is damaged: {cause}"));
    let bytes = read_bytes(path, MOST_MEGABYTES)?;
    let file: MiniatureFile = from_inline_ron(&decode(&bytes)).map_err(damaged)?;
    if file.format > FORMAT {
        let cause = "it was made by a newer Sandtable";
        return Err(Problem::in_file(path.display(), cause));
    }
    let mesh = SharedMesh::unpack(file.mesh).map_err(damaged)?;
    Ok(mesh.painted().clone())
}
