//! Pulls a route tight, as one would a string.

use super::Reach;
use crate::geometry::{CONTACT, DVec3};

const PASSES: usize = 2;
const HALVINGS: i32 = 5;

impl Reach {
    /// Shortens a line of points whose legs can all be laid, and returns its cost.
    pub(super) fn tighten(&self, points: &mut Vec<DVec3>) -> f64 {
        let price = |from, to| self.price(from, to).unwrap_or(f64::INFINITY);
        for _ in 0..PASSES {
            let mut i = 1;
            while i + 1 < points.len() {
                let before = points[i - 1];
                let after = points[i + 1];
                let through = |at| price(before, at) + price(at, after);
                let mut cost = through(points[i]);
                if price(before, after) <= cost + CONTACT / 10.0 {
                    points.remove(i);
                    continue;
                }
                // Straight in, then along either leg: one of them is free unless the turn is tight.
                for pull in [Pull::Inwards, Pull::Towards(before), Pull::Towards(after)] {
                    let start = points[i];
                    let mut share = 0.0;
                    let towards = pull.offset(before, start, after);
                    for halving in 1..=HALVINGS {
                        let further = share + 0.5_f64.powi(halving);
                        let Some(at) = self.ground.nearest_floor(start + towards * further) else {
                            continue;
                        };
                        let tighter = through(at.vec());
                        if tighter < cost - CONTACT {
                            points[i] = at.vec();
                            cost = tighter;
                            share = further;
                        }
                    }
                }
                i += 1;
            }
        }
        points.windows(2).map(|leg| price(leg[0], leg[1])).sum()
    }
}

enum Pull {
    Inwards,
    Towards(DVec3),
}

impl Pull {
    /// The furthest that this pull may move a turning point, in plan.
    fn offset(&self, before: DVec3, turn: DVec3, after: DVec3) -> DVec3 {
        let goal = match self {
            Self::Towards(point) => point.truncate(),
            Self::Inwards => {
                let first = before.distance(turn);
                let second = turn.distance(after);
                before
                    .lerp(after, first / (first + second).max(CONTACT))
                    .truncate()
            }
        };
        (goal - turn.truncate()).clamp_length_max(1.0).extend(0.0)
    }
}
