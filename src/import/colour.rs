//! Colours as mesh files give them, with each number from 0 to 1, and as our meshes hold them.
//!
//! All are opaque. Glass blocks sight like any other triangle, so it must not be drawn as nothing.

use parry3d::glamx::Vec3;

use crate::geometry::mesh::Srgba;

pub const WHITE: Srgba = [255; 4];

pub fn from_srgb(srgb: Vec3) -> Srgba {
    let shares = srgb.extend(1.0).to_array();
    shares.map(|share| (share * 255.0).round() as u8)
}

pub fn from_linear(linear: Vec3) -> Srgba {
    from_srgb(linear.map(|share| {
        if share <= 0.003_130_8 {
            share * 12.92
        } else {
            1.055 * share.powf(1.0 / 2.4) - 0.055
        }
    }))
}

/// `#RRGGBB`, or `#RRGGBBAA`.
pub fn from_hex(text: &str) -> Option<Srgba> {
    let digits = text.trim().strip_prefix('#')?.get(..6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue, 255])
}
