//! The user's folder, and writes that happen whole or not at all.

use std::io::Write;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::Problem;

/// Where the user's maps, units, saves and settings live.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// `SANDTABLE_HOME` if it is set, otherwise the platform's data folder.
    pub fn find() -> Self {
        let chosen = std::env::var_os("SANDTABLE_HOME").filter(|folder| !folder.is_empty());
        let platform = || directories::ProjectDirs::from("", "", "Sandtable").map(|dirs| dirs.data_dir().into());
        Self(chosen.map(PathBuf::from).or_else(platform).unwrap_or_else(|| ".sandtable".into()))
    }

    pub fn maps(&self) -> PathBuf {
        self.0.join("maps")
    }

    pub fn units(&self) -> PathBuf {
        self.0.join("units")
    }

    /// Cards' pictures and miniatures.
    pub fn art(&self) -> PathBuf {
        self.units().join("art")
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn disputes(&self) -> PathBuf {
        self.0.join("disputes")
    }

    /// The editor's "My terrain".
    pub fn terrain(&self) -> PathBuf {
        self.0.join("terrain")
    }

    /// The editor's work in progress.
    pub fn editor(&self) -> PathBuf {
        self.0.join("editor")
    }

    pub fn autosave(&self) -> PathBuf {
        self.saves().join("autosave.ron")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.ron")
    }
}

/// A path in a folder, as like `name` as can be, that no file has yet.
pub fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let name = safe_file_name(name);
    let (mut path, mut number) = (folder.join(format!("{name}.{extension}")), 1);
    while path.exists() {
        number += 1;
        path = folder.join(format!("{name} {number}.{extension}"));
    }
    path
}

/// Replaces a file. If that fails part-way, the old file is still there, whole.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    let write = || {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        if path.is_dir() {
            return Err(std::io::ErrorKind::IsADirectory.into());
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents.as_ref())?;
        file.commit()
    };
    write().map_err(|error| Problem::in_file(path.display(), format!("could not be written: {error}")))
}

/// A name that means one file in one folder on every platform, and is as like `name` as can be.
pub fn safe_file_name(name: &str) -> String {
    const MOST_BYTES: usize = 120;
    let kept = |c: char| if c.is_control() || "/\\:*?\"<>|".contains(c) { '-' } else { c };
    let name: String = name.chars().map(kept).collect();
    let name = name[..name.floor_char_boundary(MOST_BYTES)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_uppercase();
    let device =
        ["CON", "PRN", "AUX", "NUL", "COM", "LPT"].contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    match name {
        "" => "Untitled".into(),
        _ if device => format!("_{name}"),
        _ => name.into(),
    }
}
