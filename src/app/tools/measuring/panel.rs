//! The buttons, options and keys of the measuring tools.

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::range_rings::RingDistance;
use super::tape::Tape;
use super::{ClearPins, Pinned};
use crate::app::frame::{Panels, RootUi, Screen, UiSet};
use crate::app::table::{TableArea, TableView};
use crate::app::theme::{glyph, number, widgets};
use crate::app::tools::{
    PutToolDown, ToggleTool, Tool, ToolButton, ToolInHand, Toolbar, ToolbarSet, ToolbarSlot,
    has_tools, options_row, usage_hint,
};
use crate::app::user::{Keys, UserSettings};
use crate::content::Shortcut;

const MEASURES: [(Tool, &str); 3] = [
    (Tool::Tape, "Tape"),
    (Tool::Ring, "Range ring"),
    (Tool::Danger, "Danger area"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Panels,
        (
            read_keys.run_if(has_tools).in_set(UiSet::ToolKeys),
            offer_buttons.in_set(ToolbarSet::Offer),
            show_options.in_set(ToolbarSet::Options),
        ),
    );
}

/// The tool in hand, if it is one that measures.
fn measure(in_hand: &ToolInHand) -> Option<Tool> {
    MEASURES
        .into_iter()
        .map(|(tool, _)| tool)
        .find(|&tool| in_hand.is(tool))
}

fn read_keys(keys: Keys, in_hand: Res<ToolInHand>, mut tape: ResMut<Tape>, mut commands: Commands) {
    if keys.used(Shortcut::Measure) {
        commands.write_message(ToggleTool(Tool::Tape));
    }
    if measure(&in_hand).is_some() && keys.pressed(Key::Escape) && !tape.clear() {
        commands.write_message(PutToolDown);
    }
}

fn offer_buttons(
    mut toolbar: ResMut<Toolbar>,
    in_hand: Res<ToolInHand>,
    settings: Res<UserSettings>,
    pins: Query<(), With<Pinned>>,
) {
    let measure = measure(&in_hand);
    let button = ToolButton {
        icon: glyph::RULER,
        word: "Measure",
        hint: settings.with_key("Tape, range rings and danger areas", Shortcut::Measure),
        is_lit: measure.is_some(),
    };
    toolbar.offer(
        ToolbarSlot::Measure,
        button,
        ToggleTool(measure.unwrap_or(Tool::Tape)),
    );
    if !pins.is_empty() {
        let button = ToolButton {
            icon: glyph::ERASER,
            word: "Clear pins",
            hint: "Take away the rings and the danger area".into(),
            is_lit: false,
        };
        toolbar.offer(ToolbarSlot::Pins, button, ClearPins);
    }
}

fn show_options(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    screen: Res<State<Screen>>,
    table: Res<TableView>,
    settings: Res<UserSettings>,
    in_hand: Res<ToolInHand>,
    mut distance: ResMut<RingDistance>,
    mut toggles: MessageWriter<ToggleTool>,
) {
    let Some(tool) = measure(&in_hand) else {
        return;
    };
    let has_hexes = table.shown().is_some_and(|view| view.grid.is_some());
    // A danger area comes from the search over solids, which only a piece with a stride moves by.
    let has_strides = *screen == Screen::Battle
        && table
            .latest()
            .is_some_and(|view| view.pieces.iter().any(|piece| piece.stride.is_some()));
    let offered = MEASURES.into_iter().filter(|(measure, _)| match measure {
        Tool::Ring => !has_hexes,
        Tool::Danger => !has_hexes && has_strides,
        _ => true,
    });
    options_row(&ui, &area, "measures", |ui| {
        if let Some(picked) = widgets::one_of(ui, &tool, offered).filter(|&picked| picked != tool) {
            toggles.write(ToggleTool(picked));
        }
        match tool {
            Tool::Ring => {
                number::length(
                    ui,
                    "Range",
                    &mut distance,
                    0.1..=100.0,
                    table.unit(&settings),
                );
                usage_hint(ui, "Click a model or a point to pin it.");
            }
            Tool::Danger => usage_hint(ui, "Click a unit: its move plus its range."),
            _ => usage_hint(ui, "Click two ends. Shift + click bends it."),
        }
    });
}
