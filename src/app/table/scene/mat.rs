//! The mat, its wooden rim, and the lamp above them.

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;

use super::textures;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::TableView;
use crate::app::theme;
use crate::content::Scenery;
use crate::geometry::DVec2;
use crate::render::patterns;

type Rgb = (u8, u8, u8);

const RIM: f64 = 0.8;
/// The number of patches along each side of the mat.
const PATCHES: u32 = 8;

#[derive(Component)]
struct MatPart;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(theme::BACKDROP)))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.86, 0.9, 1.0),
            brightness: 560.0,
            ..default()
        })
        .add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    mut laid: Local<Option<(DVec2, Rgb, Scenery)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    old: Query<Entity, With<MatPart>>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    let size = map.terrain.size();
    let scenery = map.file.scenery;
    let mat = map.file.mat.unwrap_or(scenery.mat());
    let wanted = (size, mat, scenery);
    if laid.replace(wanted) == Some(wanted) {
        return;
    }
    for entity in old.iter() {
        commands.entity(entity).despawn();
    }
    let mut lay = |sculpt: Sculpt, colour: Color, pattern: patterns::Pattern| {
        let material = paints.matte(colour, Some(pattern));
        let material = paints.materials.add(material);
        commands.spawn((
            MatPart,
            Mesh3d(meshes.add(sculpt.finish())),
            MeshMaterial3d(material),
            NotShadowCaster,
        ));
    };
    let corners = |margin: f64, z: f64| {
        let low = DVec2::splat(-margin);
        let high = size + margin;
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|corner| to_world(corner.extend(z)))
    };

    let mut cloth = Sculpt::default();
    // The lamp is brightest in the middle.
    let pool = |at: Vec3| {
        let off = (at - to_world((size / 2.0).extend(0.0))).length() / size.length() as f32;
        LinearRgba::WHITE * (1.14 - 2.0 * off * off)
    };
    for (x, y) in (0..PATCHES).flat_map(|x| (0..PATCHES).map(move |y| (x, y))) {
        let corner = |(x, y): (u32, u32)| {
            to_world((size * DVec2::new(x.into(), y.into()) / f64::from(PATCHES)).extend(0.0))
        };
        let patch = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)].map(corner);
        cloth.face(&patch, Vec3::Y, |at| {
            (at.xz() / 11.0, pool(at).with_alpha(1.0))
        });
    }
    let (red, green, blue) = mat;
    lay(
        cloth,
        Color::srgb_u8(red, green, blue).lighter(0.04),
        patterns::ground(scenery),
    );

    let mut rim = Sculpt::default();
    // A tray for a few models has a slimmer rim.
    let slim = (size.min_element() / 12.0).clamp(0.25, 1.0);
    let profile = [
        (0.0, 0.0),
        (0.0, 0.1),
        (0.1, 0.16),
        (RIM - 0.15, 0.16),
        (RIM, 0.02),
        (RIM, -1.0),
    ];
    let profile = profile.map(|(out, z)| corners(out * slim, z * slim));
    for (side, band) in (0..4).flat_map(|side| profile.windows(2).map(move |band| (side, band))) {
        let quad = [
            band[0][side],
            band[1][side],
            band[1][(side + 1) % 4],
            band[0][(side + 1) % 4],
        ];
        let along = (quad[3] - quad[0]).normalize();
        let normal = (quad[1] - quad[0]).cross(quad[3] - quad[0]).normalize();
        rim.face(&quad, normal, |at| {
            let u = at.dot(along) / 9.0;
            let v = (at - quad[0]).dot(along.cross(normal)).abs() / 11.0 + 0.03;
            (Vec2::new(u, v), LinearRgba::WHITE)
        });
    }
    lay(rim, Color::srgb(0.42, 0.27, 0.17), patterns::planks);

    let lamp = DirectionalLight {
        color: Color::srgb(1.0, 0.92, 0.8),
        illuminance: 3300.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        maximum_distance: size.length() as f32 * 2.2,
        ..default()
    };
    commands.spawn((
        MatPart,
        lamp,
        shadows.build(),
        Transform::default().looking_to(Vec3::new(-0.55, -1.0, -0.62), Vec3::Y),
    ));
}
