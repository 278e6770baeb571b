//! The root of egui's layout, which the systems of [`Panels`] share.

use bevy::prelude::*;
use bevy_egui::egui;

use super::schedule::Panels;
use crate::app::theme;

/// The part of the window that no panel has taken yet. It exists only while [`Panels`] runs.
#[derive(Resource, Deref, DerefMut)]
pub struct RootUi(egui::Ui);

/// Lays out every panel. Call it inside a pass of `context`.
pub fn draw_panels(world: &mut World, context: &egui::Context) {
    if !theme::ready(context) {
        return;
    }
    let builder = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    world.insert_resource(RootUi(egui::Ui::new(
        context.clone(),
        "window".into(),
        builder,
    )));
    world.run_schedule(Panels);
    world.remove_resource::<RootUi>();
}
