//! The content that is built into the program, and what the user's folder adds to it.

use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::{Home, Problem, Source};

/// How many folders within folders are looked into.
const DEEPEST: usize = 4;

static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");
static UNITS: Dir = include_dir!("$CARGO_MANIFEST_DIR/units");

/// The text of every map and unit file, built-in ones first.
#[derive(Clone, Debug, Default)]
pub struct Library {
    pub sources: Vec<Source>,
    /// The user's files that could not even be read.
    pub problems: Vec<Problem>,
    /// The user's folder, if its files are among the sources.
    pub home: Option<Home>,
}

impl Library {
    pub fn built_in() -> Self {
        let mut library = Self::default();
        library.add_built_in("maps", &MAPS);
        library.add_built_in("units", &UNITS);
        library
    }

    /// The built-in factions, squads and turret, without the maps.
    pub fn built_in_units() -> Self {
        let mut library = Self::default();
        library.add_built_in("units", &UNITS);
        library
    }

    /// The built-in content and the user's.
    pub fn open(home: &Home) -> Self {
        let mut library = Self::built_in();
        library.home = Some(home.clone());
        library.add_folder(&home.maps(), DEEPEST);
        library.add_folder(&home.units(), DEEPEST);
        library
    }

    pub fn of_folder(folder: &Path) -> Self {
        let mut library = Self::default();
        library.add_folder(folder, DEEPEST);
        library
    }

    /// The paths of the user's files in the library.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.sources.iter().filter_map(|source| source.path.clone())
    }

    fn add_built_in(&mut self, root: &str, folder: &Dir) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.add_built_in(root, inner),
                DirEntry::File(file) => {
                    self.sources.push(Source::decode(
                        format!("{root}/{}", file.path().display()),
                        file.contents(),
                    ));
                }
            }
        }
    }

    fn add_folder(&mut self, folder: &Path, depth: usize) {
        // The folder need not exist.
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.sort();
        for path in paths {
            if path.is_dir() && depth > 0 {
                self.add_folder(&path, depth - 1);
            } else if path
                .extension()
                .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
            {
                match Source::read(&path) {
                    Ok(source) => self.sources.push(source),
                    Err(problem) => self.problems.push(problem),
                }
            }
        }
    }
}
