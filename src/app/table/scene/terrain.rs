//! An entity for every terrain piece. Its picture and its collider come from the solids or the
//! triangles that sight runs against.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, QueryFilter, ReadRapierContext};

use super::dressing::Dressing;
use super::imported::{self, ImportedPiece};
use super::{props, textures};
use crate::app::figures::{UPRIGHT, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay, TableView};
use crate::content::{Look, Map, Piece, Scenery};
use crate::geometry::{LengthUnit, Solid};
use crate::render::Coat;

/// The piece that an entity was built from.
#[derive(Component)]
pub struct TerrainPiece(Piece);

/// A piece that is see-through for now.
#[derive(Component)]
pub struct Faded;

/// A part's material as usual, and faded.
#[derive(Component, Clone)]
pub(super) struct Finishes {
    usual: Handle<StandardMaterial>,
    faded: Handle<StandardMaterial>,
}

impl Finishes {
    pub fn new(usual: StandardMaterial, materials: &mut Assets<StandardMaterial>) -> Self {
        let faded = StandardMaterial {
            base_color: usual.base_color.with_alpha(0.4),
            alpha_mode: AlphaMode::Blend,
            ..usual.clone()
        };
        Self {
            usual: materials.add(usual),
            faded: materials.add(faded),
        }
    }

    /// The components of one part of a piece.
    pub fn on(self, mesh: Handle<Mesh>) -> impl Bundle {
        (Mesh3d(mesh), MeshMaterial3d(self.usual.clone()), self)
    }
}

/// What the entities depend on besides their pieces: the map's unit, the cut, and the scenery.
type Manner = (LengthUnit, Option<f64>, Scenery);

#[derive(Default)]
struct Built {
    of: Option<(Arc<Map>, Manner)>,
    finishes: BTreeMap<(Layer, Scenery), Finishes>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Faces(Look),
    Trim,
    Props,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sync, imported::build).chain().in_set(FrameSet::Scene),
    );
}

pub(super) fn fading(app: &mut App) {
    app.add_systems(Update, fade.after(imported::build).in_set(FrameSet::Scene));
}

/// Only the pieces that have changed are built again, so an edit costs little on a large map.
fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    floors: Res<FloorCut>,
    mut built: Local<Built>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut paints: textures::Paints,
    standing: Query<(Entity, &TerrainPiece)>,
) {
    let Some(map) = table.shown().map(|view| &view.map) else {
        return;
    };
    let cut = floors.height();
    let scenery = map.file.scenery;
    let manner = (map.file.units, cut, scenery);
    // After a change of manner, no entity can be kept.
    let before = built
        .of
        .replace((map.clone(), manner))
        .filter(|(_, old_manner)| *old_manner == manner);
    if let Some((old_map, _)) = &before
        && Arc::ptr_eq(old_map, map)
    {
        return;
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

    let mut finishes = |layer: Layer| {
        let make = || {
            let (colour, pattern) = match layer {
                Layer::Faces(look) => {
                    let (colour, pattern) = textures::of(look, scenery);
                    (colour, Some(pattern))
                }
                Layer::Trim | Layer::Props => (Color::WHITE, None),
            };
            let alpha_mode = if layer == Layer::Trim {
                AlphaMode::Blend
            } else {
                AlphaMode::Opaque
            };
            let usual = StandardMaterial {
                alpha_mode,
                ..paints.matte(colour, pattern)
            };
            Finishes::new(usual, &mut paints.materials)
        };
        built
            .finishes
            .entry((layer, scenery))
            .or_insert_with(make)
            .clone()
    };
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
                scenery,
                cut,
            });
            continue;
        }

        let solids: Vec<Solid> = solids
            .iter()
            .filter_map(|solid| solid.cut_at(cut.unwrap_or(f64::INFINITY)))
            .collect();
        let Dressing { sides, tops, trim } = Dressing::of(piece, &solids, scenery);
        // Nobody lays bricks flat on a roof.
        let top_look = if piece.look == Look::Brick {
            Look::Concrete
        } else {
            piece.look
        };
        let layers = [
            (sides, Layer::Faces(piece.look)),
            (tops, Layer::Faces(top_look)),
            (trim, Layer::Trim),
            (props::of(piece.look, &solids, scenery), Layer::Props),
        ];
        entity.with_children(|children| {
            for (sculpt, layer) in layers.into_iter().filter(|(sculpt, _)| !sculpt.is_empty()) {
                let part = finishes(layer).on(meshes.add(sculpt.finish()));
                children
                    .spawn(part)
                    .insert_if(NotShadowCaster, || layer == Layer::Trim);
            }
        });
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

/// Makes whatever stands between the camera and the model of interest see-through.
fn fade(
    mut commands: Commands,
    overlay: Res<Overlay>,
    rapier: ReadRapierContext,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    pieces: Query<(Entity, &Children, Has<Faded>), With<TerrainPiece>>,
    mut parts: Query<(&Finishes, &mut MeshMaterial3d<StandardMaterial>)>,
) {
    let mut hiding = Vec::new();
    for model in &overlay.featured {
        let Ok(rapier) = rapier.single() else { break };
        let feet = to_world(model.at.vec());
        let up = Vec3::Y * model.body.height.as_inches() as f32;
        let aside = camera.right() * model.body.inner_radius() as f32 * 0.6;
        let chest = feet + up * 0.6;
        // One ray could slip between the leaves of a tree.
        for part in [
            chest,
            chest + aside,
            chest - aside,
            feet + up * 0.95,
            feet + up * 0.35,
        ] {
            let towards_camera = camera.translation() - part;
            rapier.intersect_ray(
                part,
                towards_camera,
                1.0,
                true,
                QueryFilter::new(),
                |entity, _| {
                    hiding.push(entity);
                    true
                },
            );
        }
    }
    for (entity, children, faded) in &pieces {
        let fades = overlay.fades_terrain || hiding.contains(&entity);
        if fades != faded {
            let mut parts = parts.iter_many_mut(children);
            while let Some((finishes, mut material)) = parts.fetch_next() {
                let finish = if fades {
                    &finishes.faded
                } else {
                    &finishes.usual
                };
                *material = MeshMaterial3d(finish.clone());
            }
            let mut piece = commands.entity(entity);
            if fades {
                piece.try_insert(Faded)
            } else {
                piece.try_remove::<Faded>()
            };
        }
    }
}
