//! What is painted over the 3D picture: lines that show through, labels, and each model's tag.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};

use crate::app::shell::{Overlay, Session, TableState};
use crate::app::theme::{self, GAP, SMALL, glyph, widgets};
use crate::engine::{Figure, Note, PieceView, TokenView, Tone, View};
use crate::geometry::DVec3;

pub fn overlay(painter: &Painter, table: &TableState, overlay: &Overlay) {
    for stroke in &overlay.strokes {
        let points: Option<Vec<Pos2>> = stroke
            .points
            .iter()
            .map(|&point| table.project(point))
            .collect();
        let Some(points) = points else {
            continue;
        };
        // Dashing a line that runs far off the screen would make dashes without end.
        let dashed = stroke.dashed
            && points
                .iter()
                .all(|point| table.rect.expand(4000.0).contains(*point));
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
        let Some(at) = table.project(at) else {
            continue;
        };
        painter.circle(at, 3.5, colour, Stroke::new(1.0, theme::TEXT));
    }

    for (at, words) in &overlay.captions {
        let Some(at) = table.project(*at) else {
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
        let Some(at) = table.project(label.at) else {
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
        let Some(from) = table.project(*from) else {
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

/// Paints each terrain piece's number, and a sign if it is marked.
pub fn features(painter: &Painter, table: &TableState, view: &View) {
    if view.parts.features.is_empty() {
        return;
    }
    for (feature, footprint) in view
        .parts
        .features
        .iter()
        .zip(view.map.terrain.footprints().iter())
    {
        let Some(at) = table.project(view.map.terrain.surface(footprint.heart).vec()) else {
            continue;
        };
        match feature.marked {
            Some(icon) => {
                let colour = feature
                    .colours
                    .map_or(theme::POINTS, |holder| theme::side(Some(holder)));
                symbol(
                    painter,
                    at,
                    format!("{} {}", theme::icon(icon), feature.label).trim_end(),
                    colour,
                );
            }
            None if feature.label.is_empty() => {}
            None => symbol(painter, at, &feature.label, theme::QUIET),
        }
    }
}

/// Paints a tag above each piece. A model's has its number, wounds and face-up token, and its
/// effects while it is under the pointer. A marker's says what the marker is.
pub fn tags(painter: &Painter, table: &TableState, view: &View) {
    for piece in &view.pieces {
        let Some(model) = piece
            .model()
            .filter(|model| table.shows(model.at.z.as_inches()))
        else {
            continue;
        };
        let foot = model.at.vec();
        let head = model.at.vec() + DVec3::Z * model.body.height.as_inches();
        // From straight above, the head is over the base, so the tag clears the base's rim instead.
        let rim = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y]
            .map(|side| foot + side * model.body.radius());
        let Some(mut at) = table.project(head) else {
            continue;
        };
        at.y = rim
            .into_iter()
            .filter_map(|point| table.project(point))
            .fold(at.y, |top, point| top.min(point.y))
            - 9.0;
        match piece.figure {
            Figure::Mine(kind) => symbol(painter, at, theme::icon(kind), theme::hazard(kind)),
            Figure::Marker => symbol(painter, at, &piece.name, theme::ACCENT),
            Figure::Pickup(kind) => symbol(painter, at, theme::icon(kind), theme::hazard(kind)),
            Figure::Objective => {
                let words = piece
                    .badge
                    .as_ref()
                    .map(|worth| format!(" {worth}"))
                    .unwrap_or_default();
                symbol(
                    painter,
                    at,
                    &format!("{}{words}", glyph::FLAG),
                    theme::side(piece.colours),
                );
            }
            _ => tag(painter, at, piece, table.hovered_piece() == Some(piece.id)),
        }
    }
}

fn symbol(painter: &Painter, at: Pos2, text: &str, colour: Color32) {
    let galley = painter.layout_no_wrap(text.into(), theme::regular(SMALL), colour);
    let rect = Rect::from_center_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 0.5)), 8.0, theme::VEIL);
    painter.galley(rect.min, galley, colour);
}

/// Paints a model's tag. Anything that is as usual is left out, so that tags do not hide a crowd.
fn tag(painter: &Painter, at: Pos2, piece: &PieceView, hovered: bool) {
    let wounds = if piece.damage > 0 {
        f32::from(piece.hit_points.min(6)) * 6.0
    } else {
        0.0
    };
    let badge = if piece.badge.is_some() { 17.0 } else { 0.0 };
    let width = badge + wounds;
    let left = at - vec2(width / 2.0, 0.0);
    if piece.badge.is_some() {
        widgets::paint_badge(
            painter,
            left + vec2(7.5, 0.0),
            piece.owner,
            piece.badge.as_deref(),
        );
    }
    if piece.damage > 0 {
        let bar = Rect::from_min_size(left + vec2(badge, -2.0), vec2(wounds, 5.0));
        painter.rect_filled(bar.expand(1.5), 2.0, theme::VEIL);
        widgets::paint_hit_points(painter, bar, piece.owner, piece.damage, piece.hit_points);
    }
    if let Some(TokenView::FaceUp(icon, _)) = piece.token {
        symbol(
            painter,
            left + vec2(width + 10.0, 0.0),
            theme::icon(icon),
            theme::ACCENT,
        );
    }
    if let Some((icon, count)) = piece.counters {
        symbol(
            painter,
            at - vec2(0.0, if width == 0.0 { 0.0 } else { 15.0 }),
            &format!("{} {count}", theme::icon(icon)),
            theme::ACCENT,
        );
    } else if hovered && !piece.effects.is_empty() {
        let words: Vec<&str> = piece
            .effects
            .iter()
            .map(|effect| effect.word.as_str())
            .collect();
        symbol(
            painter,
            at - vec2(0.0, 15.0),
            &words.join(", "),
            theme::COVER,
        );
    }
}

/// Says beside the pointer what a click would do, or why it cannot. While the pointer is off the
/// table, any warnings are shown beside the ghost instead.
pub fn at_pointer(ui: &Ui, table: &TableState, session: &Session) {
    if session.is_acting_out() {
        return;
    }
    let pointer = table.live_pointer();
    if let Some(mouse) = ui
        .ctx()
        .pointer_hover_pos()
        .filter(|_| pointer.at.is_some() || pointer.piece.is_some())
    {
        callout(ui, table, mouse, session.notes_at(pointer));
    } else if let Some(proposal) = session.proposal()
        && proposal
            .preview
            .notes
            .iter()
            .any(|note| note.tone == Tone::Bad)
        && let Some(ghost) = proposal.at().and_then(|at| table.project(at.vec()))
        && table.rect.contains(ghost)
    {
        callout(ui, table, ghost, proposal.preview.notes.clone());
    }
}

fn callout(ui: &Ui, table: &TableState, beside: Pos2, notes: Vec<Note>) {
    let painter = ui
        .ctx()
        .layer_painter(egui::LayerId::new(egui::Order::Tooltip, "pointer".into()));
    let lines: Vec<_> = notes
        .into_iter()
        .map(|note| {
            painter.layout(
                note.text,
                theme::regular(SMALL),
                theme::ink(note.tone),
                260.0,
            )
        })
        .collect();
    let Some(size) = lines
        .iter()
        .map(|line| line.size())
        .reduce(|a, b| vec2(a.x.max(b.x), a.y + b.y))
    else {
        return;
    };

    let padding = vec2(6.0, 3.0);
    let fits = (beside + size + Vec2::splat(40.0)).x < table.rect.right();
    let (align, offset) = if fits {
        (Align2::LEFT_TOP, vec2(22.0, 16.0))
    } else {
        (Align2::RIGHT_TOP, vec2(-22.0, 16.0))
    };
    let rect = align.anchor_size(beside + offset, size + 2.0 * padding);
    let rect = rect.translate(vec2(0.0, (table.rect.bottom() - rect.bottom()).min(0.0)));
    painter.rect_filled(rect, 4.0, theme::VEIL);
    let mut at = rect.min + padding;
    for line in lines {
        let height = line.size().y;
        painter.galley(at, line, theme::TEXT);
        at.y += height;
    }
}
