//! A picture of a map card or a table, and how it looks from straight above.

use std::io::Cursor;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbImage, imageops};
use parry3d::glamx::DMat3;

use crate::content::{Problem, read_bytes};
use crate::geometry::{DVec2, sides};

pub const PHOTO_EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];

const LONGEST_SIDE: u32 = 16_384;
/// A picture is reduced to this, which is a sixtieth of an inch on the longest usual table.
const KEPT_SIDE: u32 = 2_048;

#[derive(Clone, Debug, PartialEq)]
pub struct Photo(RgbImage);

impl Photo {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        read_picture(path).map(Self::on_white)
    }

    /// Reads the bytes of a PNG or a JPEG file.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        decode_picture(bytes).map(Self::on_white)
    }

    /// Makes a picture from rows of red, green, blue and opacity, as a clipboard holds them.
    pub fn from_pixels(width: u32, height: u32, pixels: Vec<u8>) -> Option<Self> {
        let picture = image::RgbaImage::from_raw(width, height, pixels)
            .filter(|_| width > 0 && height > 0)?;
        Some(Self::on_white(reduced(picture.into(), KEPT_SIDE)))
    }

    fn on_white(picture: DynamicImage) -> Self {
        let mut paper =
            image::RgbaImage::from_pixel(picture.width(), picture.height(), [255; 4].into());
        imageops::overlay(&mut paper, &picture.into_rgba8(), 0, 0);
        Self(DynamicImage::from(paper).into_rgb8())
    }

    pub fn reduced(self, longest_side: u32) -> Self {
        Self(reduced(self.0.into(), longest_side).into_rgb8())
    }

    pub fn size(&self) -> [usize; 2] {
        [self.0.width() as usize, self.0.height() as usize]
    }

    /// Red, green and blue, row by row from the top.
    pub fn pixels(&self) -> &[u8] {
        &self.0
    }

    pub fn to_jpeg(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        JpegEncoder::new_with_quality(&mut bytes, 90)
            .encode_image(&self.0)
            .map_err(Problem::new)?;
        Ok(bytes)
    }

    /// What is between four corners, as a rectangle in the proportions of a table. The corners are
    /// shares of the picture's width and height: north-west, north-east, south-east, south-west.
    pub fn straightened(&self, corners: [DVec2; 4], table: DVec2) -> Result<Self, Problem> {
        let perspective = Perspective::new(corners)?;
        Ok(self.resampled(table, |at| perspective.in_picture(at)))
    }

    /// A picture in the proportions of a table. `source` says where in this one each of its points
    /// is, if anywhere, with both as shares of the width and the height.
    pub fn resampled(&self, table: DVec2, source: impl Fn(DVec2) -> Option<DVec2>) -> Self {
        let size = (table / table.max_element() * f64::from(KEPT_SIDE) * 0.75).ceil();
        Self(RgbImage::from_fn(size.x as u32, size.y as u32, |x, y| {
            let at = source((DVec2::new(x.into(), y.into()) + 0.5) / size);
            at.and_then(|at| imageops::sample_bilinear(&self.0, at.x as f32, at.y as f32))
                .unwrap_or([255; 3].into())
        }))
    }
}

/// How a rectangle on a table appears in a picture. Points of either are shares of its width from
/// the left, and of its height from the top or the far side.
#[derive(Clone, Copy, Debug)]
pub struct Perspective {
    to_picture: DMat3,
}

impl Perspective {
    /// The corners go clockwise from the far left.
    pub fn new(corners: [DVec2; 4]) -> Result<Self, Problem> {
        let mut turns = sides(&corners)
            .zip(sides(&corners).cycle().skip(1))
            .map(|((a, b), (_, c))| (b - a).perp_dot(c - b));
        if !turns.all(|turn| turn > 1e-4) {
            return Err(Problem::new(
                "the four corners must go clockwise round the rectangle, from the north-west",
            ));
        }
        let [a, b, c, d] = corners.map(|corner| corner.extend(1.0));
        let weights = DMat3::from_cols(b, d, -a).inverse() * c;
        let to_picture = DMat3::from_cols(
            b * weights.x - a * weights.z,
            d * weights.y - a * weights.z,
            a * weights.z,
        );
        Ok(Self { to_picture })
    }

    /// `None` for a point that is behind the camera.
    pub fn in_picture(self, on_table: DVec2) -> Option<DVec2> {
        projected(self.to_picture, on_table)
    }

    /// `None` for a point that is above the horizon.
    pub fn on_table(self, in_picture: DVec2) -> Option<DVec2> {
        projected(self.to_picture.inverse(), in_picture)
    }
}

fn projected(projection: DMat3, point: DVec2) -> Option<DVec2> {
    let at = projection * point.extend(1.0);
    (at.z > 1e-9).then(|| at.truncate() / at.z)
}

/// Reads a picture, and turns it the right way up if a camera has said which that is.
pub(super) fn read_picture(path: &Path) -> Result<DynamicImage, Problem> {
    let bytes = read_bytes(path, 64)?;
    decode_picture(&bytes).map_err(|cause| Problem::in_file(path.display(), cause))
}

fn decode_picture(bytes: &[u8]) -> Result<DynamicImage, String> {
    let decode = || {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = Limits::no_limits();
        limits.max_image_width = Some(LONGEST_SIDE);
        limits.max_image_height = Some(LONGEST_SIDE);
        reader.limits(limits);
        let mut decoder = reader.into_decoder()?;
        let orientation = decoder.orientation()?;
        let mut picture = reduced(DynamicImage::from_decoder(decoder)?, KEPT_SIDE);
        picture.apply_orientation(orientation);
        Ok(picture)
    };
    decode().map_err(|error| match error {
        _ if bytes.is_empty() => "the file is empty".into(),
        ImageError::Limits(_) => "it is over the limit of 16,384 pixels a side".into(),
        ImageError::Unsupported(_) => "it is neither a PNG nor a JPEG picture".into(),
        other => format!("it is damaged or cut off: {other}"),
    })
}

fn reduced(picture: DynamicImage, side: u32) -> DynamicImage {
    if picture.width().max(picture.height()) > side {
        picture.thumbnail(side, side)
    } else {
        picture
    }
}
