//! Files that are dropped on the window: each goes where its kind belongs.

use std::path::PathBuf;

use super::{EditorAct, Intent, Shell};
use crate::content::{Kind, Problem, Source};
use crate::dispute::Dispute;
use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS, has_extension};

impl Shell {
    pub(super) fn open_dropped(&mut self, paths: Vec<PathBuf>) -> Result<(), Problem> {
        let meshes: Vec<PathBuf> = paths.iter().filter(|path| has_extension(path, &MESH_EXTENSIONS)).cloned().collect();
        let Some(path) = paths.into_iter().next() else { return Ok(()) };
        let intent = if !meshes.is_empty() {
            Intent::Editor(EditorAct::Import(meshes))
        } else if has_extension(&path, &PHOTO_EXTENSIONS) {
            Intent::Editor(EditorAct::Trace(Some(path)))
        } else {
            let unknown = || Problem::in_file(path.display(), "this is no map, save, dispute, mesh or picture");
            let source = Source::read(Some(&path).filter(|path| has_extension(path, &["ron"])).ok_or_else(unknown)?)?;
            match source.kind()? {
                Kind::Map => Intent::Editor(EditorAct::Open(source.file)),
                Kind::Save => Intent::Load(path),
                Kind::Dispute => Intent::OpenLab(Some(Box::new(Dispute::load(&source)?))),
                _ => return Err(unknown()),
            }
        };
        self.intend(intent);
        Ok(())
    }
}
