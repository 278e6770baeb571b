//! The table as one rule has it for two models: its areas are not solid, but their outlines may
//! stop lines.

use std::sync::Arc;

use super::SightRule;
use crate::content::Map;
use crate::geometry::sight::{Column, Scene};
use crate::geometry::{Footprint, Length, Model, Outline, Terrain, sides};

#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// The terrain without the areas, and the columns with theirs added. `None` if there are none.
    changed: Option<(Arc<Terrain>, Vec<Column>)>,
    /// An area that the target is in.
    pub target_area: Option<usize>,
}

impl SightRule {
    /// The pieces of a map that this rule takes for areas.
    pub fn areas_on(&self, map: &Map) -> Vec<usize> {
        let pieces = &map.file.terrain;
        let is_area = |&piece: &usize| self.areas.iter().any(|kind| pieces[piece].is(kind.trim()));
        (0..pieces.len()).filter(is_area).collect()
    }

    /// A map's terrain without its areas, if it has any.
    pub fn solid_terrain(&self, map: &Map) -> Option<Arc<Terrain>> {
        let areas = self.areas_on(map);
        (!areas.is_empty()).then(|| map.terrain.without(&areas))
    }

    pub fn stage(&self, map: &Map, columns: &[Column], [from, to]: [Model; 2]) -> Stage {
        let Some(terrain) = self.solid_terrain(map) else {
            return Stage::default();
        };
        let mut columns = columns.to_vec();
        let mut target_area = None;
        let widest = from.body.radius().max(to.body.radius());
        for piece in self.areas_on(map) {
            let footprint = &map.terrain.footprints()[piece];
            if !footprint.is_near(from.at.plan(), to.at.plan(), widest) {
                continue;
            }
            if is_in(to, footprint) {
                target_area.get_or_insert(piece);
            } else if !is_in(from, footprint) {
                let parts = footprint.parts().iter();
                columns.extend(parts.map(|part| Column::area(part.clone(), piece)));
            }
        }
        Stage {
            changed: Some((terrain, columns)),
            target_area,
        }
    }
}

impl Stage {
    /// A scene as it is on this stage.
    pub fn scene<'a>(&'a self, usual: Scene<'a>) -> Scene<'a> {
        match &self.changed {
            Some((terrain, columns)) => Scene {
                terrain,
                columns,
                ..usual
            },
            None => usual,
        }
    }

    pub fn has_areas(&self) -> bool {
        self.changed.is_some()
    }
}

/// Whether a base overlaps a piece, seen from above. To touch it is not enough.
fn is_in(model: Model, footprint: &Footprint) -> bool {
    if !footprint.touches(model.at.plan(), model.body.radius(), 0.0) {
        return false;
    }
    let rim = model.rim().shrunk(Length::CONTACT.as_inches());
    let overlaps = |part: &Outline| {
        let corners: Vec<_> = part.corners().collect();
        part.contains(rim.centre, 0.0) || sides(&corners).any(|(from, to)| rim.meets(from, to))
    };
    footprint.parts().iter().any(overlaps)
}
