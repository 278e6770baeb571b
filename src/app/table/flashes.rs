//! Shots and blasts, for the moment that they last.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::lines::Bold;
use super::sculpt::Sculpt;
use super::{colour, glass, to_world};
use crate::app::frame::{Stage, Window};
use crate::app::shell::Flash;
use crate::app::theme;

/// The one glowing ball, which is a shot's bolt or a blast's front.
#[derive(Component)]
struct Glow;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, draw.in_set(Stage::Draw));
}

fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<StandardMaterial>>) {
    let mut ball = Sculpt::default();
    ball.add(Sphere::new(1.0).mesh().uv(32, 16), Transform::IDENTITY, Color::WHITE);
    let material = MeshMaterial3d(materials.add(glass(Color::WHITE)));
    commands.spawn((Glow, Mesh3d(meshes.add(ball.finish())), material, Visibility::Hidden, NotShadowCaster));
}

fn draw(
    window: Res<Window>,
    glow: Single<(&mut Transform, &mut Visibility, &MeshMaterial3d<StandardMaterial>), With<Glow>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut lines: Gizmos<Bold>,
) {
    let (mut transform, mut visibility, material) = glow.into_inner();
    visibility.set_if_neq(if window.overlay.flash.is_some() { Visibility::Visible } else { Visibility::Hidden });
    let (at, radius, tint) = match window.overlay.flash {
        None => return,
        Some(Flash::Shot { from, to, progress }) => {
            let (flown, burst) = ((progress * 2.0).min(1.0), (progress * 2.0 - 1.0).max(0.0));
            let bolt = from.lerp(to, flown);
            lines.line(to_world(from.lerp(to, burst)), to_world(bolt), colour(theme::POINTS));
            (bolt, 0.12 + 0.6 * burst, colour(theme::POINTS).with_alpha(1.0 - burst as f32))
        }
        Some(Flash::Blast { at, radius, kind, progress }) => (
            at,
            (radius + 0.5) * progress.sqrt(),
            colour(theme::hazard(kind)).with_alpha(0.5 * (1.0 - progress as f32)),
        ),
    };
    *transform = Transform::from_translation(to_world(at)).with_scale(Vec3::splat(radius.max(0.01) as f32));
    if let Some(mut material) = materials.get_mut(material) {
        material.base_color = tint;
    }
}
