//! The tag above each piece. A model's has its number, wounds and face-up token, and its effects
//! while it is under the pointer. A marker's says what the marker is.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, pos2, vec2};

use super::area::TableArea;
use super::floors::FloorCut;
use super::painting::paint_overlay;
use super::pieces::TablePiece;
use super::pointer::TablePointer;
use crate::app::frame::{FrameSet, Panels, RootUi, Screen, UiSet};
use crate::app::theme::{self, SMALL, widgets};
use crate::engine::{Figure, PieceView, TokenView};
use crate::geometry::{DVec2, DVec3, Model};

/// What a marker has above it in place of a model's tag.
#[derive(Component)]
pub struct Symbol {
    pub text: String,
    pub colour: Color32,
}

/// The step of [`UiSet::Marks`] that paints the tags in a battle, under the overlay.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BattleTags;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, mark_counters.in_set(FrameSet::Mark))
        .configure_sets(
            Panels,
            BattleTags.in_set(UiSet::Marks).before(paint_overlay),
        )
        .add_systems(
            Panels,
            paint_tags
                .run_if(in_state(Screen::Battle))
                .in_set(BattleTags),
        );
}

fn mark_counters(
    mut commands: Commands,
    pieces: Query<(Entity, &TablePiece), Changed<TablePiece>>,
) {
    for (entity, piece) in &pieces {
        let symbol = match piece.figure {
            Figure::Marker => Symbol {
                text: piece.name.clone(),
                colour: theme::ACCENT,
            },
            Figure::Pickup(kind) => Symbol {
                text: theme::icon(kind).into(),
                colour: theme::hazard(kind),
            },
            _ => continue,
        };
        commands.entity(entity).insert(symbol);
    }
}

pub fn paint_tags(
    ui: Res<RootUi>,
    area: Res<TableArea>,
    cut: Res<FloorCut>,
    pointer: Res<TablePointer>,
    pieces: Query<(&TablePiece, Option<&Symbol>)>,
) {
    let painter = ui.painter_at(area.rect);
    let mut pieces: Vec<_> = pieces.iter().collect();
    pieces.sort_by_key(|(piece, _)| piece.id);
    for (piece, symbol) in pieces {
        let model = piece
            .model()
            .filter(|model| cut.shows(model.at.z.as_inches()));
        let Some(at) = model.and_then(|model| above(model, &area)) else {
            continue;
        };
        match symbol {
            Some(symbol) => paint_symbol(&painter, at, &symbol.text, symbol.colour),
            None => tag(
                &painter,
                at,
                piece,
                pointer.hovered_piece() == Some(piece.id),
            ),
        }
    }
}

/// Where a model's tag goes in the window.
fn above(model: Model, area: &TableArea) -> Option<Pos2> {
    let foot = model.at.vec();
    let head = area.project(foot + DVec3::Z * model.body.height.as_inches())?;
    // From straight above, the head is over the base, so the tag clears the base's rim instead.
    let top = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
        .into_iter()
        .filter_map(|side| area.project(foot + (side * model.rim().reach(side)).extend(0.0)))
        .fold(head.y, |top, point| top.min(point.y));
    Some(pos2(head.x, top - 9.0))
}

pub(super) fn paint_symbol(painter: &Painter, at: Pos2, text: &str, colour: Color32) {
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
        paint_symbol(
            painter,
            left + vec2(width + 10.0, 0.0),
            theme::icon(icon),
            theme::ACCENT,
        );
    }
    if let Some((icon, count)) = piece.counters {
        paint_symbol(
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
        paint_symbol(
            painter,
            at - vec2(0.0, 15.0),
            &words.join(", "),
            theme::COVER,
        );
    }
}
