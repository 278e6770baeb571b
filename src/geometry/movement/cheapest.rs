//! The cheapest way to a goal, however long, by a search that heads for it.

use std::sync::Arc;

use super::flood::{Flood, Shortcuts};
use super::{Descent, Gait, Ground, Limits, Obstacle, Reach, Track};
use crate::geometry::{DVec3, Point};

/// The search goes on for this many inches past the first way that arrives, since a way that looks
/// a little dearer may be cheaper once it is pulled tight.
const DOUBT: f64 = 0.25;
/// Routes are drawn to at most so many of the goals that look cheapest.
const MOST_DRAWN: usize = 12;

impl Ground {
    /// The cheapest way on foot between two points.
    pub fn cheapest(
        self: &Arc<Self>,
        from: Point,
        to: Point,
        descent: Descent,
    ) -> Result<Track, Obstacle> {
        self.stand(to)?;
        self.cheapest_to_any(from, &[to], descent)
    }

    /// The cheapest way on foot from a point to any of some goals.
    pub fn cheapest_to_any(
        self: &Arc<Self>,
        from: Point,
        goals: &[Point],
        descent: Descent,
    ) -> Result<Track, Obstacle> {
        if goals.is_empty() {
            return Err(Obstacle::NoWay);
        }
        let places: Vec<DVec3> = goals.iter().map(|goal| goal.vec()).collect();
        let low = places.iter().copied().fold(DVec3::MAX, DVec3::min);
        let mut high = places.iter().copied().fold(DVec3::MIN, DVec3::max);
        if descent != Descent::Climb {
            high.z = f64::INFINITY;
        }
        let ahead = |at: DVec3| at.distance(at.clamp(low, high));
        let limits = Limits::new(Gait::Walk, descent, Limits::ENDLESS);
        let mut flood = Flood::new(self, from.vec(), &limits, Shortcuts::Anywhere, &ahead);

        // The cost of the cheapest way to each goal that has been laid so far.
        let mut costs = vec![f64::INFINITY; goals.len()];
        if let [only] = places[..]
            && let Some(straight) = flood.visits.onward(self, &limits, None, only)
        {
            costs[0] = straight.cost;
        }
        let mut least = costs[0];
        let radius = self.joining_radius();
        while let Some(node) = flood.advance(least + DOUBT) {
            let at = self.node(node).at;
            if at.distance(at.clamp(low, high).with_z(at.z)) > radius {
                continue;
            }
            let visit = *flood.visits.to(Some(node));
            for (&place, cost) in places.iter().zip(&mut costs) {
                let away = place.truncate().distance(at.truncate());
                if away <= radius
                    && visit.cost + away < cost.min(least + DOUBT)
                    && let Some(arrival) = flood.visits.onward(self, &limits, Some(node), place)
                {
                    *cost = cost.min(arrival.cost);
                    least = least.min(arrival.cost);
                }
            }
        }

        let mut likely: Vec<(f64, Point)> = costs.into_iter().zip(goals.iter().copied()).collect();
        likely.retain(|&(cost, _)| cost.is_finite());
        likely.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        let reach = Reach {
            visits: flood.visits,
            ground: self.clone(),
            limits,
        };
        let drawn = likely.iter().take(MOST_DRAWN);
        let (route, _) = drawn
            .filter_map(|&(_, goal)| reach.route(goal))
            .min_by_key(|&(_, cost)| cost)
            .ok_or(Obstacle::NoWay)?;
        self.follow(Gait::Walk, from, &route)
    }
}
