//! The form for meshes that are being imported. The table shows the result.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Key, ProgressBar, Ui, vec2};

use crate::app::editor::files::EditorRequest;
use crate::app::editor::importing::Importing;
use crate::app::editor::state::Editor;
use crate::app::frame::pressed;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self, GAP, number};
use crate::engine::{Tone, counted};
use crate::geometry::{Length, LengthUnit};
use crate::import::{MESH_UNITS, Up};

pub fn show(ui: &mut Ui, editor: &mut Editor, unit: LengthUnit, commands: &mut Commands) {
    let Some(importing) = &mut editor.importing else {
        return;
    };
    ui.spacing_mut().item_spacing.y = GAP;
    ui.label(title("Import terrain"));
    let names: Vec<_> = importing
        .paths
        .iter()
        .take(6)
        .filter_map(|path| path.file_name())
        .map(|name| name.to_string_lossy())
        .collect();
    ui.label(quiet(names.join(", ")));
    choices(ui, importing, unit);

    match importing.result() {
        None => {
            let bar = ProgressBar::new(importing.progress()).fill(theme::HOVERED);
            ui.add(bar.show_percentage());
        }
        Some(Err(problem)) => {
            ui.colored_label(theme::ink(Tone::Bad), problem.to_string());
        }
        Some(Ok(imported)) => {
            let triangles: usize = importing
                .meshes()
                .iter()
                .flat_map(|meshes| meshes.iter())
                .map(|mesh| mesh.count)
                .sum();
            let tolerance = unit.show_to(imported.tolerance, 2);
            ui.label(format!(
                "{triangles} triangles became {}, within {tolerance} of the mesh.",
                counted(imported.blocks, "block", "blocks")
            ));
            ui.label(quiet(
                "What you see is what blocks sight and is walked on. \
                 The model beside it is of the usual size.",
            ));
        }
    }
    let ready = matches!(importing.result(), Some(Ok(_))) && number::all_fit(ui.ctx());
    let keys = !ui.ctx().egui_wants_keyboard_input();
    ui.horizontal(|ui| {
        if ui
            .add_enabled(ready, widgets::answer("Add to My terrain", true))
            .clicked()
        {
            commands.write_message(EditorRequest::KeepImport);
        }
        if widgets::button(ui, "Cancel").clicked() || keys && pressed(ui, Key::Escape) {
            editor.importing = None;
        }
    });
}

fn choices(ui: &mut Ui, importing: &mut Importing, unit: LengthUnit) {
    let Some(meshes) = importing.meshes().cloned() else {
        return;
    };
    let Some(choices) = &mut importing.choices else {
        return;
    };
    Grid::new("fit")
        .spacing(vec2(2.0 * GAP, GAP))
        .show(ui, |ui| {
            ui.label("The file's unit");
            let units = MESH_UNITS.map(|(name, inches)| (inches, name));
            if let Some(scale) = ui
                .horizontal(|ui| widgets::one_of(ui, &choices.fit.scale, units))
                .inner
            {
                choices.fit.scale = scale;
                // A scale that followed from a measurement was only making up for the wrong unit.
                if !number::was_typed(ui.ctx(), "Scale") {
                    choices.percent = 100.0;
                }
            }
            ui.end_row();
            ui.label("Its up axis");
            ui.horizontal(|ui| {
                choices.fit.up = widgets::one_of(ui, &choices.fit.up, [(Up::Y, "Y"), (Up::Z, "Z")])
                    .unwrap_or(choices.fit.up)
            });
            ui.end_row();
            ui.label("Scale");
            number::decimal(ui, "Scale", &mut choices.percent, 0.001..=1e6, "%");
            ui.end_row();
            for (axis, label) in ["Width", "Depth", "Height"].into_iter().enumerate() {
                let inches = choices.scaled().size(&meshes)[axis];
                let mut measured = Length::from_inches(inches);
                ui.label(label);
                number::length(ui, label, &mut measured, 0.05..=200.0, unit)
                    .on_hover_text("Type what the real piece measures, and the rest follows.");
                if measured != Length::from_inches(inches) && inches > 0.0 {
                    choices.percent = plainest_percent(measured, inches / choices.percent);
                }
                ui.end_row();
            }
        });
    if meshes.len() > 1 {
        let ways = [(true, "Keep their positions"), (false, "Separate pieces")];
        ui.horizontal(|ui| {
            choices.together =
                widgets::one_of(ui, &choices.together, ways).unwrap_or(choices.together)
        });
    }
}

/// The scale with the fewest decimals that gives this measurement. A measurement that is typed and
/// then taken back therefore leaves the scale exactly as it was.
fn plainest_percent(measured: Length, inches_per_percent: f64) -> f64 {
    let exact = measured.as_inches() / inches_per_percent;
    let rounded = (0..9).map(|decimals| {
        let steps = 10_f64.powi(decimals);
        (exact * steps).round() / steps
    });
    let mut fitting =
        rounded.filter(|percent| Length::from_inches(percent * inches_per_percent) == measured);
    fitting.next().unwrap_or(exact)
}
