//! A referee's verdicts on sight, which take the place of the measured ones.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::geometry::sight::Verdict;

/// Each ruling is from a model at one point to a model at another, so it lapses when either moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SightRulings(Vec<(Point, Point, Verdict)>);

impl SightRulings {
    pub fn between(&self, from: Point, to: Point) -> Option<Verdict> {
        self.0
            .iter()
            .find(|&&(start, end, _)| (start, end) == (from, to))
            .map(|&(_, _, verdict)| verdict)
    }

    /// Records a ruling, or lifts it if there is no verdict.
    pub(super) fn set(&mut self, from: Point, to: Point, verdict: Option<Verdict>) {
        self.0.retain(|&(start, end, _)| (start, end) != (from, to));
        if let Some(verdict) = verdict {
            self.0.push((from, to, verdict));
        }
    }

    /// Forgets every ruling that is not between two of these places.
    pub fn keep_among(&mut self, places: &[Point]) {
        self.0
            .retain(|(from, to, _)| places.contains(from) && places.contains(to));
    }
}
