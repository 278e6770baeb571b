//! An entity for every model, turret, mine and the objective, and one for the ghost.

use std::collections::HashMap;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use super::{figures, to_table, to_world};
use crate::app::frame::{Stage, Window};
use crate::engine::{Figure, PieceId, Player, View};
use crate::geometry::sight::Silhouette;
use crate::geometry::{Body, Length, Model, Point};
use crate::import::Art;

/// What a model's entity stands for.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Miniature {
    Piece(PieceId),
    Ghost { planted: bool },
}

/// All that its mesh depends on.
#[derive(Component, Clone, PartialEq, Eq, Hash)]
struct Cast(Figure, Option<String>, Option<Player>, Body);

#[derive(Resource)]
struct Workshop {
    meshes: HashMap<Cast, Handle<Mesh>>,
    paint: Handle<StandardMaterial>,
    ghostly: Handle<StandardMaterial>,
}

impl FromWorld for Workshop {
    fn from_world(world: &mut World) -> Self {
        let paint = StandardMaterial { perceptual_roughness: 0.55, reflectance: 0.3, ..default() };
        let ghostly = StandardMaterial {
            base_color: Color::WHITE.with_alpha(0.55),
            alpha_mode: AlphaMode::Blend,
            ..paint.clone()
        };
        Self { meshes: HashMap::new(), paint: world.add_asset(paint), ghostly: world.add_asset(ghostly) }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>().add_systems(Update, sync.in_set(Stage::Sync));
}

fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut workshop: ResMut<Workshop>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut standing: Query<(Entity, &Miniature, &Cast, &mut Transform)>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
) {
    let Some(view) = window.view() else { return };
    // With the camera at a model's eye, its own head would be in the way.
    let eye = Body { base: Length::from_inches(0.1), ..Body::POINT }.at(Point::near(to_table(camera.translation())));
    let wears_camera = |model: Model| {
        Model { body: Body { height: model.body.height + Length::inches(1), ..model.body }, ..model }.overlaps(eye)
    };
    let pieces = view.pieces.iter().filter_map(|piece| {
        let model =
            piece.model().filter(|model| window.table.shows(model.at.z.as_inches()) && !wears_camera(*model))?;
        Some((
            Miniature::Piece(piece.id),
            Cast(piece.figure, piece.miniature.clone(), piece.colours, piece.body),
            pose(view, model, piece.owner),
        ))
    });
    let ghost = window.overlay.ghost.map(|ghost| {
        (
            Miniature::Ghost { planted: ghost.planted },
            Cast(ghost.figure, None, ghost.owner, ghost.model.body),
            pose(view, ghost.model, ghost.owner),
        )
    });
    let mut wanted: Vec<_> = pieces.chain(ghost).collect();

    for (entity, miniature, cast, mut transform) in &mut standing {
        match wanted.iter().position(|it| (&it.0, &it.1) == (miniature, cast)) {
            Some(index) => drop(transform.set_if_neq(wanted.swap_remove(index).2)),
            None => commands.entity(entity).despawn(),
        }
    }
    for (miniature, cast, transform) in wanted {
        let Cast(figure, ref own, side, body) = cast;
        let sculpt = || match own.as_ref().and_then(|name| Art(&window.home).miniature(name)) {
            Some(triangles) => figures::miniature(&triangles, side, body),
            None => figures::figure(figure, side, body),
        };
        let mesh = workshop.meshes.entry(cast.clone()).or_insert_with(|| meshes.add(sculpt())).clone();
        let half = body.height.as_inches() as f32 / 2.0;
        let silhouette =
            Collider::compound(vec![(Vec3::Y * half, Quat::IDENTITY, Collider::cylinder(half, body.radius() as f32))]);
        let mut entity = commands.spawn((miniature, cast, transform, Mesh3d(mesh), silhouette));
        match miniature {
            Miniature::Piece(_) => entity.insert(MeshMaterial3d(workshop.paint.clone())),
            Miniature::Ghost { .. } => entity.insert((MeshMaterial3d(workshop.ghostly.clone()), NotShadowCaster)),
        };
    }
}

/// Its feet are where sight takes them to be. It faces the nearest enemy, which no rule cares about.
fn pose(view: &View, model: Model, owner: Option<Player>) -> Transform {
    let enemies = view.pieces.iter().filter(|piece| owner.is_some() && piece.owner == owner.map(Player::other));
    let nearest = enemies.filter_map(|piece| piece.model()).min_by_key(|&enemy| model.distance(enemy));
    let towards = to_world(
        (nearest.map_or(
            if view.phases.is_empty() {
                view.map.terrain.size().with_y(-1000.0)
            } else {
                view.map.terrain.size() / 2.0
            },
            |enemy| enemy.at.plan(),
        ) - model.at.plan())
        .extend(0.0),
    );
    let feet = model.at.plan().extend(Silhouette::of(model, &view.map.terrain).foot);
    Transform::from_translation(to_world(feet)).with_rotation(Quat::from_rotation_y(towards.x.atan2(towards.z)))
}
