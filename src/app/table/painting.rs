//! Paints the strokes, beams and dots of the overlay, which show through everything, and hands its
//! words to the layout of labels.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::area::TableArea;
use super::labels::{Chip, Content, Label, LabelKind, Labels, Side};
use super::overlay::{Overlay, OverlayStroke};
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::theme;
use crate::geometry::DVec3;

/// The dark edge that keeps a line legible on any surface.
const CASING: Color32 = Color32::from_black_alpha(150);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Panels, (paint_lines, add_words).in_set(UiSet::Marks));
}

fn paint_lines(ui: Res<RootUi>, area: Res<TableArea>, overlay: Res<Overlay>) {
    let painter = ui.painter_at(area.rect);
    for stroke in &overlay.strokes {
        paint_stroke(&painter, &area, stroke);
    }
    for beam in &overlay.beams {
        if let [Some(from), Some(to)] = beam.map(|end| area.project(end)) {
            paint_beam(&painter, [from, to]);
        }
    }
    for &(at, colour) in &overlay.dots {
        if let Some(at) = area.project(at) {
            painter.circle(at, 3.5, colour, Stroke::new(1.0, theme::TEXT));
        }
    }
}

/// Its white core shows even to someone who cannot tell its colour from grey.
fn paint_beam(painter: &Painter, ends: [Pos2; 2]) {
    for pen in [(6.0, CASING), (4.0, theme::LASER), (1.5, Color32::WHITE)] {
        painter.line_segment(ends, pen);
    }
}

fn paint_stroke(painter: &Painter, area: &TableArea, stroke: &OverlayStroke) {
    let points = stroke.points.iter().map(|&point| area.project(point));
    let Some(points) = points.collect::<Option<Vec<Pos2>>>() else {
        return;
    };
    // Dashing a line that runs far off the screen would make dashes without end.
    let is_near = |point: &Pos2| area.rect.expand(4000.0).contains(*point);
    let dashed = stroke.dashed && points.iter().all(is_near);
    for pen in [Stroke::new(4.5, CASING), Stroke::new(2.2, stroke.colour)] {
        if dashed {
            painter.extend(Shape::dashed_line(&points, pen, 7.0, 5.0));
        } else {
            for pair in points.windows(2) {
                painter.line_segment([pair[0], pair[1]], pen);
            }
        }
    }
    if let [.., from, tip] = points[..]
        && stroke.has_head
    {
        let back = (from - tip).normalized() * 12.0;
        let aside = back.rot90() * 0.45;
        let corners = vec![tip, tip + back - aside, tip + back + aside];
        painter.add(Shape::convex_polygon(corners, stroke.colour, (1.2, CASING)));
    }
}

fn add_words(area: Res<TableArea>, overlay: Res<Overlay>, mut labels: ResMut<Labels>) {
    let mut add = |kind, at: DVec3, lift: f32, content| {
        if let Some(at) = area.project(at) {
            labels.add(Label {
                kind,
                anchor: Rect::from_pos(at - vec2(0.0, lift)),
                side: Side::On,
                content,
            });
        }
    };
    for label in overlay.labels.iter().filter(|label| !label.text.is_empty()) {
        let words = Chip::Words(label.text.clone(), label.colour);
        add(label.kind, label.at, 0.0, Content::Row(vec![words]));
    }
    for (at, words) in &overlay.captions {
        add(
            LabelKind::Coordinate,
            *at,
            0.0,
            Content::Caption(words.clone()),
        );
    }
    for (from, words, colour, progress) in &overlay.shouts {
        let lift = 38.0 + 14.0 * progress.sqrt() as f32;
        add(
            LabelKind::Shout,
            *from,
            lift,
            Content::Shout(words.clone(), *colour),
        );
    }
}
