//! What lies beside a model, as on a real table: a red bead for each wound, and a cube for each
//! effect.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::paint::Paint;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, TablePiece, TableView};
use crate::app::theme;
use crate::engine::{PieceId, PieceView};
use crate::geometry::{DVec2, Terrain};

const MOST_BEADS: usize = 8;
/// Where the row begins, in radians from the east.
const FIRST_ANGLE: f32 = 0.2;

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
    table: Res<TableView>,
    pieces: Query<&TablePiece>,
    cut: Res<FloorCut>,
    mut material: Local<Option<Handle<Paint>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Paint>>,
    mut lying: Query<(Entity, &Beads, &mut Transform)>,
) {
    let terrain = table.shown().map(|view| &view.map.terrain);
    let mut wanted: Vec<(Beads, Transform)> = pieces
        .iter()
        .filter_map(|piece| Beads::of(piece, terrain?, &cut))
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
    fn of(piece: &PieceView, terrain: &Terrain, cut: &FloorCut) -> Option<(Self, Transform)> {
        let at = piece.at.filter(|at| cut.shows(at.z.as_inches()))?;
        let beads = Self {
            piece: piece.id,
            wounds: usize::from(piece.damage).min(MOST_BEADS),
            effects: piece.effects.len().min(MOST_BEADS),
            radius: piece.body.radius() as f32,
        };
        let has_any = piece.owner.is_some() && beads.wounds + beads.effects > 0;
        // On a slope, the row lies as high as the ground under its first bead.
        let first = DVec2::from_angle(FIRST_ANGLE.into()) * f64::from(beads.distance());
        let ground = terrain.out_of_slopes(at.vec() + first.extend(0.0));
        let place = Transform::from_translation(to_world(at.vec().with_z(ground.z)));
        has_any.then_some((beads, place))
    }

    /// From the middle of the base to each bead.
    fn distance(self) -> f32 {
        self.radius + 0.12
    }

    fn mesh(self) -> Mesh {
        let mut sculpt = Sculpt::default();
        let distance = self.distance();
        for index in 0..self.wounds + self.effects {
            let at = Quat::from_rotation_y(FIRST_ANGLE + index as f32 * 0.24 / distance)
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
