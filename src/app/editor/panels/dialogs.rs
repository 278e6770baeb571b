//! What can lie over the editor: unsaved work, export, and marking a card's corners.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, ColorImage, Image, Key, Rect, Sense, Shape, Stroke, TextureOptions, Ui, Vec2,
    WidgetInfo, WidgetType, vec2,
};

use super::EditorPanels;
use crate::app::browser::{Browse, FileKind};
use crate::app::editor::files::EditorRequest;
use crate::app::editor::state::{Asking, Editor};
use crate::app::frame::pressed;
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
        Asking::Export => widgets::modal(ui, "export", 420.0, |ui| {
            ui.label(title("Export"));
            ui.label("A map card shows the table from above, with the measurements to set it up.");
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
    const RING: f32 = 11.0;
    let load = || {
        ui.ctx().load_texture(
            "card",
            ColorImage::from_rgb(photo.size(), photo.pixels()),
            TextureOptions::LINEAR,
        )
    };
    let texture = panels.photo.get_or_insert_with(load);
    let room = vec2(
        ui.available_width(),
        ui.ctx().viewport_rect().height() - 230.0,
    ) - Vec2::splat(2.0 * RING);
    let size = texture.size_vec2() * (room / texture.size_vec2()).min_elem();
    let (outer, _) = ui.allocate_exact_size(size + Vec2::splat(2.0 * RING), Sense::hover());
    let rect = outer.shrink(RING);
    Image::new(&*texture).paint_at(ui, rect);

    let place = |share: DVec2| rect.lerp_inside(vec2(share.x as f32, share.y as f32));
    ui.painter().add(Shape::closed_line(
        corners.map(place).to_vec(),
        Stroke::new(1.5, theme::LASER),
    ));
    let names = ["North-west", "North-east", "South-east", "South-west"];
    for (corner, name) in corners.iter_mut().zip(names) {
        let ring = ui.interact(
            Rect::from_center_size(place(*corner), Vec2::splat(3.0 * RING)),
            ui.id().with(name),
            Sense::DRAG,
        );
        ring.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        if let Some(pointer) = ring.interact_pointer_pos() {
            let share = (rect.clamp(pointer) - rect.min) / size;
            *corner = DVec2::new(share.x.into(), share.y.into());
        }
        let at = place(*corner);
        let painter = ui.painter();
        painter.circle_stroke(at, RING, Stroke::new(2.5, theme::LASER));
        let label = painter.layout_no_wrap(name.into(), theme::bold(theme::SMALL), theme::TEXT);
        let tag = Align2::CENTER_CENTER
            .anchor_size(at + (rect.center() - at).normalized() * 52.0, label.size());
        painter.rect_filled(tag.expand(3.0), 4.0, theme::VEIL);
        painter.galley(tag.min, label, theme::TEXT);
    }
}
