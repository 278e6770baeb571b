//! The cells and rows that the lab's tables are made of.

use bevy_egui::egui::{
    Align, Color32, Label, Layout, Rect, Response, RichText, ScrollArea, Sense, Ui, pos2, vec2,
};

use crate::app::theme::widgets::{quiet, small};
use crate::app::theme::{self, GAP};
use crate::engine::Tone;

const ROW_HEIGHT: f32 = 20.0;

pub fn cell<R>(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let layout = Layout::left_to_right(Align::Center);
    let sized = |ui: &mut Ui| {
        ui.set_width(width);
        contents(ui)
    };
    ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), layout, sized)
        .inner
}

pub fn words(ui: &mut Ui, width: f32, text: RichText) -> Response {
    cell(ui, width, |ui| {
        ui.add(Label::new(text).truncate().sense(Sense::CLICK))
    })
}

/// A table whose hint and headings stay in place while its rows scroll.
pub fn table(
    ui: &mut Ui,
    hint: &str,
    headings: &[&str],
    widths: &[f32],
    rows: impl FnOnce(&mut Ui),
) {
    ui.label(quiet(hint));
    ui.add_space(GAP / 2.0);
    ui.horizontal(|ui| {
        for (&heading, &width) in headings.iter().zip(widths) {
            words(ui, width, quiet(heading).font(theme::bold(theme::SMALL)));
        }
    });
    ui.separator();
    ScrollArea::vertical()
        .id_salt(hint)
        .auto_shrink(false)
        .show(ui, rows);
}

pub fn bar(ui: &mut Ui, share: f64, colour: Color32, text: String) {
    let (rect, _) = ui.allocate_exact_size(vec2(48.0, 8.0), Sense::hover());
    let filled = rect.with_max_x(rect.left() + rect.width() * share as f32);
    ui.painter().rect_filled(filled, 2.0, colour);
    ui.label(small(text));
}

/// A figure with its margin of error, each as a share of the cell's width.
pub struct Estimate {
    pub figure: f64,
    pub interval: [f64; 2],
    /// The figure that would mean no effect.
    pub neutral: f64,
}

pub fn estimate(ui: &mut Ui, estimate: Estimate, tone: Tone) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    let x = |share: f64| rect.lerp_inside([share.clamp(0.0, 1.0) as f32, 0.5]).x;
    let [low, high] = estimate.interval.map(x);
    let painter = ui.painter();
    painter.rect_filled(rect, 2.0, theme::BACKDROP);
    let margin = Rect::from_x_y_ranges(low..=high, rect.shrink(2.0).y_range());
    painter.rect_filled(margin, 2.0, theme::tone(tone));
    painter.vline(
        x(estimate.neutral),
        rect.expand(2.0).y_range(),
        (1.0, theme::QUIET),
    );
    let figure = pos2(x(estimate.figure), rect.center().y);
    painter.circle(figure, 3.5, theme::TEXT, (1.0, theme::BACKDROP));
}
