//! An entity for every smoke marker: a billowing cloud, in a faint column that is exactly as wide as
//! what blocks. Once it has grown it stands still, so that the window can go idle.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use crate::app::figures::to_world;
use crate::app::frame::{Awake, FrameSet};
use crate::app::table::TableView;
use crate::app::table::effects::{Shape, SpriteMaterial, Sprites, scatter};
use crate::app::user::UserSettings;
use crate::engine::SmokeView;
use crate::geometry::Outline;

const DRAWN_HEIGHT: f32 = 5.0;
const PUFFS: i32 = 18;
const SECONDS_TO_GROW: f32 = 0.8;
const SHADED: Color = Color::srgb(0.62, 0.64, 0.69);
const LIT: Color = Color::srgb(0.93, 0.94, 0.96);

#[derive(Component)]
pub struct Cloud {
    smoke: SmokeView,
    /// How far the cloud has grown, from 0 to 1.
    grown: f32,
    is_clearing: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (spawn_clouds.run_if(resource_changed::<TableView>), billow)
                .chain()
                .in_set(FrameSet::Sync),
            draw.in_set(FrameSet::Scene),
        ),
    );
}

fn spawn_clouds(mut commands: Commands, table: Res<TableView>, clouds: Query<&Cloud>) {
    for &smoke in table.shown().iter().flat_map(|view| &view.smoke) {
        if clouds.iter().all(|cloud| cloud.smoke != smoke) {
            let cloud = Cloud {
                smoke,
                grown: 0.0,
                is_clearing: false,
            };
            let place = Transform::from_translation(to_world(smoke.at.plan().extend(0.03)));
            commands.spawn((cloud, place));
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
    mut clouds: Query<(Entity, &mut Cloud)>,
) {
    let step = settings.animation_step(&time, SECONDS_TO_GROW);
    for (entity, mut cloud) in &mut clouds {
        let wanted = table
            .shown()
            .is_some_and(|view| view.smoke.contains(&cloud.smoke));
        if wanted && cloud.grown == 1.0 {
            continue;
        }
        awake.stay();
        cloud.is_clearing = !wanted;
        cloud.grown = (cloud.grown + if wanted { step } else { -step }).clamp(0.0, 1.0);
        if !wanted && cloud.grown == 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

/// The puffs face the camera, so they are made again whenever it moves.
fn draw(
    mut commands: Commands,
    material: If<Res<SpriteMaterial>>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    clouds: Query<(Entity, Ref<Cloud>, &Transform)>,
    mut meshes: If<ResMut<Assets<Mesh>>>,
    mut drawn_for: Local<GlobalTransform>,
) {
    let has_moved = std::mem::replace(&mut *drawn_for, **camera) != **camera;
    for (entity, cloud, place) in &clouds {
        if !has_moved && !cloud.is_changed() {
            continue;
        }
        let mut sprites = Sprites::new(&camera, place.translation);
        cloud.draw_column(&mut sprites);
        cloud.draw_puffs(&mut sprites);
        if let Some(mesh) = sprites.finish() {
            commands.entity(entity).insert((
                Mesh3d(meshes.add(mesh)),
                MeshMaterial3d(Handle::clone(&material)),
                NotShadowCaster,
                NoFrustumCulling,
            ));
        }
    }
}

impl Cloud {
    fn radius(&self) -> f64 {
        self.smoke.diameter.as_inches() / 2.0
    }

    fn draw_column(&self, sprites: &mut Sprites) {
        let edge = LIT.with_alpha(0.7 * self.grown);
        sprites.ring(Vec3::ZERO, self.radius() as f32, 0.07, edge);
        let rim: Vec<Vec3> = Outline::circle_corners(self.radius())
            .iter()
            .map(|corner| to_world(corner.extend(0.0)))
            .collect();
        let haze = [0.13 * self.grown, 0.0].map(|opacity| LIT.with_alpha(opacity));
        let height = self.smoke.at.z.as_inches() as f32 + DRAWN_HEIGHT;
        for (&from, &to) in rim.iter().zip(rim.iter().cycle().skip(1)) {
            sprites.sheet([from, to], height, haze);
        }
    }

    fn draw_puffs(&self, sprites: &mut Sprites) {
        let radius = self.radius() as f32;
        let floor = self.smoke.at.z.as_inches() as f32;
        // A cloud that clears goes on rising and rolling, instead of sinking back.
        let age = if self.is_clearing {
            1.0 + 0.4 * (1.0 - self.grown)
        } else {
            1.0 - (1.0 - self.grown).powi(2)
        };
        let puff = |(index, (way, [out, size, turn])): (i32, (Vec3, [f32; 3]))| {
            let level = (index as f32 / PUFFS as f32).powf(1.4);
            let size = radius * (0.42 + 0.16 * size) * (0.6 + 0.4 * age);
            let distance = (radius - 0.8 * size) * (0.55 + 0.45 * out) * (1.0 - 0.35 * level);
            let height = floor + 0.35 * size + 0.7 * DRAWN_HEIGHT * level * age;
            let roll = turn - 0.5 + (1.0 - age) * (out - 0.5) * 4.0;
            let opacity = (0.5 - 0.26 * level) * self.grown.sqrt();
            let colour = SHADED.mix(&LIT, 0.3 + 0.7 * level).with_alpha(opacity);
            (way * distance + Vec3::Y * height, size, roll, colour)
        };
        let mut puffs: Vec<_> = (0..).zip(scatter(PUFFS)).map(puff).collect();
        puffs.sort_by(|a, b| {
            sprites
                .distance_to(b.0)
                .total_cmp(&sprites.distance_to(a.0))
        });
        for (at, size, roll, colour) in puffs {
            sprites.spot(Shape::Puff, at, size, roll, colour);
        }
    }
}
