//! The area that a piece threatens with one move and one attack. Sight is left out of it.

use std::sync::Arc;

use super::{PieceId, Stride, View};
use crate::content::Map;
use crate::geometry::movement::Reach;
use crate::geometry::sight::standing_spots;
use crate::geometry::{Body, Length, Model, Point};

/// All that the area depends on.
#[derive(Clone, PartialEq)]
pub struct Danger {
    pub map: Arc<Map>,
    model: Model,
    stride: Option<Stride>,
    range: Length,
}

impl Danger {
    /// The area covers every surface on which something this small could stand.
    pub const PROBE: Body = Body::round(Length::from_inches(0.05), Length::from_inches(0.25));

    /// Returns `None` for a piece that is off the table or has no attack.
    pub fn of(view: &View, piece: PieceId) -> Option<Self> {
        let piece = view.piece(piece)?;
        Some(Self {
            map: view.map.clone(),
            model: piece.model()?,
            stride: piece.stride,
            range: piece.range?,
        })
    }

    /// The points of a grid, on every floor, that the piece could have in range after one move.
    pub fn spots(&self, step: Length) -> Result<Vec<Point>, String> {
        let terrain = &self.map.terrain;
        let mut stands = vec![self.model.at];
        if let Some(stride) = self.stride {
            let ground = terrain.ground(self.model.body);
            stands.extend(Reach::new(ground, self.model.at, stride.limits()).furthest_points());
        }
        let mut spots = standing_spots(terrain, Self::PROBE, step)?;
        spots.retain(|&spot| {
            let target = Body::POINT.at(spot);
            let reaches = |&at: &Point| Model { at, ..self.model }.distance(target) <= self.range;
            stands.iter().any(reaches)
        });
        Ok(spots)
    }
}
