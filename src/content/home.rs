//! The user's folder, and names for the files in it.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// How many windows at once have an autosave of their own.
const MOST_WINDOWS: u8 = 32;

/// Where the user's maps, units, saves and settings live.
#[derive(Clone, Debug)]
pub struct Home {
    folder: PathBuf,
    /// Which autosave is this program's. The first is 1.
    window: u8,
    /// The lock that keeps other programs from that autosave until this program ends.
    _lock: Option<Arc<File>>,
}

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            window: 1,
            _lock: None,
        }
    }

    /// `SANDTABLE_HOME` if it is set, otherwise the platform's data folder.
    pub fn find() -> Self {
        let chosen = std::env::var_os("SANDTABLE_HOME").filter(|folder| !folder.is_empty());
        let platform = || {
            directories::ProjectDirs::from("", "", "Sandtable").map(|dirs| dirs.data_dir().into())
        };
        Self::at(
            chosen
                .map(PathBuf::from)
                .or_else(platform)
                .unwrap_or_else(|| ".sandtable".into()),
        )
    }

    pub fn maps(&self) -> PathBuf {
        self.folder.join("maps")
    }

    pub fn units(&self) -> PathBuf {
        self.folder.join("units")
    }

    /// Cards' pictures and miniatures.
    pub fn art(&self) -> PathBuf {
        self.units().join("art")
    }

    pub fn saves(&self) -> PathBuf {
        self.folder.join("saves")
    }

    pub fn disputes(&self) -> PathBuf {
        self.folder.join("disputes")
    }

    pub fn sight_rules(&self) -> PathBuf {
        self.folder.join("sight-rules")
    }

    /// The editor's "My terrain".
    pub fn terrain(&self) -> PathBuf {
        self.folder.join("terrain")
    }

    /// The editor's work in progress.
    pub fn editor(&self) -> PathBuf {
        self.folder.join("editor")
    }

    pub fn autosave(&self) -> PathBuf {
        self.saves().join(self.window_file_name("autosave", "ron"))
    }

    /// The editor's map, while that is not saved.
    pub fn unsaved(&self) -> PathBuf {
        self.editor().join(self.window_file_name("unsaved", "ron"))
    }

    /// The invitation and the seats of the hosted battle that the autosave holds.
    pub fn hosted(&self) -> PathBuf {
        self.apart().join(self.window_file_name("hosted", "ron"))
    }

    /// What is kept for playing with someone at another PC.
    pub fn apart(&self) -> PathBuf {
        self.folder.join("apart")
    }

    /// Makes that folder. It holds keys, so the other users of the PC cannot look into it.
    pub fn make_apart(&self) -> std::io::Result<()> {
        std::fs::create_dir_all(self.apart())?;
        #[cfg(unix)]
        std::fs::set_permissions(
            self.apart(),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        Ok(())
    }

    pub fn crash_report(&self) -> PathBuf {
        self.folder.join(self.window_file_name("crash", "txt"))
    }

    fn window_file_name(&self, stem: &str, extension: &str) -> String {
        if self.window == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem} {}.{extension}", self.window)
        }
    }

    /// Claims an autosave that no other running program has. Of the free ones, it takes the one
    /// that was written last.
    pub fn claimed(self) -> Self {
        let mut windows: Vec<Self> = (1..=MOST_WINDOWS)
            .map(|window| Self {
                window,
                ..self.clone()
            })
            .collect();
        windows.sort_by_cached_key(|home| {
            let written = home.autosave().metadata().and_then(|file| file.modified());
            std::cmp::Reverse(written.ok())
        });
        for home in windows {
            let path = self.folder.join(home.window_file_name(".window", "lock"));
            let file = std::fs::create_dir_all(&self.folder).and_then(|()| File::create(path));
            let locked = file
                .map_err(TryLockError::Error)
                .and_then(|file| file.try_lock().map(|()| file));
            match locked {
                Ok(file) => {
                    return Self {
                        _lock: Some(Arc::new(file)),
                        ..home
                    };
                }
                Err(TryLockError::WouldBlock) => {}
                // The folder is read-only, or has no locks. The first write says what is wrong, if
                // anything is.
                Err(TryLockError::Error(_)) => return home,
            }
        }
        self
    }

    pub fn settings(&self) -> PathBuf {
        self.folder.join("settings.ron")
    }

    /// The choices of the last battle that was set up.
    pub fn last_battle(&self) -> PathBuf {
        self.folder.join("last-battle.ron")
    }

    /// The folders that the file browser was last in.
    pub fn last_folders(&self) -> PathBuf {
        self.folder.join("last-folders.ron")
    }

    /// The files that the title screen lists.
    pub fn recent_files(&self) -> PathBuf {
        self.folder.join("recent-files.ron")
    }

    /// The record of lessons and tours.
    pub fn learned(&self) -> PathBuf {
        self.folder.join("learned.ron")
    }
}

/// A path in a folder, as like `name` as can be, that no file has yet.
pub fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    let name = safe_file_name(name);
    let mut path = folder.join(format!("{name}.{extension}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{name} {number}.{extension}"));
    }
    path
}

/// A name that means one file in one folder on every platform, and is as like `name` as can be.
pub fn safe_file_name(name: &str) -> String {
    const MOST_BYTES: usize = 120;
    let kept = |c: char| {
        if c.is_control() || "/\\:*?\"<>|".contains(c) {
            '-'
        } else {
            c
        }
    };
    let name: String = name.chars().map(kept).collect();
    let name = name[..name.floor_char_boundary(MOST_BYTES)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or_default().to_uppercase();
    let device = ["CON", "PRN", "AUX", "NUL", "COM", "LPT"]
        .contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    match name {
        "" => "Untitled".into(),
        _ if device => format!("_{name}"),
        _ => name.into(),
    }
}
