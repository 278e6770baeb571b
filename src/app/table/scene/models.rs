//! A miniature for every piece that stands on the table, and for every ghost.

mod detail;

use std::f32::consts::PI;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use self::detail::Sculpted;
use super::workshop::{KitPart, Workshop};
use crate::app::figures::{Appearance, to_table, to_world};
use crate::app::frame::{Awake, FrameSet};
use crate::app::table::{FloorCut, Gesture, Overlay, TablePiece, TableView};
use crate::app::user::UserSettings;
use crate::engine::{Figure, PieceId, Player, View};
use crate::geometry::sight::Silhouette;
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// What a model's entity stands for.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Miniature {
    Piece(PieceId),
    Ghost { planted: bool },
}

/// A model that should be on the table in this frame.
struct Wanted {
    miniature: Miniature,
    appearance: Appearance,
    pose: Transform,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (sync, detail::swap).chain().in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    pieces: Query<&TablePiece>,
    overlay: Res<Overlay>,
    cut: Res<FloorCut>,
    settings: Res<UserSettings>,
    mut workshop: Workshop,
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
        let appearance = Appearance::of_piece(piece);
        Some(Wanted {
            miniature: Miniature::Piece(piece.id),
            pose: pose(view, model, &appearance, piece.owner, gesture),
            appearance,
        })
    });
    let ghosts = overlay.ghosts.iter().map(|ghost| {
        let mut appearance = Appearance::of_figure(ghost.figure, ghost.owner, ghost.model.body);
        if let Some(piece) = ghost.like.and_then(|id| view.piece(id)) {
            appearance.miniature = piece.miniature.clone();
            appearance.mesh = piece.mesh.clone();
        }
        Wanted {
            miniature: Miniature::Ghost {
                planted: ghost.planted,
            },
            pose: pose(
                view,
                ghost.model,
                &appearance,
                ghost.owner,
                Gesture::default(),
            ),
            appearance,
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
        let kit = workshop.kit(&appearance);
        let is_stock = appearance.is_stock();
        let model = (
            miniature,
            appearance,
            pose,
            Visibility::default(),
            kit.collider,
        );
        let model = commands.spawn(model).id();
        for KitPart { mesh, paints } in kit.parts {
            let mut part = commands.spawn((ChildOf(model), Mesh3d(mesh.clone())));
            if is_stock {
                part.insert(Sculpted { coarse: mesh });
            }
            match miniature {
                Miniature::Piece(_) => part.insert(MeshMaterial3d(paints.solid)),
                Miniature::Ghost { .. } => {
                    part.insert((MeshMaterial3d(paints.ghostly), NotShadowCaster))
                }
            };
        }
    }
}

/// A model's feet are where sight takes them to be.
fn pose(
    view: &View,
    model: Model,
    appearance: &Appearance,
    owner: Option<Player>,
    gesture: Gesture,
) -> Transform {
    let towards = if appearance.has_facing() {
        model.facing.direction()
    } else {
        let is_building = matches!(appearance.figure, Figure::Building(..));
        let owner = owner.filter(|_| !is_building);
        gesture
            .facing
            .unwrap_or_else(|| heading(view, model, owner))
    };
    let feet = model
        .at
        .plan()
        .extend(Silhouette::of(model, &view.map.terrain).foot)
        + gesture.shift;
    let feet = feet.with_z(feet.z - gesture.sunk * model.body.height.as_inches());
    let turn = Quat::from_rotation_y(towards.to_angle() as f32)
        * Quat::from_rotation_z(gesture.tilt as f32);
    Transform::from_translation(to_world(feet)).with_rotation(turn)
}

/// Where no rule cares which way a model faces, it looks at its owner's nearest enemy.
fn heading(view: &View, model: Model, owner: Option<Player>) -> DVec2 {
    let enemies = view
        .pieces
        .iter()
        .filter(|piece| view.status.alliances.are_enemies(owner, piece.owner));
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
    nearest.map_or(otherwise, |enemy| enemy.at.plan()) - model.at.plan()
}
