//! An entity for every terrain piece. Its picture and its collider come from the solids or the
//! triangles that sight runs against.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::carving::Carving;
use super::dressing::{Dressing, Manner};
use super::fading::{Finishes, Foliage};
use super::imported::{self, ImportedPiece};
use super::paint::{Ground, Paint, Setting, Subject};
use super::props::Tree;
use crate::app::figures::UPRIGHT;
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, TableView};
use crate::content::{Map, Piece};
use crate::geometry::Solid;
use crate::render::Coat;

pub use super::fading::Faded;

/// The piece that an entity was built from.
#[derive(Component)]
pub struct TerrainPiece(Piece);

#[derive(Default)]
struct Built {
    of: Option<(Arc<Map>, Manner)>,
    stock: Stock,
}

/// What the pieces of one table share.
#[derive(Default)]
struct Stock {
    finishes: BTreeMap<Subject, Finishes>,
    foliage: Option<Foliage>,
    /// The mesh of each variety of tree.
    trees: BTreeMap<u8, Handle<Mesh>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sync, imported::build).chain().in_set(FrameSet::Scene),
    );
}

/// Only the pieces that have changed are built again, so an edit costs little on a large map.
fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    floors: Res<FloorCut>,
    mut built: Local<Built>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: ResMut<Assets<Paint>>,
    standing: Query<(Entity, &TerrainPiece)>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    let cut = floors.height();
    let setting = Setting::of(map);
    let unit = map.file.units;
    let manner = Manner { unit, cut, setting };
    // After a change of manner, no entity can be kept.
    let before = built
        .of
        .replace((map.clone(), manner))
        .filter(|(_, old_manner)| *old_manner == manner);
    match &before {
        Some((old_map, _)) if Arc::ptr_eq(old_map, map) => return,
        Some(_) => {}
        None => built.stock = Stock::default(),
    }

    let place = |piece: &Piece| <[f64; 3]>::from(piece.at).map(f64::to_bits);
    let mut wanted: BTreeMap<_, Vec<(&Piece, &[Solid])>> = BTreeMap::new();
    for (piece, solids) in map.pieces() {
        wanted
            .entry(place(piece))
            .or_default()
            .push((piece, solids));
    }
    for (entity, TerrainPiece(piece)) in &standing {
        let there = wanted.get_mut(&place(piece)).filter(|_| before.is_some());
        let kept =
            there.and_then(|there| there.extract_if(.., |(other, _)| *other == piece).next());
        if kept.is_none() {
            commands.entity(entity).despawn();
        }
    }

    for (piece, solids) in wanted.into_values().flatten() {
        let mut entity = commands.spawn((
            TerrainPiece(piece.clone()),
            Transform::default(),
            Visibility::default(),
        ));
        if let Some(placed) = map.terrain.mesh(solids[0].piece) {
            entity.insert(ImportedPiece {
                placed: placed.clone(),
                coat: Coat::of(piece),
                look: piece.look,
                cut,
            });
            continue;
        }

        let solids: Vec<Solid> = solids
            .iter()
            .filter_map(|solid| solid.cut_at(cut.unwrap_or(f64::INFINITY)))
            .collect();
        let dressing = Dressing::of(piece, &solids, manner);
        built
            .stock
            .dress(&mut entity, dressing, setting, &mut meshes, &mut paints);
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

impl Stock {
    fn dress(
        &mut self,
        entity: &mut EntityCommands,
        dressing: Dressing,
        setting: Setting,
        meshes: &mut Assets<Mesh>,
        paints: &mut Assets<Paint>,
    ) {
        let mut part = |carving: Carving, subject: Subject| {
            if carving.is_empty() {
                return None;
            }
            let make = || Finishes::new(Paint::scenery(subject, setting), paints);
            let finishes = self.finishes.entry(subject).or_insert_with(make);
            Some(finishes.clone().on(meshes.add(carving.finish())))
        };
        let casting = [
            part(dressing.body, Subject::Structure),
            part(dressing.turf, Subject::Ground(Ground::Meadow)),
        ];
        let slight = [
            part(dressing.trim, Subject::Structure),
            part(dressing.patch, Subject::Patch),
        ];
        for part in casting.into_iter().flatten() {
            entity.with_child(part);
        }
        for part in slight.into_iter().flatten() {
            entity.with_child((part, NotShadowCaster));
        }

        for tree in dressing.trees {
            let paint = || Foliage::new(Paint::scenery(Subject::Structure, setting), paints);
            let foliage = self.foliage.get_or_insert_with(paint).clone();
            let grow = || meshes.add(Tree::carving(setting.scenery, tree.variety).finish());
            let mesh = self.trees.entry(tree.variety).or_insert_with(grow).clone();
            entity.with_child((tree, tree.place, foliage.on(mesh)));
        }
    }
}
