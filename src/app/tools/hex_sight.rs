//! The sight tool where hexes decide: all that is seen from one hex, and the line to another.

use std::sync::Arc;

use crate::app::shell::Overlay;
use crate::app::shell::overlay::Wash;
use crate::app::theme;
use crate::engine::{HexSight, Tone, View};
use crate::geometry::sight::Verdict;
use crate::geometry::{DVec3, Hex};

pub struct HexLook {
    pub view: View,
    pub from: Hex,
    /// With the verdict.
    pub to: Option<(Hex, HexSight)>,
    wash: Arc<Wash>,
}

impl HexLook {
    /// `None` unless the rules go by hexes. What is `known` is kept while it holds.
    pub(super) fn of(known: Option<Self>, view: &View, from: Hex, to: Option<Hex>) -> Option<Self> {
        if let Some(known) = known
            .filter(|it| (it.from, it.to.as_ref().map(|to| to.0)) == (from, to) && it.view == *view)
        {
            return Some(known);
        }
        let board = view.map.board.as_ref()?;
        let mut wash = Wash::default();
        for hex in board.grid.hexes() {
            let hidden = view
                .sight
                .between_hexes(&view.map, &view.pieces, [from, hex])?
                .verdict
                == Verdict::Blocked;
            wash.fill(
                &board.rim(hex, 1.0),
                theme::BACKDROP.gamma_multiply(if hidden { 0.6 } else { 0.0 }),
            );
        }
        let to = to.and_then(|to| {
            Some((
                to,
                view.sight
                    .between_hexes(&view.map, &view.pieces, [from, to])?,
            ))
        });
        for (hex, note) in to.iter().flat_map(|to| &to.1.hexes) {
            wash.fill(
                &board.rim(*hex, 0.9).map(|corner| corner + DVec3::Z * 0.01),
                theme::tone(note.tone).gamma_multiply(0.55),
            );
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
        for (hex, note) in sight.hexes.iter().filter(|it| it.1.tone != Tone::Good) {
            overlay.label(
                board.point(*hex).vec(),
                hex.to_string(),
                theme::ink(note.tone),
            );
        }
    }
}
