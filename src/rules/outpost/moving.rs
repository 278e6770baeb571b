//! A unit's move. A command holds its whole way, so the search that proposes ways is free to
//! change.

use std::sync::Arc;

use super::layout::{Flood, Layout, Post, Stride};
use super::{Battle, Event, Land, Status, Step};
use crate::content::Map;
use crate::engine::{Command, FollowsAgenda, Itinerary, PieceId, Refusal, Trip};
use crate::geometry::movement::{Descent, Leg, Route};
use crate::geometry::overland::{Crowd, Goal};
use crate::geometry::{Body, DVec2, Length, Point};

/// By how much a cost may be over, or a way too tight, through rounding.
const ROUNDING: f64 = 0.002;
const MOST_LEGS: usize = 200;

/// Says what a way costs, which is infinite if it is barred.
type Pricer<'a> = Box<dyn Fn(&[DVec2]) -> f64 + 'a>;

#[derive(Clone, Debug)]
pub struct March {
    pub unit: PieceId,
    pub way: Vec<DVec2>,
    pub end: Post,
    pub cost: f64,
    pub hazards: usize,
}

/// A place where a move could end.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub at: DVec2,
    /// The cell of the grid that it is in.
    pub cell: usize,
    /// Whether getting there means entering Hazardous terrain.
    pub risky: bool,
}

/// How one unit meets the table, as things stand.
pub struct Walk {
    layout: Arc<Layout>,
    pub from: Post,
    pub budget: f64,
    heavy: bool,
    enemies: Vec<Post>,
    /// The hexes that the enemies take up.
    held: Vec<usize>,
}

impl Walk {
    fn is_open(&self, stride: &Stride) -> bool {
        !(self.heavy && stride.ruins || self.held.contains(&stride.to))
    }

    fn flood(&self, budget: u16, wary: bool) -> Flood {
        let start = self.layout.cell_near(self.from.at);
        self.layout.flood(start, budget, |stride| {
            self.is_open(stride) && !(wary && stride.risky)
        })
    }

    fn crowd(&self, body: Body) -> Crowd {
        Crowd::around(
            body.at(self.from.model.at),
            self.enemies.iter().map(|enemy| enemy.model),
        )
    }

    fn pricer(&self) -> Pricer<'_> {
        if self.layout.hexes {
            let leg_cost = |leg: &[DVec2]| {
                let from = self.layout.cell_at(leg[0])?;
                let to = self.layout.cell_at(leg[1])?;
                self.layout.cells[from]
                    .strides
                    .iter()
                    .find(|stride| stride.to == to && self.is_open(stride))
                    .map(|stride| f64::from(stride.cost))
            };
            return Box::new(move |way| {
                way.windows(2)
                    .map(|leg| leg_cost(leg).unwrap_or(f64::INFINITY))
                    .sum()
            });
        }
        let body = Body::round(
            self.from.model.body.shape().width() - Length::from_inches(ROUNDING),
            self.from.model.body.height,
        );
        let land = self.layout.land(body, self.heavy, 0.0);
        let crowd = self.crowd(body);
        Box::new(move |way| land.cost_along(&crowd, way))
    }

    /// The cheapest way to a place, or one that keeps out of Hazardous terrain if the unit can
    /// afford that.
    pub fn way_to(&self, to: DVec2) -> Option<Vec<DVec2>> {
        let layout = &self.layout;
        let body = self.from.model.body;
        let search = |wary: bool| {
            if !layout.hexes {
                let land = layout.land(body, self.heavy, if wary { self.budget } else { 0.0 });
                return Some(land.way(self.from.at, Goal::Point(to), &self.crowd(body)))
                    .filter(|way| way.arrives)
                    .map(|way| way.points);
            }
            let end = layout.cell_at(to)?;
            let near = self.flood(self.budget as u16, wary);
            let flood = if near.ways[end].is_some() || wary {
                near
            } else {
                self.flood(u16::MAX, false)
            };
            flood.ways[end]?;
            let back = |&cell: &usize| {
                flood.ways[cell]
                    .filter(|way| way.cost > 0)
                    .map(|way| usize::from(way.previous))
            };
            let mut way: Vec<DVec2> = std::iter::successors(Some(end), back)
                .map(|cell| layout.cells[cell].centre)
                .collect();
            way.reverse();
            Some(way)
        };
        let cheapest = search(false)?;
        let safer = (layout.hazards(&cheapest) > 0)
            .then(|| search(true))
            .flatten();
        safer
            .filter(|way| self.pricer()(way) <= self.budget + ROUNDING)
            .or(Some(cheapest))
    }

    /// Places that the unit can get to with no search: every hex in reach, or by free measurement
    /// those of `wished` and of a fan of places that a straight line leads to.
    pub fn stops(&self, towards: DVec2, wished: impl Iterator<Item = DVec2>) -> Vec<Stop> {
        if self.layout.hexes {
            let all = self.flood(self.budget as u16, false);
            let cells = &self.layout.cells;
            let risks = all
                .reached
                .iter()
                .any(|&cell| cells[cell].strides.iter().any(|stride| stride.risky));
            let safe = risks.then(|| self.flood(self.budget as u16, true));
            let stop = |&cell: &usize| Stop {
                at: cells[cell].centre,
                cell,
                risky: safe.as_ref().is_some_and(|safe| safe.ways[cell].is_none()),
            };
            return all.reached.iter().skip(1).map(stop).collect();
        }

        let from = self.from.at;
        let price = self.pricer();
        let ahead = (towards - from).normalize_or(DVec2::Y) * self.budget;
        let turned = |turn: u8| {
            DVec2::from_angle(f64::from(turn) * std::f64::consts::TAU / 16.0).rotate(ahead)
        };
        let fan = (0..16)
            .map(turned)
            .flat_map(|way| [1.0, 0.75, 0.5, 0.25].map(|share| from + way * share));
        let near = wished
            .filter(|at| at.distance(from) <= self.budget)
            .chain(fan);
        near.filter(|&to| price(&[from, to]) <= self.budget + ROUNDING / 2.0)
            .map(|to| Stop {
                at: to,
                cell: self.layout.cell_near(to),
                risky: self.layout.hazards(&[from, to]) > 0,
            })
            .collect()
    }

    /// The place where the unit stands.
    pub fn here(&self) -> Stop {
        Stop {
            at: self.from.at,
            cell: self.layout.cell_near(self.from.at),
            risky: false,
        }
    }

    /// The move to one of [`Self::stops`].
    pub fn to_stop(&self, stop: DVec2) -> Option<Command> {
        if self.layout.hexes {
            self.way_to(stop).map(|way| command(&way))
        } else {
            Some(command(&[self.from.at, stop]))
        }
    }

    /// Whether a place is in reach. By free measurement it errs a little towards no.
    pub fn reach(&self) -> Box<dyn Fn(DVec2) -> bool + '_> {
        if self.layout.hexes {
            let flood = self.flood(self.budget as u16, false);
            return Box::new(move |at| {
                self.layout
                    .cell_at(at)
                    .is_some_and(|cell| flood.ways[cell].is_some())
            });
        }
        let land = self.layout.land(self.from.model.body, self.heavy, 0.0);
        let spread = land.spread(self.from.at, self.budget, &self.crowd(self.from.model.body));
        Box::new(move |at| {
            at.distance(self.from.at) <= self.budget && spread.cost(&land, at) <= self.budget
        })
    }
}

/// The cheapest way for infantry, with nothing else on the table.
pub fn path(map: &Arc<Map>, trip: Trip) -> Result<Itinerary, String> {
    let layout = Arc::new(Layout::new(map.clone(), Land::all_on(map), !trip.freely));
    let stand = |at: Point, name: &str| {
        let footing = layout.footing(trip.body, false, false, at.plan());
        footing.map_err(|why| {
            format!(
                "a model cannot stand at the {name}: {}",
                why.explain(map.file.units)
            )
        })
    };
    let from = layout.post(trip.body, false, stand(trip.from, "start")?);
    let to = stand(trip.to, "end")?;
    let walk = Walk {
        layout,
        from,
        budget: 0.0,
        heavy: false,
        enemies: Vec::new(),
        held: Vec::new(),
    };
    let way = walk.way_to(to.plan()).ok_or("no way leads there")?;
    let cost = walk.pricer()(&way);
    let mover = if trip.freely {
        "for infantry, measured freely"
    } else {
        "for infantry, on hexes"
    };
    let itinerary = Itinerary::through(map.terrain.drape(&way), Length::from_inches(cost), mover);
    Ok(Itinerary {
        hexes: (!trip.freely).then_some(cost as u32),
        ..itinerary
    })
}

fn command(way: &[DVec2]) -> Command {
    Command::Move(
        way.iter()
            .skip(1)
            .map(|at| Leg {
                to: Point::near(at.extend(0.0)),
                descent: Descent::Climb,
            })
            .collect(),
    )
}

impl Battle {
    pub(super) fn walk(&self, unit: PieceId) -> Option<Walk> {
        let layout = self.layout().clone();
        let from = self.post(unit)?;
        let kind = self.kind(unit);
        let enemies: Vec<Post> = self
            .standing(self.owner(unit).other())
            .filter_map(|id| self.post(id))
            .collect();
        let held = enemies
            .iter()
            .flat_map(Post::hexes)
            .filter_map(|hex| layout.grid.index(hex))
            .collect();
        Some(Walk {
            layout,
            from,
            budget: kind.movement().into(),
            heavy: kind.is_heavy(),
            enemies,
            held,
        })
    }

    /// The command that takes a unit to a place by the best way, however long that is.
    pub fn move_to(&self, unit: PieceId, to: DVec2) -> Result<Command, Refusal> {
        let walk = self.walk(unit).ok_or(Refusal::NotAsked)?;
        self.footing(unit, to, &self.posts())?;
        walk.way_to(to)
            .map(|way| command(&way))
            .ok_or(Refusal::rule("no way leads there"))
    }

    pub(super) fn plan_move(&self, unit: PieceId, route: &Route) -> Result<March, Refusal> {
        let walk = self.walk(unit).ok_or(Refusal::NotAsked)?;
        let last = route
            .last()
            .filter(|_| route.len() <= MOST_LEGS)
            .ok_or(Refusal::rule(
                "a move must go somewhere, in at most 200 legs",
            ))?;
        let end = self.footing(unit, last.to.plan(), &self.posts())?;
        let mut way: Vec<DVec2> = [walk.from.at]
            .into_iter()
            .chain(route.iter().map(|leg| leg.to.plan()))
            .collect();
        way.dedup();
        let cost = walk.pricer()(&way);
        let barred = if self.terms.hexes {
            "each step must be to the next hex, and not into an enemy or terrain that it cannot enter"
        } else {
            "an enemy, or terrain that it cannot enter, is in the way"
        };
        Refusal::unless(cost.is_finite(), barred)?;
        if cost > walk.budget + ROUNDING {
            return Err(if self.terms.hexes {
                Refusal::rule(format!(
                    "that costs {cost} Movement, and it has {}",
                    walk.budget
                ))
            } else {
                Refusal::TooFar {
                    by: Length::from_inches(cost - walk.budget),
                }
            });
        }
        if self.terms.hexes {
            for at in &mut way {
                *at = walk.layout.cells[walk.layout.cell_near(*at)].centre;
            }
        }
        Ok(March {
            unit,
            hazards: walk.layout.hazards(&way),
            way,
            end,
            cost,
        })
    }

    pub(super) fn march(&mut self, march: March) {
        let March {
            unit,
            way,
            end,
            cost,
            hazards,
        } = march;
        self[unit].status = Status::Standing(end.model.at);
        self[unit].moved = true;
        let way = way
            .into_iter()
            .map(|at| Point::near(at.extend(0.0)))
            .collect();
        self.tell(Event::Moved {
            unit,
            way,
            cost: Length::from_inches(cost),
        });
        self.then(vec![Step::Hazard(unit); hazards]);
    }
}
