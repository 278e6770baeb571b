//! Writes that happen whole or not at all. [`super::backup`] adds keeping the file that is
//! replaced.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::NamedTempFile;

use super::Problem;

/// A file that is still being written has a name that begins and ends with these.
const PART_PREFIX: &str = ".sandtable-";
const PART_SUFFIX: &str = ".part";

/// The most symbolic links to follow, which is as many as Linux does.
const MOST_LINKS: usize = 40;

/// Called before each step that touches the disk. A test fails a write through it.
pub type Gate<'a> = &'a mut dyn FnMut() -> io::Result<()>;

/// Writes a new file, or one of the program's own working files, and keeps no copy of what was
/// there.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problem> {
    let write = || Target::find(path)?.replace(contents.as_ref(), &mut || Ok(()));
    write().map_err(|failure| failure.explain(path))
}

/// Refuses to let a command write over one of the files that it reads, under whatever name.
pub fn ensure_not_an_input(output: &Path, inputs: &[PathBuf]) -> Result<(), Problem> {
    let Ok(real_output) = output.canonicalize() else {
        return Ok(());
    };
    if inputs
        .iter()
        .any(|input| input.canonicalize().is_ok_and(|input| input == real_output))
    {
        let cause = "this file is also an input, so it is not written over. Choose another name";
        return Err(Problem::in_file(output.display(), cause));
    }
    Ok(())
}

/// Why a write failed. The system reports several of these alike, and only the step that failed
/// tells them apart.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("the disk is full")]
    DiskFull,
    #[error("its folder is read-only")]
    ReadOnlyFolder,
    #[error("the file is marked read-only")]
    ReadOnlyFile,
    #[error(
        "it is open in another program, such as a spreadsheet, or is protected. Close it there and try again"
    )]
    InUse,
    #[error("it is a folder")]
    IsAFolder,
    #[error("{} is a file, where a folder is needed", .0.display())]
    NotAFolder(PathBuf),
    #[error("it is a link that leads round in a circle")]
    LinkLoop,
    #[error("{0}")]
    Other(io::Error),
}

impl Failure {
    /// The failure for an error in making or filling a new file.
    pub(super) fn in_folder(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::ReadOnlyFolder,
            _ => Self::Other(error),
        }
    }

    /// The failure for an error in reading or replacing the file that is already there.
    pub(super) fn in_old_file(error: io::Error) -> Self {
        /// Windows' ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION, which have no `ErrorKind`.
        const HELD_ON_WINDOWS: [Option<i32>; 2] = [Some(32), Some(33)];
        let held = cfg!(windows) && HELD_ON_WINDOWS.contains(&error.raw_os_error());
        let denied = matches!(
            error.kind(),
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy
        );
        if held || denied {
            return Self::InUse;
        }
        Self::in_folder(error)
    }

    pub(super) fn explain(self, path: &Path) -> Problem {
        let unchanged = if path.is_file() {
            ". The old file is unchanged"
        } else {
            ""
        };
        Problem::in_file(
            path.display(),
            format!("could not be written: {self}{unchanged}"),
        )
    }
}

/// The place that a write goes to.
pub(super) struct Target {
    /// Where any links lead, so that they stay links.
    pub path: PathBuf,
    /// What is there now.
    pub old: Option<Metadata>,
}

impl Target {
    pub fn find(path: &Path) -> Result<Self, Failure> {
        if let Some(file) = path.ancestors().skip(1).find(|folder| folder.is_file()) {
            return Err(Failure::NotAFolder(file.into()));
        }
        match path.metadata().ok() {
            Some(old) if old.is_dir() => Err(Failure::IsAFolder),
            Some(stream) if !stream.is_file() => Ok(Self {
                path: path.into(),
                old: Some(stream),
            }),
            Some(old) if old.permissions().readonly() => Err(Failure::ReadOnlyFile),
            old => Ok(Self {
                path: follow_links(path)?,
                old,
            }),
        }
    }

    pub fn replace(&self, contents: &[u8], gate: Gate) -> Result<(), Failure> {
        // A pipe or a device, such as standard output, is written to and never replaced.
        if self.old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&self.path, contents).map_err(Failure::Other);
        }
        let part = self.write_part(contents, gate)?;
        let finished = gate().and_then(|()| part.persist(&self.path).map_err(io::Error::from));
        finished.map_err(Failure::in_old_file)?;
        // Makes the new name outlast a power cut. Windows and some shared drives cannot do that,
        // and the write stands.
        if let Ok(folder) = File::open(self.folder()) {
            folder.sync_all().ok();
        }
        Ok(())
    }

    /// Writes a hidden file beside the target, with the old file's permissions, and returns it once
    /// it is whole and on the disk.
    pub fn write_part(
        &self,
        mut contents: impl Read,
        gate: Gate,
    ) -> Result<NamedTempFile, Failure> {
        let mut write = || {
            gate()?;
            fs::create_dir_all(self.folder())?;
            remove_abandoned_parts(self.folder());
            let mut part = self.create_part()?;
            gate()?;
            io::copy(&mut contents, part.as_file_mut())?;
            gate()?;
            part.flush()?;
            part.as_file().sync_all()?;
            Ok(part)
        };
        write().map_err(Failure::in_folder)
    }

    pub fn folder(&self) -> &Path {
        self.path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."))
    }

    /// Creates a part file. It is locked for as long as this program has it, which is how an
    /// abandoned one is known.
    fn create_part(&self) -> io::Result<NamedTempFile> {
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PART_PREFIX).suffix(PART_SUFFIX);
            let part =
                builder.make_in(self.folder(), |path| create_like(path, self.old.as_ref()))?;
            // Where a drive has no locks, no other program can take the lock to remove the file
            // either.
            part.as_file().lock().ok();
            // Another program may have removed it in the moment before it was locked.
            if part.path().exists() {
                return Ok(part);
            }
        }
    }
}

/// Unlike `canonicalize`, this also follows a link to a file that is not there yet.
fn follow_links(path: &Path) -> Result<PathBuf, Failure> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(link) = path.read_link() else {
            return Ok(path);
        };
        path.pop();
        path.push(link);
    }
    Err(Failure::LinkLoop)
}

#[cfg(unix)]
fn create_like(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
    let Some(old) = old else {
        return File::create_new(path);
    };
    let file = File::options()
        .write(true)
        .create_new(true)
        .mode(old.mode() & 0o700)
        .open(path)?;
    // Anyone may pass a file to a group of theirs, but only root to another owner. FAT drives have
    // neither.
    fchown(&file, None, Some(old.gid())).ok();
    fchown(&file, Some(old.uid()), None).ok();
    if file.metadata()?.permissions() != old.permissions() {
        file.set_permissions(old.permissions())?;
    }
    Ok(file)
}

/// A new file takes its permissions from its folder.
#[cfg(not(unix))]
fn create_like(path: &Path, _old: Option<&Metadata>) -> io::Result<File> {
    File::create_new(path)
}

/// Removes the half-written files of programs that were killed. One that cannot be removed waits
/// for the next run.
fn remove_abandoned_parts(folder: &Path) {
    /// Each folder is looked through once a run, or writing many saves into one would take
    /// quadratic time.
    static TIDIED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let is_first_visit = TIDIED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .insert(folder.into());
    if !is_first_visit {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_part = name
            .to_str()
            .is_some_and(|name| name.starts_with(PART_PREFIX) && name.ends_with(PART_SUFFIX));
        if is_part
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(part) = File::open(entry.path())
            && part.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}
