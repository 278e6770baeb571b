//! Rings, borders and halos: the overlay's lines that lie on the surfaces. Each has a dark edge, so
//! that it can be seen on snow as well as on a dark mat.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::app::figures::{colour, to_world};
use crate::app::frame::FrameSet;
use crate::app::table::{FloorCut, Overlay, Segments, TableView};
use crate::geometry::Terrain;

const LIFT: Vec3 = Vec3::new(0.0, 0.04, 0.0);

/// How opaque the edge of an opaque line is.
const CASING: f32 = 0.55;

#[derive(Default, Reflect, GizmoConfigGroup)]
struct Bold;

#[derive(Default, Reflect, GizmoConfigGroup)]
struct ThinCasing;

#[derive(Default, Reflect, GizmoConfigGroup)]
struct BoldCasing;

pub fn plugin(app: &mut App) {
    // A line is pulled a little nearer to the camera than its edge, so that it is drawn over that.
    let config = |width, depth_bias| GizmoConfig {
        line: GizmoLineConfig { width, ..default() },
        depth_bias,
        ..default()
    };
    app.insert_gizmo_config(ThinCasing, config(3.6, -0.0006))
        .insert_gizmo_config(BoldCasing, config(5.4, -0.0006))
        .insert_gizmo_config(DefaultGizmoConfigGroup, config(1.6, -0.0009))
        .insert_gizmo_config(Bold, config(3.0, -0.001))
        .add_systems(Update, draw.in_set(FrameSet::Scene));
}

#[derive(SystemParam)]
struct Pens<'w, 's> {
    thin: Gizmos<'w, 's>,
    thin_casing: Gizmos<'w, 's, ThinCasing>,
    bold: Gizmos<'w, 's, Bold>,
    bold_casing: Gizmos<'w, 's, BoldCasing>,
}

impl Pens<'_, '_> {
    fn line(&mut self, from: Vec3, to: Vec3, colour: LinearRgba, is_bold: bool) {
        let casing = LinearRgba::BLACK.with_alpha(CASING * colour.alpha);
        // A dark line needs no dark edge.
        let is_cased = colour.luminance() > 0.05;
        if is_bold {
            self.bold.line(from, to, colour);
        } else {
            self.thin.line(from, to, colour);
        }
        if is_cased && is_bold {
            self.bold_casing.line(from, to, casing);
        } else if is_cased {
            self.thin_casing.line(from, to, casing);
        }
    }
}

/// Lines as they are given, and as they lie on slopes and on the real surfaces of imported terrain.
struct Draped {
    given: Segments,
    lying: Segments,
}

impl Draped {
    fn new(given: &Segments, terrain: &Terrain) -> Self {
        let drape =
            |segment: &[_; 2]| segment.map(|end| terrain.onto_meshes(terrain.out_of_slopes(end)));
        Self {
            given: given.clone(),
            lying: Arc::new(given.iter().map(drape).collect()),
        }
    }
}

fn draw(
    overlay: Res<Overlay>,
    table: Res<TableView>,
    cut: Res<FloorCut>,
    mut draped: Local<Vec<Draped>>,
    mut pens: Pens,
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
            pens.line(from, to, colour, trace.bold);
        }
    }
}
