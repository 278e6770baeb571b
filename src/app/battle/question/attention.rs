//! The piece that all eyes are on, and the camera that keeps it in sight.

use bevy::prelude::*;

use super::prompt::Prompt;
use crate::app::battle::game::{BattleLog, OnNewBattle, in_battle};
use crate::app::battle::playback::{Playback, PlaybackStep};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, UiSet, reset};
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TableArea, TablePointer};
use crate::app::user::Keys;
use crate::content::Shortcut;
use crate::engine::{Cue, PieceId};
use crate::geometry::Point;

/// Where the camera was last asked to look.
#[derive(Resource, Default)]
struct Followed {
    at: Option<Point>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnNewBattle, reset::<Followed>)
        .add_systems(
            Update,
            (follow_the_action, show_through_terrain)
                .run_if(in_battle)
                .in_set(OverlayLayer::Screen),
        )
        .add_systems(Panels, read_focus_key.run_if(in_battle).in_set(UiSet::Keys));
}

pub fn featured_piece(prompt: &Prompt, playback: &Playback, log: &BattleLog) -> Option<PieceId> {
    if playback.is_acting_out() {
        playback.latest_actor(log)
    } else {
        prompt.subject()
    }
}

/// Moves the camera to where something is happening, once for each place that is out of sight.
fn follow_the_action(
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    view: Res<BattleView>,
    area: Res<TableArea>,
    mut followed: ResMut<Followed>,
    mut camera: MessageWriter<CameraMove>,
) {
    let place_of = |piece: PieceId| playback.staged(&view).piece(piece)?.at;
    let at = match playback.current_step() {
        Some((PlaybackStep::Cue(Cue::Travel { points, .. }), _)) => points.last().copied(),
        Some((PlaybackStep::Cue(Cue::March(ways)), _)) => ways
            .first()
            .and_then(|(_, leaders_way)| leaders_way.last().copied()),
        Some((PlaybackStep::Cue(Cue::Blast { at, .. }), _)) => Some(*at),
        Some((PlaybackStep::Cue(Cue::Shot { to, .. }), _)) => place_of(*to),
        _ => featured_piece(&prompt, &playback, &log).and_then(place_of),
    };
    if let Some(at) = at
        && followed.at.replace(at) != Some(at)
        && !area.frames(at)
    {
        camera.write(CameraMove::Follow(at));
    }
}

/// A cue that is being acted out features its own actor.
fn show_through_terrain(
    prompt: Res<Prompt>,
    playback: Res<Playback>,
    log: Res<BattleLog>,
    view: Res<BattleView>,
    mut overlay: ResMut<Overlay>,
) {
    if !matches!(playback.current_step(), Some((PlaybackStep::Cue(_), _))) {
        let piece = featured_piece(&prompt, &playback, &log);
        overlay
            .featured
            .extend(piece.and_then(|id| playback.staged(&view).piece(id)?.model()));
    }
}

fn read_focus_key(
    keys: Keys,
    prompt: Res<Prompt>,
    pointer: Res<TablePointer>,
    view: Res<BattleView>,
    mut camera: MessageWriter<CameraMove>,
) {
    let piece = pointer.hovered_piece().or(prompt.subject());
    if let Some(at) = piece.and_then(|id| view.piece(id)?.at)
        && keys.used(Shortcut::Focus)
    {
        camera.write(CameraMove::Focus(at));
    }
}
