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
        .add_systems(Update, (draw, gallery).in_set(FrameSet::Scene));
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

fn gallery(
    mut commands: Commands,
    material: Res<SpriteMaterial>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut old: Local<Vec<Entity>>,
) {
    use crate::app::table::effects::Gun;
    use crate::engine::Icon;
    use crate::geometry::{DVec2, DVec3};
    let Ok(page) = std::fs::read_to_string("/tmp/sound-scratch/page") else {
        return;
    };
    for e in old.drain(..) {
        commands.entity(e).despawn();
    }
    let mut all = Vec::new();
    for (c, progress) in [0.1, 0.3, 0.55, 0.8].into_iter().enumerate() {
        let at = |r: f64, w: f64| DVec3::new(3.5 + c as f64 * 6.2, 3.5 + r * w, 0.0);
        if page.trim() == "1" {
            for (r, kind) in [Icon::Blast, Icon::Stun, Icon::Sticky, Icon::Smoke]
                .into_iter()
                .enumerate()
            {
                all.push(Flash::Blast {
                    at: at(r as f64, 6.0),
                    radius: 2.5,
                    kind,
                    progress,
                });
            }
        } else if page.trim() == "2" {
            let p = [0.28, 0.42, 0.56, 0.75][c];
            for (r, gun) in [Gun::Automatic, Gun::Cannon, Gun::Beam, Gun::Spit]
                .into_iter()
                .enumerate()
            {
                let from = at(r as f64, 2.6) + DVec3::new(-2.5, 0.0, 0.8);
                all.push(Flash::Shot {
                    from,
                    to: from + DVec3::X * 5.0,
                    gun,
                    size: 1.3,
                    progress: p,
                });
            }
            all.push(Flash::Strike {
                at: at(4.0, 2.6) + DVec3::Z,
                size: 1.3,
                progress: p + 0.08,
            });
            all.push(Flash::Hit {
                feet: at(5.2, 2.6),
                way: DVec2::X,
                size: 1.3,
                is_fatal: true,
                progress,
            });
            all.push(Flash::Dust {
                feet: at(6.8, 2.6),
                radius: 0.65,
                progress,
            });
        }
    }
    for flash in all {
        if let Some((origin, mesh)) = mesh_of(flash, &camera) {
            old.push(
                commands
                    .spawn((
                        Mesh3d(meshes.add(mesh)),
                        MeshMaterial3d(material.0.clone()),
                        Transform::from_translation(origin),
                        NotShadowCaster,
                        NoFrustumCulling,
                    ))
                    .id(),
            );
        }
    }
}
