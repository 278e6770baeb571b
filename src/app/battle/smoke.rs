//! An entity for every smoke marker: a column exactly as wide as what blocks, thinning out upwards.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use crate::app::figures::{Sculpt, to_world};
use crate::app::frame::{Awake, FrameSet};
use crate::app::table::{TableView, glass, has_renderer};
use crate::app::user::UserSettings;
use crate::engine::SmokeView;
use crate::geometry::Outline;

const DRAWN_HEIGHT: f32 = 6.0;

#[derive(Component)]
pub struct Cloud {
    smoke: SmokeView,
    /// How far the cloud has grown, from 0 to 1.
    grown: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (spawn_clouds.run_if(resource_changed::<TableView>), billow)
                .chain()
                .in_set(FrameSet::Sync),
            (give_meshes, follow_growth)
                .chain()
                .run_if(has_renderer)
                .in_set(FrameSet::Scene),
        ),
    );
}

fn spawn_clouds(mut commands: Commands, table: Res<TableView>, clouds: Query<&Cloud>) {
    for &smoke in table.shown().iter().flat_map(|view| &view.smoke) {
        if clouds.iter().all(|cloud| cloud.smoke != smoke) {
            let place = Transform::from_translation(to_world(smoke.at.plan().extend(0.02)));
            commands.spawn((Cloud { smoke, grown: 0.0 }, place));
        }
    }
}

fn give_meshes(
    mut commands: Commands,
    clouds: Query<(Entity, &Cloud), Added<Cloud>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, cloud) in &clouds {
        let mesh = meshes.add(column(cloud.smoke.diameter.as_inches() / 2.0));
        let material = materials.add(glass(Color::WHITE));
        commands
            .entity(entity)
            .insert((Mesh3d(mesh), MeshMaterial3d(material), NotShadowCaster));
    }
}

fn follow_growth(
    clouds: Query<(&Cloud, &MeshMaterial3d<StandardMaterial>), Changed<Cloud>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (cloud, material) in &clouds {
        if let Some(mut material) = materials.get_mut(material) {
            material.base_color.set_alpha(cloud.grown);
        }
    }
}

/// A cloud rises while the view has it, and thins away once it does not.
fn billow(
    mut commands: Commands,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
    mut clouds: Query<(Entity, &mut Cloud, &mut Transform)>,
) {
    let step = settings.animation_step(&time, 0.8);
    for (entity, mut cloud, mut transform) in &mut clouds {
        let wanted = table
            .shown()
            .is_some_and(|view| view.smoke.contains(&cloud.smoke));
        if wanted && cloud.grown == 1.0 {
            continue;
        }
        awake.stay();
        cloud.grown = (cloud.grown + if wanted { step } else { -step }).clamp(0.0, 1.0);
        transform.scale.y = if wanted {
            cloud.grown.sqrt().max(0.01)
        } else {
            1.5 - 0.5 * cloud.grown
        };
        if !wanted && cloud.grown == 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn column(radius: f64) -> Mesh {
    let mut sculpt = Sculpt::default();
    let haze = |at: Vec3| {
        (
            Vec2::ZERO,
            LinearRgba::new(0.6, 0.62, 0.66, 0.3 * (1.0 - at.y / DRAWN_HEIGHT)),
        )
    };
    let rim: Vec<Vec3> = Outline::circle_corners(radius)
        .iter()
        .map(|corner| to_world(corner.extend(0.0)))
        .collect();
    sculpt.face(&rim, Vec3::Y, haze);
    for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
        sculpt.face(
            &[from, to, to.with_y(DRAWN_HEIGHT), from.with_y(DRAWN_HEIGHT)],
            from.normalize(),
            haze,
        );
    }
    for puff in 0..12 {
        let rise = puff as f32 / 12.0;
        let size = radius as f32 * 0.42;
        let centre = Quat::from_rotation_y(puff as f32 * 2.4)
            * Vec3::new(radius as f32 - size, 0.5 + rise * 3.2, 0.0);
        sculpt.ball(
            centre,
            vec3(size, size * 0.75, size),
            Color::srgba(0.84, 0.85, 0.88, 0.14 * (1.2 - rise)),
        );
    }
    sculpt.finish()
}
