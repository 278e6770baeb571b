//! Pointing at what a step speaks of, on the table and on the screen.

use bevy::prelude::*;

use super::Teaching;
use crate::app::battle::game::in_battle;
use crate::app::battle::playback::Playback;
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Dialog, Panels, RootUi, UiSet};
use crate::app::help::coaching::{POINTER, floating_rect, panel_rect, spotlight};
use crate::app::table::{Overlay, OverlayLayer, TableArea};
use crate::engine::lesson::{Reply, ScreenPart, Spot, Stage, Subject};
use crate::engine::{PieceId, View};
use crate::geometry::{Body, DVec3};

/// How far outside a base each of the rings round a piece lies, in inches.
const MARGINS: [f64; 2] = [0.2, 0.26];

/// How far above a spot its words are, in inches.
const LABEL_HEIGHT: f64 = 0.9;

pub(super) fn plugin(app: &mut App) {
    let is_pointing = || in_battle.and_then(is_waiting_for_the_learner);
    app.add_systems(
        Update,
        mark_the_table
            .run_if(is_pointing())
            .in_set(OverlayLayer::Screen),
    )
    .add_systems(
        Panels,
        mark_the_screen
            .run_if(is_pointing())
            .run_if(not(any_with_component::<Dialog>))
            .in_set(UiSet::Floating),
    );
}

fn is_waiting_for_the_learner(
    teaching: Option<Res<Teaching>>,
    playback: Option<Res<Playback>>,
) -> bool {
    teaching.zip(playback).is_some_and(|(teaching, playback)| {
        matches!(teaching.stage(), Stage::Reading | Stage::Asking(_)) && !playback.is_acting_out()
    })
}

fn mark_the_table(teaching: Res<Teaching>, view: Res<BattleView>, mut overlay: ResMut<Overlay>) {
    for subject in &teaching.step().points_at {
        match subject {
            Subject::Piece(piece) => mark_piece(&mut overlay, &view, *piece),
            Subject::Place(spot, words) => {
                if let Some(at) = spot.on(&view) {
                    overlay.label(at.vec() + DVec3::Z * LABEL_HEIGHT, words, POINTER);
                }
            }
            Subject::Screen(_) => {}
        }
    }
    match teaching.stage() {
        Stage::Asking(&Reply::Pick(piece, _)) => mark_piece(&mut overlay, &view, piece),
        Stage::Asking(reply) => {
            if let Some(at) = reply.spot().and_then(|spot| spot.on(&view)) {
                for share in [1.0, 0.9, 0.15] {
                    overlay.halo(Body::POINT.at(at), share * Spot::radius(&view), POINTER);
                }
                overlay.label(at.vec() + DVec3::Z * LABEL_HEIGHT, "Here", POINTER);
            }
        }
        _ => {}
    }
}

fn mark_piece(overlay: &mut Overlay, view: &View, piece: PieceId) {
    if let Some(model) = view.piece(piece).and_then(|piece| piece.model()) {
        for margin in MARGINS {
            overlay.halo(model, margin, POINTER);
        }
    }
}

fn mark_the_screen(ui: Res<RootUi>, teaching: Res<Teaching>, area: Res<TableArea>) {
    let panel = |name| panel_rect(ui.ctx(), name);
    for subject in &teaching.step().points_at {
        let Subject::Screen(part) = subject else {
            continue;
        };
        let rect = match part {
            ScreenPart::Status => panel("header"),
            ScreenPart::Actions => floating_rect(ui.ctx(), "offers"),
            ScreenPart::Prompt => panel("prompt"),
            // A form or a board takes the squads' place, and may be wider.
            ScreenPart::Forces => panel("squads").map(|rect| rect.with_max_x(area.rect.left())),
        };
        if let Some(rect) = rect {
            spotlight(ui.ctx(), rect);
        }
    }
}
