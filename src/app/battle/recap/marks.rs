//! The recap on the table: a trail for each move, and an arrow for each attack.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::News;
use super::panel::outcome;
use crate::app::battle::game::{OnNewBattle, in_battle};
use crate::app::frame::{FrameSet, reset};
use crate::app::table::{Overlay, OverlayLayer, TablePiece, TablePointer, TableView};
use crate::app::theme;
use crate::app::tools::ToolInHand;
use crate::engine::{PieceId, Tone};
use crate::geometry::{DVec3, Model};

/// With more attacks than this, only those that did damage are drawn.
const MOST_ARROWS: usize = 5;

/// Where each piece last stood, since a destroyed one is no longer on the table.
#[derive(Resource, Default)]
struct LastSeen(BTreeMap<PieceId, Model>);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, reset::<LastSeen>).add_systems(
        Update,
        (
            remember.in_set(FrameSet::Mark),
            draw.in_set(OverlayLayer::Screen),
        )
            .run_if(in_battle),
    );
}

fn remember(pieces: Query<&TablePiece, Changed<TablePiece>>, mut last_seen: ResMut<LastSeen>) {
    for piece in &pieces {
        if let Some(model) = piece.model() {
            last_seen.0.insert(piece.id, model);
        }
    }
}

fn draw(
    news: Res<News>,
    table: Res<TableView>,
    last_seen: Res<LastSeen>,
    pointer: Res<TablePointer>,
    in_hand: Res<ToolInHand>,
    mut overlay: ResMut<Overlay>,
) {
    let is_busy =
        pointer.live().at.is_some() || pointer.hovered_piece().is_some() || !in_hand.is_empty();
    let Some(view) = table.shown().filter(|_| !is_busy) else {
        return;
    };
    let colour_of = |piece| theme::side(view.piece(piece).and_then(|piece| piece.owner));
    for trail in &news.recap.trails {
        let points: Vec<DVec3> = trail.points.iter().map(|point| point.vec()).collect();
        overlay.trail(&points, colour_of(trail.piece).gamma_multiply(0.8));
    }

    let chest = |piece: PieceId| {
        let model = last_seen.0.get(&piece)?;
        Some(model.at.vec() + DVec3::Z * model.body.height.as_inches() * 0.6)
    };
    let is_crowded = news.recap.blows.len() > MOST_ARROWS;
    for blow in &news.recap.blows {
        let Some(target) = chest(blow.on).filter(|_| blow.damage > 0 || !is_crowded) else {
            continue;
        };
        if let Some(by) = blow.by
            && let Some(attacker) = chest(by)
        {
            // The arrow stops short of both, so that it hides neither.
            let ends = [(attacker, target), (target, attacker)]
                .map(|(own, other)| own.move_towards(other, (own.distance(other) / 3.0).min(0.6)));
            overlay.arrow(ends, colour_of(by), blow.damage == 0);
        }
        if blow.damage > 0 {
            overlay.label(target, outcome(blow), theme::ink(Tone::Bad));
        }
    }
}
