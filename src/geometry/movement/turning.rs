//! Where a base that is not round stands and turns among the solids.

use super::cracks::PLANK;
use super::pivot::{Facings, Pivot};
use super::support::Sole;
use super::track::{Laid, Leg, Way};
use super::{Gait, Ground, Obstacle, STEP};
use crate::geometry::{CONTACT, DVec2, DVec3, Facing, Model, Outline, Point, Solid};

impl Ground {
    /// The facing nearest to `wish` at which the model stands at a point.
    pub fn facing_near(&self, at: Point, wish: Facing) -> Result<Facing, Obstacle> {
        self.facing_among(Facings::ALL, at, wish)
    }

    /// Of the facings that a model can turn into along a route and stand with at its end, the
    /// nearest to `wish`. With no route, the model turns where it is.
    pub fn end_facing(
        &self,
        gait: Gait,
        model: Model,
        route: &[Leg],
        wish: Facing,
    ) -> Result<Facing, Obstacle> {
        let mut at = model.at;
        let mut facings = Facings::only(model.facing);
        for leg in route {
            if self.pivot.is_some() {
                let laid = self.lay(gait, at.vec(), leg.to.vec())?;
                facings = self.carry(facings, &laid).ok_or(Obstacle::NoRoomToTurn)?;
            }
            at = leg.to;
        }
        self.facing_among(facings, at, wish)
    }

    /// The facing nearest to `wish` that stands at a point, of those that some can turn into there.
    fn facing_among(&self, some: Facings, at: Point, wish: Facing) -> Result<Facing, Obstacle> {
        let Some(pivot) = &self.pivot else {
            return self.stand_facing(at, wish).map(|()| wish);
        };
        let at = at.vec();
        let nearby = self.solids.near(at.truncate(), pivot.reach);
        let stands = |facing: Facing| self.stand_among(&nearby, at, facing);
        let free = self.free_facings(pivot, &nearby, at, at.z);
        let facings = some
            .turning_within(free)
            .map(|facings| facings.nearest_first(wish, nearby.iter().map(|solid| &solid.outline)));
        match facings
            .into_iter()
            .flatten()
            .find(|&facing| stands(facing).is_ok())
        {
            Some(facing) => Ok(facing),
            None => stands(wish).and(Err(Obstacle::NoRoomToTurn)),
        }
    }

    /// Whether the model stands at a point at any facing. A fair sample of them is tried.
    pub(super) fn stand_somehow(&self, pivot: &Pivot, at: Point) -> Result<(), Obstacle> {
        const MOST_TRIED: usize = 12;
        let at = at.vec();
        let nearby = self.solids.near(at.truncate(), pivot.reach);
        let stands = |facing: Facing| self.stand_among(&nearby, at, facing);
        let first = stands(Facing::default());
        if first.is_ok() || !self.is_passable(&nearby, at) {
            return first;
        }
        let free = self.free_facings(pivot, &nearby, at, at.z);
        let square = free.square_to(nearby.iter().map(|solid| &solid.outline));
        let mut facings =
            (free.spread().take(MOST_TRIED)).chain(square.into_iter().take(MOST_TRIED));
        if facings.any(|facing| stands(facing).is_ok()) {
            Ok(())
        } else {
            first
        }
    }

    /// The facings that the base can have after a leg, given those before it. `None` if it has no
    /// room to turn as it must.
    #[inline]
    pub(super) fn carry(&self, facings: Facings, laid: &Laid) -> Option<Facings> {
        match &self.pivot {
            None => Some(facings),
            Some(pivot) => self.carry_turning(pivot, facings, laid),
        }
    }

    fn carry_turning(&self, pivot: &Pivot, mut facings: Facings, laid: &Laid) -> Option<Facings> {
        let start = laid.from.truncate();
        let end = laid.steps.last().map_or(start, |step| step.to.truncate());
        let nearby = self.solids.along(start, end, pivot.reach);
        let climbs: Vec<DVec3> = laid
            .pieces()
            .filter(|(_, _, way)| matches!(way, Way::Face | Way::Ledge { .. }))
            .map(|(from, to, _)| if to.z > from.z { to } else { from })
            .collect();
        // A base overlaps what it climbs, so near a climb only what is taller than that counts.
        let feet = |at: DVec3| {
            let is_near =
                |top: &&DVec3| top.truncate().distance(at.truncate()) <= pivot.reach + self.radius;
            climbs
                .iter()
                .filter(is_near)
                .fold(at.z, |z, top| z.max(top.z))
        };
        for (from, to, way) in laid.pieces() {
            let line = (to - from).truncate();
            if line.length() > CONTACT {
                facings = pivot.carry(facings, line, |share| {
                    let at = from.lerp(to, share);
                    self.free_facings(pivot, &nearby, at, feet(at))
                })?;
            } else if (to.z - from.z).abs() > STEP {
                let face = match way {
                    Way::Air => DVec2::ZERO,
                    _ => (end - start) * (to.z - from.z).signum(),
                };
                let overhead = self.over_the_shaft(&nearby, from, to.z, face);
                facings =
                    facings.turning_within(pivot.free(from.truncate(), self.size, overhead))?;
            }
        }
        Some(facings)
    }

    /// The facings that fit at a point, if whatever can be walked onto from the height of `feet`
    /// is no obstacle.
    fn free_facings(&self, pivot: &Pivot, nearby: &[&Solid], at: DVec3, feet: f64) -> Facings {
        let around = Sole::Disc {
            radius: pivot.reach,
        };
        let height = at.z + self.height() - feet;
        let obstacles = nearby.iter().filter(|solid| {
            around.is_obstructed(nearby, solid, at.with_z(feet), height)
                && self.is_beside(solid, at.truncate())
        });
        let outlines = obstacles.map(|solid| &solid.outline);
        pivot.free(at.truncate(), self.size, outlines)
    }

    /// The outlines that a model's head passes as it goes straight up or down to a height, apart
    /// from those in the direction of the face that it climbs.
    fn over_the_shaft<'a>(
        &'a self,
        nearby: &'a [&Solid],
        from: DVec3,
        height: f64,
        face: DVec2,
    ) -> impl Iterator<Item = &'a Outline> {
        let head = self.height() - CONTACT;
        let passed = from.z.min(height) + head..from.z.max(height) + head;
        let centre = from.truncate();
        let overhead = nearby.iter().filter(move |solid| {
            passed.contains(&solid.bottom)
                && self.is_beside(solid, centre)
                && face.dot(solid.outline.closest(centre) - centre) <= CONTACT
        });
        overhead.map(|solid| &solid.outline)
    }

    /// Whether a solid is clear of the middle of the base. Laying a leg has judged all the others.
    fn is_beside(&self, solid: &Solid, centre: DVec2) -> bool {
        solid.piece != PLANK && solid.outline.distance(centre) >= self.radius - 2.0 * CONTACT
    }
}
