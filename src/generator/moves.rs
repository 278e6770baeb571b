//! One step of the search: moving a lot, and judging what that changes.

use std::sync::Arc;

use super::arrangement::{Arrangement, Placed};
use super::balance;
use super::site::between;
use super::standing::{Pose, Standing};
use super::survey::Survey;
use crate::content::Map;
use crate::engine::SeededRng;
use crate::geometry::DVec2;

/// An arrangement, and what is wrong with it.
#[derive(Clone)]
pub struct Judged<'a> {
    pub arrangement: Arrangement<'a>,
    pub survey: Survey,
    ground_fault: f64,
    sight_fault: f64,
}

impl<'a> Judged<'a> {
    pub fn new(arrangement: Arrangement<'a>, survey: Survey) -> Self {
        Self {
            ground_fault: balance::of_ground(&arrangement),
            sight_fault: balance::of_sight(&survey),
            arrangement,
            survey,
        }
    }

    pub fn fault(&self) -> f64 {
        self.ground_fault + self.sight_fault
    }

    /// The table after one lot has moved. `None` if the move has no room, or is too poor to be
    /// worth judging by sight.
    pub fn with_a_move(&self, tolerance: f64, rng: &mut SeededRng) -> Option<Self> {
        /// The most of the fault in sight that one move is expected to mend.
        const HOPE: f64 = 0.2;
        let index = (rng.share() * self.arrangement.placed.len() as f64) as usize;
        let old = self.arrangement.placed.get(index)?;
        let wish = self.some_move(old, rng);
        let new = self.arrangement.fit(&old.lot, wish, Some(index))?;
        if new.pose == old.pose {
            return None;
        }
        let mut arrangement = self.arrangement.clone();
        let new = Arc::new(new);
        arrangement.placed[index] = new.clone();
        let ground_fault = balance::of_ground(&arrangement);
        if ground_fault > self.ground_fault + tolerance + HOPE * self.sight_fault {
            return None;
        }

        let map = Map::new(arrangement.file()).ok()?;
        let changed: Vec<&Standing> = old.clusters.iter().chain(&new.clusters).collect();
        let survey = self.survey.after(&changed, &map, arrangement.site);
        Some(Self {
            sight_fault: balance::of_sight(&survey),
            ground_fault,
            arrangement,
            survey,
        })
    }

    /// A nudge, a turn, a jump into an open lane, or a jump to anywhere.
    fn some_move(&self, placed: &Placed, rng: &mut SeededRng) -> Pose {
        const NUDGE: f64 = 1.75;
        let anywhere = self.arrangement.some_pose(&placed.lot, rng);
        let nudge = DVec2::from([(); 2].map(|()| between(&(-NUDGE..NUDGE), rng)));
        let nudged = placed.pose.at + nudge;
        match rng.share() {
            ..0.25 => Pose {
                at: nudged,
                ..placed.pose
            },
            ..0.4 => Pose {
                at: nudged,
                ..anywhere
            },
            ..0.7 => {
                let lane = rng.pick(&self.survey.open_lines()).copied();
                let Some([from, to]) = lane else {
                    return anywhere;
                };
                let along = (to - from).normalize_or_zero();
                let on_lane = from + along * (anywhere.at - from).dot(along);
                Pose {
                    at: on_lane - along.perp() * nudge.x,
                    ..anywhere
                }
            }
            _ => anywhere,
        }
    }
}
