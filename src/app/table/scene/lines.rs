//! Rings, borders and halos: the overlay's lines that lie on the surfaces.

use bevy::prelude::*;

use crate::app::figures::{colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay};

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

fn draw(overlay: Res<Overlay>, cut: Res<FloorCut>, mut thin: Gizmos, mut bold: Gizmos<Bold>) {
    for trace in &overlay.traces {
        let colour = colour(trace.colour);
        for segment in trace
            .segments
            .iter()
            .filter(|segment| cut.shows(segment[0].z))
        {
            let [from, to] = segment.map(|point| to_world(point) + LIFT);
            if trace.bold {
                bold.line(from, to, colour)
            } else {
                thin.line(from, to, colour)
            }
        }
    }
}
