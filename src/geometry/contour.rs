//! Range rings that follow the true distance over every surface.

use std::f64::consts::TAU;

use super::solid::Top;
use super::{DVec2, DVec3, Length, Model, Terrain};

const SEGMENTS: usize = 120;

impl Terrain {
    /// The line on the table and on each top at which a point is `distance` from a model's base.
    pub fn contour(&self, model: Model, distance: Length) -> Vec<[DVec3; 2]> {
        let centre = model.at.plan();
        let reach = distance.as_inches() + model.body.radius();
        let on_table = |at: DVec2| at.cmpge(DVec2::ZERO).all() && at.cmple(self.size()).all();
        let mut segments = ring_on(model, distance, Top::flat(0.0), on_table);
        for solid in self.solids.near(centre, reach) {
            segments.extend(ring_on(model, distance, solid.top, |at| {
                on_table(at) && solid.outline.contains(at, 0.0)
            }));
        }
        segments
    }
}

/// The segments of the ring on the plane of one top whose middles are `inside`.
fn ring_on(
    model: Model,
    distance: Length,
    top: Top,
    inside: impl Fn(DVec2) -> bool,
) -> Vec<[DVec3; 2]> {
    /// On a slope the radius depends on the height and the height on the radius, so go round a few
    /// times.
    const ROUNDS: usize = 6;
    let centre = model.at.vec();
    let distance = distance.as_inches();
    let point = |step: usize| {
        let bearing = DVec2::from_angle(TAU * step as f64 / SEGMENTS as f64);
        let mut at = centre.truncate() + bearing * (distance + model.body.radius());
        let rounds = if top.slope == DVec2::ZERO { 1 } else { ROUNDS };
        for _ in 0..rounds {
            let level_squared = distance.powi(2) - (top.at(at) - centre.z).powi(2);
            let level = (level_squared >= 0.0).then(|| level_squared.sqrt())?;
            at = centre.truncate() + bearing * (level + model.body.radius());
        }
        Some(at.extend(top.at(at)))
    };
    let points: Vec<Option<DVec3>> = (0..=SEGMENTS).map(point).collect();
    let segments = points
        .windows(2)
        .filter_map(|pair| Some([pair[0]?, pair[1]?]));
    segments
        .filter(|[from, to]| inside(from.midpoint(*to).truncate()))
        .collect()
}
