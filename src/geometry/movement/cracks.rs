//! Planks over the cracks that a base bridges, so that standing and walking need not know of them.

use super::{LEVEL, SEAM, STEP};
use crate::geometry::outline::{Edge, Outline};
use crate::geometry::solid::{Solid, Solids};
use crate::geometry::{CONTACT, DVec2};

/// Stands in for a terrain piece's index. A plank carries a base and is never in its way.
pub const PLANK: usize = usize::MAX;

/// A plank for each gap narrower than `widest` between two solids, level with the lower of them.
pub fn planks(solids: &Solids, widest: f64) -> Vec<Solid> {
    let mut planks = Vec::new();
    for low in solids.all().iter().filter(|solid| !solid.top.is_steep()) {
        for edge in low.outline.edges() {
            let others = solids.along(edge.from, edge.to, widest);
            for high in
                others.filter(|high| !std::ptr::eq(*high, low) && high.bottom < low.peak + STEP)
            {
                let gaps = high
                    .outline
                    .edges()
                    .iter()
                    .filter_map(|far| gap(edge, far, widest - CONTACT));
                for outline in gaps {
                    let near = low.top.at(low.outline.closest(outline.centre()));
                    let far = high.top.at(high.outline.closest(outline.centre()));
                    let fills = |solid: &Solid| {
                        solid.bottom < near
                            && solid.top.at(outline.centre()) > near - STEP
                            && solid.outline.contains(outline.centre(), SEAM)
                    };
                    if near <= far + LEVEL
                        && high.bottom < near + STEP
                        && !solids.near(outline.centre(), 0.0).any(fills)
                    {
                        let bottom = low.bottom.max(high.bottom).min(near - LEVEL);
                        planks.push(Solid::new(outline, bottom, low.top, PLANK));
                    }
                }
            }
        }
    }
    planks
}

/// The space between two edges that face each other, where it is narrower than `widest`.
fn gap(near: &Edge, far: &Edge, widest: f64) -> Option<Outline> {
    /// The cosine of 30°: edges that part faster than that form a notch, not a crack.
    const FACING: f64 = 0.866;
    if near.normal.dot(far.normal) > -FACING {
        return None;
    }
    let along = (near.to - near.from).normalize();
    let local = |point: DVec2| DVec2::new(along.dot(point - near.from), near.outside(point));
    let from = local(far.from);
    let to = local(far.to);
    let mut first = 0.0_f64;
    let mut last = 1.0_f64;
    let limits = [
        (from.x, to.x, near.from.distance(near.to)),
        (from.y, to.y, widest),
    ];
    for (from, to, limit) in limits {
        if (to - from).abs() < 1e-12 {
            if !(0.0..limit).contains(&from) {
                return None;
            }
            continue;
        }
        let a = -from / (to - from);
        let b = (limit - from) / (to - from);
        first = first.max(a.min(b));
        last = last.min(a.max(b));
    }
    let a = from.lerp(to, first);
    let b = from.lerp(to, last);
    if first >= last || a.y.max(b.y) < SEAM {
        return None;
    }
    let corners = [a.with_y(0.0), b.with_y(0.0), b, a];
    Outline::new(
        corners
            .map(|corner| near.from + along * corner.x + near.normal * corner.y)
            .to_vec(),
    )
}
