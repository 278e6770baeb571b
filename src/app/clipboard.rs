//! Reading the clipboard at the press of a button, which egui cannot do.

use crate::content::Problem;
use crate::import::Photo;

pub fn pasted_picture() -> Result<Photo, Problem> {
    let none = || Problem::new("There is no picture on the clipboard.");
    let picture = arboard::Clipboard::new()
        .and_then(|mut clipboard| clipboard.get_image())
        .map_err(|_| none())?;
    Photo::from_pixels(
        picture.width as u32,
        picture.height as u32,
        picture.bytes.into_owned(),
    )
    .ok_or_else(none)
}

pub fn pasted_text() -> Option<String> {
    arboard::Clipboard::new().ok()?.get_text().ok()
}
