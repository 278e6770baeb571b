//! An entity for every terrain piece. Its mesh and its collider come from the solids that the rules use.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::sculpt::Sculpt;
use super::{UPRIGHT, textures, to_world};
use crate::app::frame::{Stage, Window};
use crate::content::{Look, Map, Piece};
use crate::geometry::{DVec2, DVec3, Solid, Unit};

/// Inches to a texture's tile.
const TILE: f32 = 2.0;
/// The width of the light edge that a dry brush would leave along a top.
const TRIM: f64 = 0.06;

/// The piece that an entity was built from.
#[derive(Component)]
pub struct TerrainPiece(Piece);

/// All else that the entities depend on: the map's unit, the cut, and whether they are see-through.
type Manner = (Unit, Option<f64>, bool);

#[derive(Default)]
struct Built {
    of: Option<(Arc<Map>, Manner)>,
    materials: BTreeMap<(Look, bool), Handle<StandardMaterial>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(Stage::Sync));
}

/// Only the pieces that have changed are built again, so an edit costs little on a large map.
fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut built: Local<Built>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    standing: Query<(Entity, &TerrainPiece)>,
) {
    let Some(map) = window.view().map(|view| &view.map) else { return };
    let manner @ (_, cut, see_through) = (map.file.units, window.table.cut, window.tracing().is_some());
    let before = built.of.replace((map.clone(), manner)).filter(|before| before.1 == manner);
    if before.as_ref().is_some_and(|before| Arc::ptr_eq(&before.0, map)) {
        return;
    }
    let place = |piece: &Piece| <[f64; 3]>::from(piece.at).map(f64::to_bits);
    let mut wanted: BTreeMap<_, Vec<(&Piece, &[Solid])>> = BTreeMap::new();
    for (piece, solids) in map.pieces() {
        wanted.entry(place(piece)).or_default().push((piece, solids));
    }
    for (entity, TerrainPiece(piece)) in &standing {
        let there = wanted.get_mut(&place(piece)).filter(|_| before.is_some());
        if there.and_then(|there| there.extract_if(.., |other| other.0 == piece).next()).is_none() {
            commands.entity(entity).despawn();
        }
    }

    let mut material = |look: Look| {
        let (colour, pattern) = textures::of(look);
        let make = || paints.matte((colour.with_alpha(if see_through { 0.62 } else { 1.0 }), pattern));
        MeshMaterial3d(built.materials.entry((look, see_through)).or_insert_with(make).clone())
    };
    for (piece, solids) in wanted.into_values().flatten() {
        let solids: Vec<Solid> = solids.iter().filter_map(|solid| solid.cut_at(cut.unwrap_or(f64::INFINITY))).collect();
        let (mut sides, mut tops) = (Sculpt::default(), Sculpt::default());
        solids.iter().for_each(|solid| sculpt(solid, &solids, &mut sides, &mut tops));
        // Nobody lays bricks flat on a roof.
        let top_look = if piece.look == Look::Brick { Look::Concrete } else { piece.look };
        let mut entity = commands.spawn((TerrainPiece(piece.clone()), Transform::default(), Visibility::default()));
        for (sculpt, look) in [(sides, piece.look), (tops, top_look)].into_iter().filter(|part| !part.0.is_empty()) {
            entity.with_child((Mesh3d(meshes.add(sculpt.finish())), material(look)));
        }
        let parts: Vec<_> = solids
            .iter()
            .filter_map(Solid::collider)
            .map(|shape| (Vec3::ZERO, UPRIGHT, Collider::from(shape)))
            .collect();
        if !parts.is_empty() {
            entity.insert(Collider::compound(parts));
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
        let beyond = DVec3::from((beyond, solid.top.at(beyond) - TRIM));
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
