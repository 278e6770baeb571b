//! Rings, borders and halos: the overlay's lines that lie on the surfaces.

use std::sync::Arc;

use bevy::prelude::*;

use crate::app::figures::{colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay, Segments, TableView};
use crate::geometry::Terrain;

const LIFT: Vec3 = Vec3::new(0.0, 0.04, 0.0);

#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct Bold;

pub fn plugin(app: &mut App) {
    let config = |width| GizmoConfig {
        line: GizmoLineConfig { width, ..default() },
        depth_bias: -0.0005,
        ..default()
    };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, config(1.5))
        .insert_gizmo_config(Bold, config(3.0))
        .add_systems(Update, draw.in_set(FrameSet::Scene));
}

/// Lines as they are given, and as they lie on the real surfaces of imported terrain.
struct Draped {
    given: Segments,
    lying: Segments,
}

impl Draped {
    fn new(given: &Segments, terrain: &Terrain) -> Self {
        let lying = if terrain.meshes().is_empty() {
            given.clone()
        } else {
            let drape = |segment: &[_; 2]| segment.map(|end| terrain.onto_meshes(end));
            Arc::new(given.iter().map(drape).collect())
        };
        Self {
            given: given.clone(),
            lying,
        }
    }
}

fn draw(
    overlay: Res<Overlay>,
    table: Res<TableView>,
    cut: Res<FloorCut>,
    mut draped: Local<Vec<Draped>>,
    mut thin: Gizmos,
    mut bold: Gizmos<Bold>,
) {
    // Long lines last for many frames, and are draped once.
    let mut earlier = std::mem::take(&mut *draped);
    let Some(view) = table.shown() else { return };
    for trace in &overlay.traces {
        let known = earlier
            .iter()
            .position(|known| Arc::ptr_eq(&known.given, &trace.segments));
        let lines = draped.push_mut(match known {
            Some(index) => earlier.swap_remove(index),
            None => Draped::new(&trace.segments, &view.map.terrain),
        });
        let colour = colour(trace.colour).to_linear();
        for segment in lines.lying.iter().filter(|segment| cut.shows(segment[0].z)) {
            let [from, to] = segment.map(|point| to_world(point) + LIFT);
            if trace.bold {
                bold.line(from, to, colour)
            } else {
                thin.line(from, to, colour)
            }
        }
    }
}
