//! Small files that only save the user from choosing the same thing again.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::content::{Source, from_inline_ron, write_whole};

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
