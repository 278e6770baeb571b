//! The mat, the table and the room that it lies in, and the lamp above them.

use bevy::light::{CascadeShadowConfigBuilder, NotShadowCaster};
use bevy::prelude::*;

use super::carving::{Carving, Finish, rectangle};
use super::paint::{Paint, Setting, Subject};
use super::{hexes, room};
use crate::app::frame::FrameSet;
use crate::app::table::TableView;
use crate::geometry::DVec2;

/// The light comes from the players' left, so that it models whatever they look at.
const LAMPLIGHT: Vec3 = Vec3::new(-0.36, -1.0, -0.76);

#[derive(Component)]
struct MatPart;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(room::GLOOM))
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
    mut laid: Local<Option<(Setting, bool)>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<Paint>>,
    old: Query<Entity, With<MatPart>>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    let setting = Setting::of(map);
    let has_board = map.board.is_some();
    let wanted = (setting, has_board);
    if laid.replace(wanted) == Some(wanted) {
        return;
    }
    for entity in old.iter() {
        commands.entity(entity).despawn();
    }

    let size = setting.size;
    let flock = Finish::Plain.coloured(setting.mat);
    // The tiles of a board stand on a dark bed, which shows in their seams.
    let (height, surface) = if has_board {
        (hexes::BED, flock.shaded(0.3))
    } else {
        (0.0, flock)
    };
    let mut mat = Carving::default();
    let corners = rectangle(size / 2.0, size / 2.0, DVec2::X);
    mat.facet(&corners.map(|corner| corner.extend(height)), surface);
    for (carving, subject) in [
        (mat, Subject::Ground(setting.ground())),
        (room::with_table(size), Subject::Room),
    ] {
        commands.spawn((
            MatPart,
            Mesh3d(meshes.add(carving.finish())),
            MeshMaterial3d(paints.add(Paint::scenery(subject, setting))),
            NotShadowCaster,
        ));
    }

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
        Transform::default().looking_to(LAMPLIGHT, Vec3::Y),
    ));
}
