//! An entity for every terrain piece. Its mesh and its collider come from the solids that the rules use.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::sculpt::Sculpt;
use super::{UPRIGHT, textures, to_world};
use crate::app::frame::{Stage, Window};
use crate::content::{Look, Map};
use crate::geometry::{DVec2, DVec3, Solid};

/// Inches to a texture's tile.
const TILE: f32 = 2.0;
/// The width of the light edge that a dry brush would leave along a top.
const TRIM: f64 = 0.06;

#[derive(Component)]
pub struct TerrainPiece;

/// The map that stands on the table, and the height at which it is cut away.
#[derive(Default)]
struct Built {
    of: Option<(Arc<Map>, Option<f64>)>,
    materials: BTreeMap<Look, Handle<StandardMaterial>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(Stage::Sync));
}

fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut built: Local<Built>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    old: Query<Entity, With<TerrainPiece>>,
) {
    let (Some(map), cut) = (window.view().map(|view| &view.map), window.table.cut) else { return };
    if built.of.replace((map.clone(), cut)).is_some_and(|(was, was_cut)| Arc::ptr_eq(&was, map) && was_cut == cut) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut material = |look: Look| {
        let make = || paints.matte(textures::of(look));
        MeshMaterial3d(built.materials.entry(look).or_insert_with(make).clone())
    };

    let shown: Vec<Solid> =
        map.terrain.solids().iter().filter_map(|solid| solid.cut_at(cut.unwrap_or(f64::INFINITY))).collect();
    for solids in shown.chunk_by(|a, b| a.piece == b.piece) {
        let look = map.file.terrain[solids[0].piece].look;
        let (mut sides, mut tops) = (Sculpt::default(), Sculpt::default());
        solids.iter().for_each(|solid| sculpt(solid, solids, &mut sides, &mut tops));
        // Nobody lays bricks flat on a roof.
        let top_look = if look == Look::Brick { Look::Concrete } else { look };
        let mut piece = commands.spawn((TerrainPiece, Transform::default(), Visibility::default()));
        for (sculpt, look) in [(sides, look), (tops, top_look)] {
            piece.with_child((Mesh3d(meshes.add(sculpt.finish())), material(look)));
        }
        let parts: Vec<_> = solids
            .iter()
            .filter_map(Solid::collider)
            .map(|shape| (Vec3::ZERO, UPRIGHT, Collider::from(shape)))
            .collect();
        if !parts.is_empty() {
            piece.insert(Collider::compound(parts));
        }
    }
}

fn sculpt(solid: &Solid, siblings: &[Solid], sides: &mut Sculpt, tops: &mut Sculpt) {
    let grey = |shade: f32| LinearRgba::rgb(shade, shade, shade);
    let on_top = |at: DVec2, lift: f64| to_world(at.extend(solid.top.at(at) + lift));
    let edges = solid.outline.edges();
    let grain = to_world((edges[0].to - edges[0].from).normalize().extend(0.0));
    let flat =
        |shade: f32| move |at: Vec3| (Vec2::new(at.dot(grain), at.dot(grain.cross(Vec3::Y))) / TILE, grey(shade));

    let up = to_world(solid.top.normal());
    tops.face(&solid.outline.corners().map(|corner| on_top(corner, 0.0)).collect::<Vec<_>>(), up, flat(1.0));
    let mut under: Vec<Vec3> = solid.outline.corners().map(|corner| to_world(corner.extend(solid.bottom))).collect();
    under.reverse();
    tops.face(&under, Vec3::NEG_Y, flat(0.7));

    let mut around = 0.0;
    for edge in edges {
        let (along, normal) =
            (to_world((edge.to - edge.from).normalize().extend(0.0)), to_world(edge.normal.extend(0.0)));
        let foot = |at: DVec2| to_world(at.extend(solid.bottom));
        // Flat walls share one run of texture, so that it crosses their seams; round ones wrap it.
        let start = if edges.len() > 8 { around - foot(edge.from).dot(along) } else { 0.0 };
        around += edge.from.distance(edge.to) as f32;
        let quad = [foot(edge.from), foot(edge.to), on_top(edge.to, 0.0), on_top(edge.from, 0.0)];
        sides.face(&quad, normal, |at| {
            (Vec2::new(start + at.dot(along), -at.y) / TILE, grey(0.72 + 0.07 * at.y.min(6.0)))
        });

        let beyond = edge.from.midpoint(edge.to) + edge.normal * 0.01;
        let beyond = DVec3::from((beyond, solid.top.at(beyond) - 0.01));
        let covers = |other: &Solid| {
            other.outline.contains(beyond.truncate(), 0.0) && (other.bottom..other.peak).contains(&beyond.z)
        };
        if !siblings.iter().any(covers) {
            let inner = |at: DVec2| solid.outline.closest(at - edge.normal * TRIM);
            let strip = [edge.from, edge.to, inner(edge.to), inner(edge.from)];
            tops.face(&strip.map(|at| on_top(at, 0.006)), up, flat(1.45));
        }
    }
}
