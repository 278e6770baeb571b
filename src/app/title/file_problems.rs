//! The user's files that could not be read, and the names that several things share.

use bevy::prelude::*;
use bevy_egui::egui::{Key, ScrollArea, Ui};

use crate::app::frame::{Panels, RootUi, UiSet, closing_row, dialog_height, open_dialog, pressed};
use crate::app::theme::glyph;
use crate::app::theme::widgets::{self, quiet, title, toggle};
use crate::app::user::LoadedRules;
use crate::engine::counted;

/// A dialog that lists what is wrong.
#[derive(Component)]
struct ProblemList {
    heading: &'static str,
    advice: &'static str,
    lines: Vec<String>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, show.in_set(UiSet::Dialog));
}

/// Shows a button for each kind of problem that there is.
pub fn problem_buttons(ui: &mut Ui, rules: &LoadedRules, commands: &mut Commands) {
    let left_out = rules.problems().count();
    let words = format!(
        "{} {left_out} of your files could not be read",
        glyph::WARNING
    );
    if left_out > 0 && toggle(ui, words, true).clicked() {
        let list = ProblemList {
            heading: "Files that were left out",
            advice: "Everything else has loaded. Mend these and start Sandtable again.",
            lines: rules.problems().map(ToString::to_string).collect(),
        };
        open_dialog(commands, list);
    }

    let shared = rules.shared_names();
    let words = format!(
        "{} {} shared",
        glyph::INFO,
        counted(shared.len(), "name is", "names are")
    );
    if !shared.is_empty() && toggle(ui, words, false).clicked() {
        let list = ProblemList {
            heading: "Names that are shared",
            advice: "All of these can be chosen. \
                     To end a clash, give one of your own another name.",
            lines: shared.iter().map(|clash| format!("{clash}.")).collect(),
        };
        open_dialog(commands, list);
    }
}

fn show(list: Single<&ProblemList>, ui: Res<RootUi>, mut commands: Commands) {
    let enter = pressed(&ui, Key::Enter);
    widgets::modal(&ui, list.heading, 640.0, |ui| {
        ui.label(title(list.heading));
        ui.label(quiet(list.advice));
        ScrollArea::vertical()
            .max_height(dialog_height(ui))
            .show(ui, |ui| {
                for line in &list.lines {
                    ui.label(line);
                }
            });
        closing_row(ui, "Close", enter, &mut commands);
    });
}
