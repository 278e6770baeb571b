//! Shows a piece's card: its portrait, its stats and its rules.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Align, Align2, ColorImage, Frame, Id, Image, Label, Layout, Painter, Pos2, Rect, Sense, Shape,
    Stroke, TextFormat, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};

use super::{Appearance, portrait};
use crate::app::theme::widgets::{self, quiet, small, strong};
use crate::app::theme::{self, GAP, SMALL, glyph};
use crate::content::{Home, Problem};
use crate::engine::{Sheet, Term, Tone};
use crate::import::{Art, Photo};

pub fn show_card(ui: &mut Ui, name: &str, appearance: Appearance, sheet: &Sheet, home: &Home) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let side = appearance.side;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = GAP / 2.0;
        Frame::new()
            .fill(theme::RAISED)
            .corner_radius(4)
            .inner_margin(2)
            .show(ui, |ui| ui.add(portrait(ui, appearance, 44.0, home)));
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if let Some(points) = sheet.points {
                rhombus(ui, points);
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(strong(name).color(theme::side(side))).wrap());
                ui.add(Label::new(quiet(&sheet.subtitle)).wrap());
            });
        });
    });
    if let Some(name) = &sheet.picture {
        picture(ui, name, home);
    }
    let per_row = if sheet.stats.len() > 6 { 4 } else { 6 };
    for stats in sheet.stats.chunks(per_row) {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.columns(stats.len(), |columns| {
            for (ui, (term, value)) in columns.iter_mut().zip(stats) {
                let cell = Frame::new()
                    .fill(theme::RAISED)
                    .corner_radius(4)
                    .inner_margin(2)
                    .show(ui, |ui| {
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
        for entry in lines {
            line(ui, entry);
        }
    }
}

/// Shows the card's own picture, cropped to a band. It is read from disk only once.
fn picture(ui: &mut Ui, name: &str, home: &Home) {
    let id = Id::new(("picture", name));
    let texture = ui
        .data(|data| data.get_temp::<Result<TextureHandle, Problem>>(id))
        .unwrap_or_else(|| {
            let load = |photo: Photo| {
                ui.ctx().load_texture(
                    name,
                    ColorImage::from_rgb(photo.size(), photo.pixels()),
                    TextureOptions::LINEAR,
                )
            };
            let texture = Art(home).picture(name).map(load);
            ui.data_mut(|data| data.insert_temp(id, texture.clone()));
            texture
        });
    let texture = match texture {
        Ok(texture) => texture,
        Err(problem) => {
            let words = format!("{} Its picture cannot be shown.", glyph::WARNING);
            ui.label(small(words).color(theme::ink(Tone::Caution)))
                .on_hover_text(problem.to_string());
            return;
        }
    };
    let (rect, _) = ui.allocate_exact_size(vec2(1.0, 0.4) * ui.available_width(), Sense::hover());
    let shown = rect.size() / texture.size_vec2();
    Image::new(&texture)
        .uv(Rect::from_center_size(
            (0.5, 0.5).into(),
            shown / shown.max_elem(),
        ))
        .corner_radius(4)
        .paint_at(ui, rect);
}

fn line(ui: &mut Ui, entry: &Term) {
    let mut job = LayoutJob::default();
    job.append(
        &entry.word,
        0.0,
        TextFormat::simple(theme::bold(SMALL), theme::TEXT),
    );
    let space = if entry.word.is_empty() {
        0.0
    } else {
        GAP * 0.75
    };
    job.append(
        &entry.meaning,
        space,
        TextFormat::simple(theme::regular(SMALL), theme::QUIET),
    );
    // In a column, a label would be justified.
    ui.vertical(|ui| ui.label(job));
}

fn rhombus(ui: &mut Ui, points: u16) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::hover());
    paint_points(ui.painter(), rect.center(), 17.0, points);
    response.on_hover_text("Its cost in points.");
}

/// Paints a cost on the yellow rhombus that every card has.
pub fn paint_points(painter: &Painter, centre: Pos2, radius: f32, points: u16) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius);
    painter.add(Shape::convex_polygon(
        corners.to_vec(),
        theme::POINTS,
        Stroke::NONE,
    ));
    painter.text(
        centre,
        Align2::CENTER_CENTER,
        points,
        theme::bold(SMALL),
        theme::BACKDROP,
    );
}
