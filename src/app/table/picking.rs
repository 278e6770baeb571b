//! What is under the mouse, by a ray through Rapier's colliders.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_panorbit_camera::PanOrbitCamera;
use bevy_rapier3d::prelude::{NoUserData, QueryFilter, RapierPhysicsPlugin, ReadRapierContext};

use super::hexes::HexBoard;
use super::models::Miniature;
use super::terrain::{Faded, TerrainPiece};
use super::to_table;
use crate::app::frame::{Stage, Window};
use crate::app::shell::Pointer;
use crate::geometry::{DVec2, Point};

type Ground = Or<(With<TerrainPiece>, With<HexBoard>)>;

pub fn plugin(app: &mut App) {
    app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default())
        .add_systems(Update, pick.in_set(Stage::Input));
}

fn pick(
    mut window: ResMut<Window>,
    screen: Single<&bevy::window::Window, With<PrimaryWindow>>,
    camera: Single<(&Camera, &GlobalTransform), With<PanOrbitCamera>>,
    keys: Res<ButtonInput<KeyCode>>,
    rapier: ReadRapierContext,
    (terrain, miniatures): (Query<Has<Faded>, Ground>, Query<&Miniature>),
) {
    window.table.pointer = Pointer::default();
    // Asked of the rectangle, since the panels know where the mouse was only as of the last frame.
    let in_table = |at: &Vec2| {
        camera
            .0
            .logical_viewport_rect()
            .is_some_and(|rect| rect.contains(*at))
    };
    let mouse = screen.cursor_position().filter(in_table);
    let ray = mouse.and_then(|mouse| camera.0.viewport_to_world(camera.1, mouse).ok());
    let (Some(ray), Ok(rapier), Some(size)) = (
        ray,
        rapier.single(),
        window.view().map(|view| view.map.terrain.size()),
    ) else {
        return;
    };
    let appearance = |far: f32, wanted: &dyn Fn(Entity) -> bool| {
        rapier.cast_ray_and_get_normal(
            ray.origin,
            *ray.direction,
            far,
            true,
            QueryFilter::new().predicate(&wanted),
        )
    };

    let mat = ray.intersect_plane(Vec3::ZERO, InfinitePlane3d::new(Vec3::Y));
    let hit =
        appearance(mat.unwrap_or(f32::MAX), &|entity| terrain.contains(entity)).map(|(_, hit)| hit);
    let at = match hit {
        // Just off a wall, so that the floor at its foot is the one under the pointer.
        Some(hit) => Some(to_table(hit.point + hit.normal.with_y(0.0) * 0.002)),
        None => mat.map(|depth| to_table(ray.get_point(depth)).with_z(0.0)),
    };
    let near_table = |at: DVec2| at.distance(at.clamp(DVec2::ZERO, size)) < 2.0;
    // What can be seen through faded terrain can be clicked.
    let depth = appearance(f32::MAX, &|entity| terrain.get(entity) == Ok(false))
        .map(|(_, hit)| hit.time_of_impact);
    let first = |wanted: fn(&Miniature) -> bool| {
        let (entity, hit) = appearance(depth.unwrap_or(f32::MAX), &|entity| {
            miniatures.get(entity).is_ok_and(wanted)
        })?;
        Some((
            *miniatures.get(entity).ok()?,
            Point::near(to_table(hit.point)),
        ))
    };
    let piece = first(|it| matches!(it, Miniature::Piece(_)));
    window.table.pointer = Pointer {
        at: at
            .filter(|at| near_table(at.truncate()))
            .map(|at| Point::near(at.truncate().clamp(DVec2::ZERO, size).extend(at.z))),
        piece: piece.and_then(|(it, _)| {
            if let Miniature::Piece(id) = it {
                Some(id)
            } else {
                None
            }
        }),
        on_piece: piece.map(|(_, at)| at),
        on_ghost: first(|it| *it == Miniature::Ghost { planted: true }).is_some(),
        exact: keys.any_pressed([KeyCode::AltLeft, KeyCode::AltRight]),
    };
}
