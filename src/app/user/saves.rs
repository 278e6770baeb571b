//! The folder of saves.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::content::{Home, Problem, Source, unused_path, write_whole};
use crate::rules::Rulebooks;
use crate::rules::autosave::is_autosave;

pub struct SaveListing {
    pub name: String,
    pub path: PathBuf,
    pub modified: Option<SystemTime>,
}

/// The files of ours in a folder, the newest first.
pub fn list_saves(folder: &Path) -> Vec<SaveListing> {
    let paths = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut saves: Vec<SaveListing> = paths
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        })
        .map(|path| SaveListing {
            name: path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            modified: path
                .metadata()
                .and_then(|metadata| metadata.modified())
                .ok(),
            path,
        })
        .collect();
    saves.sort_by_key(|save| std::cmp::Reverse(save.modified));
    saves
}

/// Moves a save to the folder of deleted ones, where nothing replaces it. Returns its new path.
pub fn delete_save(home: &Home, path: &Path, rulebooks: &Rulebooks) -> Result<PathBuf, Problem> {
    let failed = |error: std::io::Error| {
        Problem::in_file(path.display(), format!("could not be deleted: {error}"))
    };
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let folder = home.saves().join("deleted");
    std::fs::create_dir_all(&folder).map_err(failed)?;
    let kept = unused_path(&folder, &name, "ron");
    // An autosave's meshes lie beside it, so it is written anew with them inside.
    if is_autosave(&name)
        && let Ok(game) = Source::read(path).and_then(|source| rulebooks.load(&source))
    {
        write_whole(&kept, game.save()?)?;
        std::fs::remove_file(path).map_err(failed)?;
    } else {
        std::fs::rename(path, &kept).map_err(failed)?;
    }
    Ok(kept)
}

/// Moves a deleted save back among the saves, over no other. Returns its new path.
pub fn restore_save(home: &Home, kept: &Path, name: &str) -> Result<PathBuf, Problem> {
    let path = unused_path(&home.saves(), name, "ron");
    match std::fs::rename(kept, &path) {
        Ok(()) => Ok(path),
        Err(error) => Err(Problem::in_file(
            kept.display(),
            format!("could not be put back: {error}"),
        )),
    }
}
