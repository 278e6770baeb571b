//! Movement in plan over weighted ground: each piece has a rate, a toll or no way through.
//!
//! The cost of a straight line is exact, and that alone says what a way costs. A search over a
//! lattice finds the right side of each piece, and its corners are then slid until the way bends as
//! light does. Lengths are in inches.

mod approach;
mod doorways;
mod forecast;
mod goal;
mod lattice;
mod relax;
mod search;
mod tree;

use std::sync::{Arc, OnceLock};

pub use approach::Approach;
pub use forecast::Outset;
pub use goal::Goal;
use lattice::Lattice;
pub use search::{Field, Spread};

use super::footprint::{Encounter, on_segment};
use super::movement::Obstacle;
use super::{CONTACT, DVec2, Footprint, Line, Model, Solid};

/// What a piece does to a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Going {
    Barred,
    /// Barred only by the parts that come lower than `headroom` over the piece's foot, so that a
    /// door is a way through. A floor at its foot bars nothing.
    Walled {
        headroom: f64,
    },
    Open {
        /// The cost of each inch that the centre of the base covers in the piece. At least 1.
        rate: f64,
        enter: f64,
        leave: f64,
    },
}

impl Going {
    pub const CLEAR: Self = Self::at_rate(1.0);

    pub const fn at_rate(rate: f64) -> Self {
        Self::Open {
            rate,
            enter: 0.0,
            leave: 0.0,
        }
    }
}

/// The circle around another model that the centre of a mover's base must keep out of.
#[derive(Clone, Copy, Debug)]
struct Disc {
    centre: DVec2,
    radius: f64,
}

/// The models that are in a mover's way.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    discs: Vec<Disc>,
}

impl Crowd {
    /// The other models as a mover meets them. One that the mover already overlaps is left out, so
    /// that it does not hold the mover fast.
    pub fn around(mover: Model, others: impl Iterator<Item = Model>) -> Self {
        let discs = others
            .map(|other| Disc {
                centre: other.at.plan(),
                radius: other.body.radius() + mover.body.radius() - CONTACT,
            })
            .filter(|disc| disc.centre.distance(mover.at.plan()) >= disc.radius)
            .collect();
        Self { discs }
    }

    fn bars(&self, from: DVec2, to: DVec2) -> bool {
        let low = from.min(to);
        let high = from.max(to);
        self.discs.iter().any(|&Disc { centre, radius }| {
            // One branch for all four sides is much quicker than one for each.
            let is_boxed = (low.x - radius < centre.x)
                & (high.x + radius > centre.x)
                & (low.y - radius < centre.y)
                & (high.y + radius > centre.y);
            is_boxed && on_segment(from, to, centre).distance_squared(centre) < radius * radius
        })
    }

    /// Only the models that are within `margin` of a line of points.
    fn along(&self, points: &[DVec2], margin: f64) -> Self {
        let is_near = |disc: &Disc| {
            points.windows(2).any(|leg| {
                let nearest = on_segment(leg[0], leg[1], disc.centre);
                nearest.distance(disc.centre) < disc.radius + margin
            })
        };
        Self {
            discs: self.discs.iter().copied().filter(is_near).collect(),
        }
    }
}

/// The corners of a move, from its start.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub points: Vec<DVec2>,
    pub cost: f64,
    /// Whether it ends at the goal.
    pub arrives: bool,
}

impl Way {
    pub fn end(&self) -> DVec2 {
        self.points[self.points.len() - 1]
    }
}

/// A piece that makes a difference to a move.
#[derive(Clone, Copy, Debug)]
struct Hindrance {
    piece: usize,
    going: Going,
    /// The corners of the box outside which the centre of the base is clear of it.
    low: DVec2,
    high: DVec2,
}

impl Hindrance {
    /// Whether it may matter within the box between two corners.
    #[inline]
    fn reaches(&self, low: DVec2, high: DVec2) -> bool {
        (self.low.x <= high.x)
            & (self.high.x >= low.x)
            & (self.low.y <= high.y)
            & (self.high.y >= low.y)
    }
}

/// The table as one kind of model meets it. [`super::Terrain::overland`] builds and shares it.
#[derive(Debug)]
pub struct Overland {
    size: DVec2,
    pub(super) radius: f64,
    footprints: Arc<[Footprint]>,
    /// The part of each footprint that makes a difference to a move: its walls, or else all of it.
    obstructions: Vec<Footprint>,
    /// What each footprint does to a move.
    pub(super) goings: Vec<Going>,
    hindrances: Vec<Hindrance>,
    /// Whether each footprint is ground that the model can be wholly inside.
    areas: Vec<bool>,
    lattice: OnceLock<Lattice>,
    /// Whether a way leads to each node of the lattice from out of doors.
    enterable: OnceLock<Vec<bool>>,
    /// The cost from everywhere to each piece.
    fields: Vec<OnceLock<Arc<Field>>>,
}

impl Overland {
    pub(super) fn new(
        size: DVec2,
        radius: f64,
        footprints: Arc<[Footprint]>,
        solids: &[Solid],
        goings: Vec<Going>,
    ) -> Self {
        let is_area = |(footprint, going): (&Footprint, &Going)| {
            matches!(going, Going::Open { leave: 0.0, .. })
                && footprint.inside_near(footprint.heart, radius).is_some()
        };
        let areas = footprints.iter().zip(&goings).map(is_area).collect();
        let mut obstructions = footprints.to_vec();
        let pieces = solids.chunk_by(|a, b| a.piece == b.piece).zip(&goings);
        for (obstruction, (solids, going)) in obstructions.iter_mut().zip(pieces) {
            if let Going::Walled { headroom } = *going
                && let Some(walls) = obstruction.walls(solids, headroom)
            {
                *obstruction = walls;
            }
        }
        let mut hindrances = Vec::new();
        for (piece, (footprint, &going)) in obstructions.iter().zip(&goings).enumerate() {
            let margin = match going {
                Going::CLEAR => continue,
                Going::Open { .. } => 2.0 * CONTACT,
                Going::Barred | Going::Walled { .. } => radius + CONTACT,
            };
            hindrances.push(Hindrance {
                piece,
                going,
                low: footprint.low - margin,
                high: footprint.high + margin,
            });
        }
        Self {
            fields: footprints.iter().map(|_| OnceLock::new()).collect(),
            size,
            hindrances,
            radius,
            footprints,
            obstructions,
            goings,
            areas,
            lattice: OnceLock::new(),
            enterable: OnceLock::new(),
        }
    }

    /// The pieces that make any difference to a move.
    fn pieces(&self) -> impl Iterator<Item = (&Footprint, Going)> {
        let hindrances = self.hindrances.iter();
        hindrances.map(|hindrance| (&self.obstructions[hindrance.piece], hindrance.going))
    }

    fn lattice(&self) -> &Lattice {
        self.lattice.get_or_init(|| Lattice::new(self))
    }

    /// The nearest place where the base is on the table.
    pub fn on_table(&self, at: DVec2) -> DVec2 {
        at.min(self.size - self.radius)
            .max(DVec2::splat(self.radius))
    }

    /// Why a base cannot be at a place at all.
    pub fn barrier(&self, at: DVec2) -> Option<Obstacle> {
        let bars = |&piece: &usize| {
            !matches!(self.goings[piece], Going::Open { .. })
                && self.obstructions[piece].bars(at, at, self.radius)
        };
        let shut = || self.roof_over(at).filter(|_| !self.is_enterable(at));
        let off = (self.on_table(at).distance(at) > CONTACT).then_some(Obstacle::OffTable);
        let piece = || (0..self.goings.len()).find(bars).or_else(shut);
        off.or_else(|| piece().map(Obstacle::Piece))
    }

    /// The cost of a straight line; infinite if it is barred. Where pieces overlap, the worst rate
    /// counts.
    pub fn cost(&self, from: DVec2, to: DVec2) -> f64 {
        self.cost_past(&self.hindrances, from, to)
    }

    /// The cost of a straight line that meets no hindrances but these.
    fn cost_past(&self, hindrances: &[Hindrance], from: DVec2, to: DVec2) -> f64 {
        if self.on_table(to).distance_squared(to) > CONTACT * CONTACT {
            return f64::INFINITY;
        }
        let low = from.min(to);
        let high = from.max(to);
        let length = from.distance(to);
        let mut cost = length;
        // Most lines cross at most one piece, and keeping that one apart saves an allocation.
        let mut latest: Option<SlowStretch> = None;
        let mut earlier = Vec::new();
        for hindrance in hindrances {
            if !hindrance.reaches(low, high) {
                continue;
            }
            let footprint = &self.obstructions[hindrance.piece];
            let Going::Open { rate, enter, leave } = hindrance.going else {
                if footprint.bars(from, to, self.radius) {
                    return f64::INFINITY;
                }
                continue;
            };
            if !footprint.is_near(from, to, CONTACT) {
                continue;
            }
            let mut cross = |(start, end): (f64, f64)| {
                if start > length || end <= 0.0 {
                    return;
                }
                let entry_toll = if start > 0.0 { enter } else { 0.0 };
                let exit_toll = if end <= length { leave } else { 0.0 };
                cost += entry_toll + exit_toll;
                let stretch = SlowStretch {
                    start: start.max(0.0),
                    end: end.min(length),
                    extra_rate: rate - 1.0,
                };
                if let Some(previous) = latest.replace(stretch) {
                    earlier.push(previous);
                }
            };
            match footprint.encounter(from, to) {
                Encounter::Outside => {}
                Encounter::Inside => cross((f64::NEG_INFINITY, f64::INFINITY)),
                Encounter::Unsure => footprint.spans(Line::between(from, to)).for_each(cross),
            }
        }
        match latest {
            Some(only) if earlier.is_empty() => cost + (only.end - only.start) * only.extra_rate,
            None => cost,
            Some(last) => {
                earlier.push(last);
                cost + extra_cost(&earlier)
            }
        }
    }

    pub fn cost_among(&self, crowd: &Crowd, from: DVec2, to: DVec2) -> f64 {
        if crowd.bars(from, to) {
            f64::INFINITY
        } else {
            self.cost(from, to)
        }
    }

    pub fn cost_along(&self, crowd: &Crowd, points: &[DVec2]) -> f64 {
        points
            .windows(2)
            .map(|leg| self.cost_among(crowd, leg[0], leg[1]))
            .sum()
    }

    /// The cheapest way to a goal; if there is none, to the place that is nearest to it.
    pub fn way(&self, from: DVec2, goal: Goal, crowd: &Crowd) -> Way {
        if self.is_at(goal, from) {
            return Way {
                points: vec![from],
                cost: 0.0,
                arrives: true,
            };
        }
        let straight = self
            .nearest_at(goal, from)
            .map(|to| (to, self.cost_among(crowd, from, to)));
        if let Some((to, cost)) = straight.filter(|&(to, cost)| cost <= from.distance(to) + CONTACT)
        {
            return Way {
                points: vec![from, to],
                cost,
                arrives: true,
            };
        }
        let (rough, arrives) = self.search(from, goal, crowd);
        let points = self.relax(rough, arrives.then_some(goal), crowd);
        Way {
            cost: self.cost_along(crowd, &points),
            points,
            arrives,
        }
    }

    /// As much of a way as a budget pays for, to a place where the move `may_end`.
    ///
    /// A way may run along the side of something that can be climbed, with the base half on it.
    /// Rather than give all that up, the move then steps aside at its end.
    pub fn stop(
        &self,
        way: &Way,
        budget: f64,
        crowd: &Crowd,
        may_end: impl Fn(DVec2) -> bool,
    ) -> Vec<DVec2> {
        const STEP: f64 = 0.25;
        let plain = self.shorten(way, budget, &may_end);
        let furthest = budget.min(way.cost);
        let aside = |part: Way| {
            let [.., before, end] = part.points[..] else {
                return None;
            };
            let across = (end - before).try_normalize()?.perp() * (self.radius + 2.0 * CONTACT);
            let paid = |to: DVec2| part.cost + self.cost_among(crowd, end, to) <= budget;
            let to = [end + across, end - across]
                .into_iter()
                .find(|&to| paid(to) && may_end(to))?;
            Some([part.points, vec![to]].concat())
        };
        let shorter = (0..24).map(|back| furthest - STEP * f64::from(back));
        let mut worthwhile = shorter.take_while(|&cost| cost > plain.cost + 3.0 * self.radius);
        worthwhile
            .find_map(|cost| aside(self.shorten(way, cost, |_| true)))
            .unwrap_or(plain.points)
    }

    /// Like [`Self::stop`], but the end only ever moves back along the way.
    pub fn shorten(&self, way: &Way, budget: f64, may_end: impl Fn(DVec2) -> bool) -> Way {
        const BACK: f64 = 0.04;
        let mut points = self.cut(&way.points, budget, &Crowd::default());
        while let [.., before, end] = &mut points[..]
            && !may_end(*end)
        {
            *end = end.move_towards(*before, BACK);
            if end == before {
                points.pop();
            }
        }
        let arrives = way.arrives && points.last() == way.points.last();
        Way {
            cost: self.cost_along(&Crowd::default(), &points),
            points,
            arrives,
        }
    }

    /// The corners of a move as far as a budget pays for them and nothing bars them.
    fn cut(&self, corners: &[DVec2], budget: f64, crowd: &Crowd) -> Vec<DVec2> {
        let mut points = vec![corners[0]];
        let mut left = budget;
        for leg in corners.windows(2) {
            let cost = self.cost_among(crowd, leg[0], leg[1]);
            if cost > left + CONTACT {
                points.push(self.furthest_paid(leg[0], leg[1], left, crowd));
                break;
            }
            points.push(leg[1]);
            left -= cost;
        }
        points
    }

    /// How far a budget gets a model along a straight line that it does not pay for in full.
    fn furthest_paid(&self, from: DVec2, to: DVec2, budget: f64, crowd: &Crowd) -> DVec2 {
        let crowd = crowd.along(&[from, to], CONTACT);
        let mut hindrances = self.hindrances.clone();
        hindrances.retain(|hindrance| hindrance.reaches(from.min(to), from.max(to)));
        let mut share = 0.0;
        let mut step = 1.0;
        for _ in 0..20 {
            step /= 2.0;
            let end = from.lerp(to, share + step);
            let is_paid = from.distance(end) <= budget
                && !crowd.bars(from, end)
                && self.cost_past(&hindrances, from, end) <= budget;
            if is_paid {
                share += step;
            }
        }
        from.lerp(to, share)
    }

    /// The cost from everywhere to a piece, with no models in the way. Built once, then shared.
    pub fn field(&self, piece: usize) -> Arc<Field> {
        let build = || Arc::new(Field::new(self, Goal::Piece(piece)));
        self.fields[piece].get_or_init(build).clone()
    }
}

/// The part of a straight line that is inside one piece, as distances along the line.
#[derive(Clone, Copy)]
struct SlowStretch {
    start: f64,
    end: f64,
    /// What each inch costs beyond an inch of clear ground.
    extra_rate: f64,
}

/// What some stretches add to a line's cost. Where they overlap, the worst rate counts.
fn extra_cost(stretches: &[SlowStretch]) -> f64 {
    let mut cuts: Vec<f64> = stretches
        .iter()
        .flat_map(|stretch| [stretch.start, stretch.end])
        .collect();
    cuts.sort_by(f64::total_cmp);
    let extra = |cut: &[f64]| {
        let over = stretches
            .iter()
            .filter(|stretch| stretch.start <= cut[0] && stretch.end >= cut[1]);
        (cut[1] - cut[0]) * over.fold(0.0, |worst, stretch| stretch.extra_rate.max(worst))
    };
    cuts.windows(2).map(extra).sum()
}
