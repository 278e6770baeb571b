//! A board of hexes: its tiles, cliffs, water and rubble.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::textures;
use crate::app::figures::{Sculpt, UPRIGHT, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::TableView;
use crate::content::{Board, Cell, Footing, Map, Scenery};
use crate::geometry::{DVec3, Hex, Solid};
use crate::render::patterns::{hash, mottle};

/// A tile's share of its hex. The rest is the seam.
const TILE: f64 = 0.955;
/// Keeps each layer just above the one before, and all of them under the overlay.
const LAYER: f64 = 0.005;

#[derive(Component)]
pub struct HexBoard(Arc<Map>);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    mut material: Local<Option<Handle<StandardMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    laid: Option<Single<(Entity, &HexBoard)>>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    match laid.as_deref() {
        Some((_, HexBoard(own))) if Arc::ptr_eq(own, map) => return,
        Some(&(entity, _)) => commands.entity(entity).despawn(),
        None => {}
    }
    let Some(board) = &map.board else { return };
    let mut sculpt = Sculpt::default();
    for (hex, cell) in board.cells() {
        tile(&mut sculpt, board, hex, cell, map.file.scenery);
    }
    let material = material.get_or_insert_with(|| {
        let matte = paints.matte(Color::WHITE, Some(mottle));
        paints.materials.add(matte)
    });
    let mut entity = commands.spawn((
        HexBoard(map.clone()),
        Mesh3d(meshes.add(sculpt.finish())),
        MeshMaterial3d(material.clone()),
    ));
    let shapes = map.terrain.solids().iter().filter_map(Solid::collider);
    let parts: Vec<_> = shapes
        .map(|shape| (Vec3::ZERO, UPRIGHT, Collider::from(shape)))
        .collect();
    if !parts.is_empty() {
        entity.insert(Collider::compound(parts));
    }
}

/// Each level is lighter than the one below.
fn ground(scenery: Scenery, level: u8) -> Color {
    let [low, high] = match scenery {
        Scenery::Industrial => [Color::srgb(0.42, 0.5, 0.33), Color::srgb(0.84, 0.8, 0.66)],
        Scenery::Desert => [Color::srgb(0.66, 0.47, 0.3), Color::srgb(0.98, 0.87, 0.66)],
        Scenery::Frozen => [Color::srgb(0.52, 0.6, 0.68), Color::srgb(0.98, 0.99, 1.0)],
    };
    low.mix(&high, f32::from(level) / 2.0)
}

fn tile(sculpt: &mut Sculpt, board: &Board, hex: Hex, cell: Cell, scenery: Scenery) {
    let variation = |salt: i32| hash(IVec2::from(hex.place()) * 7 + IVec2::new(salt, 3 * salt));
    let across = board.grid.across as f32;
    let centre = board.point(hex).vec();
    let earth = ground(scenery, cell.level);
    let mut flat = |share: f64, layer: f64, colour: Color| {
        let corners = board
            .rim(hex, share)
            .map(|corner| to_world(corner + DVec3::Z * LAYER * layer));
        sculpt.face(&corners, Vec3::Y, |at| {
            (at.xz() / (2.0 * across), colour.to_linear())
        });
    };
    flat(1.0, 1.0, earth.darker(0.5).mix(&earth, 0.3));
    match cell.footing {
        Footing::Open => flat(TILE, 2.0, earth.darker(0.025 * variation(0))),
        Footing::Debris => flat(TILE, 2.0, earth.mix(&Color::srgb(0.36, 0.31, 0.28), 0.55)),
        Footing::Water => {
            flat(TILE, 2.0, Color::srgb(0.26, 0.56, 0.7));
            flat(0.8, 3.0, Color::srgb(0.15, 0.42, 0.62));
        }
        Footing::Impassable => {
            flat(TILE, 2.0, Color::srgb(0.55, 0.16, 0.08));
            flat(0.84, 3.0, Color::srgb(0.07, 0.06, 0.07));
        }
    }

    // Stones and spikes stand mostly round the rim, where they are not in the way of a model.
    let outer = board.rim(hex, 0.72).into_iter();
    let inner = board.rim(hex, 0.3).into_iter().step_by(2);
    for (salt, corner) in (1..).zip(outer.chain(inner)) {
        let at = to_world(corner.lerp(centre, f64::from(variation(salt)) * 0.3));
        let size = across * (0.08 + 0.1 * variation(salt + 9));
        let turn = Quat::from_euler(
            EulerRot::YXZ,
            6.0 * variation(salt + 20),
            0.7 * variation(salt + 30),
            0.4,
        );
        match cell.footing {
            Footing::Debris => {
                let size = if salt > 6 { size * 0.5 } else { size };
                let stone = Color::srgb(0.66, 0.63, 0.6).darker(0.25 * variation(salt + 40));
                sculpt.add(
                    Cuboid::new(size * 1.5, size * 0.6, size),
                    Transform::from_translation(at).with_rotation(turn),
                    stone,
                );
            }
            Footing::Impassable if salt <= 6 => {
                sculpt.limb(
                    at,
                    at + turn * Vec3::Y * size * 2.4,
                    [size * 0.6, 0.0],
                    Color::srgb(0.24, 0.21, 0.24),
                );
            }
            _ => {}
        }
    }

    cliffs(sculpt, board, hex, cell, scenery);
}

/// The faces that go down from a hex to each lower neighbour.
fn cliffs(sculpt: &mut Sculpt, board: &Board, hex: Hex, cell: Cell, scenery: Scenery) {
    let across = board.grid.across as f32;
    let centre = board.point(hex).vec();
    let step = centre.z / f64::from(cell.level.max(1));
    let rim = board.rim(hex, 1.0);
    for (side, next) in hex.neighbours().into_iter().enumerate() {
        let from = rim[side];
        let to = rim[(side + 1) % 6];
        // A band for each level, so that levels can be counted.
        for level in board.level(next)..cell.level {
            let [low, high] = [level, level + 1].map(|level| f64::from(level) * step);
            let quad = [
                from.with_z(low),
                to.with_z(low),
                to.with_z(high),
                from.with_z(high),
            ]
            .map(to_world);
            let rock = ground(scenery, level + 1).mix(&Color::srgb(0.4, 0.33, 0.28), 0.45);
            let normal = to_world(from.midpoint(to) - centre);
            let shade = |at: Vec3| {
                if at.y > low as f32 + 1e-3 {
                    rock
                } else {
                    rock.darker(0.14)
                }
                .to_linear()
            };
            sculpt.face(&quad, normal.normalize_or(Vec3::X), |at| {
                (Vec2::new(at.x + at.z, at.y * 3.0) / across, shade(at))
            });
        }
    }
}
