//! The autosave, which the window and a host both write, and the names of other saves.

use std::path::{Path, PathBuf};

use super::Rulebooks;
use crate::content::{Home, Problem, Source, safe_file_name, store, store_latest, unused_path};
use crate::engine::{Game, Viewer};
use crate::geometry::LengthUnit;

/// The save that a finished battle becomes when the next one begins. Earlier finished battles are
/// its backups.
const LAST_FINISHED: &str = "Last finished battle";

pub fn is_autosave(name: &str) -> bool {
    let unnumbered = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    unnumbered.eq_ignore_ascii_case("autosave")
}

/// Where a save of this name goes. Never an autosave, which the next decision would overwrite.
pub fn save_path(home: &Home, name: &str) -> PathBuf {
    let name = safe_file_name(name);
    let name = if is_autosave(&name) {
        format!("{name} copy")
    } else {
        name
    };
    home.saves().join(format!("{name}.ron"))
}

/// Names a battle by its map and its stage, such as "Cistern Yard, round 2".
pub fn describe_battle(game: &dyn Game) -> String {
    let view = game.view(Viewer::Everyone, LengthUnit::Inches);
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
    let failed = |error| {
        Problem::in_file(
            home.autosave().display(),
            format!("could not be set aside: {error}"),
        )
    };
    let path = match Source::read(&home.autosave()).and_then(|source| rulebooks.load(&source)) {
        Ok(game) if game.is_over() => {
            return store(&save_path(home, LAST_FINISHED), game.save()?).map(|_| None);
        }
        // Written anew, since a named save holds its meshes.
        Ok(game) => {
            let path = unused_path(&home.saves(), &describe_battle(game.as_ref()), "ron");
            store(&path, game.save()?)?;
            std::fs::remove_file(home.autosave()).map_err(failed)?;
            path
        }
        Err(_) => {
            let path = unused_path(&home.saves(), "Unreadable autosave", "ron");
            std::fs::rename(home.autosave(), &path).map_err(failed)?;
            path
        }
    };
    Ok(path.file_stem().map(|stem| stem.to_string_lossy().into()))
}

/// The meshes go beside the autosave, so that they are not written again after every command.
pub fn store_autosave(path: &Path, game: &dyn Game) -> Result<(), Problem> {
    store_latest(path, &game.written()?.linked(path)?)
}
