//! Range rings that follow the true distance over every surface.

use super::rim::Spoke;
use super::solid::Top;
use super::{Body, DVec2, DVec3, Length, Model, Terrain};

impl Terrain {
    /// The line on the table and on each top at which a point is `distance` from a model's base.
    pub fn contour(&self, model: Model, distance: Length) -> Vec<[DVec3; 2]> {
        let centre = model.at.plan();
        let reach = distance.as_inches() + model.body.radius();
        let on_table = |at: DVec2| at.cmpge(DVec2::ZERO).all() && at.cmple(self.size()).all();
        let spokes = model.rim().spokes();
        let mut segments = ring_on(model, &spokes, distance, Top::flat(0.0), on_table);
        for solid in self.solids.near(centre, reach) {
            segments.extend(ring_on(model, &spokes, distance, solid.top, |at| {
                on_table(at) && solid.outline.contains(at, 0.0)
            }));
        }
        segments
    }
}

/// The segments of the ring on the plane of one top whose middles are `inside`.
fn ring_on(
    model: Model,
    spokes: &[Spoke],
    distance: Length,
    top: Top,
    inside: impl Fn(DVec2) -> bool,
) -> Vec<[DVec3; 2]> {
    /// On a slope the radius depends on the height and the height on the radius, so go round a few
    /// times.
    const ROUNDS: usize = 6;
    let point = |spoke: &Spoke| {
        let mut at = spoke.at(distance.as_inches());
        let rounds = if top.slope == DVec2::ZERO { 1 } else { ROUNDS };
        for _ in 0..rounds {
            at = spoke.at(model.level_part(distance, Body::POINT, top.at(at))?);
        }
        Some(at.extend(top.at(at)))
    };
    let points: Vec<Option<DVec3>> = spokes.iter().chain(spokes.first()).map(point).collect();
    let segments = points
        .windows(2)
        .filter_map(|pair| Some([pair[0]?, pair[1]?]));
    segments
        .filter(|[from, to]| inside(from.midpoint(*to).truncate()))
        .collect()
}
