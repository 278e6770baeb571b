//! Maps of the whole table, as tiles that lie on every floor.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use crate::app::shell::overlay::Wash;
use crate::app::theme;
use crate::content::Map;
use crate::engine::{Judge, SmokeView, Stride};
use crate::geometry::movement::{Ground, Reach};
use crate::geometry::sight::{Column, Direction, Scene, SightSettings, Verdict, standing_spots};
use crate::geometry::{Body, DVec2, Length, Model, Point};

/// Where one model sees another, or is seen by it.
#[derive(Clone, PartialEq)]
pub struct SightMap {
    pub map: Arc<Map>,
    pub smoke: Vec<SmokeView>,
    pub bystanders: Vec<Model>,
    pub judge: Judge,
    pub sight_settings: SightSettings,
    pub model: Model,
    pub other: Body,
    pub direction: Direction,
}

impl SightMap {
    /// Clear is a whole tile and cover a small one, so the two differ in more than colour.
    pub fn wash(self) -> Arc<Wash> {
        let mut tiles = Tiles::new(&self.map, self.other);
        let mut columns = SmokeView::columns(&self.smoke);
        columns.extend(self.bystanders.iter().copied().filter_map(Column::model));
        let scene = Scene {
            terrain: &self.map.terrain,
            columns: &columns,
            sight_settings: self.sight_settings,
        };
        let spots = self
            .judge
            .spots(&self.map, self.other, Length::from_inches(tiles.step))
            .unwrap_or_default();
        let readings = self.judge.survey(
            &self.map,
            scene,
            self.model,
            self.direction,
            self.other,
            &spots,
        );
        for (&at, reading) in spots.iter().zip(readings) {
            match reading.verdict {
                Verdict::Clear => tiles.add(at, 1.0, theme::CLEAR.gamma_multiply(0.45)),
                Verdict::Cover => tiles.add(at, 0.66, theme::COVER.gamma_multiply(0.6)),
                Verdict::Blocked => tiles.add(at, 1.0, Color32::from_black_alpha(170)),
            }
        }
        Arc::new(tiles.wash)
    }
}

/// Every point that a unit could have in range after one move. Sight is left out of it.
#[derive(Clone, PartialEq)]
pub struct DangerMap {
    pub map: Arc<Map>,
    pub model: Model,
    pub stride: Option<Stride>,
    pub range: Length,
}

impl DangerMap {
    pub fn wash(self) -> Arc<Wash> {
        const PROBE: Body = Body {
            base: Length::from_inches(0.05),
            height: Length::from_inches(0.25),
        };
        let mut tiles = Tiles::new(&self.map, PROBE);
        let reach = self.stride.map(|stride| {
            Reach::new(
                self.map.terrain.ground(self.model.body),
                self.model.at,
                stride.limits(),
            )
        });
        let stands: Vec<Point> = reach
            .iter()
            .flat_map(Reach::outposts)
            .chain([self.model.at])
            .collect();
        let spots = standing_spots(&self.map.terrain, PROBE, Length::from_inches(tiles.step))
            .unwrap_or_default();
        let in_range = |at: &Point| {
            stands
                .iter()
                .any(|&stand| self.model.body.at(stand).distance(Body::POINT.at(*at)) <= self.range)
        };
        for at in spots.into_iter().filter(in_range) {
            tiles.add(at, 1.0, theme::BLOCKED.gamma_multiply(0.28));
        }
        Arc::new(tiles.wash)
    }
}

struct Tiles {
    ground: Arc<Ground>,
    step: f64,
    wash: Wash,
}

impl Tiles {
    /// Tiles are a quarter of an inch apart, or further on a table so large that there would be too
    /// many.
    fn new(map: &Map, body: Body) -> Self {
        const MOST: f64 = 60_000.0;
        let finest_count = map.terrain.size().element_product() * 16.0;
        let step = 0.25 * (finest_count / MOST).sqrt().ceil();
        Self {
            ground: map.terrain.ground(body),
            step,
            wash: Wash::default(),
        }
    }

    fn add(&mut self, at: Point, size: f64, colour: Color32) {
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
