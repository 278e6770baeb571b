//! What a battle asks of its map over and over, worked out once.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Battle;
use super::card::Costs;
use super::doors::{self, Doors};
use super::ground::{self, Protection, SCORING};
use crate::content::Map;
use crate::engine::PieceId;
use crate::geometry::overland::Overland;
use crate::geometry::{Body, Footprint, Terrain};

/// All that decides how a model meets the table.
type Walker = (Body, Costs, Doors);

pub struct Survey {
    /// The numbers of the pieces that score.
    pub scoring: Vec<u16>,
    /// The cover that each piece gives.
    pub covers: Vec<Protection>,
    pub underfoot: Arc<Terrain>,
    lands: Mutex<Vec<(Walker, Arc<Overland>)>>,
}

impl Survey {
    fn of(map: &Map) -> Self {
        let pieces = &map.file.terrain;
        let scoring = (1..).zip(pieces).filter(|(_, piece)| piece.is(SCORING));
        Self {
            scoring: scoring.map(|(number, _)| number).collect(),
            covers: pieces.iter().map(ground::cover).collect(),
            underfoot: doors::underfoot(map),
            lands: Mutex::default(),
        }
    }
}

/// A survey that is made when it is first needed, and that copies of a battle share. It follows
/// from the map, so it never makes two battles differ.
#[derive(Clone, Default)]
pub struct SharedSurvey(Arc<OnceLock<Survey>>);

impl PartialEq for SharedSurvey {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for SharedSurvey {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("SharedSurvey")
    }
}

impl Battle {
    pub(super) fn survey(&self) -> &Survey {
        let SharedSurvey(survey) = &self.survey;
        survey.get_or_init(|| Survey::of(&self.map))
    }

    /// The table as a model meets it.
    pub(super) fn land(&self, id: PieceId) -> Arc<Overland> {
        let walker = (self.profile(id).body(), self.costs(id), self.doors);
        let lands = &self.survey().lands;
        let mut lands = lands.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, land)) = lands.iter().find(|(known, _)| *known == walker) {
            return land.clone();
        }
        let (body, costs, doors) = walker;
        let land = ground::land(&self.map, body, costs, doors);
        lands.push((walker, land.clone()));
        land
    }

    pub(super) fn scoring_pieces(&self) -> impl Iterator<Item = u16> {
        self.survey().scoring.iter().copied()
    }

    /// The footprint of each piece that gives cover, with that cover.
    pub(super) fn shelters(&self) -> impl Iterator<Item = (&Footprint, Protection)> {
        let footprints = self.map.terrain.footprints().iter();
        let all = footprints.zip(self.survey().covers.iter().copied());
        all.filter(|&(_, cover)| cover != Protection::NONE)
    }
}
