//! A miniature's colours, and how a mesh keeps a place for its side's.
//!
//! The parts that take a side's colour have a material that stands for it, and their vertices hold
//! only a brightness. [`in_colours`] replaces both.

use parry3d::glamx::Vec3;

use super::{join, palette};
use crate::engine::Player;
use crate::engine::figure::{Paint, Rgb, Scheme};
use crate::geometry::mesh::{Material, Painted, Srgba};

pub(super) const DARK: Colour = Colour::srgb(0.15, 0.16, 0.19);

/// The material colours that stand for [`Colour::Side`] and [`Colour::Notch`]. Every other material
/// of a miniature is fully opaque.
const SIDE: Srgba = [255, 255, 255, 254];
const NOTCH: Srgba = [255, 255, 255, 253];

/// The brightness that a white vertex stands for.
const BRIGHTEST: f32 = 2.0;
/// Above this brightness a side's colour grows paler, since it can grow no stronger.
const STRONGEST: f32 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Colour {
    /// The colour of whichever side the miniature is on.
    Side,
    /// The side's colour, but dark for the second player, so that the sides differ in more than hue.
    Notch,
    Srgb(Vec3),
}

impl Colour {
    pub const fn srgb(red: f32, green: f32, blue: f32) -> Self {
        Self::Srgb(Vec3::new(red, green, blue))
    }

    pub fn material(self) -> Material {
        let plain = Material::default();
        let colour = match self {
            Self::Side => SIDE,
            Self::Notch => NOTCH,
            Self::Srgb(_) => plain.colour,
        };
        Material { colour, ..plain }
    }

    /// The colour of a vertex in this colour's material. The usual brightness is 1.
    pub fn at(self, brightness: f32) -> Srgba {
        match self {
            Self::Side | Self::Notch => encoded(Vec3::splat(brightness / BRIGHTEST)),
            Self::Srgb(colour) => encoded(colour.map(to_linear) * brightness),
        }
    }
}

/// A miniature in a side's colours, ready to draw.
pub fn in_colours(miniature: &Painted, side: Option<Player>) -> Painted {
    let own = linear(palette::side(side));
    let mut painted = miniature.clone();
    for part in &mut painted.parts {
        let is_notch = part.material.colour == NOTCH;
        if !is_notch && part.material.colour != SIDE {
            continue;
        }
        part.material = Material::default();
        for &index in part.triangles.as_flattened() {
            let [level, ..] = miniature.vertices[index as usize].colour;
            let brightness = BRIGHTEST * to_linear(f32::from(level) / 255.0);
            let paleness = (brightness - STRONGEST).max(0.0) * 0.8;
            let colour = (own * brightness.min(STRONGEST)).lerp(Vec3::ONE, paleness);
            painted.vertices[index as usize].colour = if is_notch && side == Some(Player::Two) {
                DARK.at(brightness)
            } else {
                encoded(colour)
            };
        }
    }
    // Several parts may now have one material.
    let mut merged = Painted::default();
    join(&mut merged, painted);
    merged
}

/// The colours of a paint that has fixed ones.
pub fn scheme(paint: Paint) -> Option<Scheme> {
    let [shade, body, highlight] = match paint {
        Paint::AsMade | Paint::Side => return None,
        Paint::Mixed(scheme) => return Some(scheme),
        Paint::Steel => [[0x12, 0x15, 0x1C], [0x76, 0x80, 0x8C], [0xF0, 0xF5, 0xFA]],
        Paint::Bronze => [[0x12, 0x33, 0x2C], [0x9A, 0x62, 0x28], [0xFA, 0xD9, 0x8A]],
        Paint::Bone => [[0x40, 0x26, 0x12], [0xC4, 0xAE, 0x82], [0xFF, 0xFA, 0xE8]],
        Paint::Crimson => [[0x24, 0x06, 0x14], [0x9E, 0x1A, 0x1E], [0xFF, 0x96, 0x58]],
        Paint::Forest => [[0x0C, 0x1C, 0x12], [0x3E, 0x6A, 0x2E], [0xCE, 0xE0, 0x84]],
        Paint::Midnight => [[0x05, 0x05, 0x0C], [0x2A, 0x2A, 0x4A], [0x9C, 0xB4, 0xF0]],
    };
    Some(Scheme {
        shade,
        body,
        highlight,
    })
}

/// The colour of a vertex whose tone is from -1 in a crevice to 1 on an edge. With no scheme, it is
/// for the material of [`Colour::Side`].
pub(super) fn toned(scheme: Option<Scheme>, tone: f32) -> Srgba {
    let Some(scheme) = scheme else {
        // Equal steps of tone look equal, as they do between a scheme's colours.
        let lightness = 0.88 + tone * if tone < 0.0 { 0.66 } else { 0.48 };
        return Colour::Side.at(lightness.powf(2.2));
    };
    let end = if tone < 0.0 {
        scheme.shade
    } else {
        scheme.highlight
    };
    let [body, end] = [scheme.body, end].map(|rgb| Vec3::from(rgb.map(f32::from)));
    let mixed = body.lerp(end, tone.abs()).round();
    mixed.extend(255.0).as_u8vec4().to_array()
}

/// An sRGB colour in linear light.
fn linear(rgb: Rgb) -> Vec3 {
    Vec3::from(rgb.map(|channel| to_linear(f32::from(channel) / 255.0)))
}

fn to_linear(channel: f32) -> f32 {
    if channel <= 0.04045 {
        channel / 12.92
    } else {
        ((channel + 0.055) / 1.055).powf(2.4)
    }
}

/// A colour in linear light, as a vertex holds it.
fn encoded(linear: Vec3) -> Srgba {
    let srgb = linear.clamp(Vec3::ZERO, Vec3::ONE).map(|channel| {
        if channel <= 0.003_130_8 {
            channel * 12.92
        } else {
            1.055 * channel.powf(1.0 / 2.4) - 0.055
        }
    });
    (srgb.extend(1.0) * 255.0).round().as_u8vec4().to_array()
}
