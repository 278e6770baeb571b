//! The disc that lies beside a model which has a token, and turns over when that is revealed.

use std::f32::consts::PI;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay, TablePiece, TableView, has_renderer};
use crate::app::theme;
use crate::engine::{PieceId, PieceView, Player, TokenView};
use crate::geometry::{DVec2, Terrain};

const RADIUS: f32 = 0.24;
/// How far the disc's middle is above the ground, so that its rim clears a gentle slope.
const LIFT: f32 = 0.08;

#[derive(Component, Clone, Copy, PartialEq)]
pub struct TokenDisc {
    piece: PieceId,
    owner: Player,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sync, give_meshes.run_if(has_renderer))
            .chain()
            .in_set(FrameSet::Scene),
    );
}

fn sync(
    mut commands: Commands,
    table: Res<TableView>,
    pieces: Query<&TablePiece>,
    cut: Res<FloorCut>,
    overlay: Res<Overlay>,
    mut discs: Query<(Entity, &TokenDisc, &mut Transform)>,
) {
    let terrain = table.shown().map(|view| &view.map.terrain);
    let mut missing: Vec<(TokenDisc, Transform)> = pieces
        .iter()
        .filter_map(|piece| disc_of(piece, terrain?, &cut, &overlay))
        .collect();
    for (entity, disc, mut transform) in &mut discs {
        match missing.iter().position(|(other, _)| other == disc) {
            Some(index) => {
                let (_, place) = missing.swap_remove(index);
                transform.set_if_neq(place);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for disc in missing {
        commands.spawn(disc);
    }
}

fn disc_of(
    piece: &PieceView,
    terrain: &Terrain,
    cut: &FloorCut,
    overlay: &Overlay,
) -> Option<(TokenDisc, Transform)> {
    let token = piece.token.as_ref()?;
    let disc = TokenDisc {
        piece: piece.id,
        owner: piece.owner?,
    };
    let at = piece.at.filter(|at| cut.shows(at.z.as_inches()))?;
    let turned = match overlay.gesture {
        Some((id, gesture)) if id == piece.id && gesture.flip > 0.0 => gesture.flip as f32,
        _ if *token == TokenView::FaceDown => 0.0,
        _ => 1.0,
    };
    let beside = DVec2::from_angle(-0.7) * (piece.body.radius() + f64::from(RADIUS));
    let resting = terrain.out_of_slopes(at.vec() + beside.extend(0.0));
    let lift = Vec3::Y * (LIFT + 0.9 * (turned * PI).sin());
    let place = Transform::from_translation(to_world(resting) + lift);
    Some((
        disc,
        place.with_rotation(Quat::from_rotation_x(turned * PI)),
    ))
}

fn give_meshes(
    mut commands: Commands,
    discs: Query<(Entity, &TokenDisc), Added<TokenDisc>>,
    mut material: Local<Option<Handle<StandardMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, disc) in &discs {
        let material = material.get_or_insert_with(|| materials.add(StandardMaterial::default()));
        commands.entity(entity).insert((
            Mesh3d(meshes.add(mesh(disc.owner))),
            MeshMaterial3d(material.clone()),
            NotShadowCaster,
        ));
    }
}

fn mesh(owner: Player) -> Mesh {
    let mut sculpt = Sculpt::default();
    let mut layer = |low: f32, high: f32, radius, tint| {
        sculpt.add(
            Cylinder::new(radius, high - low).mesh().resolution(16),
            Transform::from_xyz(0.0, low.midpoint(high), 0.0),
            colour(tint),
        );
    };
    layer(-0.025, 0.025, RADIUS, theme::side(Some(owner)));
    layer(0.0, 0.032, RADIUS * 0.4, theme::RAISED);
    layer(-0.032, 0.0, RADIUS * 0.82, theme::TEXT);
    sculpt.finish()
}
