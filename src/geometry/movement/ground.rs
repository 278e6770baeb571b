//! The terrain as one size of model meets it: its floors, where it stands, and routes over it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::cracks::{Bridged, Order, PLANK};
use super::graph::Graph;
use super::pivot::{Facings, Pivot};
use super::roads::Roads;
use super::standing::Row;
use super::support::Sole;
use super::track::{Laid, Leg, Track};
use super::{Distances, LEVEL, SEAM, STEP, fly, walk};
use crate::geometry::solid::{Corridor, Solid, Solids, Top};
use crate::geometry::{Body, CONTACT, DVec2, DVec3, Facing, Length, Line, Point, Terrain};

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
    /// A base that is not round would have to turn where its outline does not fit.
    NoRoomToTurn,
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
            Self::NoRoomToTurn => "the base has no room to turn there".into(),
            Self::NoWay => "no way leads there".into(),
        }
    }
}

/// The terrain for one [`Body`]. [`Terrain::ground`] builds and shares it. Each part of it is
/// prepared when it is first asked about.
#[derive(Debug)]
pub struct Ground {
    pub(super) size: DVec2,
    pub(super) solids: Bridged,
    pub(super) body: Body,
    /// Half the width of the base. Routes are laid for a disc of this radius.
    pub(super) radius: f64,
    /// How the base turns, unless it is round.
    pub(super) pivot: Option<Pivot>,
    pub(super) graph: Graph,
    distances: Mutex<Vec<(Gait, Point, Arc<Distances>)>>,
    pub(super) roads: Mutex<Vec<Arc<Roads>>>,
    pub(super) rows: Mutex<BTreeMap<Row, Arc<[Point]>>>,
}

impl Ground {
    pub(in crate::geometry) fn new(size: DVec2, terrain: &Solids, body: Body) -> Self {
        let radius = body.inner_radius();
        Self {
            size,
            solids: Bridged::new(terrain, radius),
            body,
            radius,
            pivot: Pivot::of(body),
            graph: Graph::new(size, terrain),
            distances: Mutex::default(),
            roads: Mutex::default(),
            rows: Mutex::default(),
        }
    }

    /// Whether a move may end here, at some facing, as far as terrain goes.
    pub fn stand(&self, at: Point) -> Result<(), Obstacle> {
        match &self.pivot {
            None => self.stand_facing(at, Facing::default()),
            Some(pivot) => self.stand_somehow(pivot, at),
        }
    }

    /// Whether a move may end here at one facing, as far as terrain goes.
    pub fn stand_facing(&self, at: Point, facing: Facing) -> Result<(), Obstacle> {
        let nearby = self.solids.near(at.plan(), self.body.radius());
        self.stand_among(&nearby, at.vec(), facing)
    }

    pub(super) fn stand_among(
        &self,
        nearby: &[&Solid],
        at: DVec3,
        facing: Facing,
    ) -> Result<(), Obstacle> {
        let centre = at.truncate();
        self.on_table(centre, self.body.rim(centre, facing).half_extents())?;
        let floor = self
            .tops(nearby, centre)
            .into_iter()
            .find(|top| (top.at(centre) - at.z).abs() <= LEVEL);
        if floor.is_some_and(Top::is_steep) {
            return Err(Obstacle::TooSteep);
        }
        let sole = Sole::new(self.body, facing);
        self.clear(nearby, &sole, at)?;
        let slope = floor.ok_or(Obstacle::MidAir)?.slope.length();
        if !sole.is_half_supported(nearby, at, self.height(), slope) {
            return Err(Obstacle::Unsupported);
        }
        // On a slope the model stands taller than the height under its centre suggests.
        let feet = sole.footing(nearby, at);
        if feet > at.z + LEVEL {
            self.clear(nearby, &sole, at.with_z(feet))
        } else {
            Ok(())
        }
    }

    /// Every floor at a place in plan with room above it for the model's height, lowest first.
    pub fn floors(&self, at: DVec2) -> impl Iterator<Item = Point> + use<> {
        self.tops(&self.solids.near(at, 0.0), at)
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

    /// Lays a route over the surfaces. It need not end where the model can stand.
    pub fn follow(&self, gait: Gait, mut from: Point, route: &[Leg]) -> Result<Track, Obstacle> {
        let mut stretches = Vec::new();
        let mut cost = 0.0;
        let mut by_rough_face = false;
        let mut facings = Facings::ALL;
        for leg in route {
            let laid = self.lay_in(Order::OfRecord, gait, from.vec(), leg.to.vec())?;
            facings = self.carry(facings, &laid).ok_or(Obstacle::NoRoomToTurn)?;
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

    /// The distance from everywhere to a goal. Worked out once for each goal, then shared.
    pub fn distances(&self, gait: Gait, goal: Point) -> Arc<Distances> {
        let mut known = self
            .distances
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        for (known_gait, known_goal, distances) in known.iter() {
            if *known_gait == gait && *known_goal == goal {
                return distances.clone();
            }
        }
        let distances = Arc::new(Distances::new(self, gait, goal));
        known.push((gait, goal, distances.clone()));
        distances
    }

    /// Lays one leg for a search.
    pub(super) fn lay(&self, gait: Gait, from: DVec3, to: DVec3) -> Result<Laid, Obstacle> {
        self.lay_in(Order::Quickest, gait, from, to)
    }

    fn lay_in(&self, order: Order, gait: Gait, from: DVec3, to: DVec3) -> Result<Laid, Obstacle> {
        self.on_table(to.truncate(), DVec2::splat(self.radius))?;
        match gait {
            Gait::Walk => walk::lay(self, order, from, to),
            Gait::Fly => {
                fly::lay(self, from, to).map_or_else(|| walk::lay(self, order, from, to), Ok)
            }
        }
    }

    /// Whether a leg keeps to the bare table, with nothing beside it or low over it.
    pub(super) fn is_open(&self, from: DVec3, to: DVec3) -> bool {
        let radius = self.radius - CONTACT;
        if from.z.abs().max(to.z.abs()) > LEVEL || radius <= 0.0 {
            return false;
        }
        let start = from.truncate();
        let end = to.truncate();
        let line = Line::between(start, end);
        let length = start.distance(end);
        let terrain = &self.solids.terrain;
        let low = f64::NEG_INFINITY..self.height() + LEVEL;
        let mut near = terrain.within(Corridor::new(start, end, radius), low);
        !near.any(|index| {
            let grazed = terrain.all()[index].outline.graze(line, radius);
            grazed.is_some_and(|(first, last)| first < length && last > 0.0)
        })
    }

    /// The floors at a place in plan that are not too steep to walk on, lowest first.
    pub(super) fn gentle_floors(&self, nearby: &[&Solid], at: DVec2) -> Vec<DVec3> {
        if self.on_table(at, DVec2::splat(self.radius)).is_err() {
            return Vec::new();
        }
        let tops = self.tops(nearby, at).into_iter();
        tops.filter(|top| !top.is_steep())
            .map(|top| Point::near(at.extend(top.at(at))).vec())
            .collect()
    }

    /// Whether the model fits on its way through a place, though it may be unable to stop there.
    pub(super) fn is_passable(&self, nearby: &[&Solid], at: DVec3) -> bool {
        // Most places that fail have a sheer wall too close, which is quick to tell.
        let centre = at.truncate();
        let reach = self.radius - CONTACT;
        let is_sheer_wall = |solid: &&Solid| {
            solid.peak > at.z + STEP + self.radius
                && solid.bottom < at.z + self.height() - CONTACT
                && solid.top.slope == DVec2::ZERO
                && solid.piece != PLANK
                && solid.outline.distance(centre) < reach
        };
        !nearby.iter().any(is_sheer_wall)
            && !nearby.iter().any(|solid| self.obstructs(nearby, solid, at))
    }

    /// Whether a solid is in the way of the model as it passes through a place.
    pub(super) fn obstructs(&self, nearby: &[&Solid], solid: &Solid, at: DVec3) -> bool {
        let sole = Sole::Disc {
            radius: self.radius,
        };
        solid.piece != PLANK && sole.is_obstructed(nearby, solid, at, self.height())
    }

    pub(super) fn height(&self) -> f64 {
        self.body.height.as_inches()
    }

    /// Whether a base that reaches so far from its centre along x and y is on the table.
    fn on_table(&self, at: DVec2, half_extents: DVec2) -> Result<(), Obstacle> {
        let margin = half_extents - CONTACT;
        let inside = at.cmpge(margin).all() && at.cmple(self.size - margin).all();
        if inside {
            Ok(())
        } else {
            Err(Obstacle::OffTable)
        }
    }

    fn clear(&self, nearby: &[&Solid], sole: &Sole, at: DVec3) -> Result<(), Obstacle> {
        let in_the_way = nearby.iter().find(|solid| {
            solid.piece != PLANK && sole.is_obstructed(nearby, solid, at, self.height())
        });
        match in_the_way {
            Some(solid) => Err(Obstacle::Piece(solid.piece)),
            None => Ok(()),
        }
    }

    /// The tops over a point with room above them, the table's included. Of two that are level
    /// there, the flatter counts.
    fn tops(&self, nearby: &[&Solid], at: DVec2) -> Vec<Top> {
        let column: Vec<&Solid> = nearby
            .iter()
            .copied()
            .filter(|solid| solid.outline.is_near(at, at, Solids::ROUNDING))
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
