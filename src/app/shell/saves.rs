//! The folder of saves, and the autosave in it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::content::{Home, Problem, Source, safe_file_name, store, unused_path};
use crate::engine::{Game, Viewer};
use crate::geometry::LengthUnit;
use crate::rules::Rulebooks;

/// The save that a finished battle becomes when the next one begins. Earlier finished battles are
/// its backups.
const LAST_FINISHED: &str = "Last finished battle";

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

/// Where a save of this name goes. Never an autosave, which the next decision would overwrite.
pub fn save_path(home: &Home, name: &str) -> PathBuf {
    let name = safe_file_name(name);
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let name = if unnumbered.eq_ignore_ascii_case("autosave") {
        format!("{name} copy")
    } else {
        name
    };
    home.saves().join(format!("{name}.ron"))
}

/// "Cistern Yard, round 2".
pub fn describe(game: &dyn Game) -> String {
    let view = game.view(Viewer::Both, LengthUnit::Inches);
    format!(
        "{}, {}",
        view.map.file.name,
        view.status.stage.to_lowercase()
    )
}

/// Moves the autosave out of the next battle's way. An unfinished battle, or one that cannot be
/// read, gets a name of its own, which is returned.
pub fn shelve_autosave(home: &Home, rulebooks: &Rulebooks) -> Result<Option<String>, Problem> {
    if !home.autosave().exists() {
        return Ok(None);
    }
    let opened =
        Source::read(&home.autosave()).and_then(|source| Ok((rulebooks.load(&source)?, source)));
    let name = match opened {
        Ok((game, source)) if game.is_over() => {
            return store(&save_path(home, LAST_FINISHED), source.text).map(|_| None);
        }
        Ok((game, _)) => describe(game.as_ref()),
        Err(_) => "Unreadable autosave".into(),
    };
    let path = unused_path(&home.saves(), &name, "ron");
    let failed = |error| {
        Problem::in_file(
            home.autosave().display(),
            format!("could not be set aside: {error}"),
        )
    };
    std::fs::rename(home.autosave(), &path).map_err(failed)?;
    Ok(path.file_stem().map(|stem| stem.to_string_lossy().into()))
}
