//! Snapping to a grid, to angles and to other pieces.

use super::Thing;
use crate::content::Map;
use crate::geometry::{DVec2, Length, sides};

/// How near a corner must come to another piece to be drawn to it, in inches.
const PULL: f64 = 0.2;

/// A move that would bring a corner onto a corner or a side of another piece.
struct Pull {
    by: DVec2,
    /// The direction of the side, along which the corner is still free to slide. `None` at a
    /// corner.
    slide: Option<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapping {
    pub grid: Option<Length>,
    /// The step that turns snap to, in degrees.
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

    /// A length in inches, rounded to the grid.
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

    /// How much further something should go in plan: until one of its corners meets a corner or a
    /// side of a piece that is not `absent`, or else until its `anchor` is on the grid.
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

        let mut pulls = Vec::new();
        for (from, to) in outlines.iter().flat_map(|outline| sides(outline)) {
            let along = (to - from).normalize_or_zero();
            for &corner in corners {
                pulls.push(Pull {
                    by: from - corner,
                    slide: None,
                });
                let is_beside = (0.0..from.distance(to)).contains(&along.dot(corner - from));
                if is_beside {
                    pulls.push(Pull {
                        by: (from - corner).reject_from_normalized(along),
                        slide: Some(along),
                    });
                }
            }
        }

        // A corner wins over a side, and then the shorter pull wins.
        let near = pulls.into_iter().filter(|pull| pull.by.length() < PULL);
        let best = near.min_by(|a, b| {
            let by_kind = a.slide.is_some().cmp(&b.slide.is_some());
            by_kind.then(a.by.length().total_cmp(&b.by.length()))
        });
        let Some(pull) = best else {
            return to_grid;
        };
        pull.by
            + pull
                .slide
                .map_or(DVec2::ZERO, |along| to_grid.project_onto_normalized(along))
    }
}
