//! What is under the mouse, by a ray through Rapier's colliders.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_panorbit_camera::PanOrbitCamera;
use bevy_rapier3d::prelude::{NoUserData, QueryFilter, RapierPhysicsPlugin, ReadRapierContext};

use super::hexes::HexBoard;
use super::imported::ImportedPiece;
use super::models::Miniature;
use super::terrain::{Faded, TerrainPiece};
use crate::app::figures::to_table;
use crate::app::frame::FrameSet;
use crate::app::table::{Pointer, TablePointer, TableView};
use crate::geometry::{DVec2, Point};

type Ground = Or<(With<TerrainPiece>, With<HexBoard>)>;

pub fn plugin(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default())
        .add_systems(Update, pick.in_set(FrameSet::Pick));
}

fn pick(
    mut pointer: ResMut<TablePointer>,
    table: Res<TableView>,
    screen: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform), With<PanOrbitCamera>>,
    keys: Res<ButtonInput<KeyCode>>,
    rapier: ReadRapierContext,
    terrain: Query<Has<Faded>, Ground>,
    imported: Query<(), With<ImportedPiece>>,
    miniatures: Query<&Miniature>,
) {
    pointer.under = Pointer::default();
    let (camera, camera_transform) = camera.into_inner();
    // The viewport decides, since the panels know where the mouse was only as of the last frame.
    let in_table = |at: &Vec2| {
        camera
            .logical_viewport_rect()
            .is_some_and(|rect| rect.contains(*at))
    };
    let mouse = screen.cursor_position().filter(in_table);
    let ray = mouse.and_then(|mouse| camera.viewport_to_world(camera_transform, mouse).ok());
    let Some(ray) = ray else { return };
    let Ok(rapier) = rapier.single() else { return };
    let Some(view) = table.shown() else { return };
    let size = view.map.terrain.size();
    let cast = |far: f32, wanted: &dyn Fn(Entity) -> bool| {
        rapier.cast_ray_and_get_normal(
            ray.origin,
            *ray.direction,
            far,
            true,
            QueryFilter::new().predicate(&wanted),
        )
    };

    let mat = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
    let hit = cast(mat.unwrap_or(f32::MAX), &|entity| terrain.contains(entity));
    let at = match hit {
        Some((entity, hit)) if imported.contains(entity) => {
            let facing = -hit.normal * hit.normal.dot(*ray.direction).signum();
            Some(
                view.map
                    .terrain
                    .onto_blocks(to_table(hit.point), to_table(facing)),
            )
        }
        // Just off a wall, so that the floor at its foot is the one under the pointer.
        Some((_, hit)) => Some(to_table(hit.point + hit.normal.with_y(0.0) * 0.002)),
        None => mat.map(|depth| to_table(ray.get_point(depth)).with_z(0.0)),
    };
    let near_table = |at: DVec2| at.distance(at.clamp(DVec2::ZERO, size)) < 2.0;
    // What can be seen through faded terrain can be clicked.
    let depth = cast(f32::MAX, &|entity| terrain.get(entity) == Ok(false))
        .map(|(_, hit)| hit.time_of_impact);
    let first = |wanted: fn(&Miniature) -> bool| {
        let (entity, hit) = cast(depth.unwrap_or(f32::MAX), &|entity| {
            miniatures.get(entity).is_ok_and(wanted)
        })?;
        Some((
            *miniatures.get(entity).ok()?,
            Point::near(to_table(hit.point)),
        ))
    };
    let piece = first(|miniature| matches!(miniature, Miniature::Piece(_)));
    let ghost = first(|miniature| *miniature == Miniature::Ghost { planted: true });

    pointer.under = Pointer {
        at: at
            .filter(|at| near_table(at.truncate()))
            .map(|at| Point::near(at.truncate().clamp(DVec2::ZERO, size).extend(at.z))),
        piece: match piece {
            Some((Miniature::Piece(id), _)) => Some(id),
            _ => None,
        },
        on_piece: piece.map(|(_, at)| at),
        on_ghost: ghost.is_some(),
        exact: keys.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]),
    };
}
