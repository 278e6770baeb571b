//! What can lie over the editor: unsaved work, export, and marking a card's corners.

use bevy::prelude::*;
use bevy_egui::egui::{Key, Ui, vec2};

use super::EditorPanels;
use crate::app::browser::{Browse, FileKind};
use crate::app::editor::files::EditorRequest;
use crate::app::editor::state::{Asking, Editor};
use crate::app::frame::pressed;
use crate::app::theme::photo::MarkedPhoto;
use crate::app::theme::widgets::{self, quiet, title};
use crate::app::theme::{self};
use crate::content::safe_file_name;
use crate::geometry::DVec2;
use crate::import::Photo;
use crate::print::Paper;

/// Shows the dialog that is open, and returns whether there is one.
pub fn show(
    ui: &Ui,
    panels: &mut EditorPanels,
    editor: &mut Editor,
    commands: &mut Commands,
) -> bool {
    let name = &editor.document.file().name;
    let Some(asking) = &mut editor.asking else {
        panels.photo = None;
        return false;
    };
    let cancel = |ui: &mut Ui| widgets::button(ui, "Cancel").clicked() || pressed(ui, Key::Escape);
    let closed = match asking {
        Asking::Replace(_) => widgets::modal(ui, "unsaved", 380.0, |ui| {
            ui.label(title("Save your work first?"));
            ui.label(format!("“{name}” has changes that are not saved."));
            let buttons = ui.horizontal(|ui| {
                if widgets::primary(ui, "Save it").clicked() || pressed(ui, Key::Enter) {
                    commands.write_message(EditorRequest::Replace { save: true });
                }
                if widgets::button(ui, "Drop the changes").clicked() {
                    commands.write_message(EditorRequest::Replace { save: false });
                }
                cancel(ui)
            });
            buttons.inner
        }),
        Asking::Export => widgets::modal(ui, "export", 540.0, |ui| {
            ui.label(title("Export"));
            ui.label(
                "The front of a map card shows the table, its pieces and the mission in colour. \
                 The back has the measurements to set it up.",
            );
            let papers = [(Paper::A4, "A4"), (Paper::Letter, "Letter")];
            ui.horizontal(|ui| {
                panels.paper = widgets::one_of(ui, &panels.paper, papers).unwrap_or(panels.paper)
            });
            ui.label(quiet(
                "The map file holds all its terrain, imports too, \
                 so it is all that a friend needs.",
            ));
            let buttons = ui.horizontal(|ui| {
                let formats = [
                    ("Card as PDF", "pdf"),
                    ("Card as SVG", "svg"),
                    ("Front as PNG", "png"),
                    ("Map file", "ron"),
                ];
                let mut picked = None;
                for (label, extension) in formats {
                    if ui.add(widgets::answer(label, extension == "pdf")).clicked() {
                        picked = Some(extension);
                    }
                }
                if let Some(extension) = picked {
                    let file = format!("{}.{extension}", safe_file_name(name));
                    let paper = panels.paper;
                    let export = move |path| EditorRequest::Export(path, paper);
                    commands.write_message(Browse::save("Export", FileKind::EXPORTS, file, export));
                }
                cancel(ui) || picked.is_some()
            });
            buttons.inner
        }),
        Asking::Corners(photo, corners) => widgets::modal(ui, "corners", 720.0, |ui| {
            ui.label(title("Mark the table's corners"));
            ui.label(
                "Drag each ring onto that corner of the map. \
                 The rest is cut off, and any slant is taken out.",
            );
            ui.vertical_centered(|ui| mark_corners(ui, panels, photo, corners));
            let buttons = ui.horizontal(|ui| {
                if widgets::primary(ui, "Lay it on the table").clicked() || pressed(ui, Key::Enter)
                {
                    commands.write_message(EditorRequest::LayTracing);
                }
                if widgets::button(ui, "Turn the labels")
                    .on_hover_text("For a picture in which north is not up")
                    .clicked()
                {
                    corners.rotate_left(1);
                }
                cancel(ui)
            });
            buttons.inner
        }),
    };
    if closed {
        editor.asking = None;
    }
    true
}

fn mark_corners(ui: &mut Ui, panels: &mut EditorPanels, photo: &Photo, corners: &mut [DVec2; 4]) {
    let height = ui.ctx().viewport_rect().height() - 230.0;
    let photo = MarkedPhoto::show(
        ui,
        photo,
        &mut panels.photo,
        vec2(ui.available_width(), height),
    );
    photo.outline(ui, *corners, theme::LASER);
    let names = ["North-west", "North-east", "South-east", "South-west"];
    for (corner, name) in corners.iter_mut().zip(names) {
        photo.ring(ui, name, corner, theme::LASER);
    }
}
