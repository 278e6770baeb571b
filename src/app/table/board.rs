//! The mat, its wooden rim, and the lamp above them.

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;

use super::sculpt::Sculpt;
use super::{colour, textures, to_world};
use crate::app::frame::{Stage, Window};
use crate::app::theme;
use crate::content::USUAL_MAT;
use crate::geometry::DVec2;

type Rgb = (u8, u8, u8);

const RIM: f64 = 0.8;

#[derive(Component)]
struct Board;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(theme::BACKDROP)))
        .insert_resource(GlobalAmbientLight { color: Color::srgb(0.86, 0.9, 1.0), brightness: 560.0, ..default() })
        .add_systems(Update, sync.in_set(Stage::Sync));
}

fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut laid: Local<Option<(DVec2, Rgb)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    old: Query<Entity, With<Board>>,
) {
    let Some(map) = window.view().map(|view| &view.map) else { return };
    let (size, mat) = (map.terrain.size(), map.file.mat.unwrap_or(USUAL_MAT));
    if laid.replace((size, mat)) == Some((size, mat)) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut lay = |sculpt: Sculpt, colour: Color, pattern: textures::Pattern| {
        let material = paints.matte((colour, pattern));
        commands.spawn((Board, Mesh3d(meshes.add(sculpt.finish())), MeshMaterial3d(material), NotShadowCaster));
    };
    let corners = |margin: f64, z: f64| {
        let (low, high) = (DVec2::splat(-margin), size + margin);
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|corner| to_world(corner.extend(z)))
    };

    let mut cloth = Sculpt::default();
    cloth.face(&corners(0.0, 0.0), Vec3::Y, |at| (at.xz() / 9.0, LinearRgba::WHITE));
    lay(cloth, Color::srgb_u8(mat.0, mat.1, mat.2).lighter(0.04), textures::mottle);

    let mut rim = Sculpt::default();
    let profile = [corners(0.0, 0.0), corners(0.0, 0.12), corners(RIM, 0.12), corners(RIM, -1.0)];
    for (side, band) in (0..4).flat_map(|side| profile.windows(2).map(move |band| (side, band))) {
        let quad = [band[0][side], band[1][side], band[1][(side + 1) % 4], band[0][(side + 1) % 4]];
        let (along, normal) =
            ((quad[3] - quad[0]).normalize(), (quad[1] - quad[0]).cross(quad[3] - quad[0]).normalize());
        rim.face(&quad, normal, |at| {
            (
                Vec2::new(at.dot(along) / 9.0, (at - quad[0]).dot(along.cross(normal)).abs() / 11.0 + 0.03),
                LinearRgba::WHITE,
            )
        });
    }
    lay(rim, Color::srgb(0.45, 0.29, 0.17), textures::planks);

    let lamp = DirectionalLight {
        color: Color::srgb(1.0, 0.93, 0.82),
        illuminance: 3300.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let shadows =
        CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: size.length() as f32 * 2.2, ..default() };
    commands.spawn((
        Board,
        lamp,
        shadows.build(),
        Transform::default().looking_to(Vec3::new(-0.45, -1.0, -0.55), Vec3::Y),
    ));
}
