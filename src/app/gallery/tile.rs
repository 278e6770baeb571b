//! A button whose face is painted freely, and the parts of such a face.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, CornerRadius, CursorIcon, Direction, FontId, Pos2, Rect, Response, Sense,
    Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
};

use crate::app::theme;

pub const CORNER: u8 = 6;

/// Makes room for a tile and paints its ground. `name` is what a screen reader calls it.
pub fn button(ui: &mut Ui, size: Vec2, name: &str, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_chosen, name));
    let fill = if response.hovered() {
        theme::HOVERED
    } else {
        theme::RAISED
    };
    ui.painter().rect_filled(rect, CORNER, fill);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Frames a tile, which is the last thing to paint on it.
pub fn frame(ui: &Ui, tile: &Response, is_chosen: bool) {
    let stroke = if is_chosen {
        Stroke::new(2.0, theme::ACCENT)
    } else if tile.hovered() {
        Stroke::new(1.5, theme::TEXT)
    } else {
        Stroke::new(1.0, theme::HOVERED)
    };
    ui.painter()
        .rect_stroke(tile.rect, CORNER, stroke, StrokeKind::Inside);
}

/// Darkens the foot of a picture, so that words can be read on it.
pub fn shade_foot(ui: &Ui, picture: Rect, height: f32) {
    let dark = theme::BACKDROP.gamma_multiply(0.96);
    let foot = picture.with_min_y(picture.bottom() - height);
    let fade = Rect::from_x_y_ranges(foot.x_range(), foot.top() - 18.0..=foot.top());
    let corners = CornerRadius {
        sw: CORNER,
        se: CORNER,
        ..CornerRadius::ZERO
    };
    let colours = [Color32::TRANSPARENT, dark];
    ui.painter().add(Shape::gradient_rect(
        fade.expand2(Vec2::Y * 0.25),
        Direction::TopDown,
        colours,
    ));
    ui.painter().rect_filled(foot, corners, dark);
}

/// How a tile's words are set.
#[derive(Clone)]
pub struct Lettering {
    font: FontId,
    colour: Color32,
    align: Align2,
    rows: usize,
}

impl Lettering {
    pub fn new(font: FontId, colour: Color32) -> Self {
        Self {
            font,
            colour,
            align: Align2::LEFT_TOP,
            rows: 1,
        }
    }

    pub fn name() -> Self {
        Self::new(theme::bold(theme::BODY), theme::TEXT)
    }

    pub fn detail() -> Self {
        Self::new(theme::regular(theme::SMALL), theme::QUIET)
    }

    pub fn aligned(self, align: Align2) -> Self {
        Self { align, ..self }
    }

    pub fn in_rows(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    /// Paints words, cut short if they do not fit in `width`. Returns the room that they took.
    pub fn paint(self, ui: &Ui, at: Pos2, words: &str, width: f32) -> Rect {
        let mut job = LayoutJob::simple_singleline(words.into(), self.font, self.colour);
        job.wrap = TextWrapping {
            max_width: width,
            max_rows: self.rows,
            break_anywhere: self.rows == 1,
            ..TextWrapping::default()
        };
        let galley = ui.painter().layout_job(job);
        let rect = self.align.anchor_size(at, galley.size());
        ui.painter().galley(rect.min, galley, self.colour);
        rect
    }
}

/// Paints a short count on a dark pill, so that it can be read over a portrait.
pub fn count(ui: &Ui, at: Pos2, align: Align2, words: &str) {
    let font = theme::bold(theme::SMALL);
    let galley = ui.painter().layout_no_wrap(words.into(), font, theme::TEXT);
    let pill = align.anchor_size(at, galley.size() + Vec2::X * 8.0);
    ui.painter().rect_filled(pill, CORNER, theme::VEIL);
    ui.painter()
        .galley(pill.min + Vec2::X * 4.0, galley, theme::TEXT);
}

/// How many tiles of at least this width fit side by side, and how wide each then is.
pub fn columns(ui: &Ui, least_width: f32) -> (usize, f32) {
    let room = ui.available_width() + theme::GAP;
    let count = (room / (least_width + theme::GAP)).floor().max(1.0);
    (count as usize, (room / count - theme::GAP).floor())
}
