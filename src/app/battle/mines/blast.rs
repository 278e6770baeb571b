//! The blast of a mine. A game without mines may ask for one too, as for a barrage.

use bevy::prelude::*;

use crate::app::battle::game::in_battle;
use crate::app::battle::playback::{Playback, PlaybackStep};
use crate::app::table::{Flash, Overlay, OverlayLayer};
use crate::engine::Cue;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw.run_if(in_battle).in_set(OverlayLayer::Screen));
}

fn draw(playback: Res<Playback>, mut overlay: ResMut<Overlay>) {
    if let Some((&PlaybackStep::Cue(Cue::Blast { at, radius, kind }), progress)) =
        playback.current_step()
    {
        overlay.flash = Some(Flash::Blast {
            at: at.vec(),
            radius: radius.as_inches(),
            kind,
            progress,
        });
    }
}
