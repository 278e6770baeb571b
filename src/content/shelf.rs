//! Things of one kind, found by name or by file.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Label, Named, Problem, Source, name_key, unknown_name};

/// One named thing on a [`Shelf`].
#[derive(Debug)]
pub struct Entry<T> {
    pub label: Label,
    /// The user's file that the thing is in. Built-in content has none.
    pub path: Option<PathBuf>,
    pub item: Arc<T>,
    /// A name or a file that means this thing, whatever else the library holds.
    pub reference: String,
    /// The [`name_key`] of the label.
    key: String,
    /// The [`name_key`] of the file's name, without its extension.
    stem: String,
}

/// A list of things of one kind, whose names are found in any letter case.
#[derive(Debug)]
pub struct Shelf<T> {
    what: &'static str,
    entries: Vec<Entry<T>>,
    /// The text of the file that was read last, and its thing. Battles on one map then share what
    /// is known of it.
    last_read: Mutex<Option<(String, Arc<T>)>>,
}

impl<T> Shelf<T> {
    /// An empty shelf. `what` is the word that messages use for one of its things.
    pub fn new(what: &'static str) -> Self {
        Self {
            what,
            entries: Vec::new(),
            last_read: Mutex::default(),
        }
    }

    /// Adds a thing. `name` is the thing's own, which its label qualifies where it is shared.
    pub fn add(&mut self, name: &str, label: Label, source: &Source, item: T) {
        let reference = match &source.path {
            Some(path) => path.display().to_string(),
            None => Named { name, path: None }.qualified(),
        };
        let stem = Path::new(&source.file).file_stem().unwrap_or_default();
        self.entries.push(Entry {
            key: name_key(&label.text),
            stem: name_key(&stem.to_string_lossy()),
            label,
            path: source.path.clone(),
            item: Arc::new(item),
            reference,
        });
    }

    pub fn entries(&self) -> &[Entry<T>] {
        &self.entries
    }

    /// Finds a thing by its label, or else by its reference or the name of its file.
    pub fn find(&self, name: &str) -> Option<&Entry<T>> {
        let wanted = name_key(name);
        let by_label = self.entries.iter().find(|entry| entry.key == wanted);
        by_label.or_else(|| {
            let matching =
                |entry: &&Entry<T>| entry.stem == wanted || name_key(&entry.reference) == wanted;
            self.entries
                .iter()
                .filter(matching)
                .min_by_key(|entry| entry.label.displaced)
        })
    }

    pub fn named(&self, name: &str) -> Result<Arc<T>, String> {
        self.find(name)
            .map(|entry| entry.item.clone())
            .ok_or_else(|| {
                let names: Vec<&str> = self
                    .entries
                    .iter()
                    .map(|entry| entry.label.text.as_str())
                    .collect();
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
            Err(cause) if !path.is_file() && !name.to_lowercase().ends_with(".ron") => {
                Err(Problem::new(cause))
            }
            _ => {
                let source = Source::read(path)?;
                let mut last = self
                    .last_read
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner);
                let item = match last.take() {
                    Some((text, item)) if text == source.text => item,
                    _ => Arc::new(load(&source)?),
                };
                *last = Some((source.text, item.clone()));
                Ok(item)
            }
        }
    }
}
