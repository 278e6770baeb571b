//! An entity for every smoke marker: a column exactly as wide as what blocks, thinning out upwards.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::sculpt::Sculpt;
use super::{glass, to_world};
use crate::app::frame::{Stage, Window};
use crate::engine::SmokeView;
use crate::geometry::Outline;

const DRAWN_HEIGHT: f32 = 6.0;

#[derive(Component)]
struct Cloud(SmokeView);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(Stage::Sync));
}

fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    clouds: Query<(Entity, &Cloud)>,
) {
    let wanted = window.view().map_or(&[][..], |view| &view.smoke);
    clouds
        .iter()
        .filter(|(_, cloud)| !wanted.contains(&cloud.0))
        .for_each(|(entity, _)| commands.entity(entity).despawn());
    for &smoke in wanted.iter().filter(|smoke| clouds.iter().all(|(_, cloud)| cloud.0 != **smoke)) {
        let mesh = Mesh3d(meshes.add(column(smoke.diameter.as_inches() / 2.0)));
        let place = Transform::from_translation(to_world(smoke.at.plan().extend(0.02)));
        commands.spawn((
            Cloud(smoke),
            mesh,
            MeshMaterial3d(materials.add(glass(Color::WHITE))),
            place,
            NotShadowCaster,
        ));
    }
}

fn column(radius: f64) -> Mesh {
    let mut sculpt = Sculpt::default();
    let haze = |at: Vec3| (Vec2::ZERO, LinearRgba::new(0.6, 0.62, 0.66, 0.3 * (1.0 - at.y / DRAWN_HEIGHT)));
    let rim: Vec<Vec3> = Outline::circle_corners(radius).iter().map(|corner| to_world(corner.extend(0.0))).collect();
    sculpt.face(&rim, Vec3::Y, haze);
    for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
        sculpt.face(&[from, to, to.with_y(DRAWN_HEIGHT), from.with_y(DRAWN_HEIGHT)], from.normalize(), haze);
    }
    for puff in 0..12 {
        let (rise, size) = (puff as f32 / 12.0, radius as f32 * 0.42);
        let centre = Quat::from_rotation_y(puff as f32 * 2.4) * Vec3::new(radius as f32 - size, 0.5 + rise * 3.2, 0.0);
        sculpt.ball(centre.into(), [size, size * 0.75, size], Color::srgba(0.84, 0.85, 0.88, 0.11 * (1.2 - rise)));
    }
    sculpt.finish()
}
