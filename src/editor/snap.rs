//! Snapping to a grid, to angles and to other pieces.

use super::Thing;
use crate::content::Map;
use crate::geometry::{DVec2, Length, sides};

/// How near a corner must come to another piece to be drawn to it, in inches.
const PULL: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    pub grid: Option<Length>,
    /// Degrees.
    pub angle: Option<f64>,
    pub pieces: bool,
}

impl Default for Snapping {
    fn default() -> Self {
        Self {
            grid: Some(Length::from_inches(0.25)),
            angle: Some(15.0),
            pieces: true,
        }
    }
}

impl Snapping {
    pub const OFF: Self = Self {
        grid: None,
        angle: None,
        pieces: false,
    };

    /// In inches.
    pub fn length(self, inches: f64) -> f64 {
        self.grid.map_or(inches, |grid| {
            (inches / grid.as_inches()).round() * grid.as_inches()
        })
    }

    pub fn degrees(self, degrees: f64) -> f64 {
        self.angle.map_or((degrees * 10.0).round() / 10.0, |angle| {
            (degrees / angle).round() * angle
        })
    }

    /// How much further something should go in plan: until one of its corners meets a corner or a side
    /// of a piece that is not `absent`, or else until its `anchor` is on the grid.
    pub fn nudge(self, map: &Map, absent: &[usize], anchor: DVec2, corners: &[DVec2]) -> DVec2 {
        let to_grid = anchor.map(|inches| self.length(inches)) - anchor;
        let pieces = map
            .file
            .terrain
            .iter()
            .enumerate()
            .filter(|(index, _)| self.pieces && !absent.contains(index));
        let outlines: Vec<_> = pieces
            .map(|(_, piece)| Thing::Piece(piece.clone()).outline(map.file.units))
            .collect();
        // Each pull, and whether it leaves a way to slide.
        let pulls = outlines
            .iter()
            .flat_map(|outline| sides(outline))
            .flat_map(|(from, to)| {
                corners.iter().flat_map(move |&corner| {
                    let along = (to - from).normalize_or_zero();
                    let beside = (0.0..from.distance(to)).contains(&along.dot(corner - from));
                    [
                        Some((from - corner, None)),
                        beside
                            .then(|| ((from - corner).reject_from_normalized(along), Some(along))),
                    ]
                })
            });
        let near = pulls.flatten().filter(|pull| pull.0.length() < PULL);
        let best = near.min_by(|a, b| {
            a.1.is_some()
                .cmp(&b.1.is_some())
                .then(a.0.length().total_cmp(&b.0.length()))
        });
        best.map_or(to_grid, |(pull, slide)| {
            pull + slide.map_or(DVec2::ZERO, |along| to_grid.project_onto_normalized(along))
        })
    }
}
