//! Shots, sparks and each kind of blast, sculpted afresh in every frame that they last.

use std::f32::consts::{PI, TAU};

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::glass;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{Flash, Overlay};
use crate::app::theme;
use crate::engine::Icon;
use crate::render::patterns::hash;

const FIRE: Color = Color::srgb(1.0, 0.86, 0.4);

#[derive(Component)]
struct Glow;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, draw.in_set(FrameSet::Scene));
}

fn spawn(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let material = MeshMaterial3d(materials.add(glass(Color::WHITE)));
    commands.spawn((
        Glow,
        Mesh3d::default(),
        material,
        Visibility::Hidden,
        NotShadowCaster,
        NoFrustumCulling,
    ));
}

fn draw(
    overlay: Res<Overlay>,
    glow: Single<(&mut Mesh3d, &mut Transform, &mut Visibility), With<Glow>>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut mesh, mut transform, mut visibility) = glow.into_inner();
    visibility.set_if_neq(if overlay.flash.is_some() {
        Visibility::Visible
    } else {
        Visibility::Hidden
    });
    let mut sculpt = Sculpt::default();
    let origin = match overlay.flash {
        None => return,
        Some(Flash::Shot { from, to, progress }) => {
            shot(&mut sculpt, to_world(to - from), progress as f32);
            from
        }
        Some(Flash::Sparks { at, progress }) => {
            sparks(&mut sculpt, 0.9, progress as f32, colour(theme::LASER));
            at
        }
        Some(Flash::Blast {
            at,
            radius,
            kind,
            progress,
        }) => {
            blast(&mut sculpt, kind, radius as f32 + 0.5, progress as f32);
            at
        }
    };
    transform.translation = to_world(origin);
    *mesh = Mesh3d(meshes.add(sculpt.finish()));
}

/// So many level directions all round, each with a number from 0 to 1 of its own.
fn spray(count: i32) -> impl Iterator<Item = (Vec3, f32)> {
    (0..count).map(|index| {
        (
            Quat::from_rotation_y(index as f32 * 2.4) * Vec3::X,
            hash(IVec2::new(index, 7)),
        )
    })
}

fn shot(sculpt: &mut Sculpt, to: Vec3, progress: f32) {
    let head = (progress * 1.5).min(1.0);
    let tail = (progress * 1.5 - 0.5).clamp(0.0, 0.99);
    sculpt.limb(to * tail, to * head, [0.015, 0.07], FIRE);
    sculpt.ball(
        to.normalize_or_zero() * 0.6,
        Vec3::splat(0.3),
        FIRE.with_alpha((1.0 - 3.0 * progress).max(0.0)),
    );
}

fn sparks(sculpt: &mut Sculpt, reach: f32, progress: f32, tint: Color) {
    for (way, variation) in spray(12) {
        let at = |time: f32| (way + Vec3::Y * (0.3 + variation - time)) * reach * time;
        sculpt.limb(
            at(progress * 0.7),
            at(progress + 0.02),
            [0.01, 0.05],
            tint.mix(&FIRE, variation).with_alpha(1.0 - progress),
        );
    }
}

fn blast(sculpt: &mut Sculpt, kind: Icon, radius: f32, progress: f32) {
    let tint = colour(theme::hazard(kind));
    let reach = radius * progress.sqrt();
    let fading = 1.0 - progress;
    // The front, which ends exactly at the blast's edge.
    let front: Vec<Vec3> = (0..=40)
        .map(|step| Quat::from_rotation_y(TAU * step as f32 / 40.0) * vec3(reach, 0.08, 0.0))
        .collect();
    sculpt.bar(&front, [0.07; 2], tint.with_alpha(0.3 + 0.6 * fading));
    for (way, variation) in spray(14) {
        match kind {
            Icon::Sticky => {
                let glob = way * radius * progress * (0.3 + 0.7 * variation)
                    + Vec3::Y * (progress * PI).sin() * (1.0 + variation);
                sculpt.ball(
                    glob,
                    vec3(1.0 + progress, 1.2 - progress, 1.0 + progress) * 0.2,
                    tint.with_alpha(0.9),
                );
            }
            Icon::Stun => {
                let jag = |step: i32| {
                    hash(IVec2::new(
                        step + (variation * 99.0) as i32,
                        (progress * 8.0) as i32,
                    )) - 0.5
                };
                let bolt = (0..6).map(|step| {
                    way * reach * step as f32 / 5.0
                        + way.cross(Vec3::Y) * jag(step) * 0.7
                        + Vec3::Y * (0.5 + jag(-step) * 0.6)
                });
                sculpt.bar(
                    &bolt.collect::<Vec<_>>(),
                    [0.05, 0.015],
                    tint.mix(&Color::WHITE, variation).with_alpha(fading),
                );
            }
            Icon::Smoke => {
                sculpt.ball(
                    way * reach * 0.5 * variation + Vec3::Y * 3.0 * progress * (1.0 - variation),
                    Vec3::splat(0.2 + 0.35 * reach),
                    tint.with_alpha(0.2),
                );
            }
            _ => {
                let heat = FIRE
                    .mix(&tint, (progress + variation * 0.5).min(1.0))
                    .mix(&Color::BLACK, progress.powi(3));
                sculpt.ball(
                    way * reach * 0.35 * variation + Vec3::Y * 2.2 * progress * (1.0 - variation),
                    Vec3::splat(0.2 + 0.2 * reach),
                    heat.with_alpha(0.6 * fading),
                );
            }
        }
    }
    if kind == Icon::Blast {
        sparks(sculpt, radius, progress, tint);
    }
}
