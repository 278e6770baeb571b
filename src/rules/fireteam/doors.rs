//! Going indoors. An impassable piece bars a model only where it is lower than the model's head.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ground::is_solid;
use crate::content::Map;
use crate::engine::Refusal;
use crate::geometry::movement::Obstacle;
use crate::geometry::overland::{Going, Overland};
use crate::geometry::{Body, DVec2, Point, Terrain};
use crate::rules::terrain_types;

/// Whether models may pass through doors. They are shut in a battle whose save does not say, so
/// that its moves replay as they were made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doors {
    #[default]
    Shut,
    Open,
}

impl Doors {
    /// What an impassable piece does to the move of a model.
    pub fn going(self, body: Body) -> Going {
        match self {
            Self::Shut => Going::Barred,
            Self::Open => Going::Walled {
                headroom: body.height.as_inches(),
            },
        }
    }
}

/// The terrain that models walk on, which leaves out the roofs that they walk under.
pub fn underfoot(map: &Map) -> Arc<Terrain> {
    map.terrain.without(&solid_pieces(map))
}

/// The indices of the impassable pieces.
pub fn solid_pieces(map: &Map) -> Vec<usize> {
    let footprints = map.terrain.footprints();
    (0..map.file.terrain.len())
        .filter(|&piece| is_solid(&map.file.terrain[piece], &footprints[piece]))
        .collect()
}

/// Where a model would stand at a place: indoors on the ground floor, and elsewhere on top of
/// whatever is there.
pub fn footing(
    terrain: &Terrain,
    land: &Overland,
    body: Body,
    at: DVec2,
) -> Result<Point, Refusal> {
    let Some(piece) = land.roof_over(at) else {
        return terrain_types::footing(terrain, land, body, at);
    };
    let refusal = |why: Obstacle| Refusal::rule(why.explain(terrain));
    if let Some(why) = land.barrier(at) {
        return Err(refusal(why));
    }
    let head = terrain.footprints()[piece].foot + body.height.as_inches();
    let ground = terrain.ground(body);
    let floors = ground.floors(at);
    let floor = floors.take_while(|floor| floor.z.as_inches() < head).last();
    let floor = floor.ok_or_else(|| refusal(Obstacle::Piece(piece)))?;
    ground.stand(floor).map_err(refusal)?;
    Ok(floor)
}
