//! Report a problem: one file for the player to look through and pass on. Nothing is sent.

mod contents;
mod log;

pub use log::ProgramLog;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Frame, ScrollArea, Ui};
use contents::{Evidence, Report};

use crate::app::browser::{Browse, FileKind};
use crate::app::frame::{
    FrameSet, Panels, RootUi, UiSet, close_dialog, dialog_height, open_dialog,
};
use crate::app::help::ReportProblem;
use crate::app::notices::{Notice, report_saved};
use crate::app::theme::widgets::{self, quiet, small, strong, title};
use crate::app::theme::{self, GAP};
use crate::content::{Problem, store};
use crate::import::has_extension;

const REPORTS: FileKind = FileKind::new("Reports", &["zip"]);

#[derive(Component, Deref, DerefMut)]
struct ReportDialog(Report);

#[derive(Message)]
struct SaveReport(Report, PathBuf);

pub fn plugin(app: &mut App) {
    app.add_message::<ReportProblem>()
        .add_message::<SaveReport>()
        .add_plugins(log::plugin)
        .add_systems(
            Update,
            (open.run_if(on_message::<ReportProblem>), save).in_set(FrameSet::Act),
        )
        .add_systems(Panels, show.in_set(UiSet::Dialog));
}

fn open(evidence: Evidence, mut commands: Commands) {
    open_dialog(&mut commands, ReportDialog(evidence.report()));
}

fn show(mut report: Single<&mut ReportDialog>, ui: Res<RootUi>, mut commands: Commands) {
    widgets::modal(&ui, "report", 640.0, |ui| {
        ui.label(title("Report a problem"));
        ui.label(
            "This makes one file for you to attach to a message about what went wrong. \
             Sandtable sends nothing. Here is all that the file holds.",
        );
        preview(ui, &report);
        if report.has_battle() {
            ui.checkbox(&mut report.includes_battle, "Include the battle");
        }
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Save the report").clicked() {
                let report = Report::clone(&report);
                let name = "Sandtable report.zip".into();
                let to_file = move |path| SaveReport(report.clone(), path);
                commands.write_message(Browse::save("Save the report", REPORTS, name, to_file));
                close_dialog(&mut commands);
            }
            if widgets::button(ui, "Cancel").clicked() {
                close_dialog(&mut commands);
            }
        });
    });
}

fn preview(ui: &mut Ui, report: &Report) {
    let height = (dialog_height(ui) - 120.0).max(80.0);
    let page = Frame::new().fill(theme::BACKDROP).inner_margin(GAP);
    let scroll = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(height)
        .max_height(height);
    page.show(ui, |ui| {
        scroll.show(ui, |ui| {
            for section in report.sections() {
                ui.label(strong(section.heading));
                ui.label(small(section.lines.join("\n")));
            }
        });
    });
    if let Some(save) = report.save() {
        let size = save.len().div_ceil(1000);
        ui.label(quiet(format!(
            "It also holds the battle as a save of {size} kB, with the players' names. \
             That is not shown, because it has every player's secrets."
        )));
    }
}

fn save(mut requests: MessageReader<SaveReport>, mut commands: Commands) {
    for SaveReport(report, path) in requests.read() {
        let mut path = path.clone();
        if !has_extension(&path, REPORTS.extensions) {
            path.add_extension("zip");
        }
        let archive = report.to_zip().map_err(Problem::new);
        match archive.and_then(|archive| store(&path, archive)) {
            Ok(backup) => report_saved(&mut commands, &path, backup),
            Err(problem) => {
                commands.write_message(Notice::failure(problem));
            }
        }
    }
}
