//! Reading files of any kind, within limits.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Problem, Source, unused_path};

pub fn read_bytes(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, Problem> {
    let failed = |error| Problem::in_file(path.display(), format!("cannot be read: {error}"));
    let too_large = || {
        Problem::in_file(
            path.display(),
            format!("is over the limit of {most_megabytes} MB for such a file"),
        )
    };
    let file = File::open(path).map_err(failed)?;
    let most = most_megabytes << 20;
    let length = file.metadata().map_err(failed)?.len();
    if length > most {
        return Err(too_large());
    }
    // A pipe has no length to go by.
    let mut bytes = Vec::with_capacity(length as usize);
    let read = file
        .take(most + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if read as u64 > most {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}

/// Text in whatever encoding an editor or a spreadsheet saved it.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = decode_naming_encoding(bytes);
    text
}

/// Like [`decode`], but also returns the encoding. A byte-order mark overrules the detector.
pub(super) fn decode_naming_encoding(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    // The detector reads only a few megabytes a second, so it gets a sample, from the first letter
    // beyond ASCII.
    const SAMPLE: usize = 1 << 15;
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// The path of a file that `owner` names. It must be within `owner`'s folder, even after links are
/// followed.
pub fn beside(owner: &Path, name: &str) -> Result<PathBuf, Problem> {
    let folder = owner
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let path = folder.join(name);
    let plain = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let leads_out = || {
        path.canonicalize()
            .ok()
            .zip(folder.canonicalize().ok())
            .is_some_and(|(path, folder)| !path.starts_with(folder))
    };
    if !Path::new(name).components().all(plain) || leads_out() {
        return Err(Problem::in_file(
            owner.display(),
            format!("`{name}` is not read, because it is outside this file's own folder"),
        ));
    }
    Ok(path)
}

/// Loads a file that the program keeps by itself, if there is one yet. A damaged one is set aside,
/// so that the next change does not overwrite it.
pub fn open_or_set_aside<T>(
    path: &Path,
    load: impl FnOnce(&Source) -> Result<T, Problem>,
) -> Result<Option<T>, Problem> {
    if !path.exists() {
        return Ok(None);
    }
    let problem = match Source::read(path).and_then(|source| load(&source)) {
        Ok(loaded) => return Ok(Some(loaded)),
        Err(problem) => problem,
    };

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let kept = unused_path(
        path.parent().unwrap_or(path),
        &format!("{stem}.damaged"),
        "ron",
    );
    if std::fs::rename(path, &kept).is_err() {
        return Err(problem);
    }
    Err(Problem::new(format!(
        "{problem}. The file is kept as {}",
        kept.display()
    )))
}
