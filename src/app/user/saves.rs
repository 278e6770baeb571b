//! The folder of saves.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::content::{Home, safe_file_name};
use crate::engine::{Game, Viewer};
use crate::geometry::LengthUnit;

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

/// Names a battle by its map and its stage, such as "Cistern Yard, round 2".
pub fn describe_battle(game: &dyn Game) -> String {
    let view = game.view(Viewer::Both, LengthUnit::Inches);
    format!(
        "{}, {}",
        view.map.file.name,
        view.status.stage.to_lowercase()
    )
}
