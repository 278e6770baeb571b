//! Files that are dropped on the window: each goes where its kind belongs.

use std::path::PathBuf;

use super::{BuilderAct, EditorAct, Intent, Screen, Shell};
use crate::content::{Kind, Problem, SPREADSHEET_EXTENSIONS, Source};
use crate::dispute::Dispute;
use crate::import::{MESH_EXTENSIONS, PHOTO_EXTENSIONS, has_extension};

impl Shell {
    pub(super) fn open_dropped(&mut self, paths: Vec<PathBuf>) -> Result<(), Problem> {
        let meshes: Vec<PathBuf> = paths
            .iter()
            .filter(|path| has_extension(path, &MESH_EXTENSIONS))
            .cloned()
            .collect();
        let Some(path) = paths.into_iter().next() else {
            return Ok(());
        };
        let editing_a_card = matches!(self.screen, Screen::Builder)
            && self
                .builder
                .as_ref()
                .is_some_and(|builder| builder.draft.is_some());
        let intent = if has_extension(&path, &SPREADSHEET_EXTENSIONS) {
            Intent::Builder(BuilderAct::Import(path))
        } else if editing_a_card {
            match meshes.into_iter().next() {
                Some(mesh) => Intent::Builder(BuilderAct::Miniature(mesh)),
                None => Intent::Builder(BuilderAct::Picture(path)),
            }
        } else if !meshes.is_empty() {
            Intent::Editor(EditorAct::Import(meshes))
        } else if has_extension(&path, &PHOTO_EXTENSIONS) {
            Intent::Editor(EditorAct::Trace(Some(path)))
        } else {
            let unknown = || {
                Problem::in_file(
                    path.display(),
                    "this is no map, save, dispute, mesh, picture or spreadsheet",
                )
            };
            if !has_extension(&path, &["ron"]) {
                return Err(unknown());
            }
            let source = Source::read(&path)?;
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
