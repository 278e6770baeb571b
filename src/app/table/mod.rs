//! The 3D table. Each file is a plugin that owns its entities and makes them match the view.

mod board;
mod camera;
mod counters;
mod dressing;
mod flashes;
mod hexes;
mod lines;
mod models;
mod picking;
mod props;
mod quality;
mod shading;
mod smoke;
mod terrain;
mod textures;
mod tracing;

use bevy::prelude::*;
use bevy_egui::egui::Color32;

pub use quality::window_mode;

use crate::geometry::DVec3;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        board::plugin,
        camera::plugin,
        counters::plugin,
        quality::plugin,
        flashes::plugin,
        hexes::plugin,
        lines::plugin,
        models::plugin,
        picking::plugin,
        shading::plugin,
        smoke::plugin,
        terrain::plugin,
        tracing::plugin,
    ));
}

/// The table has z up and Bevy has y up. This turn is the only conversion; both are in inches.
const UPRIGHT: Quat = Quat::from_xyzw(
    -std::f32::consts::FRAC_1_SQRT_2,
    0.0,
    0.0,
    std::f32::consts::FRAC_1_SQRT_2,
);

pub fn to_world(table: DVec3) -> Vec3 {
    UPRIGHT * table.as_vec3()
}

fn to_table(world: Vec3) -> DVec3 {
    (UPRIGHT.inverse() * world).as_dvec3()
}

pub fn colour(colour: Color32) -> Color {
    let [red, green, blue, alpha] = colour.to_srgba_unmultiplied();
    Color::srgba_u8(red, green, blue, alpha)
}

/// A see-through material that light does not touch. Its mesh's own colours tint it.
fn glass(base_color: Color) -> StandardMaterial {
    StandardMaterial {
        base_color,
        unlit: true,
        alpha_mode: AlphaMode::Blend,
        cull_mode: None,
        ..default()
    }
}
