//! The table in three dimensions. Each file is a plugin that makes its meshes match the view.

mod beads;
mod camera;
pub mod carving;
pub mod dressing;
mod drybrush;
mod fading;
mod flashes;
mod glows;
mod hexes;
mod imported;
mod lines;
mod mat;
mod mat_picture;
mod models;
pub mod paint;
mod picking;
mod props;
mod quality;
mod room;
mod shading;
mod surroundings;
pub mod terrain;
mod workshop;

pub use quality::SoftwareRenderer;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((paint::plugin, surroundings::plugin, fading::plugin));
    app.add_plugins((
        mat::plugin,
        mat_picture::plugin,
        camera::plugin,
        beads::plugin,
        quality::plugin,
        flashes::plugin,
        glows::plugin,
        hexes::plugin,
        lines::plugin,
        models::plugin,
        picking::plugin,
        shading::plugin,
        terrain::plugin,
    ));
}

/// A run condition for a feature's own meshes, which need a renderer.
pub fn has_renderer(meshes: Option<Res<Assets<Mesh>>>) -> bool {
    meshes.is_some()
}

/// A see-through material that light does not touch. Its mesh's own colours tint it.
pub fn glass(base_color: Color) -> StandardMaterial {
    StandardMaterial {
        base_color,
        unlit: true,
        alpha_mode: AlphaMode::Blend,
        cull_mode: None,
        ..default()
    }
}
