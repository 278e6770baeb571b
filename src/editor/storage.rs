//! Writing maps, and keeping unsaved work where a crash cannot take it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{
    Backup, FORMAT, Home, Kind, Map, MapFile, Problem, Source, Written, beside, open_or_set_aside,
    store, to_ron, write_whole,
};
use crate::import::Photo;

/// A map as the text of its file, with one piece, zone or marker to a line.
pub fn map_text(file: &MapFile) -> Result<String, Problem> {
    to_ron(Kind::Map, file, 2)
}

pub fn write_map(path: &Path, file: &MapFile) -> Result<Option<Backup>, Problem> {
    Map::new(file.clone()).map_err(Problem::new)?;
    store(path, map_text(file)?)
}

/// The picture that a map is traced from, which lies beside the map's file.
pub fn read_tracing(path: &Path, file: &MapFile) -> Result<Option<Photo>, Problem> {
    file.tracing
        .as_ref()
        .map(|tracing| Photo::read(&beside(path, &tracing.picture)?))
        .transpose()
}

/// The editor's map as it was after the last edit, if that was never saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Unsaved {
    format: u32,
    /// The file that it came from.
    #[serde(default)]
    pub origin: Option<PathBuf>,
    pub map: Arc<Map>,
}

impl Unsaved {
    pub fn new(origin: Option<PathBuf>, map: Arc<Map>) -> Self {
        Self {
            format: FORMAT,
            origin,
            map,
        }
    }

    pub fn load(source: &Source) -> Result<Self, Problem> {
        source.parse(Kind::Unsaved)
    }

    /// Reads the unsaved work, if any. A damaged file is set aside, so that the next edit does not
    /// overwrite it.
    pub fn open(home: &Home) -> Result<Option<Self>, Problem> {
        open_or_set_aside(&home.unsaved(), Self::load)
    }

    /// Writes the unsaved work, or removes the file if there is none.
    pub fn store(home: &Home, unsaved: Option<&Self>) -> Result<(), Problem> {
        let path = home.unsaved();
        match unsaved {
            Some(unsaved) => {
                let written = Written::new(Kind::Unsaved, unsaved, 3)?;
                write_whole(&path, written.linked(&path)?)
            }
            None if path.exists() => {
                std::fs::remove_file(&path).map_err(|error| Problem::in_file(path.display(), error))
            }
            None => Ok(()),
        }
    }
}
