//! The files that a mesh file names: its buffers, materials and textures. Nothing outside the mesh's
//! own folder is ever read.

use std::path::{Path, PathBuf};

use crate::content::{beside, read_bytes};

/// Reads a file that `owner` names. A name often comes from another computer, so it may have
/// backslashes, another letter case, or the folders that it was in there.
pub fn read(owner: &Path, name: &str, most_megabytes: u64) -> Result<Vec<u8>, String> {
    let name = name.replace('\\', "/");
    let last = name.rsplit('/').next().unwrap_or_default();
    let places = [name.clone(), last.into(), format!("textures/{last}")];
    match places.iter().find_map(|place| find(owner, place)) {
        Some(file) => read_bytes(&file, most_megabytes).map_err(|problem| problem.to_string()),
        None if beside(owner, &name).is_err() => Err(format!(
            "`{name}` is not read, because it is outside this file's own folder"
        )),
        None => Err(format!("{name}: cannot be read: there is no such file")),
    }
}

/// The ordinary file of this name in the owner's folder, in any letter case.
fn find(owner: &Path, name: &str) -> Option<PathBuf> {
    let exact = beside(owner, name).ok()?;
    if exact.is_file() {
        return Some(exact);
    }
    let mut spelt = String::from(".");
    for step in name.split('/').filter(|step| !matches!(*step, "" | ".")) {
        let wanted = step.to_lowercase();
        let entries = beside(owner, &spelt).ok()?.read_dir().ok()?;
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let found = names.filter(|own| own.to_lowercase() == wanted).min()?;
        spelt = format!("{spelt}/{found}");
    }
    beside(owner, &spelt).ok().filter(|file| file.is_file())
}
