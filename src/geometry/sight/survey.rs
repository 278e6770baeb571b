//! Sight from many places: the whole table, and the shortest step to a better view.

use std::f64::consts::TAU;

use rayon::prelude::*;

use super::target::Target;
use super::{Scene, Verdict};
use crate::geometry::movement::{Leg, Limits, Reach, Track};
use crate::geometry::{Body, DVec2, Length, Model, Point, Terrain};

const MOST_SPOTS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// What the model sees of another at each spot.
    Sees,
    /// What another at each spot sees of the model.
    SeenFrom,
}

/// A move after which a shooter sees its target better.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub track: Track,
    pub to: Point,
    pub visible: f64,
}

/// Every point of a grid, on every floor, at which a body could stand.
pub fn standing_spots(terrain: &Terrain, body: Body, step: Length) -> Result<Vec<Point>, String> {
    let too_many =
        || "that grid is over the limit of 1 million spots; take a longer step".to_owned();
    if step <= Length::ZERO {
        return Err("the grid's step must be above zero".into());
    }
    let cells = (terrain.size() / step.as_inches()).floor();
    if cells.element_product().max(cells.max_element()) > MOST_SPOTS as f64 {
        return Err(too_many());
    }
    let ground = &terrain.ground(body);
    let cells = cells.as_uvec2();
    let row = |y: u32| {
        let floors = (0..=cells.x)
            .flat_map(move |x| ground.floors(DVec2::new(x.into(), y.into()) * step.as_inches()));
        floors.filter(|&at| ground.stand(at).is_ok())
    };
    let spots: Vec<Point> = (0..=cells.y).into_par_iter().flat_map_iter(row).collect();
    if spots.len() > MOST_SPOTS {
        Err(too_many())
    } else {
        Ok(spots)
    }
}

impl Scene<'_> {
    /// The visible share between a model and another one moved to each of some spots, on rayon's
    /// threads.
    pub fn survey(
        self,
        model: Model,
        direction: Direction,
        other: Model,
        spots: &[Point],
    ) -> Vec<f64> {
        let eye = self.eye(model);
        let target = Target::of(model, self);
        let at = |&spot: &Point| match direction {
            Direction::Sees => Target::of(other.moved_to(spot), self).visible(self, eye),
            Direction::SeenFrom => target.visible(self, self.eye(other.moved_to(spot))),
        };
        spots.par_iter().map(at).collect()
    }

    /// The cheapest move within some limits after which the verdict is better. It ends where `free`
    /// allows.
    pub fn better_step(
        self,
        from: Model,
        to: Model,
        limits: &Limits,
        free: impl Fn(Point) -> bool,
    ) -> Option<Step> {
        const HALVINGS: usize = 7;
        let ground = self.terrain.ground(from.body);
        let verdict = self.verdict(from, to);
        if verdict == Verdict::Clear || ground.stand(from.at).is_err() {
            return None;
        }
        let better = |at: Point| {
            self.verdict(from.moved_to(at), to) > verdict && free(at) && ground.stand(at).is_ok()
        };
        let reach = Reach::new(ground.clone(), from.at, limits.clone());
        let (route, _) = reach
            .spots()
            .filter(|spot| better(spot.at))
            .find_map(|spot| reach.route(spot.at))?;
        let mut best = ground.follow(limits.gait, from.at, &route).ok()?;

        // The search's spots are half an inch apart, so close in: fan out from the last turn, and
        // along each way that works, back off for as long as it still does.
        let (last, earlier) = route.split_last()?;
        let turn = earlier.last().map_or(from.at, |leg| leg.to);
        let length = turn.plan().distance(last.to.plan());
        let straight_on = (last.to.plan() - turn.plan()).normalize_or_zero();
        for way in std::iter::once(straight_on).chain(bearings(72)) {
            let track = |distance: f64| {
                let to = ground
                    .nearest_floor((turn.plan() + way * distance).extend(last.to.z.as_inches()))
                    .filter(|&at| better(at))?;
                let route: Vec<Leg> = earlier
                    .iter()
                    .copied()
                    .chain([Leg { to, ..*last }])
                    .collect();
                ground.follow(limits.gait, from.at, &route).ok()
            };
            if track(length).is_none() {
                continue;
            }
            let mut short = 0.0;
            let mut long = length;
            for _ in 0..HALVINGS {
                let middle = (short + long) / 2.0;
                match track(middle) {
                    Some(track) => {
                        if track.cost < best.cost {
                            best = track;
                        }
                        long = middle;
                    }
                    None => short = middle,
                }
            }
        }
        let end = best.end()?;
        Some(Step {
            visible: self.visible(from.moved_to(end), to),
            to: end,
            track: best,
        })
    }
}

/// Unit vectors that are spread evenly round a circle.
fn bearings(count: u32) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)))
}
