//! The sight tool where hexes decide: all that is seen from one hex, and the line to another.

use std::sync::Arc;

use crate::app::table::{Overlay, Wash};
use crate::app::theme;
use crate::engine::{HexSight, Tone, View};
use crate::geometry::sight::Verdict;
use crate::geometry::{DVec3, Hex};

pub struct HexLook {
    pub view: View,
    pub from: Hex,
    /// The target hex, and the verdict on it.
    pub to: Option<(Hex, HexSight)>,
    wash: Arc<Wash>,
}

impl HexLook {
    /// Returns `None` unless the rules go by hexes. The `known` look is reused if it still holds.
    pub(super) fn of(known: Option<Self>, view: &View, from: Hex, to: Option<Hex>) -> Option<Self> {
        if let Some(known) = known
            && known.from == from
            && known.to.as_ref().map(|&(hex, _)| hex) == to
            && known.view == *view
        {
            return Some(known);
        }
        let board = view.map.board.as_ref()?;
        let sight_to = |hex: Hex| {
            view.sight
                .between_hexes(&view.map, &view.pieces, [from, hex])
        };

        let mut wash = Wash::default();
        for hex in board.grid.hexes() {
            let hidden = sight_to(hex)?.verdict == Verdict::Blocked;
            let shade = theme::BACKDROP.gamma_multiply(if hidden { 0.6 } else { 0.0 });
            wash.fill(&board.rim(hex, 1.0), shade);
        }

        let to = to.and_then(|to| Some((to, sight_to(to)?)));
        if let Some((_, sight)) = &to {
            for (hex, note) in &sight.hexes {
                let rim = board.rim(*hex, 0.9).map(|corner| corner + DVec3::Z * 0.01);
                wash.fill(&rim, theme::tone(note.tone).gamma_multiply(0.55));
            }
        }
        Some(Self {
            view: view.clone(),
            from,
            to,
            wash: Arc::new(wash),
        })
    }

    pub(super) fn draw(&self, overlay: &mut Overlay) {
        let Some(board) = &self.view.map.board else {
            return;
        };
        overlay.wash(&self.wash);
        overlay.trace(&board.rim(self.from, 0.95), theme::ACCENT, true);
        let Some((to, sight)) = &self.to else { return };
        let tone = Tone::from(sight.verdict);
        let ends = [self.from, *to].map(|hex| board.point(hex).vec());
        overlay.trace(&board.rim(*to, 0.95), theme::tone(tone), true);
        overlay.stroke(ends, theme::tone(tone), true);
        overlay.label(ends[1], sight.verdict.word(), theme::ink(tone));
        for (hex, note) in sight
            .hexes
            .iter()
            .filter(|(_, note)| note.tone != Tone::Good)
        {
            overlay.label(
                board.point(*hex).vec(),
                hex.to_string(),
                theme::ink(note.tone),
            );
        }
    }
}
