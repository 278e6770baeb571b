//! Writes that happen whole or not at all, and the previous version that each leaves behind.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Problem, Source, open_or_set_aside, unused_path};

/// Called before each step that touches the disk. A test fails a write through it.
pub type Gate<'a> = &'a mut dyn FnMut() -> io::Result<()>;

/// Replaces something that can be made again, such as an export. If that fails, the old file is still there, whole.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    replace(path, contents.as_ref(), &mut || Ok(())).map_err(|error| explain(path, &error))
}

/// The same for a user's own work, whose previous version is kept.
pub fn store(path: &Path, text: &str) -> Result<(), Problem> {
    store_through(path, text, &mut || Ok(()))
}

pub fn store_through(path: &Path, text: &str, gate: Gate) -> Result<(), Problem> {
    let mut write = || {
        gate()?;
        let old = if path.is_file() { Some(std::fs::read(path)?) } else { None };
        if let Some(old) = old.filter(|old| old != text.as_bytes()) {
            // Comments do not survive being read, and the previous version lasts only until the next write.
            if old.contains(&b'/') && Source::decode(String::new(), &old).has_comments() {
                let name = format!("{} with comments", path.file_stem().unwrap_or_default().to_string_lossy());
                replace(&unused_path(path.parent().unwrap_or(path), &name, "bak"), &old, gate)?;
            }
            replace(&previous_version(path), &old, gate)?;
        }
        replace(path, text.as_bytes(), gate)
    };
    write().map_err(|error| explain(path, &error))
}

/// `NAME.ron.bak`.
pub fn previous_version(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Sets a damaged file aside, and puts its previous version in its place if that is sound. Returns what was wrong.
pub fn recover<T>(path: &Path, load: impl Fn(&Source) -> Result<T, Problem>) -> (Option<T>, Option<Problem>) {
    let problem = match open_or_set_aside(path, &load) {
        Ok(found) => return (found, None),
        Err(problem) => problem,
    };
    let earlier = Source::read(&previous_version(path)).and_then(|source| {
        let found = load(&source)?;
        // If the damaged one could not be set aside, it must not be written over.
        if path.exists() { Err(problem.clone()) } else { write_whole(path, source.text).map(|()| found) }
    });
    match earlier {
        Ok(found) => (Some(found), Some(Problem::new(format!("{problem}. The version before it is used")))),
        Err(_) => (None, Some(problem)),
    }
}

fn replace(path: &Path, contents: &[u8], gate: Gate) -> io::Result<()> {
    gate()?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    if path.is_dir() {
        return Err(ErrorKind::IsADirectory.into());
    }
    gate()?;
    let mut file = AtomicWriteFile::open(path)?;
    for half in <[&[u8]; 2]>::from(contents.split_at(contents.len() / 2)) {
        gate()?;
        file.write_all(half)?;
    }
    gate()?;
    file.commit()
}

fn explain(path: &Path, error: &io::Error) -> Problem {
    let cause = match error.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "its folder is read-only".into(),
        _ => error.to_string(),
    };
    let kept = if path.is_file() { ". The old file is unchanged" } else { "" };
    Problem::in_file(path.display(), format!("could not be written: {cause}{kept}"))
}
