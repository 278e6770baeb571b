//! Lays a squad's rows out, more tightly as it grows, so that all of it stays in sight.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Color32, Galley, Painter, Rect, Stroke, StrokeKind, TextFormat, Ui, Vec2, pos2, vec2,
};

use super::row::Row;
use crate::app::battle::input::Controls;
use crate::app::figures::{Appearance, portrait};
use crate::app::table::Chip;
use crate::app::theme::{self, SMALL, widgets};
use crate::content::Home;

/// The height of one line of a row.
pub(super) const LINE: f32 = 17.0;

/// The room between two rows or tiles.
pub(super) const BETWEEN: f32 = 2.0;
const PORTRAIT: f32 = 28.0;
const BADGE: f32 = 15.0;
const INSET: f32 = 3.0;
/// Five tiles fit side by side, or seven small ones.
const TILE: Vec2 = vec2(31.0, 35.0);
const SMALL_TILE: Vec2 = vec2(22.0, 26.0);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Density {
    /// Two lines for each unit, beside its portrait.
    Roomy,
    /// One line for each unit.
    Tight,
    /// Only portraits, side by side.
    Tiles,
    SmallTiles,
}

impl Density {
    pub(super) fn height(self, ui: &Ui, rows: &[Row], width: f32) -> f32 {
        let places = self.places(ui, rows, width);
        places.last().map_or(0.0, |last| last.bottom() + BETWEEN)
    }

    /// Where each row goes, from the top left corner of the list.
    fn places(self, ui: &Ui, rows: &[Row], width: f32) -> Vec<Rect> {
        let mut places: Vec<Rect> = Vec::new();
        for row in rows {
            let size = match self {
                Self::Tiles => TILE,
                Self::SmallTiles => SMALL_TILE,
                Self::Roomy | Self::Tight => {
                    let lines = if self.has_portrait(row) { 2.0 } else { 1.0 };
                    let orders = orders(ui.painter(), row, width).map_or(0.0, |it| it.size().y);
                    vec2(width, lines * LINE + 1.0 + orders)
                }
            };
            let corner = match places.last() {
                Some(last) if last.right() + BETWEEN + size.x <= width => {
                    last.right_top() + vec2(BETWEEN, 0.0)
                }
                Some(last) => pos2(0.0, last.bottom() + BETWEEN),
                None => pos2(0.0, 0.0),
            };
            places.push(Rect::from_min_size(corner, size));
        }
        places
    }

    /// A destroyed unit keeps only one line.
    fn has_portrait(self, row: &Row) -> bool {
        self == Self::Roomy && !row.is_destroyed()
    }

    pub(super) fn show(self, ui: &mut Ui, rows: &[Row], home: &Home, controls: &mut Controls) {
        let width = ui.available_width();
        let places = self.places(ui, rows, width);
        let height = places.last().map_or(0.0, Rect::bottom);
        let (_, list) = ui.allocate_space(vec2(width, height));
        for (row, place) in rows.iter().zip(places) {
            let rect = place.translate(list.min.to_vec2());
            row.interact(ui, rect, controls);
            if !ui.is_rect_visible(rect) {
                continue;
            }
            paint_ground(ui.painter(), rect, row);
            if matches!(self, Self::Tiles | Self::SmallTiles) {
                paint_tile(ui, rect, row, home);
                continue;
            }
            let mut line = rect.shrink2(vec2(INSET, 0.5));
            line.set_height(LINE);
            if self.has_portrait(row) {
                paint_roomy(ui, line, row, home);
            } else {
                paint_tight(ui.painter(), line, row);
            }
            if let Some(orders) = orders(ui.painter(), row, width) {
                let corner = pos2(line.left(), rect.bottom() - orders.size().y);
                ui.painter().galley(corner, orders, theme::ACCENT);
            }
        }
    }
}

fn orders(painter: &Painter, row: &Row, width: f32) -> Option<Arc<Galley>> {
    let font = theme::regular(SMALL);
    Some(painter.layout(row.orders?.into(), font, theme::ACCENT, width - 2.0 * INSET))
}

fn paint_ground(painter: &Painter, rect: Rect, row: &Row) {
    let fill = if row.is_hovered {
        theme::HOVERED
    } else if row.has_acted || row.is_destroyed() {
        theme::PANEL
    } else {
        theme::RAISED
    };
    let edge = if row.is_featured { theme::ACCENT } else { fill };
    painter.rect(rect, 4.0, fill, (1.0, edge), StrokeKind::Inside);
}

fn paint_roomy(ui: &Ui, mut line: Rect, row: &Row, home: &Home) {
    let painter = ui.painter();
    let centre = pos2(line.left() + PORTRAIT / 2.0, line.bottom());
    portrait(ui, Appearance::of_piece(row.piece), PORTRAIT, home)
        .paint_at(ui, Rect::from_center_size(centre, Vec2::splat(PORTRAIT)));
    line.min.x += PORTRAIT + INSET;
    paint_name(painter, line, row, row.badge.is_some());

    let second = line.translate(vec2(0.0, LINE));
    let wounds = row.wounds();
    let bar = Rect::from_min_size(second.min, wounds.size(painter));
    wounds.paint(painter, bar);
    paint_from_right(painter, second.with_min_x(bar.right()), &row.chips);
}

/// The name comes first, and wounds show only once there are some.
fn paint_tight(painter: &Painter, line: Rect, row: &Row) {
    let end = paint_name(painter, line, row, true);
    if !row.is_destroyed() {
        let wounds = Some(row.wounds()).filter(|_| row.damage > 0);
        let chips: Vec<Chip> = wounds.into_iter().chain(row.chips.clone()).collect();
        paint_from_right(painter, line.with_min_x(end + BETWEEN), &chips);
    }
}

fn paint_tile(ui: &Ui, rect: Rect, row: &Row, home: &Home) {
    let painter = ui.painter();
    let picture = portrait(ui, Appearance::of_piece(row.piece), PORTRAIT, home);
    let place = Rect::from_min_size(rect.min + Vec2::splat(2.0), Vec2::splat(rect.width() - 4.0));
    if row.is_destroyed() {
        picture.tint(Color32::from_gray(70)).paint_at(ui, place);
        return;
    }
    picture.paint_at(ui, place);
    let bar = Rect::from_min_max(place.left_bottom(), rect.max - Vec2::splat(2.0));
    let owner = row.piece.owner;
    widgets::paint_hit_points(painter, bar, owner, row.damage, row.hit_points);
    if row.badge.is_some() {
        let centre = rect.min + Vec2::splat(BADGE / 2.0);
        widgets::paint_badge(painter, centre, owner, row.badge.as_deref());
    }
}

/// Returns where the name ends.
fn paint_name(painter: &Painter, mut room: Rect, row: &Row, has_badge: bool) -> f32 {
    if has_badge {
        let centre = room.left_center() + vec2(BADGE / 2.0, 0.0);
        widgets::paint_badge(painter, centre, row.piece.owner, row.badge.as_deref());
        room.min.x += BADGE + INSET;
    }
    let mut format = TextFormat::simple(theme::regular(SMALL), theme::TEXT);
    if row.is_destroyed() {
        format.color = theme::QUIET;
        format.strikethrough = Stroke::new(1.0, theme::QUIET);
    }
    let mut job = LayoutJob::single_section(row.short_name().into(), format);
    job.wrap = TextWrapping::truncate_at_width(room.width());
    let name = painter.layout_job(job);
    let size = name.size();
    painter.galley(
        room.left_center() - vec2(0.0, size.y / 2.0),
        name,
        theme::TEXT,
    );
    room.left() + size.x
}

/// Paints as many chips as fit.
fn paint_from_right(painter: &Painter, room: Rect, chips: &[Chip]) {
    let mut right = room.right();
    for chip in chips {
        let size = chip.size(painter);
        if right - size.x < room.left() {
            break;
        }
        let corner = pos2(right - size.x, room.center().y - size.y / 2.0);
        chip.paint(painter, Rect::from_min_size(corner, size));
        right -= size.x + BETWEEN;
    }
}
