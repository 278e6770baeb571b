//! Makes a way over the lattice into the cheapest way near it.

use super::{Crowd, Goal, Going, Overland};
use crate::geometry::{DVec2, Line};

/// Each round slides the corners by this much, in inches.
const SLIDES: [f64; 6] = [0.8, 0.4, 0.2, 0.1, 0.04, 0.015];
const MOST_SWEEPS: usize = 4;
const GAIN: f64 = 1e-5;

/// A line of points that has no corner which saves nothing.
#[derive(Clone, Default)]
pub(super) struct Taut {
    pub points: Vec<DVec2>,
    /// The cost of the leg that ends at each point.
    costs: Vec<f64>,
}

impl Taut {
    pub fn extend_to(&mut self, next: DVec2, land: &Overland, crowd: &Crowd) {
        let last = self.points.last();
        let mut cost = last.map_or(0.0, |&last| land.cost_among(crowd, last, next));
        while let ([.., before, _], Some(earlier)) = (&self.points[..], self.costs.last())
            && let direct = land.cost_among(crowd, *before, next)
            && direct <= earlier + cost + GAIN
        {
            cost = direct;
            self.points.pop();
            self.costs.pop();
        }
        self.points.push(next);
        self.costs.push(cost);
    }
}

impl Overland {
    /// The cheapest way near a rough one. If there is a goal, the way's end slides along it.
    pub(super) fn relax(&self, rough: Vec<DVec2>, goal: Option<Goal>, crowd: &Crowd) -> Vec<DVec2> {
        let near = crowd.along(&rough, 3.0);
        let pulled = self.pull(&self.pull(&rough, &near), &near);
        let mut points = self.with_borders(&pulled);
        for slide in SLIDES {
            // A corner that has stayed put is tried again only once a neighbour has moved.
            let mut is_settled = vec![false; points.len() + 1];
            for _ in 0..MOST_SWEEPS {
                for corner in 1..points.len() {
                    if !std::mem::replace(&mut is_settled[corner], true)
                        && self.slide(&mut points, corner, slide, goal, &near)
                    {
                        is_settled[corner - 1..=corner + 1].fill(false);
                    }
                }
            }
        }
        let points = self.rounded(&self.rounded(&self.pull(&points, &near), &near), &near);
        // A corner that has slid far may have met a model that was left out.
        let whole = |points: &Vec<DVec2>| self.cost_along(crowd, points).is_finite();
        [points, pulled].into_iter().find(whole).unwrap_or(rough)
    }

    /// The same points without the corners that save nothing.
    pub fn pull(&self, points: &[DVec2], crowd: &Crowd) -> Vec<DVec2> {
        self.pulled(points, crowd).points
    }

    pub(super) fn pulled(&self, points: &[DVec2], crowd: &Crowd) -> Taut {
        let mut taut = Taut::default();
        for &next in points {
            taut.extend_to(next, self, crowd);
        }
        taut
    }

    /// The same points with each sharp corner cut off, as far as that pays. No one corner can
    /// follow a curve.
    fn rounded(&self, points: &[DVec2], crowd: &Crowd) -> Vec<DVec2> {
        /// The cosine of a turn that is too slight to be worth it.
        const SLIGHT: f64 = 0.98;
        let mut all = points[..1].to_vec();
        for ahead in points[1..].windows(2) {
            let before = all[all.len() - 1];
            let at = ahead[0];
            let after = ahead[1];
            let sharp = Line::between(before, at)
                .along
                .dot(Line::between(at, after).along)
                < SLIGHT;
            let longest = before.distance(at).min(at.distance(after)).min(2.0);
            let cuts = (1..=8).map(|step| {
                [before, after].map(|end| at.move_towards(end, longest * 0.7_f64.powi(step)))
            });
            let pays = |&[from, to]: &[DVec2; 2]| {
                self.cost_among(crowd, from, to) < self.cost(from, at) + self.cost(at, to) - GAIN
            };
            match cuts.filter(|_| sharp).find(pays) {
                Some(cut) => all.extend(cut),
                None => all.push(at),
            }
        }
        all.extend(points[1..].last());
        all
    }

    /// The same points with a corner wherever the rate changes, so that the way can bend there.
    fn with_borders(&self, points: &[DVec2]) -> Vec<DVec2> {
        const APART: f64 = 0.05;
        let mut all = points[..1].to_vec();
        for leg in points.windows(2) {
            let line = Line::between(leg[0], leg[1]);
            let length = leg[0].distance(leg[1]);
            let slow = self
                .pieces()
                .filter(|(_, going)| matches!(*going, Going::Open { rate, .. } if rate > 1.0));
            let spans = slow
                .filter(|(footprint, _)| footprint.is_near(leg[0], leg[1], 0.0))
                .flat_map(|(footprint, _)| footprint.spans(line));
            let mut cuts: Vec<f64> = spans.flat_map(<[f64; 2]>::from).collect();
            cuts.retain(|cut| (APART..length - APART).contains(cut));
            cuts.sort_by(f64::total_cmp);
            all.extend(cuts.into_iter().map(|cut| line.at(cut)).chain([leg[1]]));
        }
        all
    }

    /// Moves one corner by about `by` if that makes the way cheaper. Returns whether it did.
    fn slide(
        &self,
        points: &mut [DVec2],
        corner: usize,
        by: f64,
        goal: Option<Goal>,
        crowd: &Crowd,
    ) -> bool {
        let before = points[corner - 1];
        let at = points[corner];
        let after = points.get(corner + 1).copied();
        // No leg costs less than its length, which rules most places out before both are laid.
        let cost_under = |at: DVec2, limit: f64| {
            let rest = after.map_or(0.0, |after| at.distance(after));
            if before.distance(at) + rest >= limit {
                return None;
            }
            let first = self.cost_among(crowd, before, at);
            if first + rest >= limit {
                return None;
            }
            let second = after.map_or(0.0, |after| self.cost_among(crowd, at, after));
            Some(first + second).filter(|&cost| cost < limit)
        };
        // The best place is often on a border, and only a step along that keeps to it.
        let border = self
            .pieces()
            .filter(|(footprint, _)| footprint.is_near(at, at, by))
            .map(|(footprint, _)| footprint.nearest_side(at))
            .find(|(rim, _)| rim.distance(at) < by)
            .map(|(_, along)| along);
        let ahead = Line::between(before, after.unwrap_or(at)).along;
        // A leg that grazes something stays clear of it if the corner slides along that leg.
        let legs = [before, after.unwrap_or(at)]
            .map(|end| (end - at).try_normalize().filter(|_| after.is_some()));
        // Exactly on the border, rounding would decide which side a leg is on.
        let beside = [1e-3, -1e-3].map(|lean| border.map(|along| along + along.perp() * lean));
        let ways = [beside, [Some(ahead), Some(ahead.perp())], legs]
            .into_iter()
            .flatten()
            .flatten();
        let places = ways.flat_map(|way| [at + way * by, at - way * by]);
        let places = places.filter_map(|place| {
            if after.is_some() {
                Some(place)
            } else {
                self.nearest_at(goal?, place)
            }
        });

        let mut least = cost_under(at, f64::INFINITY).unwrap_or(f64::INFINITY) - GAIN;
        let mut has_moved = false;
        for place in places {
            if let Some(cost) = cost_under(place, least) {
                least = cost;
                points[corner] = place;
                has_moved = true;
            }
        }
        has_moved
    }
}
