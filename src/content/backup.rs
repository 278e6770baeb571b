//! Replacing a file without losing it. The old one is kept beside it, as `NAME.bak`, then
//! `NAME.2.bak`, and so on.

use std::fmt;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::write::{Failure, Gate, Target};
use super::{Problem, Source, open_or_set_aside, unused_path, write_whole};

/// How many of a file's latest backups are kept. Its first is kept for good as well, since that is
/// usually the user's own original.
pub const MOST_BACKUPS: usize = 50;

/// Where a file that was replaced is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Backup {
    pub path: PathBuf,
}

impl fmt::Display for Backup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "The old file is kept as {}", self.path.display())
    }
}

/// Writes a file that the user asked for. Whatever else was there is kept, and the caller tells the
/// user where.
pub fn store(path: &Path, contents: impl AsRef<[u8]>) -> Result<Option<Backup>, Problem> {
    store_through(path, contents.as_ref(), &mut || Ok(()))
}

/// Like [`store`], with a [`Gate`] through which a test can make any step fail.
pub fn store_through(path: &Path, contents: &[u8], gate: Gate) -> Result<Option<Backup>, Problem> {
    let mut write = || {
        let target = Target::find(path)?;
        if !would_lose(&target, contents)? {
            target.replace(contents, gate)?;
            return Ok(None);
        }
        let series = Series::of(&target);
        keep_comments(&target, gate)?;
        let backup = keep_copy(&target, || series.next(), gate)?;
        if let Err(failure) = target.replace(contents, gate) {
            // The old file is still in its place, so the copy is only litter.
            fs::remove_file(&backup.path).ok();
            return Err(failure);
        }
        series.drop_surplus();
        Ok(Some(backup))
    };
    write().map_err(|failure| failure.explain(path))
}

/// Deletes a file by making it its own next backup.
pub fn delete_keeping(path: &Path) -> Result<Backup, Problem> {
    let series = Series::of(&Target {
        path: path.into(),
        old: None,
    });
    let backup = Backup {
        path: series.next(),
    };
    if let Err(error) = fs::rename(path, &backup.path) {
        return Err(Problem::in_file(
            path.display(),
            format!("could not be deleted: {error}"),
        ));
    }
    series.drop_surplus();
    Ok(backup)
}

/// Writes a file that the program changes all the time, such as the autosave. Only the version
/// before is kept, for [`recover`].
pub fn store_latest(path: &Path, text: &str) -> Result<(), Problem> {
    let write = || {
        let gate = &mut || Ok(());
        let target = Target::find(path)?;
        if would_lose(&target, text.as_bytes())? {
            keep_comments(&target, gate)?;
            let old = fs::read(&target.path).map_err(Failure::in_old_file)?;
            let previous = Target {
                path: previous_version(path),
                old: target.old.clone(),
            };
            previous.replace(&old, gate)?;
        }
        target.replace(text.as_bytes(), gate)
    };
    write().map_err(|failure| failure.explain(path))
}

/// Where [`store_latest`] keeps a file's previous version.
pub fn previous_version(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

/// Loads a file. If it is damaged, sets it aside and puts its previous version in its place,
/// provided that is sound. Also returns what was wrong.
pub fn recover<T>(
    path: &Path,
    load: impl Fn(&Source) -> Result<T, Problem>,
) -> (Option<T>, Option<Problem>) {
    let problem = match open_or_set_aside(path, &load) {
        Ok(found) => return (found, None),
        Err(problem) => problem,
    };
    let earlier = Source::read(&previous_version(path)).and_then(|source| {
        let found = load(&source)?;
        // If the damaged one could not be set aside, it must not be written over.
        if path.exists() {
            Err(problem.clone())
        } else {
            write_whole(path, source.text).map(|()| found)
        }
    });
    match earlier {
        Ok(found) => {
            let notice = Problem::new(format!("{problem}. The version before it is used"));
            (Some(found), Some(notice))
        }
        Err(_) => (None, Some(problem)),
    }
}

/// Whether a file is there with other contents than these.
fn would_lose(target: &Target, contents: &[u8]) -> Result<bool, Failure> {
    match &target.old {
        Some(old) if old.is_file() && old.len() != contents.len() as u64 => Ok(true),
        Some(old) if old.is_file() => {
            Ok(fs::read(&target.path).map_err(Failure::in_old_file)? != contents)
        }
        _ => Ok(false),
    }
}

/// Comments do not survive being read and written again, so a file of ours that has any is kept for
/// good.
fn keep_comments(target: &Target, gate: Gate) -> Result<(), Failure> {
    let is_ours = target
        .path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"));
    if is_ours
        && Source::read(&target.path).is_ok_and(|old| old.text.contains('/') && old.has_comments())
    {
        let stem = target.path.file_stem().unwrap_or_default();
        let name = format!("{} with comments", stem.to_string_lossy());
        keep_copy(target, || unused_path(target.folder(), &name, "bak"), gate)?;
    }
    Ok(())
}

/// Copies the target to a new name, and never replaces another file. If another program takes the
/// name first, `free_name` is asked again.
fn keep_copy(
    target: &Target,
    free_name: impl Fn() -> PathBuf,
    gate: Gate,
) -> Result<Backup, Failure> {
    let old = File::open(&target.path).map_err(Failure::in_old_file)?;
    let mut part = target.write_part(old, gate)?;
    gate().map_err(Failure::in_folder)?;
    loop {
        let path = free_name();
        match part.persist_noclobber(&path) {
            Ok(_) => return Ok(Backup { path }),
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => part = failed.file,
            Err(failed) => return Err(Failure::in_folder(failed.error)),
        }
    }
}

/// The numbered backups of one file. None is ever renamed, so each stays where the user was told
/// that it is.
struct Series {
    file: PathBuf,
    /// The numbers of the backups that exist, oldest first.
    numbers: Vec<u32>,
}

impl Series {
    fn of(target: &Target) -> Self {
        let name = target
            .path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let entries = fs::read_dir(target.folder())
            .into_iter()
            .flatten()
            .flatten();
        let mut numbers: Vec<u32> = entries
            .filter_map(|entry| Self::number(&name, &entry.file_name().to_string_lossy()))
            .collect();
        numbers.sort_unstable();
        Self {
            file: target.path.clone(),
            numbers,
        }
    }

    /// The number of the backup of `file_name` that `name` is, if it is one.
    fn number(file_name: &str, name: &str) -> Option<u32> {
        let middle = name.strip_prefix(file_name)?.strip_suffix(".bak")?;
        if middle.is_empty() {
            return Some(1);
        }
        // The user's own `NAME.20260101.bak` is none of the series, and must never be dropped from
        // it.
        let digits = middle
            .strip_prefix('.')
            .filter(|digits| digits.len() < 8 && !digits.starts_with(['0', '+']))?;
        digits.parse().ok().filter(|&number| number > 1)
    }

    fn path(&self, number: u32) -> PathBuf {
        match number {
            1 => self.file.with_added_extension("bak"),
            _ => self.file.with_added_extension(format!("{number}.bak")),
        }
    }

    fn next(&self) -> PathBuf {
        let mut number = self.numbers.last().map_or(1, |last| last + 1);
        // On Windows and macOS a name may be taken in another letter case.
        while self.path(number).symlink_metadata().is_ok() {
            number += 1;
        }
        self.path(number)
    }

    /// Makes room for the backup that has just been added. One that cannot be removed does no harm.
    fn drop_surplus(&self) {
        let newest_first = self.numbers.iter().skip(1).rev();
        for &number in newest_first.skip(MOST_BACKUPS - 1) {
            fs::remove_file(self.path(number)).ok();
        }
    }
}
