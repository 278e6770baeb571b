//! The terrain as one size of model meets it: its floors, where it stands, and routes over it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::cracks::{PLANK, planks};
use super::graph::{CELL, Graph};
use super::support::{footing, half_supported, obstructs};
use super::track::{Laid, Leg, Track};
use super::{Descent, Distances, LEVEL, Limits, Reach, SEAM, STEP, Spot, fly, walk};
use crate::geometry::solid::{Solid, Solids, Top};
use crate::geometry::{Body, CONTACT, DVec2, DVec3, Length, Point, Terrain};

/// How a model gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    Walk,
    /// Height is free, but the model must still fit through its route.
    Fly,
}

/// Why a model cannot stand somewhere, or go somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    OffTable,
    /// The terrain piece of this index is in the way.
    Piece(usize),
    MidAir,
    TooSteep,
    Unsupported,
    /// An edge with no face under it, on a route that does not drop.
    NothingToClimb,
    NoWay,
}

impl Obstacle {
    pub fn explain(self, terrain: &Terrain) -> String {
        match self {
            Self::OffTable => "the base must stay on the table".into(),
            Self::Piece(piece) => format!("{} is in the way", terrain.name(piece)),
            Self::MidAir => "there is nothing to stand on there".into(),
            Self::TooSteep => "too steep to stand on".into(),
            Self::Unsupported => "less than half of the base would be supported".into(),
            Self::NothingToClimb => "there is no face to climb down here, only a drop".into(),
            Self::NoWay => "no way leads there".into(),
        }
    }
}

/// The terrain for one [`Body`]. [`Terrain::ground`] builds and shares it.
#[derive(Debug)]
pub struct Ground {
    pub(super) size: DVec2,
    /// The terrain's own solids, and planks over the cracks that this base bridges.
    pub(super) solids: Solids,
    pub(super) body: Body,
    graphs: [OnceLock<Graph>; 2],
    distances: Mutex<Vec<(Gait, Point, Arc<Distances>)>>,
}

impl Ground {
    pub(in crate::geometry) fn new(size: DVec2, terrain: &Solids, body: Body) -> Self {
        let solids = terrain
            .all()
            .iter()
            .cloned()
            .chain(planks(terrain, body.radius()));
        Self {
            size,
            solids: Solids::new(solids.collect()),
            body,
            graphs: Default::default(),
            distances: Mutex::default(),
        }
    }

    /// Whether a move may end here, as far as terrain goes.
    pub fn stand(&self, at: Point) -> Result<(), Obstacle> {
        let at = at.vec();
        self.on_table(at.truncate())?;
        let floor = self
            .tops(at.truncate())
            .into_iter()
            .find(|top| (top.at(at.truncate()) - at.z).abs() <= LEVEL);
        if floor.is_some_and(Top::is_steep) {
            return Err(Obstacle::TooSteep);
        }
        self.clear(at)?;
        let slope = floor.ok_or(Obstacle::MidAir)?.slope.length();
        if !half_supported(&self.solids, at, self.body, slope) {
            return Err(Obstacle::Unsupported);
        }
        // On a slope the model stands taller than the height under its centre suggests.
        let feet = footing(&self.solids, at, self.body);
        if feet > at.z + LEVEL {
            self.clear(at.with_z(feet))
        } else {
            Ok(())
        }
    }

    /// Every floor at a place in plan with room above it for the model's height, lowest first.
    pub fn floors(&self, at: DVec2) -> impl Iterator<Item = Point> + use<> {
        self.tops(at)
            .into_iter()
            .map(move |top| Point::near(at.extend(top.at(at))))
    }

    /// The floor at a place in plan that is nearest to a height.
    pub fn nearest_floor(&self, near: DVec3) -> Option<Point> {
        let off = |floor: &Point| (floor.z.as_inches() - near.z).abs();
        self.floors(near.truncate())
            .min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// The floor that a roughly given point means: the one within a step of it, if there is one.
    pub fn settle(&self, at: Point) -> Point {
        let close = |floor: &Point| (floor.z - at.z).as_inches().abs() <= STEP;
        self.nearest_floor(at.vec()).filter(close).unwrap_or(at)
    }

    /// The spot of a search that is nearest to a point, if one is close by.
    pub fn spot_near(&self, gait: Gait, at: Point) -> Option<Spot> {
        let graph = self.graph(gait);
        let away = |node: &usize| graph.nodes[*node].at.distance_squared(at.vec());
        let node = graph
            .around(at.plan(), 2.0 * CELL)
            .min_by(|a, b| away(a).total_cmp(&away(b)))?;
        Some(Spot {
            at,
            cost: Length::ZERO,
            node,
        })
    }

    /// Lays a route over the surfaces. It need not end where the model can stand.
    pub fn follow(&self, gait: Gait, mut from: Point, route: &[Leg]) -> Result<Track, Obstacle> {
        let mut stretches = Vec::new();
        let mut cost = 0.0;
        let mut by_rough_face = false;
        for leg in route {
            let laid = self.lay(gait, from.vec(), leg.to.vec())?;
            cost += laid
                .cost(gait, leg.descent)
                .ok_or(Obstacle::NothingToClimb)?;
            stretches.extend(
                laid.stretches(gait, leg.descent)
                    .filter(|stretch| stretch.from != stretch.to),
            );
            by_rough_face |= laid.by_rough_face;
            from = leg.to;
        }
        if let Some(last) = stretches.last_mut() {
            last.to = from;
        }
        Ok(Track {
            stretches,
            cost: Length::from_inches(cost),
            by_rough_face,
        })
    }

    /// The cheapest way on foot between two points, however long.
    pub fn cheapest(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        descent: Descent,
    ) -> Result<Track, Obstacle> {
        self.stand(to)?;
        // A search costs the square of its budget, so it starts small. A straight line caps it.
        let straight = self
            .follow(Gait::Walk, from, &[Leg { to, descent }])
            .map_or(Reach::ENDLESS, |track| track.cost);
        let mut budget = Length::from_inches(from.plan().distance(to.plan()) + 4.0);
        loop {
            let limits = Limits::new(Gait::Walk, descent, budget.min(straight));
            let reach = Reach::new(self.clone(), from, limits);
            match reach.route(to) {
                Some((route, cost)) if cost <= budget || budget >= straight => {
                    return self.follow(Gait::Walk, from, &route);
                }
                None if budget >= straight => return Err(Obstacle::NoWay),
                _ => budget = budget + budget,
            }
        }
    }

    /// Every place that can be got to from a point, however far, without a drop.
    pub fn everywhere(self: &Arc<Self>, gait: Gait, from: Point) -> Reach {
        Reach::new(
            self.clone(),
            from,
            Limits::new(gait, Descent::Climb, Reach::ENDLESS),
        )
    }

    /// The distance from everywhere to a goal. Worked out once for each goal, then shared.
    pub fn distances(self: &Arc<Self>, gait: Gait, goal: Point) -> Arc<Distances> {
        let mut known = self
            .distances
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        for (known_gait, known_goal, distances) in known.iter() {
            if *known_gait == gait && *known_goal == goal {
                return distances.clone();
            }
        }
        let distances = Arc::new(Distances::new(self.clone(), gait, goal));
        known.push((gait, goal, distances.clone()));
        distances
    }

    pub(super) fn lay(&self, gait: Gait, from: DVec3, to: DVec3) -> Result<Laid, Obstacle> {
        self.on_table(to.truncate())?;
        match gait {
            Gait::Walk => walk::lay(self, from, to),
            Gait::Fly => fly::lay(self, from, to).map_or_else(|| walk::lay(self, from, to), Ok),
        }
    }

    pub(super) fn graph(&self, gait: Gait) -> &Graph {
        self.graphs[gait as usize].get_or_init(|| Graph::new(self, gait))
    }

    /// The floors at a place where the model fits, though it may be unable to stop there.
    pub(super) fn passable(&self, at: DVec2) -> impl Iterator<Item = DVec3> {
        let tops = if self.on_table(at).is_ok() {
            self.tops(at)
        } else {
            Vec::new()
        };
        let floors = tops.into_iter().filter(|top| !top.is_steep());
        floors
            .map(move |top| Point::near(at.extend(top.at(at))).vec())
            .filter(|at| self.clear(*at).is_ok())
    }

    pub(super) fn obstructs(&self, solid: &Solid, at: DVec3) -> bool {
        solid.piece != PLANK && obstructs(&self.solids, solid, at, self.body)
    }

    pub(super) fn height(&self) -> f64 {
        self.body.height.as_inches()
    }

    fn on_table(&self, at: DVec2) -> Result<(), Obstacle> {
        let margin = DVec2::splat(self.body.radius() - CONTACT);
        let inside = at.cmpge(margin).all() && at.cmple(self.size - margin).all();
        if inside {
            Ok(())
        } else {
            Err(Obstacle::OffTable)
        }
    }

    fn clear(&self, at: DVec3) -> Result<(), Obstacle> {
        let mut near = self.solids.near(at.truncate(), self.body.radius());
        match near.find(|solid| self.obstructs(solid, at)) {
            Some(solid) => Err(Obstacle::Piece(solid.piece)),
            None => Ok(()),
        }
    }

    /// The tops over a point with room above them, the table's included. Of two that are level
    /// there, the flatter counts.
    fn tops(&self, at: DVec2) -> Vec<Top> {
        let column: Vec<&Solid> = self
            .solids
            .near(at, 0.0)
            .filter(|solid| solid.outline.contains(at, SEAM))
            .collect();
        let mut tops: Vec<Top> = column
            .iter()
            .map(|solid| solid.top)
            .chain([Top::flat(0.0)])
            .collect();
        tops.retain(|top| {
            let z = top.at(at);
            !column.iter().any(|solid| {
                solid.top.at(at) > z + LEVEL && solid.bottom < z + self.height() - CONTACT
            })
        });
        tops.sort_by(|a, b| a.at(at).total_cmp(&b.at(at)));
        tops.dedup_by(|next, kept| {
            let level = next.at(at) - kept.at(at) <= LEVEL;
            if level && next.slope.length_squared() < kept.slope.length_squared() {
                *kept = *next;
            }
            level
        });
        tops
    }
}
