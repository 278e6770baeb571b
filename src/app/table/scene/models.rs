//! A miniature for every piece that stands on the table, and for every ghost.

use std::collections::HashMap;
use std::f32::consts::PI;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Collider;

use crate::app::figures::{Appearance, to_table, to_world};
use crate::app::frame::{Awake, FrameSet};
use crate::app::table::{FloorCut, Gesture, Overlay, TablePiece, TableView};
use crate::app::user::{UserFolder, UserSettings};
use crate::engine::{Figure, PieceId, Player, View};
use crate::geometry::sight::Silhouette;
use crate::geometry::{Body, Length, Model, Point};

/// How many meshes are kept for models that come back. Models on the table keep their own.
const MOST_KEPT: usize = 64;

/// What a model's entity stands for.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Miniature {
    Piece(PieceId),
    Ghost { planted: bool },
}

#[derive(Resource)]
struct Workshop {
    meshes: HashMap<Appearance, Handle<Mesh>>,
    paint: Handle<StandardMaterial>,
    ghostly: Handle<StandardMaterial>,
}

impl FromWorld for Workshop {
    fn from_world(world: &mut World) -> Self {
        let paint = StandardMaterial {
            perceptual_roughness: 0.55,
            reflectance: 0.3,
            ..default()
        };
        let ghostly = StandardMaterial {
            base_color: Color::WHITE.with_alpha(0.7),
            alpha_mode: AlphaMode::Blend,
            ..paint.clone()
        };
        Self {
            meshes: HashMap::new(),
            paint: world.add_asset(paint),
            ghostly: world.add_asset(ghostly),
        }
    }
}

/// A model that should be on the table in this frame.
struct Wanted {
    miniature: Miniature,
    appearance: Appearance,
    pose: Transform,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Workshop>()
        .add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    pieces: Query<&TablePiece>,
    overlay: Res<Overlay>,
    cut: Res<FloorCut>,
    settings: Res<UserSettings>,
    home: Res<UserFolder>,
    mut workshop: ResMut<Workshop>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut standing: Query<(Entity, &Miniature, &Appearance, &mut Transform)>,
    camera: Single<&GlobalTransform, With<Camera3d>>,
    time: Res<Time<Real>>,
    mut awake: ResMut<Awake>,
) {
    let Some(view) = table.shown() else { return };
    // With the camera at a model's eye, its own head would be in the way.
    let speck = Body::round(Length::from_inches(0.1), Length::ZERO);
    let eye = speck.at(Point::near(to_table(camera.translation())));
    let wears_camera = |model: Model| {
        let body = Body {
            height: model.body.height + Length::inches(1),
            ..model.body
        };
        Model { body, ..model }.overlaps(eye)
    };

    let pieces = pieces.iter().filter_map(|piece| {
        let model = piece
            .model()
            .filter(|model| cut.shows(model.at.z.as_inches()) && !wears_camera(*model))?;
        let gesture = match overlay.gesture {
            Some((id, gesture)) if id == piece.id => gesture,
            _ => Gesture::default(),
        };
        Some(Wanted {
            miniature: Miniature::Piece(piece.id),
            appearance: Appearance::of_piece(piece),
            pose: pose(view, model, mover(piece.figure, piece.owner), gesture),
        })
    });
    let ghosts = overlay.ghosts.iter().map(|ghost| {
        let appearance = Appearance {
            figure: ghost.figure,
            miniature: None,
            side: ghost.owner,
            body: ghost.model.body,
        };
        let owner = mover(ghost.figure, ghost.owner);
        Wanted {
            miniature: Miniature::Ghost {
                planted: ghost.planted,
            },
            appearance,
            pose: pose(view, ghost.model, owner, Gesture::default()),
        }
    });
    let mut wanted: Vec<_> = pieces.chain(ghosts).collect();

    for (entity, miniature, appearance, mut transform) in &mut standing {
        let same =
            |model: &Wanted| model.miniature == *miniature && model.appearance == *appearance;
        let Some(index) = wanted.iter().position(same) else {
            commands.entity(entity).despawn();
            continue;
        };

        // A model is always in its place, but takes a moment to turn.
        let pose = wanted.swap_remove(index).pose;
        let most = match miniature {
            Miniature::Piece(_) => settings.animation_step(&time, 0.3),
            Miniature::Ghost { .. } => 1.0,
        };
        let rotation = transform.rotation.rotate_towards(pose.rotation, most * PI);
        let arrived = rotation.angle_between(pose.rotation) < 0.01;
        if arrived {
            transform.set_if_neq(pose);
        } else {
            awake.stay();
            transform.set_if_neq(pose.with_rotation(rotation));
        }
    }

    for Wanted {
        miniature,
        appearance,
        pose,
    } in wanted
    {
        if workshop.meshes.len() >= MOST_KEPT {
            workshop.meshes.clear();
        }
        let body = appearance.body;
        let sculpt = || meshes.add(appearance.mesh(&home));
        let mesh = workshop
            .meshes
            .entry(appearance.clone())
            .or_insert_with(sculpt)
            .clone();
        let half = body.height.as_inches() as f32 / 2.0;
        let silhouette = Collider::compound(vec![(
            Vec3::Y * half,
            Quat::IDENTITY,
            Collider::cylinder(half, body.radius() as f32),
        )]);
        let mut entity = commands.spawn((miniature, appearance, pose, Mesh3d(mesh), silhouette));
        match miniature {
            Miniature::Piece(_) => entity.insert(MeshMaterial3d(workshop.paint.clone())),
            Miniature::Ghost { .. } => {
                entity.insert((MeshMaterial3d(workshop.ghostly.clone()), NotShadowCaster))
            }
        };
    }
}

/// A model's owner, unless the model is a building, which does not turn.
fn mover(figure: Figure, owner: Option<Player>) -> Option<Player> {
    owner.filter(|_| !matches!(figure, Figure::Building(..)))
}

/// A model's feet are where sight takes them to be. It faces the nearest enemy, which no rule cares
/// about.
fn pose(view: &View, model: Model, owner: Option<Player>, gesture: Gesture) -> Transform {
    let enemies = view
        .pieces
        .iter()
        .filter(|piece| owner.is_some() && piece.owner == owner.map(Player::other));
    let nearest = enemies
        .filter_map(|piece| piece.model())
        .min_by_key(|&enemy| model.distance(enemy));
    // With no game, it is on parade.
    let size = view.map.terrain.size();
    let otherwise = if view.status.phases.is_empty() {
        size.with_y(-1000.0)
    } else {
        size / 2.0
    };
    let towards = gesture
        .facing
        .unwrap_or(nearest.map_or(otherwise, |enemy| enemy.at.plan()) - model.at.plan());
    let towards = to_world(towards.extend(0.0));
    let feet = model
        .at
        .plan()
        .extend(Silhouette::of(model, &view.map.terrain).foot)
        + gesture.shift;
    let feet = feet.with_z(feet.z - gesture.sunk * model.body.height.as_inches());
    let turn = Quat::from_rotation_y(towards.x.atan2(towards.z))
        * Quat::from_rotation_x(-gesture.tilt as f32);
    Transform::from_translation(to_world(feet)).with_rotation(turn)
}
