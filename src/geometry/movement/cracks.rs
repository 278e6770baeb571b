//! Planks over the cracks that a base bridges, so that standing and walking need not know of them.

use std::sync::OnceLock;

use super::{LEVEL, SEAM, STEP};
use crate::geometry::outline::{Edge, Outline};
use crate::geometry::solid::{Corridor, Solid, Solids};
use crate::geometry::{CONTACT, DVec2};

/// Stands in for a terrain piece's index. A plank carries a base and is never in its way.
pub const PLANK: usize = usize::MAX;

/// The terrain's solids, with a plank over each gap between two of them that is narrower than
/// `widest`. A plank is level with the lower of the two.
#[derive(Debug)]
pub struct Bridged {
    pub terrain: Solids,
    widest: f64,
    /// The planks that lead off each solid, laid when it is first come near.
    planks: Vec<OnceLock<Box<[Solid]>>>,
    /// The solids and all of their planks, for [`Order::OfRecord`].
    whole: OnceLock<Solids>,
}

/// The order in which solids are listed. It matters only where a leg comes to two level tops at the
/// very same point, for the first one's face is then the one that it climbs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Whichever needs only the terrain close by, for the searches.
    Quickest,
    /// The one by which moves are judged, and every saved move was.
    OfRecord,
}

impl Bridged {
    pub fn new(terrain: &Solids, widest: f64) -> Self {
        Self {
            terrain: terrain.clone(),
            widest,
            planks: vec![OnceLock::new(); terrain.all().len()],
            whole: OnceLock::new(),
        }
    }

    /// Every solid and plank within `margin` of a point in plan, and perhaps a few more.
    pub fn near(&self, point: DVec2, margin: f64) -> Vec<&Solid> {
        self.along(point, point, margin)
    }

    /// Every solid and plank within `margin` of a segment in plan, and perhaps a few more.
    pub fn along(&self, from: DVec2, to: DVec2, margin: f64) -> Vec<&Solid> {
        let corridor = Corridor::new(from, to, margin);
        let wider = Corridor::new(from, to, margin + self.widest);
        let mut found = Vec::with_capacity(32);
        for index in self.terrain.within(wider, Solids::ANY_HEIGHT) {
            let solid = &self.terrain.all()[index];
            if corridor.may_hold(&solid.outline) {
                found.push(solid);
            }
            for plank in self.planks(index) {
                if corridor.may_hold(&plank.outline) {
                    found.push(plank);
                }
            }
        }
        found
    }

    /// The same as [`Self::along`], in some order.
    pub fn along_in(&self, order: Order, from: DVec2, to: DVec2, margin: f64) -> Vec<&Solid> {
        if order == Order::Quickest {
            return self.along(from, to, margin);
        }
        let whole = self.whole.get_or_init(|| {
            let planks = (0..self.planks.len()).flat_map(|index| self.planks(index));
            Solids::new(self.terrain.all().iter().chain(planks).cloned().collect())
        });
        whole.along(from, to, margin).collect()
    }

    #[inline]
    fn planks(&self, index: usize) -> &[Solid] {
        self.planks[index].get_or_init(|| self.lay_planks(&self.terrain.all()[index]))
    }

    fn lay_planks(&self, low: &Solid) -> Box<[Solid]> {
        if low.top.is_steep() {
            return Box::default();
        }
        let lowest = low.top_corners().fold(low.peak, |z, at| z.min(at.z));
        let (from, to) = low.outline.bounds();
        let middle = from.midpoint(to);
        let around = Corridor::new(middle, middle, (to - middle).max_element() + self.widest);
        let neighbours: Vec<&Solid> = self
            .terrain
            .within(around, lowest - STEP..low.peak + STEP)
            .map(|index| &self.terrain.all()[index])
            .collect();

        let mut planks = Vec::new();
        for edge in low.outline.edges() {
            for &high in &neighbours {
                let is_candidate = high.peak >= lowest - LEVEL
                    && high.outline.is_near(edge.from, edge.to, self.widest)
                    && !std::ptr::eq(high, low);
                if !is_candidate {
                    continue;
                }
                for far in high.outline.edges() {
                    if let Some(outline) = gap(edge, far, self.widest - CONTACT) {
                        planks.extend(plank(outline, low, high, &neighbours));
                    }
                }
            }
        }
        planks.into()
    }
}

/// The plank for a gap between two solids, if they need one and `low` is indeed the lower.
fn plank(gap: Outline, low: &Solid, high: &Solid, neighbours: &[&Solid]) -> Option<Solid> {
    let centre = gap.centre();
    let near = low.top.at(low.outline.closest(centre));
    let far = high.top.at(high.outline.closest(centre));
    let fills = |solid: &&Solid| {
        solid.bottom < near
            && solid.outline.is_near(centre, centre, Solids::ROUNDING)
            && solid.top.at(centre) > near - STEP
            && solid.outline.contains(centre, SEAM)
    };
    let is_needed =
        near <= far + LEVEL && high.bottom < near + STEP && !neighbours.iter().any(fills);
    let bottom = low.bottom.max(high.bottom).min(near - LEVEL);
    is_needed.then(|| Solid::new(gap, bottom, low.top, PLANK))
}

/// The space between two edges that face each other, where it is narrower than `widest`.
fn gap(near: &Edge, far: &Edge, widest: f64) -> Option<Outline> {
    /// The cosine of 30°: edges that part faster than that form a notch, not a crack.
    const FACING: f64 = 0.866;
    if near.normal.dot(far.normal) > -FACING {
        return None;
    }
    let furthest = near.outside(far.from).max(near.outside(far.to));
    if furthest < SEAM {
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
