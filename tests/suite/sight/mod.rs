mod disputes;
mod games;
mod lines;
mod meshes;
mod photos;
mod properties;
mod rays;
mod rules;
mod section;

use sandtable::engine::{Glance, PieceId, Playable};
use sandtable::geometry::LengthUnit;
use sandtable::geometry::sight::{Scene, Verdict};

/// Between two pieces of a battle, by the rule that its view gives the sight tool.
pub fn verdict_of_the_tool(battle: &impl Playable, from: PieceId, to: PieceId) -> Verdict {
    let view = battle.view(LengthUnit::Inches);
    let [from, to] = [from, to].map(|id| view.piece(id).unwrap().model().unwrap());
    view.sight.verdict(&Glance::measure(
        &view.map,
        Scene::bare(&view.map.terrain),
        from,
        to,
    ))
}
