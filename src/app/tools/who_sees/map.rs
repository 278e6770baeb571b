//! The map of everywhere that one side can see.

use std::sync::Arc;

use crate::app::table::Wash;
use crate::app::theme;
use crate::app::tools::Tiles;
use crate::engine::{Player, View};
use crate::geometry::sight::Verdict;
use crate::geometry::{Body, Length};

#[derive(Clone, PartialEq)]
pub struct Watch {
    pub view: View,
    pub side: Player,
}

impl Watch {
    /// Orange where a model would be seen clearly, and small yellow tiles where it would be in cover.
    pub fn wash(self) -> Arc<Wash> {
        let Self { view, side } = self;
        let body = usual_body(&view, view.status.enemy_of(side));
        let mut tiles = Tiles::new(&view.map, body).coarser();
        let step = Length::from_inches(tiles.step);
        let spots = view.sight.spots(&view.map, body, step).unwrap_or_default();
        let verdicts = view.watched_by(side, body, &spots);

        let board = view
            .map
            .board
            .as_ref()
            .filter(|_| view.sight.goes_by_hexes());
        for (&at, verdict) in spots.iter().zip(verdicts) {
            let (size, colour) = match verdict {
                Verdict::Clear => (1.0, theme::BLOCKED.gamma_multiply(0.35)),
                Verdict::Cover => (0.6, theme::COVER.gamma_multiply(0.45)),
                Verdict::Blocked => continue,
            };
            match board.and_then(|board| Some(board.rim(board.grid.hex_at(at.plan())?, size))) {
                Some(rim) => tiles.wash.fill(&rim, colour),
                None => tiles.add(at, size, colour),
            }
        }
        Arc::new(tiles.wash)
    }
}

/// The body of a side's model of middling height.
fn usual_body(view: &View, side: Player) -> Body {
    let own = view.pieces.iter().filter(|piece| piece.owner == Some(side));
    let mut bodies: Vec<Body> = own.map(|piece| piece.body).collect();
    bodies.sort_by_key(|body| body.height);
    bodies
        .get(bodies.len() / 2)
        .copied()
        .unwrap_or(Body::STANDARD)
}
