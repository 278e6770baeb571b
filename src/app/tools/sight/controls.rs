//! The sight tool's button and keys.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::FixedSight;
use super::tool::SightTool;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{CameraMove, TableArea};
use crate::app::theme::glyph;
use crate::app::tools::{
    PutToolDown, ToggleTool, Tool, ToolButton, ToolInHand, Toolbar, ToolbarSet, ToolbarSlot,
    has_tools, options_row, usage_hint,
};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;

pub(super) fn plugin(app: &mut App) {
    // On a screen that fixes the two models, there is no tool to take up.
    let can_be_taken_up = || not(resource_exists::<FixedSight>);
    app.add_systems(
        Panels,
        (
            (read_eye_key, read_tool_keys.run_if(can_be_taken_up()))
                .run_if(has_tools)
                .in_set(UiSet::ToolKeys),
            offer_button
                .run_if(can_be_taken_up())
                .in_set(ToolbarSet::Offer),
            show_usage.in_set(ToolbarSet::Options),
        ),
    );
}

fn read_eye_key(keys: Keys, tool: Res<SightTool>, mut camera: MessageWriter<CameraMove>) {
    if let Some(ruling) = tool.ruling()
        && keys.used(Shortcut::Eye)
    {
        camera.write(CameraMove::eye(ruling));
    }
}

fn read_tool_keys(
    keys: Keys,
    in_hand: Res<ToolInHand>,
    mut tool: ResMut<SightTool>,
    mut commands: Commands,
) {
    if keys.used(Shortcut::Sight) {
        commands.write_message(ToggleTool(Tool::Sight));
    }
    if in_hand.is(Tool::Sight) && keys.pressed(Key::Escape) && !tool.take_back() {
        commands.write_message(PutToolDown);
    }
}

fn offer_button(
    mut toolbar: ResMut<Toolbar>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
) {
    let button = ToolButton {
        icon: glyph::EYE,
        word: "Sight",
        hint: settings.with_key("Line of sight", Shortcut::Sight),
        is_lit: in_hand.is(Tool::Sight),
    };
    toolbar.offer(ToolbarSlot::Sight, button, ToggleTool(Tool::Sight));
}

fn show_usage(ui: Res<RootUi>, area: Res<TableArea>, in_hand: Res<ToolInHand>) {
    if in_hand.is(Tool::Sight) {
        options_row(&ui, &area, "sight", |ui| {
            usage_hint(
                ui,
                "Click a target. Shift + click picks another shooter. Esc lets go.",
            );
        });
    }
}
