//! Conversions between the table's axes and colours, and Bevy's.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::geometry::DVec3;

/// The table has z up and Bevy has y up. This turn is the only conversion; both are in inches.
pub const UPRIGHT: Quat = Quat::from_xyzw(
    -std::f32::consts::FRAC_1_SQRT_2,
    0.0,
    0.0,
    std::f32::consts::FRAC_1_SQRT_2,
);

pub fn to_world(table: DVec3) -> Vec3 {
    UPRIGHT * table.as_vec3()
}

pub fn to_table(world: Vec3) -> DVec3 {
    (UPRIGHT.inverse() * world).as_dvec3()
}

pub fn colour(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}
