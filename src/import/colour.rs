//! Colours as mesh files give them, and as our meshes hold them.

use parry3d::glamx::{Vec3, Vec4};

use crate::geometry::mesh::Srgba;

/// A colour in sRGB, with each number from 0 to 1, in linear light.
pub fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|share| {
        if share <= 0.04045 {
            share / 12.92
        } else {
            ((share + 0.055) / 1.055).powf(2.4)
        }
    })
}

/// A colour in linear light and its opacity, as a mesh holds them.
pub fn from_linear(linear: Vec4) -> Srgba {
    let srgb = linear.truncate().map(|share| {
        if share <= 0.003_130_8 {
            share * 12.92
        } else {
            1.055 * share.powf(1.0 / 2.4) - 0.055
        }
    });
    let shares = srgb.extend(linear.w).to_array();
    shares.map(|share| (share * 255.0).round() as u8)
}
