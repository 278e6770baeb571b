//! What has happened, in plain sentences.

use bevy_egui::egui::{Color32, RichText, ScrollArea, Ui};

use crate::app::theme::{self, GAP, SMALL, widgets};
use crate::engine::Report;

/// Older lines than this are in the save, but not worth laying out in every frame.
const MOST_LINES: usize = 600;

pub fn show(ui: &mut Ui, log: &[Report]) {
    widgets::caption(ui, "Log");
    ScrollArea::vertical()
        .id_salt("log")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .stick_to_bottom(true)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for report in log[log.len().saturating_sub(MOST_LINES)..]
                .iter()
                .filter(|report| !report.text.is_empty())
            {
                if report.heading {
                    ui.add_space(GAP / 2.0);
                    ui.label(
                        RichText::new(&report.text)
                            .font(theme::bold(SMALL))
                            .color(theme::ACCENT),
                    );
                } else {
                    let colour = report.side.map_or(theme::QUIET, |side| {
                        theme::side(Some(side)).lerp_to_gamma(Color32::WHITE, 0.45)
                    });
                    ui.label(widgets::small(&report.text).color(colour));
                }
                if let Some(why) = &report.why {
                    ui.label(widgets::quiet(format!("Why: {why}.")));
                }
            }
        });
}
