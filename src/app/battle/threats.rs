//! Who can hurt whom, as chips on the enemies' tags: green for what the acting unit could do to
//! them, and orange for what they could do to it.

use bevy::prelude::*;

use crate::app::battle::game::in_battle;
use crate::app::battle::question::Prompt;
use crate::app::frame::FrameSet;
use crate::app::table::{Chip, TablePiece, TagExtras};
use crate::app::theme;
use crate::app::tools::ToolInHand;
use crate::engine::{PieceId, Tone};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, tag.run_if(in_battle).in_set(FrameSet::Overlay));
}

fn tag(
    prompt: Res<Prompt>,
    in_hand: Res<ToolInHand>,
    mut pieces: Query<(&TablePiece, &mut TagExtras)>,
) {
    for (piece, mut extras) in &mut pieces {
        let chips = if in_hand.is_empty() {
            threat_chips(&prompt, piece.id)
        } else {
            Vec::new()
        };
        extras.set_if_neq(TagExtras(chips));
    }
}

pub fn threat_chips(prompt: &Prompt, piece: PieceId) -> Vec<Chip> {
    let notes = prompt.standing_of(piece).notes;
    let threats = notes.into_iter().filter_map(|note| note.threat.as_ref());
    threats
        .map(|threat| {
            let words = format!("{} {}", theme::threat(threat.way), threat.figure);
            Chip::Words(words, theme::ink(Tone::from(threat.way)))
        })
        .collect()
}
