//! Small files that only save the user from choosing the same thing again.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::{Source, from_inline_ron, write_whole};

/// The kinds of file that a user opens and saves by name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum UserFile {
    Save,
    Map,
    Dispute,
}

/// Says that the user has opened or saved a file.
#[derive(Message, Clone, Debug)]
pub struct FileUsed(pub UserFile, pub PathBuf);

/// What the file holds. One that is missing or damaged holds the default.
pub fn recall<T: DeserializeOwned + Default>(path: &Path) -> T {
    let source = Source::read(path).ok();
    source
        .and_then(|source| from_inline_ron(&source.text).ok())
        .unwrap_or_default()
}

/// A failure loses no work, so it is not reported.
pub fn remember(path: &Path, choices: &impl Serialize) {
    if let Ok(text) = ron::ser::to_string_pretty(choices, ron::ser::PrettyConfig::default()) {
        write_whole(path, text).ok();
    }
}
