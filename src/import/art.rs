//! The user's art folder, where a card's own picture and miniature are kept once they are reduced.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::Photo;
use crate::content::{Home, Problem, beside, unused_path, write_whole};
use crate::engine::Face;

const PICTURE_SIDE: u32 = 640;

/// The art folder of a user.
pub struct Art<'a>(pub &'a Home);

impl Art<'_> {
    /// Copies a picture into the art folder, and returns its name there.
    pub fn add_picture(&self, file: &Path) -> Result<String, Problem> {
        let jpeg = Photo::read(file)?.reduced(PICTURE_SIDE).to_jpeg()?;
        self.add(file, "jpg", jpeg)
    }

    pub(super) fn add(
        &self,
        like: &Path,
        extension: &str,
        contents: Vec<u8>,
    ) -> Result<String, Problem> {
        let stem = like.file_stem().unwrap_or_default().to_string_lossy();
        let path = unused_path(&self.0.art(), &stem, extension);
        write_whole(&path, contents)?;
        Ok(path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into())
    }

    pub fn picture(&self, name: &str) -> Result<Photo, Problem> {
        Photo::read(&self.path_of(name)?)
    }

    /// A warning for each picture that these cards name and that cannot be read. A card from someone
    /// else may name art that is not here.
    pub fn missing_pictures(&self, faces: &[Face]) -> BTreeSet<String> {
        let warning = |face: &Face| {
            let problem = self.picture(face.sheet.picture.as_ref()?).err()?;
            Some(format!(
                "{} goes without its picture. {problem}",
                face.model.name
            ))
        };
        faces.iter().filter_map(warning).collect()
    }

    /// Refuses a name that leads out of the art folder, or that is not in it.
    pub(super) fn path_of(&self, name: &str) -> Result<PathBuf, Problem> {
        let folder = self.0.art();
        match beside(&folder.join("card"), name) {
            Ok(path) if path.exists() => Ok(path),
            _ => Err(Problem::new(format!(
                "“{name}” is not in {}",
                folder.display()
            ))),
        }
    }
}
