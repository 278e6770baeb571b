//! What the question adds to the overlay: who acts, what may be picked, and what an answer would
//! do.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::prompt::{Prompt, Proposal};
use crate::app::battle::game::in_battle;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{FrameSet, Screen};
use crate::app::table::{Detail, Ghost, Overlay, OverlayLayer, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::ToolInHand;
use crate::engine::{PieceId, SightLine, View};
use crate::geometry::{Body, DVec3, Length, Model, Point};

/// The systems that draw the question or its answer. They run only while that is on show and no
/// tool is in hand.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct WhileAnswering;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        WhileAnswering
            .run_if(is_answering)
            .in_set(FrameSet::Overlay),
    )
    .add_systems(
        Update,
        (
            (
                draw_choices.in_set(OverlayLayer::Question),
                draw_preview.in_set(OverlayLayer::Preview),
            )
                .in_set(WhileAnswering),
            draw_hovered
                .run_if(in_battle)
                .in_set(OverlayLayer::Highlights),
        ),
    );
}

fn is_answering(
    screen: Res<State<Screen>>,
    prompt: Option<Res<Prompt>>,
    in_hand: Res<ToolInHand>,
) -> bool {
    *screen == Screen::Battle
        && in_hand.is_empty()
        && prompt.is_some_and(|prompt| prompt.asked().is_some())
}

fn draw_choices(
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    pointer: Res<TablePointer>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(question) = prompt.question() else {
        return;
    };
    let model = |id: PieceId| view.piece(id)?.model();
    if let Some(subject) = question.subject.and_then(model) {
        overlay.halo(subject, 0.12, theme::ACCENT);
    }
    for piece in question.choices.iter().filter_map(|choice| choice.piece) {
        let note = question.notes.iter().find(|(about, _)| *about == piece);
        if let Some(model) = model(piece).filter(|_| prompt.choice_for(&view, piece).is_some()) {
            overlay.halo(
                model,
                0.12,
                note.map_or(theme::ACCENT, |(_, note)| theme::tone(note.tone)),
            );
        }
    }
    overlay.names_terrain = prompt.picks_terrain();
    if prompt.picks_terrain()
        && pointer.hovered_piece().is_none()
        && let Some(piece) = view.feature_at(pointer.live().at)
    {
        overlay.outline(&view, piece, theme::TEXT, true);
    }
}

fn draw_hovered(table: Res<TableView>, pointer: Res<TablePointer>, mut overlay: ResMut<Overlay>) {
    if let Some(model) = pointer
        .hovered_piece()
        .and_then(|id| table.shown()?.piece(id)?.model())
    {
        overlay.halo(model, 0.2, theme::TEXT);
    }
}

fn draw_preview(
    prompt: Res<Prompt>,
    view: Res<BattleView>,
    pointer: Res<TablePointer>,
    detail: Res<Detail>,
    mut overlay: ResMut<Overlay>,
) {
    let Some(Proposal { preview, .. }) = prompt.proposal() else {
        return;
    };
    let planted = prompt.aiming().is_planted;
    let moved = preview
        .ghost_in(&view)
        .map(|(piece, model)| (piece.figure, piece.owner, model));
    let placed = preview
        .newcomer
        .map(|(figure, owner, model)| (figure, Some(owner), model));
    if let Some((figure, owner, model)) = moved.or(placed) {
        overlay.ghosts.push(Ghost {
            like: preview.ghost.map(|(id, _)| id),
            figure,
            owner,
            model,
            planted,
        });
        if planted {
            overlay.featured.push(model);
            overlay.halo(model, 0.1, theme::ACCENT);
        } else {
            overlay.halo(model, 0.0, theme::TEXT);
        }
    }

    draw_marches(&mut overlay, &view, &preview.marches, theme::TEXT, planted);
    if let Some((at, name, diameter)) = preview.marker {
        let disc = Body::round(diameter, Length::ZERO);
        overlay.halo(disc.at(at), 0.0, theme::TEXT);
        overlay.label(at.vec(), name, theme::TEXT);
    }
    // After a move there may be a line to every enemy. Their tags tell of those more calmly.
    let shows_all = preview.ghost.is_none() || *detail == Detail::Full;
    let is_shown = |line: &&SightLine| shows_all || pointer.hovered_piece() == Some(line.target);
    for line in preview.lines.iter().filter(is_shown) {
        let up = |model: Model, share: f64| {
            model.at.vec() + DVec3::Z * model.body.height.as_inches() * share
        };
        let from = up(line.from, 1.0);
        let to = up(line.to, 0.6);
        overlay.stroke([from, to], theme::tone(line.note.tone), true);
        overlay.label(
            from.lerp(to, 0.5),
            &line.note.text,
            theme::ink(line.note.tone),
        );
    }
}

/// Draws a ghost where each model would end, and the way of the first, who leads.
pub fn draw_marches(
    overlay: &mut Overlay,
    view: &View,
    marches: &[(PieceId, Vec<Point>)],
    colour: Color32,
    planted: bool,
) {
    for (id, way) in marches {
        let Some((piece, &end)) = view.piece(*id).zip(way.last()) else {
            continue;
        };
        if piece
            .at
            .is_none_or(|at| at.plan().distance(end.plan()) > 0.05)
        {
            overlay.ghosts.push(Ghost {
                like: Some(piece.id),
                figure: piece.figure,
                owner: piece.owner,
                model: piece.model_at(end),
                planted,
            });
        }
    }
    if let Some((_, way)) = marches.first() {
        overlay.stroke(
            way.iter().copied().map(Point::vec).collect::<Vec<_>>(),
            colour,
            false,
        );
    }
}
