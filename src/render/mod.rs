//! Pictures of terrain and miniatures that need no graphics card: for thumbnails, printed cards and
//! diagrams.

mod canvas;
mod diorama;
mod lens;
pub mod patterns;
mod portrait;

pub use canvas::{Canvas, Coat};
pub use diorama::{Diorama, Ornament, Tint, hex_colour};
pub use lens::Lens;
pub use portrait::portrait;

use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, RgbaImage};

/// A picture as a URL that holds it, for SVG.
pub fn data_url(picture: &RgbaImage) -> String {
    let mut png = Cursor::new(Vec::new());
    picture
        .write_to(&mut png, ImageFormat::Png)
        .expect("a canvas has some size, and memory takes any write");
    let text = base64::engine::general_purpose::STANDARD.encode(png.into_inner());
    format!("data:image/png;base64,{text}")
}
