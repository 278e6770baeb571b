//! What games on typed terrain have in common: checking the types, where a model can stand, and what it is behind.

use crate::content::{Fault, Map, ensure, unknown_name};
use crate::engine::{Refusal, TerrainType};
use crate::geometry::movement::Obstacle;
use crate::geometry::overland::Overland;
use crate::geometry::sight::{Blocker, Scene, Verdict};
use crate::geometry::{Body, DVec2, Footprint, Model, Point, Terrain};

/// Each bears a number, and is searched from.
const MOST_PIECES: usize = 99;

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
        let unknown = piece.types.iter().find(|own| {
            !names
                .iter()
                .any(|name| name.eq_ignore_ascii_case(own.trim()))
        });
        unknown.map_or(Ok(()), |own| {
            Err(Fault::at(
                "types",
                unknown_name("terrain type", own, &names),
            ))
        })
    })
}

/// The pieces that a target is in or behind. `None` if it is hidden altogether.
///
/// It is behind a flat piece that lies across the line and that the shooter is not in, and behind any
/// other that hides part of it.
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
    let across = |it: &Footprint| it.is_flat() && it.is_crossed(eye, at) && !it.contains(eye);
    let footprints = scene.terrain.footprints().iter().enumerate();
    let mut pieces: Vec<usize> = footprints
        .filter(|(_, it)| it.contains(at) || across(it))
        .map(|it| it.0)
        .collect();
    if verdict == Verdict::Cover {
        let piece = |blocker| {
            if let Blocker::Piece(piece) = blocker {
                Some(piece)
            } else {
                None
            }
        };
        let hiding = scene.study(from, to).blockers.into_iter().filter_map(piece);
        pieces.extend(hiding.filter(|&piece| !scene.terrain.footprints()[piece].is_flat()));
    }
    Some(pieces)
}

/// "in Orchard" or "behind Orchard", of a piece that shelters a model.
pub fn place(map: &Map, piece: usize, model: Model) -> String {
    let is_in = map.terrain.footprints()[piece].contains(model.at.plan());
    format!(
        "{} {}",
        if is_in { "in" } else { "behind" },
        map.terrain.name(piece)
    )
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
    land.barrier(at).map_or(Ok(()), |why| Err(refusal(why)))?;
    let top = ground
        .floors(at)
        .last()
        .ok_or_else(|| refusal(Obstacle::MidAir))?;
    ground.stand(top).map(|()| top).map_err(refusal)
}

/// A referee's verdicts on sight. Each holds while both models stand where they did.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Overruled(pub Vec<(Point, Point, Verdict)>);

impl Overruled {
    pub fn between(&self, [from, to]: [Model; 2]) -> Option<Verdict> {
        self.0
            .iter()
            .find(|it| (it.0, it.1) == (from.at, to.at))
            .map(|it| it.2)
    }

    pub fn set(
        &mut self,
        ends: [Option<Point>; 2],
        verdict: Option<Verdict>,
    ) -> Result<(), Refusal> {
        let [Some(from), Some(to)] = ends else {
            return Err(Refusal::rule("both must be on the table"));
        };
        self.0.retain(|it| (it.0, it.1) != (from, to));
        self.0.extend(verdict.map(|verdict| (from, to, verdict)));
        Ok(())
    }
}
