//! What lies beside a model, as on a real table: a red bead for each wound, and a cube for each
//! effect.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::paint::Paint;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, TablePiece};
use crate::app::theme;
use crate::engine::{PieceId, PieceView};

const MOST_BEADS: usize = 8;

#[derive(Component, Clone, Copy, PartialEq)]
struct Beads {
    piece: PieceId,
    wounds: usize,
    effects: usize,
    /// The radius of the base that they lie round.
    radius: f32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    pieces: Query<&TablePiece>,
    cut: Res<FloorCut>,
    mut material: Local<Option<Handle<Paint>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Paint>>,
    mut lying: Query<(Entity, &Beads, &mut Transform)>,
) {
    let mut wanted: Vec<(Beads, Transform)> = pieces
        .iter()
        .filter_map(|piece| Beads::of(piece, &cut))
        .collect();
    for (entity, beads, mut transform) in &mut lying {
        match wanted.iter().position(|(other, _)| other == beads) {
            Some(index) => {
                let (_, place) = wanted.swap_remove(index);
                transform.set_if_neq(place);
            }
            None => commands.entity(entity).despawn(),
        }
    }
    for (beads, place) in wanted {
        let material = material.get_or_insert_with(|| materials.add(Paint::figure(&default())));
        commands.spawn((
            beads,
            place,
            Mesh3d(meshes.add(beads.mesh())),
            MeshMaterial3d(material.clone()),
            NotShadowCaster,
        ));
    }
}

impl Beads {
    fn of(piece: &PieceView, cut: &FloorCut) -> Option<(Self, Transform)> {
        let at = piece.at.filter(|at| cut.shows(at.z.as_inches()))?;
        let beads = Self {
            piece: piece.id,
            wounds: usize::from(piece.damage).min(MOST_BEADS),
            effects: piece.effects.len().min(MOST_BEADS),
            radius: piece.body.radius() as f32,
        };
        let has_any = piece.owner.is_some() && beads.wounds + beads.effects > 0;
        has_any.then(|| (beads, Transform::from_translation(to_world(at.vec()))))
    }

    fn mesh(self) -> Mesh {
        let mut sculpt = Sculpt::default();
        let distance = self.radius + 0.12;
        for index in 0..self.wounds + self.effects {
            let at = Quat::from_rotation_y(0.2 + index as f32 * 0.24 / distance)
                * vec3(distance, 0.1, 0.0);
            if index < self.wounds {
                sculpt.ball(at, Vec3::splat(0.11), colour(theme::LASER));
            } else {
                sculpt.block(at, Vec3::splat(0.17), colour(theme::COVER));
            }
        }
        sculpt.finish()
    }
}
