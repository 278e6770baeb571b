//! The track of time: every token on its space, and where the answer in view would put one.

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Color32, Painter, Panel, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use crate::app::battle::game::in_battle;
use crate::app::battle::header::HeaderRoom;
use crate::app::battle::input::Controls;
use crate::app::battle::question::Prompt;
use crate::app::frame::{Panels, RootUi, UiSet};
use crate::app::table::{TablePointer, TableView};
use crate::app::theme::{self, GAP, SMALL, glyph, widgets};
use crate::engine::{Clock, PieceId, View};

const HEIGHT: f32 = 34.0;
/// The width that a token takes in its space.
const TOKEN: f32 = 17.0;
/// The gap between two spaces.
const SEAM: f32 = 1.0;

const RULE: &str = "The Timeline. The token on the lowest space acts next, and each action moves it \
                    on. A Phase ends when every token has left its spaces.";

pub fn plugin(app: &mut App) {
    app.init_resource::<HeaderRoom>()
        .add_systems(Panels, show.run_if(in_battle).in_set(UiSet::Between));
}

/// The track lies in the top bar. In a window too narrow for that, it has a bar of its own.
fn show(
    mut root: ResMut<RootUi>,
    mut header: ResMut<HeaderRoom>,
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
    let mut contents = |ui: &mut Ui| {
        let (rect, whole) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        whole.on_hover_text(RULE);
        let track = Track::new(clock, rect.shrink2(vec2(GAP / 2.0, 2.0)));
        track.paint_spaces(ui.painter());
        if let Some(after) = after {
            track.paint_step(ui.painter(), view, after);
        }
        track.show_tokens(ui, view, pointer.hovered_piece(), &mut controls);
    };
    match header.take(least_width(clock)) {
        Some(mut ui) => contents(&mut ui),
        None => {
            widgets::bar(Panel::top("clock"), HEIGHT).show(&mut root, contents);
        }
    }
}

/// The number of the extra space, which holds the tokens that have passed the last one.
fn finish(clock: &Clock) -> u8 {
    clock.parts.iter().sum::<u8>() + 1
}

/// The width that is enough however the tokens lie, so that the track never changes its place.
fn least_width(clock: &Clock) -> f32 {
    let places = usize::from(finish(clock)) + clock.tokens.len().saturating_sub(1);
    places as f32 * (TOKEN + SEAM) + GAP * clock.parts.len() as f32
}

/// The tokens on a space, from the top of the stack down.
fn stack(clock: &Clock, space: u8) -> Vec<PieceId> {
    let is_there = |&&(_, own): &&(PieceId, u8)| own.min(finish(clock)) == space;
    let there = clock.tokens.iter().filter(is_there);
    there.map(|&(id, _)| id).collect()
}

/// A clock as it is laid out. A space widens to hold its tokens side by side.
struct Track<'a> {
    clock: &'a Clock,
    /// Each space's number, and its place in the window.
    spaces: Vec<(u8, Rect)>,
}

impl<'a> Track<'a> {
    fn new(clock: &'a Clock, rect: Rect) -> Self {
        let last = finish(clock);
        let extra_tokens = |space| stack(clock, space).len().saturating_sub(1) as f32;
        let stacked: f32 = (1..=last).map(extra_tokens).sum();
        let breaks = GAP / 2.0 * clock.parts.len() as f32;
        let usual = (rect.width() - breaks - stacked * TOKEN) / f32::from(last);
        let ends_a_part = |space: u8| {
            (1..=clock.parts.len()).any(|parts| clock.parts[..parts].iter().sum::<u8>() == space)
        };

        let mut left = rect.left();
        let mut spaces = Vec::new();
        for space in 1..=last {
            let width = usual + extra_tokens(space) * TOKEN;
            let size = vec2(width - SEAM, rect.height());
            spaces.push((space, Rect::from_min_size(pos2(left, rect.top()), size)));
            left += width + if ends_a_part(space) { GAP / 2.0 } else { 0.0 };
        }
        Self { clock, spaces }
    }

    fn paint_spaces(&self, painter: &Painter) {
        let now = self.clock.tokens.first().map_or(0, |&(_, space)| space);
        for &(space, rect) in &self.spaces {
            let fill = if space < now {
                theme::BACKDROP
            } else {
                theme::RAISED
            };
            painter.rect_filled(rect, 3.0, fill);
            let words = if space == finish(self.clock) {
                glyph::FLAG_CHECKERED.into()
            } else {
                space.to_string()
            };
            let font = theme::regular(SMALL - 2.0);
            painter.text(
                rect.center_top(),
                Align2::CENTER_TOP,
                words,
                font,
                theme::QUIET,
            );
        }
    }

    /// Marks the space that each token would move to, if the clock became `after`.
    fn paint_step(&self, painter: &Painter, view: &View, after: &Clock) {
        let moved = after
            .tokens
            .iter()
            .filter(|token| !self.clock.tokens.contains(token));
        for &(id, space) in moved {
            let space = space.min(finish(self.clock));
            let Some(&(_, rect)) = self.spaces.iter().find(|(own, _)| *own == space) else {
                continue;
            };
            painter.rect_stroke(rect, 3.0, (1.5, theme::ACCENT), StrokeKind::Inside);
            if let Some(piece) = view.piece(id)
                && stack(self.clock, space).is_empty()
            {
                let mut ghost = painter.clone();
                ghost.multiply_opacity(0.6);
                let at = place(rect, 0, 1);
                widgets::paint_badge(&ghost, at, piece.owner, piece.badge.as_deref());
            }
        }
    }

    fn show_tokens(&self, ui: &Ui, view: &View, hovered: Option<PieceId>, controls: &mut Controls) {
        for &(space, rect) in &self.spaces {
            let stack = stack(self.clock, space);
            for (index, &id) in stack.iter().enumerate() {
                let Some(piece) = view.piece(id) else {
                    continue;
                };
                let at = place(rect, index, stack.len());
                widgets::paint_badge(ui.painter(), at, piece.owner, piece.badge.as_deref());
                if self.clock.acting == Some(id) || hovered == Some(id) {
                    ring(ui.painter(), at, theme::TEXT);
                }
                let state = match Some(id) {
                    token if token == self.clock.acting => "is acting",
                    token if token == self.clock.next => "acts next",
                    _ => "waits",
                };
                let square = Rect::from_center_size(at, Vec2::splat(TOKEN));
                let token = ui
                    .interact(square, ui.id().with(id), Sense::CLICK)
                    .on_hover_text(format!("{} {state}", piece.name));
                widgets::describe(&token, &format!("{} on space {space}", piece.name));
                controls.stands_for(&token, id);
            }
        }
    }
}

/// Where one of a space's tokens sits. The top of the stack is on the left.
fn place(space: Rect, index: usize, count: usize) -> Pos2 {
    let aside = TOKEN * (index as f32 - (count - 1) as f32 / 2.0);
    space.center_bottom() + vec2(aside, -TOKEN / 2.0 - 0.5)
}

fn ring(painter: &Painter, at: Pos2, colour: Color32) {
    painter.rect_stroke(
        Rect::from_center_size(at, Vec2::splat(TOKEN)),
        5.0,
        Stroke::new(1.5, colour),
        StrokeKind::Middle,
    );
}
