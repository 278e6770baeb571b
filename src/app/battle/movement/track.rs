//! The track of a planned move, which shows where it walks, flies, climbs and falls.

use bevy::prelude::*;

use crate::app::battle::question::{Prompt, WhileAnswering};
use crate::app::table::{Overlay, OverlayLayer};
use crate::app::theme::{self};
use crate::geometry::Point;
use crate::geometry::movement::Motion;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw_track
            .in_set(OverlayLayer::Answer)
            .in_set(WhileAnswering),
    );
}

/// Draws the way that the move in view would take, with each kind of motion in its own line.
fn draw_track(prompt: Res<Prompt>, mut overlay: ResMut<Overlay>) {
    let Some(proposal) = prompt.proposal() else {
        return;
    };
    for stretches in proposal.preview.track.chunk_by(|a, b| a.motion == b.motion) {
        let first = &stretches[0];
        let points = [first.from]
            .into_iter()
            .chain(stretches.iter().map(|stretch| stretch.to));
        let (colour, dashed) = match first.motion {
            Motion::Walk => (theme::TEXT, false),
            Motion::Fly => (theme::TEXT, true),
            Motion::Climb => (theme::COVER, false),
            Motion::Fall => (theme::BLOCKED, true),
        };
        overlay.stroke(points.map(Point::vec).collect::<Vec<_>>(), colour, dashed);
    }
}
