//! How far either model would have to move to change the verdict.

use std::f64::consts::TAU;

use rayon::prelude::*;

use super::Situation;
use crate::geometry::sight::Verdict;
use crate::geometry::{DVec2, Length, Point};

/// A real tape measure is no better than this.
pub const TAPE_ERROR: Length = Length::from_inches(0.125);

/// The distances that are tried, in inches, until one changes the verdict.
const RINGS: [f64; 10] = [0.0625, 0.125, 0.25, 0.375, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0];
const BEARINGS: u32 = 16;

/// The nearest other place for either model that changes the shooter's verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margin {
    /// 0 for the shooter, and 1 for the target.
    pub party: usize,
    pub to: Point,
    pub distance: Length,
    pub verdict: Verdict,
}

impl Margin {
    pub const FURTHEST: Length = Length::from_inches(RINGS[RINGS.len() - 1]);

    /// The other verdict, if a slip of the tape could give it.
    pub fn close_call(self) -> Option<Verdict> {
        (self.distance <= TAPE_ERROR).then_some(self.verdict)
    }
}

/// A direction in which one of the models may move.
#[derive(Clone, Copy)]
struct Way {
    party: usize,
    /// Radians anticlockwise from the line between the models.
    angle: f64,
}

impl Situation {
    /// `None` if no move within [`Margin::FURTHEST`] was found, or if hexes decide. A model keeps its
    /// facing, and moves only to where it could stand.
    pub fn margin(&self) -> Option<Margin> {
        if self.judge.goes_by_hexes() {
            return None;
        }
        let models = self.models();
        let columns = self.columns();
        let scene = self.scene(&columns, 0);
        let verdict = self.verdict_with(scene, models[0], models[1]);
        let grounds = models.map(|model| self.judge.ground(&self.map, model.body));
        let is_misplaced = self
            .parties
            .each_ref()
            .map(|party| self.warning(party).is_some());
        let ahead = (models[1].at.plan() - models[0].at.plan()).normalize_or(DVec2::X);

        let change = |Way { party, angle }: Way, distance: f64| {
            let offset = DVec2::from_angle(angle).rotate(ahead) * distance;
            let ground = &grounds[party];
            let to = ground.settle(Point::near(models[party].at.vec() + offset.extend(0.0)));
            let mut moved = models;
            moved[party].at = to;
            if !is_misplaced[party] && (ground.stand(to).is_err() || moved[0].overlaps(moved[1])) {
                return None;
            }
            let other = self.verdict_with(scene.in_haste(), moved[0], moved[1]);
            (other != verdict).then_some(Margin {
                party,
                to,
                distance: Length::from_inches(distance),
                verdict: other,
            })
        };
        let shortest = |way: Way, mut short: f64, mut long: f64| {
            const PRECISION: f64 = 0.004;
            let mut margin = change(way, long)?;
            while long - short > PRECISION {
                let middle = short.midpoint(long);
                match change(way, middle) {
                    Some(shorter) => (margin, long) = (shorter, middle),
                    None => short = middle,
                }
            }
            Some((way, margin))
        };
        let best_of = |ways: &[Way], short: f64, long: f64| {
            let found = ways
                .par_iter()
                .filter_map(|&way| shortest(way, short, long));
            found.min_by_key(|(_, margin)| margin.distance)
        };

        let step = TAU / f64::from(BEARINGS);
        let angles = (0..BEARINGS).map(|bearing| step * f64::from(bearing));
        let ways: Vec<Way> = angles
            .flat_map(|angle| [0, 1].map(|party| Way { party, angle }))
            .collect();
        let mut rings = [0.0].into_iter().chain(RINGS).zip(RINGS);
        let (way, margin) = rings.find_map(|(short, long)| best_of(&ways, short, long))?;
        let beside = [-0.5, -0.25, 0.25, 0.5].map(|share| Way {
            angle: way.angle + step * share,
            ..way
        });
        let better = best_of(&beside, 0.0, margin.distance.as_inches());
        Some(better.map_or(margin, |(_, better)| better))
    }
}
