//! The map itself: its name, its table, its symmetry and the card that it is traced from.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Ui};

use super::{Units, brushes, edit_by_form, table_sides};
use crate::app::browser::{Browse, FileKind};
use crate::app::editor::files::EditorRequest;
use crate::app::editor::state::Editor;
use crate::app::theme::widgets::{self, quiet, toggle};
use crate::app::theme::{GAP, number};
use crate::content::{Scenery, Symmetry};
use crate::editor::{Edit, Heading};
use crate::geometry::{Length, LengthUnit, tidy};

const UNTITLED: &str = "Untitled map";

pub fn show(ui: &mut Ui, editor: &mut Editor, unit: LengthUnit, commands: &mut Commands) {
    let before = Heading::of(editor.document.file());
    let mut heading = before.clone();
    let units = Units {
        stored: editor.document.file().units,
        shown: unit,
    };

    // A map always has a name, so the field is empty when it has none of its own.
    let mut name = if heading.name == UNTITLED {
        String::new()
    } else {
        heading.name
    };
    widgets::text(ui, "Name", &mut name, 1);
    heading.name = if name.trim().is_empty() {
        UNTITLED.into()
    } else {
        name
    };
    widgets::text(ui, "Author", &mut heading.author, 1);
    widgets::text(ui, "Notes", &mut heading.notes, 4);

    ui.add_space(GAP);
    widgets::caption(ui, "The table");
    let grid = editor.view().grid;
    match grid {
        Some(grid) => brushes::size(ui, editor, grid),
        None => size(ui, editor, &mut heading, units),
    }
    ui.horizontal(|ui| {
        let kinds = [
            (Scenery::Industrial, "Industrial"),
            (Scenery::Desert, "Desert"),
            (Scenery::Frozen, "Frozen"),
        ];
        if let Some(scenery) = widgets::one_of(ui, &heading.scenery, kinds) {
            heading.scenery = scenery;
            heading.mat = None;
        }
    });

    players(ui, editor);

    ui.add_space(GAP);
    widgets::caption(ui, "Symmetry");
    let kinds = [
        (Symmetry::Off, "None"),
        (Symmetry::HalfTurn, "Half turn"),
        (Symmetry::NorthSouth, "Mirror north–south"),
        (Symmetry::EastWest, "Mirror east–west"),
    ];
    for row in kinds.chunks(2) {
        ui.horizontal_wrapped(|ui| {
            heading.symmetry = widgets::one_of(ui, &heading.symmetry, row.iter().copied())
                .unwrap_or(heading.symmetry)
        });
    }
    if heading.symmetry != Symmetry::Off {
        ui.label(quiet("Whatever you add or change, its twin follows."));
        if grid.is_none() && toggle(ui, "Give everything a twin", false).clicked() {
            editor.edit(Edit::CompleteSymmetry, None);
        }
    }

    if grid.is_none() {
        tracing(ui, &mut heading, commands);
    }
    if heading != before {
        edit_by_form(ui, editor, Edit::Describe(heading));
    }
}

fn players(ui: &mut Ui, editor: &mut Editor) {
    let most = editor.document.map_rules().most_players;
    let now = editor.document.file().players();
    let hint = "Another number replaces the spawn zones with the usual ones.";
    if let Some(players) = widgets::player_count(ui, now, most, hint) {
        editor.edit(Edit::Seat(players), None);
    }
}

fn tracing(ui: &mut Ui, heading: &mut Heading, commands: &mut Commands) {
    ui.add_space(GAP);
    widgets::caption(ui, "Trace a map card");
    ui.horizontal(|ui| {
        if toggle(ui, "Open a picture", false).clicked() {
            let trace = |path| EditorRequest::Trace(Some(path));
            commands.write_message(Browse::open("Choose a picture", FileKind::PICTURES, trace));
        }
        if toggle(ui, "Paste one", false).clicked() {
            commands.write_message(EditorRequest::Trace(None));
        }
    });
    if let Some(tracing) = &mut heading.tracing {
        ui.label("Opacity");
        number::slider(ui, "Opacity", &mut tracing.opacity, 0..=100, 1.0);
        if toggle(ui, "Take it away", false).clicked() {
            heading.tracing = None;
        }
    }
}

fn size(ui: &mut Ui, editor: &Editor, heading: &mut Heading, units: Units) {
    Grid::new("table").show(ui, |ui| {
        for name in ["West to east", "South to north", "Mat"] {
            ui.label(quiet(name));
        }
        ui.end_row();
        let (width, depth) = &mut heading.size;
        units.field(ui, "West to east", width, 1.0..=200.0);
        units.field(ui, "South to north", depth, 1.0..=200.0);
        let mut mat: [u8; 3] = heading.mat.unwrap_or(heading.scenery.mat()).into();
        if ui
            .color_edit_button_srgb(&mut mat)
            .on_hover_text("The mat's colour")
            .changed()
        {
            heading.mat = Some(mat.into());
        }
    });
    let number = |inches: f64| tidy(units.stored.number(Length::from_inches(inches)));
    for &(name, sides) in editor.document.map_rules().tables {
        ui.horizontal(|ui| {
            let size = sides.map(number).into();
            if toggle(ui, name, heading.size == size).clicked() {
                heading.size = size;
            }
            table_sides(ui, name, sides, units.shown);
        });
    }
    ui.label(quiet(
        "Resizing moves nothing. The checks list whatever is then outside.",
    ));
}
