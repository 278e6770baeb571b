//! Text in any script, on any screen. Both parts work on what egui has laid out, so no panel needs to
//! know of them.

mod right_to_left;
mod system_fonts;

use bevy::prelude::*;
use bevy_egui::egui::Shape;
use bevy_egui::egui::epaint::TextShape;

use crate::app::frame::{Panels, RootUi, UiSet};

pub fn plugin(app: &mut App) {
    app.add_plugins(system_fonts::plugin).add_systems(
        Panels,
        order_right_to_left.run_if(run_once).in_set(UiSet::Begin),
    );
}

fn order_right_to_left(ui: Res<RootUi>) {
    ui.ctx().add_plugin(right_to_left::WordOrder);
}

/// Visits each text in a shape that has more than ASCII.
fn foreign_texts(shape: &mut Shape, visit: &mut impl FnMut(&mut TextShape)) {
    match shape {
        Shape::Text(text) if !text.galley.text().is_ascii() => visit(text),
        Shape::Vec(shapes) => {
            for shape in shapes {
                foreign_texts(shape, visit);
            }
        }
        _ => {}
    }
}
