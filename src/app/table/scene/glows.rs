//! Tints in the shape of imported terrain, such as on a piece that blocks sight or is in hand.

use bevy::asset::RenderAssetUsages;
use bevy::light::NotShadowCaster;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::glass;
use super::imported::{Remainder, transform_of};
use crate::app::figures::colour;
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay};
use crate::geometry::mesh::Painted;

/// Brings a tint in front of the very triangles that it lies on.
const DEPTH_BIAS: f32 = 200.0;

#[derive(Component, PartialEq)]
struct Tint {
    remainder: Remainder,
    colour: Color32,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    overlay: Res<Overlay>,
    floors: Res<FloorCut>,
    mut shown: Query<(Entity, &Tint, &mut Transform)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let mut unused: Vec<_> = shown.iter_mut().collect();
    for glow in &overlay.glows {
        let wanted = Tint {
            remainder: Remainder::of(&glow.mesh, floors.height()),
            colour: glow.colour,
        };
        let place = transform_of(&glow.mesh);
        if let Some(index) = unused.iter().position(|(_, tint, _)| **tint == wanted) {
            let (_, _, mut transform) = unused.swap_remove(index);
            transform.set_if_neq(place);
            continue;
        }
        let left = wanted.remainder.cut_from(glow.mesh.mesh.painted());
        let mut entity = commands.spawn((wanted, place, NotShadowCaster));
        if left.triangle_count() > 0 {
            let material = StandardMaterial {
                depth_bias: DEPTH_BIAS,
                ..glass(colour(glow.colour))
            };
            entity.insert((
                Mesh3d(meshes.add(unlit(&left))),
                MeshMaterial3d(materials.add(material)),
            ));
        }
    }
    for (entity, ..) in unused {
        commands.entity(entity).despawn();
    }
}

/// The triangles alone, which is quick enough to make whenever the pointer moves on.
fn unlit(painted: &Painted) -> Mesh {
    let positions: Vec<Vec3> = painted
        .vertices
        .iter()
        .map(|vertex| vertex.position)
        .collect();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Z; positions.len()])
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_indices(Indices::U32(painted.triangles().flatten().collect()))
}
