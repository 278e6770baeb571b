//! A mesh's pictures: unpacked within limits, and made small enough for a map file.

use std::collections::HashSet;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageReader, Limits};

use super::Progress;
use crate::geometry::mesh::{Material, Painted, Texture};

pub const PICTURE_MEGABYTES: u64 = 128;
/// The pixels that one picture may unpack to, and all of a file's together.
const MOST_PIXELS: u64 = 8192 * 8192;
const MOST_PIXELS_IN_A_FILE: u64 = 4 * MOST_PIXELS;
const MOST_TEXTURES: usize = 120;
/// The pixels that a reduced mesh's textures have together at most.
const KEPT_PIXELS: u64 = 2 * (Texture::LONGEST_SIDE as u64).pow(2);
/// A picture this small, or of so few colours, is a palette or pixel art, which JPEG would smear.
const SMALL_SIDE: u32 = 128;
const FEW_COLOURS: usize = 1024;
const JPEG_QUALITY: u8 = 85;

/// Takes in the pictures of one file.
#[derive(Default)]
pub struct Textures {
    count: usize,
    pixels: u64,
}

/// A picture that is known to unpack.
#[derive(Clone)]
pub struct Picture {
    texture: Texture,
    /// Whether some of it is less than half opaque.
    has_holes: bool,
}

impl Picture {
    /// `uses_opacity` is whether the file means the picture's clear parts to be left undrawn.
    pub fn material(self, uses_opacity: bool) -> Material {
        Material {
            texture: Some(self.texture),
            cut_out: uses_opacity && self.has_holes,
            ..Material::default()
        }
    }
}

impl Textures {
    pub fn take(&mut self, bytes: &[u8]) -> Result<Picture, String> {
        let (width, height) = reader(bytes)?.into_dimensions().map_err(unreadable)?;
        let pixels = u64::from(width) * u64::from(height);
        if pixels > MOST_PIXELS {
            return Err(format!(
                "at {width} × {height} pixels it is over the limit of 8,192 × 8,192"
            ));
        }
        if self.pixels + pixels > MOST_PIXELS_IN_A_FILE || self.count == MOST_TEXTURES {
            return Err(format!(
                "the file is over the limit of {MOST_TEXTURES} textures or 268 million pixels"
            ));
        }
        self.count += 1;
        self.pixels += pixels;

        let mut image = reader(bytes)?.decode().map_err(unreadable)?;
        let texture = if width.max(height) <= Texture::LONGEST_SIDE {
            Texture(bytes.into())
        } else {
            image = image.thumbnail(Texture::LONGEST_SIDE, Texture::LONGEST_SIDE);
            png(&image, CompressionType::Fast)?
        };
        let has_holes = image.has_alpha() && image.into_rgba8().pixels().any(|at| at[3] < 128);
        Ok(Picture { texture, has_holes })
    }
}

fn reader(bytes: &[u8]) -> Result<ImageReader<Cursor<&[u8]>>, String> {
    let reader = ImageReader::new(Cursor::new(bytes));
    let mut reader = reader.with_guessed_format().map_err(unreadable)?;
    if reader.format().is_none_or(|kind| !kind.reading_enabled()) {
        return Err("it is not a PNG or JPEG picture".into());
    }
    reader.limits(Limits::default());
    Ok(reader)
}

fn unreadable(error: impl std::fmt::Display) -> String {
    format!("it cannot be unpacked ({error})")
}

/// Shrinks a mesh's textures until together they have at most so many bytes.
pub fn shrink_all(painted: &mut Painted, bytes: usize, progress: &Progress) -> Result<(), String> {
    let mut textures: Vec<Texture> = Vec::new();
    for part in &painted.parts {
        if let Some(texture) = &part.material.texture
            && !textures.contains(texture)
        {
            textures.push(texture.clone());
        }
    }
    // The small ones come first, and leave what they do not need to the others.
    textures.sort_by_key(|texture| texture.0.len());
    let mut bytes_left = bytes;
    for (index, texture) in textures.iter().enumerate() {
        progress.go_on()?;
        let materials = painted.parts.iter_mut().map(|part| &mut part.material);
        let users: Vec<_> = materials
            .filter(|material| material.texture.as_ref() == Some(texture))
            .collect();
        let room = Room {
            bytes: bytes_left / (textures.len() - index),
            pixels: KEPT_PIXELS / textures.len() as u64,
        };
        let is_cut_out = users.iter().any(|material| material.cut_out);
        let small = shrink(texture, room, is_cut_out, progress)?;
        bytes_left = bytes_left.saturating_sub(small.0.len());
        for material in users {
            material.texture = Some(small.clone());
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Room {
    bytes: usize,
    pixels: u64,
}

fn shrink(
    texture: &Texture,
    room: Room,
    is_cut_out: bool,
    progress: &Progress,
) -> Result<Texture, String> {
    let fits = |(width, height): (u32, u32)| u64::from(width) * u64::from(height) <= room.pixels;
    if texture.0.len() <= room.bytes && fits(texture.size()?) {
        return Ok(texture.clone());
    }
    let pixels = texture.pixels()?;
    let is_flat = has_few_colours(pixels.as_raw());
    let mut image = DynamicImage::from(pixels);
    if !is_cut_out {
        image = image.into_rgb8().into();
    }
    loop {
        progress.go_on()?;
        let side = image.width().max(image.height());
        if fits((image.width(), image.height())) {
            let packed = if is_cut_out || is_flat || side <= SMALL_SIDE {
                png(&image, CompressionType::Default)?
            } else {
                jpeg(&image)?
            };
            if packed.0.len() <= room.bytes || side == 1 {
                return Ok(packed);
            }
        }
        // Halving keeps the borders of a palette's swatches between pixels.
        image = image.thumbnail_exact(image.width().div_ceil(2), image.height().div_ceil(2));
    }
}

fn has_few_colours(rgba: &[u8]) -> bool {
    let mut seen = HashSet::new();
    for run in rgba.as_chunks::<4>().0.chunk_by(|one, next| one == next) {
        seen.insert(run[0]);
        if seen.len() > FEW_COLOURS {
            return false;
        }
    }
    true
}

fn png(image: &DynamicImage, compression: CompressionType) -> Result<Texture, String> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, compression, FilterType::Adaptive);
    image.write_with_encoder(encoder).map_err(unwritable)?;
    Ok(Texture(bytes.into()))
}

fn jpeg(image: &DynamicImage) -> Result<Texture, String> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    image.write_with_encoder(encoder).map_err(unwritable)?;
    Ok(Texture(bytes.into()))
}

fn unwritable(error: image::ImageError) -> String {
    format!("a texture cannot be packed ({error})")
}
