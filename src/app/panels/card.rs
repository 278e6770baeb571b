//! A piece's card.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{Align, Align2, Frame, Label, Layout, Sense, Shape, Stroke, TextFormat, Ui, Vec2, vec2};

use crate::app::theme::widgets::{self, quiet, strong};
use crate::app::theme::{self, GAP, SMALL};
use crate::engine::{PieceView, Term};

pub fn show(ui: &mut Ui, piece: &PieceView) {
    let sheet = &piece.sheet;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            sheet.points.into_iter().for_each(|points| rhombus(ui, points));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(strong(&piece.name).color(theme::side(piece.colours))).truncate());
                ui.add(Label::new(quiet(&sheet.subtitle)).truncate());
            });
        });
    });
    if !sheet.stats.is_empty() {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.columns(sheet.stats.len(), |columns| {
            for (ui, (term, value)) in columns.iter_mut().zip(&sheet.stats) {
                let cell = Frame::new().fill(theme::RAISED).corner_radius(4).inner_margin(2).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.vertical_centered(|ui| {
                        ui.label(strong(&value.text).color(theme::ink(value.tone)));
                        ui.add(Label::new(quiet(&term.word)).extend());
                    });
                });
                cell.response.on_hover_text(&term.meaning);
            }
        });
    }
    for (heading, lines) in &sheet.sections {
        ui.add_space(GAP / 4.0);
        widgets::caption(ui, &heading.word).on_hover_text(&heading.meaning);
        lines.iter().for_each(|entry| line(ui, entry));
    }
}

fn line(ui: &mut Ui, entry: &Term) {
    let mut job = LayoutJob::default();
    job.append(&entry.word, 0.0, TextFormat::simple(theme::bold(SMALL), theme::TEXT));
    job.append(&format!("  {}", entry.meaning), 0.0, TextFormat::simple(theme::regular(SMALL), theme::QUIET));
    ui.label(job);
}

fn rhombus(ui: &mut Ui, points: u16) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::hover());
    let corners =
        [vec2(0.0, -17.0), vec2(17.0, 0.0), vec2(0.0, 17.0), vec2(-17.0, 0.0)].map(|corner| rect.center() + corner);
    ui.painter().add(Shape::convex_polygon(corners.to_vec(), theme::POINTS, Stroke::NONE));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, points, theme::bold(SMALL), theme::BACKDROP);
    response.on_hover_text("Its cost in points.");
}
