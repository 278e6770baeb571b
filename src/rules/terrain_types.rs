//! What games on typed terrain have in common: checking the types, where a model can stand, and
//! what it is behind.

use crate::content::{Fault, Map, ensure, unknown_name};
use crate::engine::{Refusal, TerrainType};
use crate::geometry::movement::Obstacle;
use crate::geometry::overland::Overland;
use crate::geometry::sight::{Blocker, Scene, Verdict};
use crate::geometry::{Body, DVec2, Footprint, Model, Point, Terrain};

/// The most terrain pieces on a map. Each bears a number, and paths are searched from each.
const MOST_PIECES: usize = 99;

/// Checks that a map is made of terrain pieces, not too many, and that their types are known.
pub fn validate(map: &Map, known: &[TerrainType]) -> Result<(), Fault> {
    ensure(
        map.board.is_none(),
        "hexes",
        "this game is played among terrain pieces, not on painted hexes",
    )?;
    ensure(
        map.file.terrain.len() <= MOST_PIECES,
        "terrain",
        "over this game's limit of 99 terrain pieces",
    )?;
    let names: Vec<&str> = known.iter().map(|kind| kind.name).collect();
    Fault::each("terrain", &map.file.terrain, |piece| {
        for typed in &piece.types {
            if !names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(typed.trim()))
            {
                let cause = unknown_name("terrain type", typed, &names);
                return Err(Fault::at("types", cause));
            }
        }
        Ok(())
    })
}

/// The terrain pieces that a target is in or behind, or `None` if it is hidden altogether.
///
/// A target is behind a flat piece that lies across the line and that the shooter is not in, and
/// behind any other that hides part of it.
pub fn shelter(
    scene: Scene,
    [from, to]: [Model; 2],
    overruled: Option<Verdict>,
) -> Option<Vec<usize>> {
    let verdict = overruled.unwrap_or_else(|| scene.verdict(from, to));
    if verdict == Verdict::Blocked {
        return None;
    }

    let [eye, at]: [DVec2; 2] = [from, to].map(|model| model.at.plan());
    let footprints = scene.terrain.footprints();
    let lies_across = |footprint: &Footprint| {
        footprint.is_flat() && footprint.is_crossed(eye, at) && !footprint.contains(eye)
    };
    let mut pieces = Vec::new();
    for (piece, footprint) in footprints.iter().enumerate() {
        if footprint.contains(at) || lies_across(footprint) {
            pieces.push(piece);
        }
    }

    if verdict == Verdict::Cover {
        for blocker in scene.study(from, to).blockers {
            if let Blocker::Piece(piece) = blocker
                && !footprints[piece].is_flat()
            {
                pieces.push(piece);
            }
        }
    }
    Some(pieces)
}

/// Says how a terrain piece shelters a model: "in Orchard" or "behind Orchard".
pub fn place(map: &Map, piece: usize, model: Model) -> String {
    let is_in = map.terrain.footprints()[piece].contains(model.at.plan());
    let relation = if is_in { "in" } else { "behind" };
    format!("{relation} {}", map.terrain.name(piece))
}

/// The top of whatever is at a place, if a model can stand there.
pub fn footing(
    terrain: &Terrain,
    land: &Overland,
    body: Body,
    at: DVec2,
) -> Result<Point, Refusal> {
    let ground = terrain.ground(body);
    let refusal = |why: Obstacle| Refusal::rule(why.explain(terrain));
    if let Some(why) = land.barrier(at) {
        return Err(refusal(why));
    }
    let top = ground
        .floors(at)
        .last()
        .ok_or_else(|| refusal(Obstacle::MidAir))?;
    ground.stand(top).map_err(refusal)?;
    Ok(top)
}
