//! The colours and headings that the map card, the unit cards and the roster share.

use image::{Rgba, RgbaImage};

use super::area::Area;
use super::sheet::{Pen, Sheet};
use super::typeface::Type;
use crate::engine::figure::Rgb;
use crate::geometry::{DVec2, DVec3};

pub const WHITE: Rgb = [0xFF; 3];
pub const INK: Rgb = [0x1C, 0x21, 0x2B];
pub const QUIET: Rgb = [0x5C, 0x60, 0x68];
/// The dark of a title's band, and the light that falls on it behind a picture.
pub const NIGHT: Rgb = [0x16, 0x1C, 0x28];
pub const GLOW: Rgb = [0x4A, 0x5C, 0x76];
/// Small print on the dark.
pub const MIST: Rgb = [0xC6, 0xCE, 0xDA];
pub const GOLD: Rgb = [0xF0, 0xC4, 0x52];
/// Headings on the light.
pub const RUST: Rgb = [0x96, 0x44, 0x1C];
pub const PARCHMENT: Rgb = [0xF6, 0xF1, 0xE4];
pub const HAIRLINE: Rgb = [0xD2, 0xC8, 0xB0];

/// The height of a [`heading`].
pub const HEADING: f64 = 6.0;

/// Capitals with a rule under them, across the top of an area, and a remark at the right.
pub fn heading(sheet: &mut Sheet, area: &mut Area, words: &str, remark: &str) {
    let strip = area.take_top(HEADING);
    let y = strip.low.y + 2.0;
    let title = Type::bold(3.3).inked(RUST);
    let words = words.to_uppercase();
    let style = title.fitting(&words, strip.size().x);
    sheet.text(strip.low.with_y(y), &words, style);
    if !remark.is_empty() {
        let style = Type::plain(2.4).inked(QUIET).ending();
        sheet.text(strip.high.with_y(y), remark, style);
    }
    let rule = [strip.low, strip.high].map(|end| end.with_y(y + 2.6));
    sheet.line(rule, Pen::stroke(RUST, 0.3));
}

/// A dark picture with a pool of light in it. `pool` is in shares of its size.
pub fn spotlit(size: DVec2, pool: Area) -> RgbaImage {
    let [night, glow] = [NIGHT, GLOW].map(|colour| DVec3::from(colour.map(f64::from)));
    let reach = pool.size() / 2.0;
    let middle = pool.middle();
    RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let off = (DVec2::new(x.into(), y.into()) / size - middle) / reach;
        let light = (1.0 - off.length_squared()).max(0.0);
        let colour = night.lerp(glow, light * light);
        Rgba([colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX])
    })
}

/// The corners of a regular polygon, the first of them at the top.
pub fn regular(middle: DVec2, radius: f64, sides: u8) -> Vec<DVec2> {
    star(middle, [radius; 2], sides)
}

/// Corners that go round a point from the top, at each of two radii in turn.
pub fn star(middle: DVec2, radii: [f64; 2], corners: u8) -> Vec<DVec2> {
    let corner = |index: u8| {
        let turn = std::f64::consts::TAU * f64::from(index) / f64::from(corners);
        middle + DVec2::from_angle(turn).rotate(DVec2::NEG_Y) * radii[usize::from(index % 2)]
    };
    (0..corners).map(corner).collect()
}
