//! The form for meshes that are being imported. The table shows the result.

use bevy::prelude::*;
use bevy_egui::egui::{Grid, Key, ProgressBar, ScrollArea, Ui, vec2};

use crate::app::editor::files::EditorRequest;
use crate::app::editor::importing::Importing;
use crate::app::editor::state::Editor;
use crate::app::frame::pressed;
use crate::app::theme::widgets::{self, quiet, requoted, title, toggle};
use crate::app::theme::{self, GAP, glyph, number};
use crate::engine::{Tone, counted};
use crate::geometry::{Length, LengthUnit};
use crate::import::{Imported, MESH_UNITS, Up};

/// A smaller error would be shown as none at all.
const LEAST_ERROR: Length = Length::from_inches(0.001);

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
    pieces(ui, importing);

    match importing.result() {
        None => {
            let bar = ProgressBar::new(importing.progress()).fill(theme::HOVERED);
            ui.add(bar.show_percentage());
        }
        Some(Err(problem)) => {
            ui.colored_label(theme::ink(Tone::Bad), requoted(&problem.to_string()));
        }
        Some(Ok(imported)) => {
            let triangles: usize = importing
                .meshes()
                .iter()
                .flat_map(|meshes| meshes.iter())
                .map(|mesh| mesh.count)
                .sum();
            outcome(ui, imported, triangles, unit);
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

fn outcome(ui: &mut Ui, imported: &Imported, triangles: usize, unit: LengthUnit) {
    let kept = counted(imported.kept, "triangle", "triangles");
    let error = unit.show_to(imported.error.max(LEAST_ERROR), 3);
    ui.label(format!(
        "Kept {kept} of {triangles}, within {error} of the file."
    ));
    ui.label(quiet(
        "What you see is what blocks sight. The model beside it is of the usual size.",
    ));
    // Room is left for the buttons.
    let list = ScrollArea::vertical().max_height(ui.available_height() - 6.0 * GAP);
    list.show(ui, |ui| {
        for warning in &imported.warnings {
            let words = format!("{} {}", glyph::WARNING, requoted(warning));
            ui.colored_label(theme::ink(Tone::Caution), words);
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
}

/// How many pieces the files become, and how those stand to each other.
fn pieces(ui: &mut Ui, importing: &mut Importing) {
    let files = importing.paths.len();
    let parts = match importing.parts() {
        Some(Ok(parts)) => parts.len(),
        Some(Err(problem)) => {
            ui.label(quiet(format!("It cannot be split into pieces. {problem}")));
            files
        }
        None => files,
    };
    let Some(choices) = &mut importing.choices else {
        return;
    };
    if parts > files {
        ui.horizontal(|ui| {
            if toggle(ui, "Split into pieces", choices.split).clicked() {
                choices.split = !choices.split;
                choices.together = !choices.split;
            }
            ui.label(quiet(format!("{parts} loose parts")));
        });
    }
    if files > 1 || choices.split {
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
