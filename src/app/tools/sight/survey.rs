//! The map of sight over the whole table.

use std::sync::Arc;

use bevy_egui::egui::Color32;

use crate::app::table::Wash;
use crate::app::theme;
use crate::app::tools::Tiles;
use crate::content::Map;
use crate::engine::{Judge, SmokeView, Survey};
use crate::geometry::mesh::SharedMesh;
use crate::geometry::sight::{Column, Scene, SightSettings, Verdict};
use crate::geometry::{Length, Model};

/// Where one model sees another, or is seen by it.
#[derive(Clone, PartialEq)]
pub struct SightMap {
    pub map: Arc<Map>,
    pub smoke: Vec<SmokeView>,
    pub bystanders: Vec<Model>,
    pub judge: Judge,
    pub sight_settings: SightSettings,
    pub survey: Survey,
    /// The body of whichever of the two is looked at, if that is what is judged.
    pub miniature: Option<SharedMesh>,
}

impl SightMap {
    /// Clear is a whole tile and cover a small one, so the two differ in more than colour.
    pub fn wash(self) -> Arc<Wash> {
        let mut tiles = Tiles::new(&self.map, self.survey.other.body);
        if self.judge.rule().is_some_and(|rule| !rule.goes_by_share()) {
            tiles = tiles.coarser();
        }
        let mut columns = SmokeView::columns(&self.smoke);
        columns.extend(self.bystanders.iter().copied().filter_map(Column::model));
        let scene = Scene {
            columns: &columns,
            sight_settings: self.sight_settings,
            miniature: self.miniature.as_ref(),
            ..Scene::bare(&self.map.terrain)
        };
        let spots = self
            .judge
            .spots(
                &self.map,
                self.survey.other.body,
                Length::from_inches(tiles.step),
            )
            .unwrap_or_default();
        let readings = self.judge.survey(&self.map, scene, self.survey, &spots);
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
