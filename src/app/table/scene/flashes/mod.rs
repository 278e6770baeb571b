//! Shots, hits, dust and blasts, drawn afresh in every frame that they last. Each is a function of
//! its progress alone, so it can be cut short at any moment and leaves nothing behind.

mod blasts;
mod impacts;
mod particles;
mod shots;

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::glass;
use crate::app::figures::to_world;
use crate::app::frame::FrameSet;
use crate::app::table::effects::{SpriteMaterial, Sprites};
use crate::app::table::{Flash, Overlay};

#[derive(Component)]
struct FlashMesh;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(FrameSet::Scene));
}

fn spawn(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let material = materials.add(StandardMaterial {
        base_color_texture: Some(images.add(SpriteMaterial::texture())),
        ..glass(Color::WHITE)
    });
    commands.insert_resource(SpriteMaterial(material.clone()));
    commands.spawn((
        FlashMesh,
        Mesh3d::default(),
        MeshMaterial3d(material),
        Visibility::Hidden,
        NotShadowCaster,
        NoFrustumCulling,
    ));
}

fn draw(
    overlay: Res<Overlay>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    entity: Single<(&mut Mesh3d, &mut Transform, &mut Visibility), With<FlashMesh>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut mesh, mut transform, mut visibility) = entity.into_inner();
    let Some((origin, drawn)) = overlay.flash.and_then(|flash| mesh_of(flash, &camera)) else {
        visibility.set_if_neq(Visibility::Hidden);
        return;
    };
    visibility.set_if_neq(Visibility::Visible);
    transform.translation = origin;
    *mesh = Mesh3d(meshes.add(drawn));
}

/// The place of a flash, and its mesh from there.
fn mesh_of(flash: Flash, camera: &GlobalTransform) -> Option<(Vec3, Mesh)> {
    let origin = to_world(match flash {
        Flash::Shot { from, .. } => from,
        Flash::Strike { at, .. } | Flash::Blast { at, .. } => at,
        Flash::Hit { feet, .. } | Flash::Dust { feet, .. } => feet,
    });
    let mut drawn = Sprites::new(camera, origin);
    let sprites = &mut drawn;
    match flash {
        Flash::Shot {
            from,
            to,
            gun,
            size,
            progress,
        } => shots::draw(
            sprites,
            gun,
            to_world(to - from),
            size as f32,
            progress as f32,
        ),
        Flash::Strike { size, progress, .. } => {
            impacts::strike(sprites, size as f32, progress as f32);
        }
        Flash::Hit {
            way,
            size,
            is_fatal,
            progress,
            ..
        } => {
            let way = to_world(way.extend(0.0));
            if is_fatal {
                impacts::downfall(sprites, way, size as f32, progress as f32);
            }
            impacts::hit(sprites, way, size as f32, progress as f32);
        }
        Flash::Dust {
            radius, progress, ..
        } => particles::dust(sprites, Vec3::ZERO, 2.4 * radius as f32, progress as f32),
        Flash::Blast {
            radius,
            kind,
            progress,
            ..
        } => blasts::draw(sprites, kind, radius as f32, progress as f32),
    }
    Some((origin, drawn.finish()?))
}
