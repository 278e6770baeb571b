//! The track of time: every token on its space, and where the answer in view would put one.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, Painter, Panel, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::app::battle::game::in_battle;
use crate::app::battle::input::Controls;
use crate::app::battle::question::Prompt;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::widgets::{self, quiet, small};
use crate::app::theme::{self, GAP, SMALL, glyph};
use crate::engine::{Clock, PieceId, View};

const HEIGHT: f32 = 92.0;
const BADGE: f32 = 17.0;
/// The height that is kept for a space's number.
const HEAD: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Between));
}

fn show(
    mut root: ResMut<RootUi>,
    table: Res<TableView>,
    prompt: Res<Prompt>,
    pointer: Res<TablePointer>,
    mut controls: Controls,
) {
    let Some(view) = table.shown() else { return };
    let Some(clock) = &view.parts.clock else {
        return;
    };
    let after = prompt
        .proposal()
        .and_then(|proposal| proposal.preview.clock.as_ref());
    widgets::side(Panel::top("clock"), HEIGHT).show(&mut root, |ui| {
        track(
            ui,
            view,
            clock,
            after,
            pointer.hovered_piece(),
            &mut controls,
        )
    });
}

/// `after` is the clock as it would be after the answer that is being previewed.
fn track(
    ui: &mut Ui,
    view: &View,
    clock: &Clock,
    after: Option<&Clock>,
    hovered: Option<PieceId>,
    controls: &mut Controls,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        let next = match after {
            Some(after) => ("Would be next", after.next),
            None => ("Next", clock.next),
        };
        for (word, id) in [("Acting", clock.acting), next] {
            let Some(piece) = id.and_then(|id| view.piece(id)) else {
                continue;
            };
            ui.label(quiet(word));
            ui.label(small(&piece.name).color(theme::side(piece.owner)));
        }
        ui.label(quiet(" "));
    });
    let (rect, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    // An extra space holds the tokens that have passed the last one.
    let spaces = clock.parts.iter().sum::<u8>() + 1;
    let breaks = |space: u8| {
        (1..=clock.parts.len())
            .filter(|&parts| clock.parts[..parts].iter().sum::<u8>() < space)
            .count()
    };
    let width = (rect.width() - GAP * clock.parts.len() as f32) / f32::from(spaces);
    let cell = |space: u8| {
        let left = rect.left()
            + width * f32::from(space.clamp(1, spaces) - 1)
            + GAP * breaks(space) as f32;
        Rect::from_min_size(pos2(left, rect.top()), vec2(width - 2.0, rect.height()))
    };
    let now = clock.tokens.first().map_or(0, |&(_, space)| space);
    for space in 1..=spaces {
        let (fill, ink) = if space < now {
            (theme::BACKDROP, theme::QUIET)
        } else {
            (theme::RAISED, theme::TEXT)
        };
        ui.painter().rect_filled(cell(space), 3.0, fill);
        let words = if space == spaces {
            glyph::FLAG_CHECKERED.into()
        } else {
            space.to_string()
        };
        ui.painter().text(
            cell(space).center_top(),
            Align2::CENTER_TOP,
            words,
            theme::regular(SMALL - 1.0),
            ink,
        );
    }

    let place = |clock: &Clock, piece: PieceId| {
        let &(_, space) = clock.tokens.iter().find(|&&(id, _)| id == piece)?;
        let space = space.min(spaces);
        let stack: Vec<PieceId> = clock
            .tokens
            .iter()
            .filter(|&&(_, other)| other.min(spaces) == space)
            .map(|&(id, _)| id)
            .collect();
        let index = stack.iter().position(|&id| id == piece)?;
        Some(slot(cell(space), index, stack.len()))
    };
    for &(id, _) in &clock.tokens {
        let Some(piece) = view.piece(id) else {
            continue;
        };
        let Some(at) = place(clock, id) else {
            continue;
        };
        let has_moved = |&(other, space): &(PieceId, u8)| {
            other == id && !clock.tokens.contains(&(other, space))
        };
        let moved = after.filter(|after| after.tokens.iter().any(has_moved));
        if let Some(to) = moved.and_then(|after| place(after, piece.id)) {
            ui.painter()
                .line_segment([at, to], Stroke::new(1.5, theme::ACCENT));
            let mut ghost = ui.painter().clone();
            ghost.multiply_opacity(0.7);
            widgets::paint_badge(&ghost, to, piece.owner, piece.badge.as_deref());
            ring(ui.painter(), to, theme::ACCENT);
        }
        widgets::paint_badge(ui.painter(), at, piece.owner, piece.badge.as_deref());
        if clock.acting == Some(piece.id) || hovered == Some(piece.id) {
            ring(ui.painter(), at, theme::TEXT);
        }
        let token = ui.interact(
            Rect::from_center_size(at, Vec2::splat(BADGE)),
            ui.id().with(piece.id),
            Sense::CLICK,
        );
        controls.stands_for(&token.on_hover_text(&piece.name), piece.id);
    }
}

/// Where a token sits in its space. Tokens go two abreast, from the top of the stack down.
fn slot(cell: Rect, index: usize, count: usize) -> Pos2 {
    let rows = count.div_ceil(2).max(2) as f32;
    let step = ((cell.height() - HEAD - BADGE) / (rows - 1.0)).min(BADGE);
    let aside = (cell.width() - BADGE).min(BADGE) * ((index % 2) as f32 - 0.5);
    cell.center_top() + vec2(aside, HEAD + BADGE / 2.0 + step * (index / 2) as f32)
}

fn ring(painter: &Painter, at: Pos2, colour: Color32) {
    painter.rect_stroke(
        Rect::from_center_size(at, Vec2::splat(BADGE)),
        5.0,
        (1.5, colour),
        StrokeKind::Outside,
    );
}
