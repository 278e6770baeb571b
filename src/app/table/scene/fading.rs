//! Lets models be seen through whatever stands between them and the camera.
//!
//! A piece in the way is drawn twice: solid, with a round peephole for each model, and see-through
//! within the peepholes. The rest of it looks as it always does.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{QueryFilter, ReadRapierContext};

use super::models::Miniature;
use super::paint::{MOST_PEEPHOLES, Paint, Share};
use super::props::Tree;
use super::terrain::TerrainPiece;
use crate::app::figures::to_world;
use crate::app::frame::{FrameSet, Screen};
use crate::app::table::{FloorCut, Overlay, TablePiece};
use crate::geometry::Model;

const TREE_OPACITY: f32 = 0.22;

/// A piece that is see-through for now, at least in places.
#[derive(Component)]
pub struct Faded;

/// The paints of one part of a piece.
#[derive(Component, Clone)]
pub(super) struct Finishes {
    usual: Handle<Paint>,
    pierced: Handle<Paint>,
    /// That of its see-through twin, which is its child while it is faded.
    veil: Handle<Paint>,
}

impl Finishes {
    pub fn new(usual: Paint, paints: &mut Assets<Paint>) -> Self {
        let mut pierced = usual.clone();
        pierced.share = Share::AroundPeepholes;
        let mut veil = usual.clone();
        veil.share = Share::InPeepholes;
        veil.alpha_mode = AlphaMode::Blend;
        Self {
            usual: paints.add(usual),
            pierced: paints.add(pierced),
            veil: paints.add(veil),
        }
    }

    /// The components of one part of a piece.
    pub fn on(self, mesh: Handle<Mesh>) -> impl Bundle {
        (Mesh3d(mesh), MeshMaterial3d(self.usual.clone()), self)
    }
}

/// A tree's paints. It has no collider, and fades as a whole.
#[derive(Component, Clone)]
pub(super) struct Foliage {
    usual: Handle<Paint>,
    faded: Handle<Paint>,
}

impl Foliage {
    pub fn new(usual: Paint, paints: &mut Assets<Paint>) -> Self {
        let mut faded = usual.clone();
        faded.tint.alpha = TREE_OPACITY;
        faded.alpha_mode = AlphaMode::Blend;
        Self {
            usual: paints.add(usual),
            faded: paints.add(faded),
        }
    }

    pub fn on(self, mesh: Handle<Mesh>) -> impl Bundle {
        (Mesh3d(mesh), MeshMaterial3d(self.usual.clone()), self)
    }
}

pub fn plugin(app: &mut App) {
    let systems = (find_pieces, fade_pieces, fade_trees).chain();
    app.init_resource::<Peepholes>().add_systems(
        Update,
        systems
            .after(super::imported::build)
            .in_set(FrameSet::Scene),
    );
}

/// For each model that is hidden, its feet and the radius of its peephole.
#[derive(Resource, Default)]
struct Peepholes(Vec<Vec4>);

fn peephole(model: &Model) -> Vec4 {
    let extent = model.body.height.as_inches().max(model.body.radius() * 1.6);
    to_world(model.at.vec()).extend(extent as f32 * 0.8 + 0.45)
}

/// The points of a model from which the camera is looked for, the highest first. One ray could slip
/// between the leaves of a tree.
fn points_of(model: &Model, camera: &GlobalTransform) -> [Vec3; 5] {
    let feet = to_world(model.at.vec());
    let up = Vec3::Y * model.body.height.as_inches() as f32;
    let aside = camera.right() * model.body.inner_radius() as f32 * 0.6;
    let chest = feet + up * 0.6;
    let [head, knees] = [0.95, 0.35].map(|share| feet + up * share);
    [head, chest, chest + aside, chest - aside, knees]
}

fn find_pieces(
    mut commands: Commands,
    overlay: Res<Overlay>,
    screen: Res<State<Screen>>,
    standing: Query<&TablePiece>,
    cut: Res<FloorCut>,
    rapier: ReadRapierContext,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    pieces: Query<(Entity, Has<Faded>), With<TerrainPiece>>,
    mut peepholes: ResMut<Peepholes>,
) {
    let Ok(rapier) = rapier.single() else { return };
    let in_front_of = |point: Vec3| {
        let mut found = Vec::new();
        let towards_camera = camera.translation() - point;
        let everything = QueryFilter::new();
        rapier.intersect_ray(point, towards_camera, 1.0, true, everything, |entity, _| {
            found.extend(pieces.contains(entity).then_some(entity));
            true
        });
        found
    };
    // A model that is not featured may stand in cover, but may not be lost from sight.
    let is_lost = |model: &Model| {
        let [head, ..] = points_of(model, &camera);
        *screen == Screen::Battle
            && cut.shows(model.at.z.as_inches())
            && !in_front_of(head).is_empty()
    };
    let lost = standing.iter().filter_map(|it| it.model()).filter(is_lost);

    let mut hiding = Vec::new();
    peepholes.0.clear();
    for model in overlay.featured.iter().copied().chain(lost) {
        let hole = peephole(&model);
        if peepholes.0.len() == MOST_PEEPHOLES || peepholes.0.contains(&hole) {
            continue;
        }
        let known = hiding.len();
        hiding.extend(points_of(&model, &camera).into_iter().flat_map(in_front_of));
        if hiding.len() > known {
            peepholes.0.push(hole);
        }
    }
    for (entity, is_faded) in &pieces {
        let fades = overlay.fades_terrain || hiding.contains(&entity);
        if fades && !is_faded {
            commands.entity(entity).try_insert(Faded);
        } else if is_faded && !fades {
            commands.entity(entity).try_remove::<Faded>();
        }
    }
}

fn fade_pieces(
    mut commands: Commands,
    overlay: Res<Overlay>,
    peepholes: Res<Peepholes>,
    faded: Query<(), With<Faded>>,
    mut parts: Query<(
        Entity,
        &ChildOf,
        &Finishes,
        &Mesh3d,
        &mut MeshMaterial3d<Paint>,
    )>,
    mut paints: ResMut<Assets<Paint>>,
) {
    let holes = &peepholes.0[..];
    let openness = if overlay.fades_terrain { 1.0 } else { 0.0 };
    for (entity, piece, finishes, mesh, mut material) in &mut parts {
        let was_pierced = material.0 == finishes.pierced;
        if !faded.contains(piece.parent()) {
            if was_pierced {
                material.0 = finishes.usual.clone();
                commands.entity(entity).despawn_children();
            }
            continue;
        }
        if !was_pierced {
            material.0 = finishes.pierced.clone();
            let veil = MeshMaterial3d(finishes.veil.clone());
            commands.spawn((ChildOf(entity), mesh.clone(), veil, NotShadowCaster));
        }
        for handle in [&finishes.pierced, &finishes.veil] {
            let is_stale = paints.get(handle).is_some_and(|paint| {
                paint.openness != openness
                    || paint.peepholes[..paint.peephole_count as usize] != *holes
            });
            if is_stale && let Some(mut paint) = paints.get_mut(handle) {
                paint.peepholes[..holes.len()].copy_from_slice(holes);
                paint.peephole_count = holes.len() as u32;
                paint.openness = openness;
            }
        }
    }
}

/// A tree blocks nothing in the rules, so it gives way to every model, featured or not.
fn fade_trees(
    mut commands: Commands,
    overlay: Res<Overlay>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    models: Query<&Transform, With<Miniature>>,
    mut trees: Query<(Entity, &Tree, &Foliage, &mut MeshMaterial3d<Paint>)>,
) {
    for (entity, tree, foliage, mut material) in &mut trees {
        let hides = |model: &Transform| {
            tree.hides(model.translation + Vec3::Y * 0.55, camera.translation())
        };
        let fades = overlay.fades_terrain || models.iter().any(hides);
        if fades && material.0 == foliage.usual {
            material.0 = foliage.faded.clone();
            commands.entity(entity).try_insert(NotShadowCaster);
        } else if !fades && material.0 == foliage.faded {
            material.0 = foliage.usual.clone();
            commands.entity(entity).try_remove::<NotShadowCaster>();
        }
    }
}
