//! What lies beside a model, as on a real table: its token, a red bead for each wound, a cube for
//! each effect.

use std::f32::consts::PI;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::{colour, to_world};
use crate::app::figures::Sculpt;
use crate::app::frame::{Stage, Window};
use crate::app::theme;
use crate::engine::{PieceId, PieceView, Player, TokenView};

const TOKEN: f32 = 0.24;
const MOST_BEADS: usize = 8;

#[derive(Component, Clone, Copy, PartialEq)]
enum Counter {
    Token(PieceId, Option<Player>),
    /// How many wounds and effects, round a base of this radius.
    Beads(PieceId, [usize; 2], f32),
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(Stage::Sync));
}

fn sync(
    mut commands: Commands,
    window: Res<Window>,
    mut material: Local<Option<Handle<StandardMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut lying: Query<(Entity, &Counter, &mut Transform)>,
) {
    let pieces = window
        .view()
        .into_iter()
        .flat_map(|view| &view.pieces)
        .filter(|piece| piece.owner.is_some());
    let mut wanted: Vec<(Counter, Transform)> = pieces
        .flat_map(|piece| counters(&window, piece))
        .flatten()
        .collect();
    for (entity, counter, mut transform) in &mut lying {
        match wanted.iter().position(|(other, _)| other == counter) {
            Some(index) => {
                let (_, place) = wanted.swap_remove(index);
                transform.set_if_neq(place);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for (counter, transform) in wanted {
        let material = material
            .get_or_insert_with(|| materials.add(StandardMaterial::default()))
            .clone();
        commands.spawn((
            counter,
            transform,
            Mesh3d(meshes.add(mesh(counter))),
            MeshMaterial3d(material),
            NotShadowCaster,
        ));
    }
}

fn counters(window: &Window, piece: &PieceView) -> [Option<(Counter, Transform)>; 2] {
    let Some(at) = piece.at.filter(|at| window.table.shows(at.z.as_inches())) else {
        return [None; 2];
    };
    let centre = to_world(at.vec());
    let radius = piece.body.radius() as f32;
    let flip = window
        .overlay
        .gesture
        .filter(|(id, gesture)| *id == piece.id && gesture.flip > 0.0)
        .map(|(_, gesture)| gesture.flip as f32);
    let token = piece.token.as_ref().map(|token| {
        let turned = flip.unwrap_or(f32::from(u8::from(*token != TokenView::FaceDown)));
        let beside = Quat::from_rotation_y(-0.7) * Vec3::X * (radius + TOKEN);
        let place = Transform::from_translation(
            centre + beside + Vec3::Y * (0.04 + 0.9 * (turned * PI).sin()),
        );
        (
            Counter::Token(piece.id, piece.owner),
            place.with_rotation(Quat::from_rotation_x(turned * PI)),
        )
    });
    let counts =
        [piece.damage.into(), piece.effects.len()].map(|count: usize| count.min(MOST_BEADS));
    let beads = (counts != [0; 2]).then(|| {
        (
            Counter::Beads(piece.id, counts, radius),
            Transform::from_translation(centre),
        )
    });
    [token, beads]
}

fn mesh(counter: Counter) -> Mesh {
    let mut sculpt = Sculpt::default();
    match counter {
        Counter::Token(_, owner) => {
            let mut disc = |low: f32, high: f32, radius, tint| {
                sculpt.add(
                    Cylinder::new(radius, high - low).mesh().resolution(16),
                    Transform::from_xyz(0.0, low.midpoint(high), 0.0),
                    colour(tint),
                );
            };
            disc(-0.025, 0.025, TOKEN, theme::side(owner));
            disc(0.0, 0.032, TOKEN * 0.4, theme::RAISED);
            disc(-0.032, 0.0, TOKEN * 0.82, theme::TEXT);
        }
        Counter::Beads(_, [wounds, effects], radius) => {
            for index in 0..wounds + effects {
                let at = Quat::from_rotation_y(0.2 + index as f32 * 0.24 / (radius + 0.12))
                    * vec3(radius + 0.12, 0.1, 0.0);
                if index < wounds {
                    sculpt.ball(at, Vec3::splat(0.11), colour(theme::LASER))
                } else {
                    sculpt.block(at, Vec3::splat(0.17), colour(theme::COVER))
                };
            }
        }
    }
    sculpt.finish()
}
