//! The tiles of the chooser: one for each game, and one for each chapter.

use bevy_egui::egui::{
    Align2, Color32, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2,
    vec2,
};

use super::Taught;
use crate::app::figures::portrait;
use crate::app::help::coaching::POINTER;
use crate::app::theme::{self, BODY, GAP, SMALL, glyph};
use crate::content::Home;
use crate::engine::{Tone, counted};

const PORTRAIT: f32 = 76.0;
const CHAPTER_HEIGHT: f32 = 45.0;

/// A tile's background, which screen readers take for a button of this name.
fn tile(ui: &mut Ui, size: Vec2, name: &str, is_lit: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let fill = if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    let edge = if is_lit {
        POINTER
    } else {
        Color32::TRANSPARENT
    };
    ui.painter()
        .rect(rect, 6.0, fill, (1.5, edge), StrokeKind::Inside);
    response
}

pub fn game(ui: &mut Ui, size: Vec2, game: &Taught, is_picked: bool, home: &Home) -> Response {
    let response = tile(ui, size, game.title, is_picked);
    let inner = response.rect.shrink(1.25 * GAP);
    let picture = Align2::LEFT_CENTER.align_size_within_rect(Vec2::splat(PORTRAIT), inner);
    ui.painter().rect_filled(picture, 6.0, theme::BACKDROP);
    if let Some(mascot) = &game.mascot {
        portrait(ui, mascot.clone(), PORTRAIT, home).paint_at(ui, picture.shrink(GAP / 2.0));
    }

    let text = inner.with_min_x(picture.right() + 1.25 * GAP);
    let painter = ui.painter();
    let name = painter.text(
        text.left_top(),
        Align2::LEFT_TOP,
        game.title,
        theme::bold(BODY),
        theme::TEXT,
    );
    let summary = painter.layout(
        game.summary.into(),
        theme::regular(SMALL),
        theme::QUIET,
        text.width(),
    );
    painter.galley(name.left_bottom(), summary, theme::QUIET);

    let count = game.lesson.chapters.len();
    painter.text(
        pos2(text.right(), name.center().y),
        Align2::RIGHT_CENTER,
        format!("{} of {count} done", game.chapters_done()),
        theme::regular(SMALL),
        theme::QUIET,
    );
    let pitch = (text.width() + 2.0) / count as f32;
    for chapter in 0..count {
        let corner = text.left_bottom() + vec2(pitch * chapter as f32, -4.0);
        let colour = if game.is_done(chapter) {
            theme::ink(Tone::Good)
        } else {
            theme::BACKDROP
        };
        painter.rect_filled(
            Rect::from_min_size(corner, vec2(pitch - 2.0, 4.0)),
            2.0,
            colour,
        );
    }
    response
}

pub fn chapter(ui: &mut Ui, game: &Taught, index: usize) -> Response {
    let chapter = &game.lesson.chapters[index];
    let (_, next) = game.way_on();
    let size = vec2(ui.available_width(), CHAPTER_HEIGHT);
    let response = tile(ui, size, &chapter.title, next.chapter == index);
    let inner = response.rect.shrink2(vec2(1.5 * GAP, 0.0));
    let painter = ui.painter();

    let badge = inner.left_center() + vec2(13.0, 0.0);
    let (mark, fill, ink) = if game.is_done(index) {
        (glyph::CHECK.into(), theme::ink(Tone::Good), theme::BACKDROP)
    } else {
        ((index + 1).to_string(), theme::BACKDROP, theme::TEXT)
    };
    painter.circle_filled(badge, 13.0, fill);
    painter.text(badge, Align2::CENTER_CENTER, mark, theme::bold(BODY), ink);

    let start = badge + vec2(3.0 * GAP, 1.0);
    painter.text(
        start,
        Align2::LEFT_BOTTOM,
        &chapter.title,
        theme::bold(BODY),
        theme::TEXT,
    );
    painter.text(
        start,
        Align2::LEFT_TOP,
        &chapter.about,
        theme::regular(SMALL),
        theme::QUIET,
    );

    let steps = chapter.steps.len();
    let (length, colour) = match game.bookmark().filter(|place| place.chapter == index) {
        Some(place) => (format!("At step {} of {steps}", place.step + 1), POINTER),
        None => (counted(steps, "step", "steps"), theme::QUIET),
    };
    painter.text(
        inner.right_center(),
        Align2::RIGHT_CENTER,
        length,
        theme::regular(SMALL),
        colour,
    );
    response
}
