//! A move that cannot get to its goal, and ends as near to it as it can. Lengths are in inches.
//!
//! The nearest place need not lie on the cheapest way, which may begin with a detour. A search over
//! the lattice finds the likely places, and the end of the move then slides from each until it gets
//! no nearer.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use super::{Crowd, Goal, Overland, Way};
use crate::geometry::DVec2;

/// Places whose distances differ by less than this are equally near. It is half a millimetre.
pub(super) const EQUALLY_NEAR: f64 = 0.02;
/// How many places of the lattice an end slides from, each in a different hollow.
const MOST_STARTS: usize = 3;
/// Each round slides the end by this much.
const SLIDES: [f64; 5] = [0.4, 0.2, 0.1, 0.04, 0.015];
const MOST_SLIDES: usize = 6;
const DIRECTIONS: usize = 16;

/// The directions in which an end may slide, as turns from straight at the goal.
static TURNS: LazyLock<[DVec2; DIRECTIONS]> = LazyLock::new(|| {
    std::array::from_fn(|direction| DVec2::from_angle(TAU * direction as f64 / DIRECTIONS as f64))
});

/// What one model may do on its way to a goal.
pub struct Approach<'a> {
    pub land: &'a Overland,
    pub goal: Goal,
    pub crowd: &'a Crowd,
    pub budget: f64,
    /// Whether the move may end at a place.
    pub may_end: &'a dyn Fn(DVec2) -> bool,
}

impl Approach<'_> {
    /// The corners of the move that ends nearest to the goal, in a straight line. `cheapest` is the
    /// cheapest way there, which the move keeps to unless another place is nearer.
    pub fn nearest(&self, cheapest: &Way) -> Vec<DVec2> {
        let from = cheapest.points[0];
        let mut best = self
            .land
            .stop(cheapest, self.budget, self.crowd, self.may_end);
        let nearest_conceivable = (self.land.distance_to(self.goal, from) - self.budget).max(0.0);
        if self.shortfall(&best) <= nearest_conceivable + EQUALLY_NEAR {
            return best;
        }
        let mut starts = vec![vec![from], best.clone()];
        let to_beat = self
            .shortfall(&best)
            .min(self.land.distance_to(self.goal, from));
        starts.extend(self.likely_moves(from, to_beat));
        starts.dedup();
        let within_reach = self.crowd.along(&[from; 2], self.budget + 2.0 * SLIDES[0]);
        for start in starts {
            let slid = self.slide(start.clone(), &within_reach);
            for candidate in [start, slid] {
                if self.shortfall(&candidate) < self.shortfall(&best) - EQUALLY_NEAR {
                    best = candidate;
                }
            }
        }
        best
    }

    /// How far from the goal a move ends.
    fn shortfall(&self, points: &[DVec2]) -> f64 {
        self.land.distance_to(self.goal, points[points.len() - 1])
    }

    /// Moves to those places of the lattice from which an end might slide nearer than `to_beat`.
    fn likely_moves(&self, from: DVec2, to_beat: f64) -> Vec<Vec<DVec2>> {
        let spread = self.land.spread(from, self.budget, self.crowd);
        let leeway = 1.5 * spread.cell();
        let mut to_beat = to_beat;
        let mut chosen: Vec<DVec2> = Vec::new();
        let mut moves = Vec::new();
        let limit = to_beat + leeway;
        for place in spread.places_by_nearness(self.land, self.goal, self.budget, limit) {
            if place.distance > to_beat + leeway || moves.len() == MOST_STARTS {
                break;
            }
            let apart = chosen
                .iter()
                .all(|other| other.distance(place.at) > 2.0 * leeway);
            if apart && (self.may_end)(place.at) {
                to_beat = to_beat.min(place.distance);
                chosen.push(place.at);
                let rough = spread.points_to(place.node);
                moves.push(self.land.relax(rough, None, self.crowd));
            }
        }
        moves
    }

    /// Slides the end of a move, by ever shorter steps, for as long as that brings it nearer.
    fn slide(&self, mut points: Vec<DVec2>, crowd: &Crowd) -> Vec<DVec2> {
        for by in SLIDES {
            for _ in 0..MOST_SLIDES {
                match self.nearer(&points, by, crowd) {
                    Some(nearer) => points = nearer,
                    None => break,
                }
            }
        }
        points
    }

    /// The best move whose end is about `by` from that of this one, if it is nearer to the goal.
    fn nearer(&self, points: &[DVec2], by: f64, crowd: &Crowd) -> Option<Vec<DVec2>> {
        let end = points[points.len() - 1];
        let to_beat = self.shortfall(points) - by / 100.0;
        let ahead = (self.land.nearest_at(self.goal, end)? - end).try_normalize()?;
        let so_far = self.land.pulled(points, crowd);
        let mut tries: Vec<(f64, Vec<DVec2>)> = Vec::new();
        for turn in &*TURNS {
            let aim = end + turn.rotate(ahead) * by;
            if self.land.distance_within(self.goal, aim, to_beat).is_none() {
                continue;
            }
            // What the budget does not pay for is cut off, so the end can slide along the limit of
            // its reach.
            let mut extended = so_far.clone();
            extended.extend_to(aim, self.land, crowd);
            let paid = self.land.cut(&extended.points, self.budget, crowd);
            tries.push((self.shortfall(&paid), paid));
        }
        tries.retain(|(shortfall, _)| *shortfall < to_beat);
        tries.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        tries
            .into_iter()
            .map(|(_, paid)| paid)
            .find(|paid| (self.may_end)(paid[paid.len() - 1]))
    }
}
