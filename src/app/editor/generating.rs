//! The way from the editor to the generator, and back with a layout.

use bevy::prelude::*;
use bevy_egui::egui::{Ui, vec2};

use super::InEditor;
use super::state::Editor;
use crate::app::frame::FrameSet;
use crate::app::generator::{LayoutTaken, OpenGenerator};
use crate::app::table::CameraMove;
use crate::app::theme::{glyph, widgets};
use crate::editor::Edit;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LayoutTaken>().add_systems(
        Update,
        take_layout
            .in_set(InEditor)
            .in_set(FrameSet::Act)
            .before(super::follow_document),
    );
}

/// Shows the button, for a game whose tables can be generated.
pub fn button(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    if editor.document.map_rules().furnishing.is_none() {
        return;
    }
    let button = widgets::switch(format!("{} Generate a table", glyph::SHUFFLE), false);
    let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
    let hint = "Fair layouts from the pieces that you own. Locked pieces stay put.";
    if button.on_hover_text(hint).clicked() {
        commands.write_message(OpenGenerator {
            map: editor.document.map().clone(),
            own: editor.palette.own.clone(),
        });
    }
}

fn take_layout(
    mut layouts: MessageReader<LayoutTaken>,
    mut editor: ResMut<Editor>,
    mut camera: MessageWriter<CameraMove>,
) {
    for LayoutTaken(file) in layouts.read() {
        if file.size != editor.document.file().size {
            camera.write(CameraMove::Overview);
        }
        editor.edit(Edit::LayOut(file.clone()), None);
    }
}
