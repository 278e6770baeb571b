//! The routes on offer to a moving unit: those that avoid mines and free attacks come first.

use std::sync::{Arc, OnceLock};

use super::{Battle, HouseRules};
use crate::engine::PieceId;
use crate::geometry::movement::{Descent, Gait, Ground, Limits, Reach, Route};
use crate::geometry::{DVec3, Length, Model, Point};

pub struct Paths {
    start: Start,
    /// One search for each level of caution that makes a difference, the most careful first.
    reaches: Vec<Reach>,
    mines: Vec<AvoidableMine>,
    /// Whether the unit starts so close to a mine that any step wakes it.
    beside_mine: bool,
}

struct AvoidableMine {
    model: Model,
    /// The search that avoids every mine but this one, made when it is first needed.
    waking_only_this: OnceLock<Reach>,
}

/// What every search of one move has in common.
struct Start {
    ground: Arc<Ground>,
    model: Model,
    limits: Limits,
    house: HouseRules,
}

impl Start {
    /// Searches for routes that wake none of `mines`, and leave hand-to-hand with none of `guards`.
    fn search(&self, mines: Vec<Model>, guards: Vec<Model>) -> Reach {
        let mut limits = self.limits.clone();
        let model = self.model;
        let house = self.house;
        if !(mines.is_empty() && guards.is_empty()) {
            limits.allowed = Some(Arc::new(move |from: DVec3, to: DVec3| {
                let passes =
                    |mine: &Model| !mine.passed_closer(model, from, to, house.mine_trigger);
                let stays_by = |&guard: &Model| {
                    model.moved_to(Point::near(to)).distance(guard) <= house.hand_to_hand
                };
                mines.iter().all(passes) && guards.iter().all(stays_by)
            }));
        }
        Reach::new(self.ground.clone(), self.model.at, limits)
    }
}

impl Paths {
    pub fn new(
        battle: &Battle,
        unit: PieceId,
        from: Point,
        budget: Length,
        descent: Descent,
    ) -> Self {
        let model = battle[unit].model_at(from);
        let gait = battle[unit].gait();
        let house = battle.house();
        let within_reach = |mine: &Model| {
            let level = Point::new(mine.at.x, mine.at.y, from.z);
            gait == Gait::Walk && model.distance(mine.body.at(level)) < budget + house.mine_trigger
        };
        // A mine that is too close already goes off whichever way the unit goes.
        let (mines, too_close): (Vec<Model>, Vec<Model>) = battle
            .mines()
            .map(|(_, _, mine)| mine)
            .filter(within_reach)
            .partition(|&mine| model.distance(mine) >= house.mine_trigger);
        let guards: Vec<Model> = battle.guards(unit).map(|(_, guard)| guard).collect();

        let start = Start {
            ground: battle.ground(unit),
            model,
            limits: Limits::new(gait, descent, budget).facing(model.facing),
            house,
        };
        let mut reaches = Vec::new();
        if !guards.is_empty() {
            reaches.push(start.search(mines.clone(), guards));
        }
        if !mines.is_empty() {
            reaches.push(start.search(mines.clone(), Vec::new()));
        }
        reaches.push(start.search(Vec::new(), Vec::new()));
        let mines = mines
            .into_iter()
            .map(|model| AvoidableMine {
                model,
                waking_only_this: OnceLock::new(),
            })
            .collect();
        Self {
            start,
            reaches,
            mines,
            beside_mine: !too_close.is_empty(),
        }
    }

    /// The search that avoids nothing, and so reaches furthest.
    pub fn boldest(&self) -> &Reach {
        &self.reaches[self.reaches.len() - 1]
    }

    /// The search whose routes provoke nothing, unless the very first step must.
    pub fn safest(&self) -> Option<&Reach> {
        self.reaches.first().filter(|_| !self.beside_mine)
    }

    /// The most careful route to a point that the budget allows. Failing that, by how much the
    /// cheapest is too long, if one was found.
    pub fn route(&self, to: Point) -> Result<Route, Option<Length>> {
        let route_by = |reach: &Reach| match reach.route(to) {
            Some((route, cost)) if cost <= reach.budget() + Length::CONTACT => Ok(route),
            found => Err(found.map(|(_, cost)| cost - reach.budget())),
        };
        let careful = &self.reaches[..self.reaches.len() - 1];
        if let Some(route) = careful.iter().find_map(|reach| route_by(reach).ok()) {
            return Ok(route);
        }
        let boldest = route_by(self.boldest())?;

        // Having to wake one mine is no reason to wake two.
        let woken = self.woken(&boldest);
        if woken.len() > 1 {
            for mine in woken {
                if let Ok(route) = route_by(self.waking_only(mine)) {
                    return Ok(route);
                }
            }
        }
        Ok(boldest)
    }

    /// The indices in `mines` of the mines that a route wakes.
    fn woken(&self, route: &Route) -> Vec<usize> {
        let Start {
            ground,
            model,
            limits,
            house,
        } = &self.start;
        let stretches = ground
            .follow(limits.gait, model.at, route)
            .unwrap_or_default()
            .stretches;
        let wakes = |mine: Model| {
            stretches.iter().any(|stretch| {
                mine.passed_closer(
                    *model,
                    stretch.from.vec(),
                    stretch.to.vec(),
                    house.mine_trigger,
                )
            })
        };
        (0..self.mines.len())
            .filter(|&mine| wakes(self.mines[mine].model))
            .collect()
    }

    fn waking_only(&self, mine: usize) -> &Reach {
        let woken = &self.mines[mine];
        let others = self
            .mines
            .iter()
            .map(|other| other.model)
            .filter(|&other| other != woken.model);
        woken
            .waking_only_this
            .get_or_init(|| self.start.search(others.collect(), Vec::new()))
    }
}
