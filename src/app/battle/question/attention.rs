//! The piece that all eyes are on. Terrain fades where it would hide that piece.

use bevy::prelude::*;

use super::prompt::Prompt;
use crate::app::battle::game::{BattleLog, in_battle};
use crate::app::battle::playback::{Playback, PlaybackStep};
use crate::app::battle::secrets::BattleView;
use crate::app::frame::{Panels, UiSet};
use crate::app::table::{CameraMove, Overlay, OverlayLayer, TablePointer};
use crate::app::user::Keys;
use crate::content::Shortcut;
use crate::engine::PieceId;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_through_terrain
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
