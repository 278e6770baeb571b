//! Paints the parts of the overlay that show through everything: strokes, dots and words.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, vec2};

use super::area::TableArea;
use super::overlay::Overlay;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme::{self, GAP, SMALL};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, paint_overlay.in_set(UiSet::Marks));
}

pub(super) fn paint_overlay(ui: Res<RootUi>, area: Res<TableArea>, overlay: Res<Overlay>) {
    let painter = ui.painter_at(area.rect);
    for stroke in &overlay.strokes {
        let points: Option<Vec<Pos2>> = stroke
            .points
            .iter()
            .map(|&point| area.project(point))
            .collect();
        let Some(points) = points else {
            continue;
        };
        // Dashing a line that runs far off the screen would make dashes without end.
        let dashed = stroke.dashed
            && points
                .iter()
                .all(|point| area.rect.expand(4000.0).contains(*point));
        for pen in [
            Stroke::new(4.5, Color32::from_black_alpha(150)),
            Stroke::new(2.2, stroke.colour),
        ] {
            if dashed {
                painter.extend(Shape::dashed_line(&points, pen, 7.0, 5.0));
            } else {
                for pair in points.windows(2) {
                    painter.line_segment([pair[0], pair[1]], pen);
                }
            }
        }
    }

    for &(at, colour) in &overlay.dots {
        let Some(at) = area.project(at) else {
            continue;
        };
        painter.circle(at, 3.5, colour, Stroke::new(1.0, theme::TEXT));
    }

    for (at, words) in &overlay.captions {
        let Some(at) = area.project(*at) else {
            continue;
        };
        painter.text(
            at,
            Align2::CENTER_CENTER,
            words,
            theme::regular(SMALL - 2.0),
            theme::ACCENT,
        );
    }

    // A label moves down until it is clear of those before it.
    let mut taken: Vec<Rect> = Vec::new();
    for label in overlay.labels.iter().filter(|label| !label.text.is_empty()) {
        let Some(at) = area.project(label.at) else {
            continue;
        };
        let galley =
            painter.layout_no_wrap(label.text.clone(), theme::regular(SMALL), label.colour);
        let mut rect = Rect::from_center_size(at, galley.size() + vec2(GAP, 2.0));
        while let Some(other) = taken.iter().find(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, other.bottom() - rect.top() + 1.0));
        }
        painter.rect_filled(rect, 4.0, theme::VEIL);
        painter.galley(rect.min + vec2(GAP / 2.0, 1.0), galley, label.colour);
        taken.push(rect);
    }

    for (from, words, colour, progress) in &overlay.shouts {
        let Some(from) = area.project(*from) else {
            continue;
        };
        let galley = painter.layout_no_wrap(words.clone(), theme::bold(theme::BODY), *colour);
        let rect = Rect::from_center_size(
            from - vec2(0.0, 26.0 + 18.0 * progress.sqrt() as f32),
            galley.size(),
        );
        painter.rect_filled(rect.expand2(vec2(6.0, 2.0)), 6.0, theme::VEIL);
        painter.galley(rect.min, galley, *colour);
    }
}
