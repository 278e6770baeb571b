//! A map of the whole table, as tiles that lie on every floor.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use crate::app::table::Wash;
use crate::content::Map;
use crate::geometry::movement::Ground;
use crate::geometry::{Body, DVec2, Length, Point};

pub struct Tiles {
    ground: Arc<Ground>,
    pub step: f64,
    pub wash: Wash,
}

impl Tiles {
    /// Tiles are a quarter of an inch apart, or further on a table so large that there would be too
    /// many.
    pub fn new(map: &Map, body: Body) -> Self {
        const MOST: f64 = 60_000.0;
        let finest_count = map.terrain.size().element_product() * 16.0;
        let step = 0.25 * (finest_count / MOST).sqrt().ceil();
        Self {
            ground: map.terrain.ground(body),
            step,
            wash: Wash::default(),
        }
    }

    /// Tiles that are twice as far apart, for a map that takes long for each.
    pub fn coarser(self) -> Self {
        Self {
            step: 2.0 * self.step,
            ..self
        }
    }

    pub fn add(&mut self, at: Point, size: f64, colour: Color32) {
        let centre = at.vec();
        let half = self.step * size / 2.0;
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| {
            let corner = centre + (DVec2::from(corner) * half).extend(0.0);
            if at.z == Length::ZERO {
                corner
            } else {
                self.ground.settle(Point::near(corner)).vec()
            }
        });
        self.wash.fill(&corners, colour);
    }
}
