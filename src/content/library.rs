//! The content that is built into the program, and what the user's folder adds to it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use include_dir::{Dir, DirEntry, include_dir};

use super::{Home, Problem, Source, unknown_name};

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
}

impl Library {
    pub fn built_in() -> Self {
        let mut library = Self::default();
        library.add_built_in("maps", &MAPS);
        library.add_built_in("units", &UNITS);
        library
    }

    /// The built-in content and the user's.
    pub fn open(home: &Home) -> Self {
        let mut library = Self::built_in();
        library.add_folder(&home.maps(), DEEPEST);
        library.add_folder(&home.units(), DEEPEST);
        library
    }

    pub fn of_folder(folder: &Path) -> Self {
        let mut library = Self::default();
        library.add_folder(folder, DEEPEST);
        library
    }

    fn add_built_in(&mut self, root: &str, folder: &Dir) {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => self.add_built_in(root, inner),
                DirEntry::File(file) => {
                    self.sources.push(Source::decode(format!("{root}/{}", file.path().display()), file.contents()));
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
            } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")) {
                match Source::read(&path) {
                    Ok(source) => self.sources.push(source),
                    Err(problem) => self.problems.push(problem),
                }
            }
        }
    }
}

/// One named thing on a [`Shelf`].
#[derive(Debug)]
pub struct Entry<T> {
    pub name: String,
    /// Its name in lower case, and that of its file.
    key: String,
    stem: String,
    /// Built-in content has none.
    pub path: Option<PathBuf>,
    pub item: Arc<T>,
}

/// Things of one kind, found by name or by file name, in any letter case.
#[derive(Debug)]
pub struct Shelf<T> {
    what: &'static str,
    entries: Vec<Entry<T>>,
    /// The text of the file that was read last, and its thing. Battles on one map then share what is known of it.
    last_read: Mutex<Option<(String, Arc<T>)>>,
}

impl<T> Shelf<T> {
    /// `what` is the word for one of its things.
    pub fn new(what: &'static str) -> Self {
        Self { what, entries: Vec::new(), last_read: Mutex::default() }
    }

    /// A later thing replaces an earlier one of the same name, so the user's win over ours.
    pub fn add(&mut self, name: &str, source: &Source, item: T) {
        let stem = Path::new(&source.file).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let entry = Entry {
            name: name.into(),
            key: name.to_lowercase(),
            stem,
            path: source.path.clone(),
            item: Arc::new(item),
        };
        match self.entries.iter_mut().find(|known| known.key == entry.key) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
    }

    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    pub fn find(&self, name: &str) -> Option<&Entry<T>> {
        let wanted = name.trim().to_lowercase();
        let by_name = self.entries.iter().find(|entry| entry.key == wanted);
        by_name.or_else(|| self.entries.iter().find(|entry| entry.stem == wanted))
    }

    pub fn named(&self, name: &str) -> Result<Arc<T>, String> {
        self.find(name).map(|entry| entry.item.clone()).ok_or_else(|| {
            let names: Vec<&str> = self.entries.iter().map(|entry| entry.name.as_str()).collect();
            unknown_name(self.what, name, &names)
        })
    }

    /// The thing in the file at `name` if there is such a file, otherwise the one of that name.
    pub fn file_or_named(
        &self,
        name: &str,
        load: impl FnOnce(&Source) -> Result<T, Problem>,
    ) -> Result<Arc<T>, Problem> {
        let path = Path::new(name);
        match self.named(name) {
            Ok(item) if !path.is_file() => Ok(item),
            Err(cause) if !path.is_file() && !name.to_lowercase().ends_with(".ron") => Err(Problem::new(cause)),
            _ => {
                let source = Source::read(path)?;
                let mut last = self.last_read.lock().unwrap_or_else(PoisonError::into_inner);
                let known = last.take().filter(|last| last.0 == source.text);
                let item = known.map_or_else(|| load(&source).map(Arc::new), |known| Ok(known.1))?;
                *last = Some((source.text, item.clone()));
                Ok(item)
            }
        }
    }
}
