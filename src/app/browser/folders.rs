//! The folder in which a file dialog opens.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::FileKind;
use crate::app::user::{recall, remember};
use crate::content::Home;

/// Where the dialogs were when they last closed.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct LastFolders {
    /// The folder for each kind of file, by the kind's name.
    of_kind: BTreeMap<String, PathBuf>,
    /// The folder for a kind that has none yet.
    latest: Option<PathBuf>,
}

pub fn last_folder(home: &Home, kind: FileKind) -> Option<PathBuf> {
    let mut last: LastFolders = recall(&home.last_folders());
    [last.of_kind.remove(kind.name), last.latest]
        .into_iter()
        .flatten()
        .find(|folder| folder.is_dir())
}

pub fn remember_folder(home: &Home, kind: FileKind, folder: PathBuf) {
    let mut last: LastFolders = recall(&home.last_folders());
    last.of_kind.insert(kind.name.into(), folder.clone());
    last.latest = Some(folder);
    remember(&home.last_folders(), &last);
}
