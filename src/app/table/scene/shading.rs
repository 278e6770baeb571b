//! Tinted regions that lie on the surfaces, such as the area in reach.

use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::glass;
use crate::app::figures::{Sculpt, colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay, TableView, Wash};

/// Keeps each tint just above the surface and the tint before it.
const LIFT: f32 = 0.02;

#[derive(Component)]
struct Shading {
    wash: Arc<Wash>,
    /// The height above which the mesh was cut away.
    cut: Option<f64>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sync.in_set(FrameSet::Scene));
}

fn sync(
    mut commands: Commands,
    overlay: Res<Overlay>,
    table: Res<TableView>,
    floors: Res<FloorCut>,
    mut material: Local<Option<Handle<StandardMaterial>>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    shown: Query<(Entity, &Shading)>,
) {
    let wanted = &overlay.washes;
    let terrain = table.shown().map(|view| &view.map.terrain);
    let cut = floors.height();
    let shows = |shading: &Shading, wash: &Arc<Wash>| {
        Arc::ptr_eq(&shading.wash, wash) && shading.cut == cut
    };
    for (entity, _) in shown
        .iter()
        .filter(|(_, shading)| !wanted.iter().any(|wash| shows(shading, wash)))
    {
        commands.entity(entity).despawn();
    }
    for wash in wanted
        .iter()
        .filter(|wash| !shown.iter().any(|(_, shading)| shows(shading, wash)))
    {
        let mut sculpt = Sculpt::default();
        let lift = if wash.is_clear_of_surfaces { 0.0 } else { LIFT };
        for (triangle, tint) in wash
            .triangles
            .iter()
            .filter(|(triangle, _)| floors.shows(triangle[0].z))
        {
            let tint = colour(*tint).to_linear();
            let pieces = match terrain {
                Some(terrain) if !wash.is_clear_of_surfaces => terrain.lay_on_meshes(*triangle),
                _ => vec![*triangle],
            };
            for piece in pieces {
                let corners = piece.map(|corner| to_world(corner) + Vec3::Y * lift);
                sculpt.face(&corners, Vec3::Y, |_| (Vec2::ZERO, tint));
            }
        }
        let mut entity = commands.spawn(Shading {
            wash: wash.clone(),
            cut,
        });
        if !sculpt.is_empty() {
            let material = material
                .get_or_insert_with(|| materials.add(glass(Color::WHITE)))
                .clone();
            entity.insert((
                Mesh3d(meshes.add(sculpt.finish())),
                MeshMaterial3d(material),
                NotShadowCaster,
            ));
        }
    }
}
