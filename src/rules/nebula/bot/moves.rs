//! Where to move. Every stop in reach is scored roughly. The best are then looked at more and more
//! closely, which can only lower their worth, until one that has a legal route is still ahead.

use std::cell::OnceCell;
use std::collections::BinaryHeap;

use super::duels::Figure;
use super::mover::Mover;
use super::worth::{blast_worth, harm, idle_rounds};
use crate::engine::{Command, PieceId};
use crate::geometry::movement::{Allowance, Gait, Sketch, Stop};
use crate::geometry::{DVec3, Disc, Length, Model, Point};
use crate::rules::nebula::{Battle, Role};

/// The stops that are looked at closely are at least this many inches apart.
const APART: f64 = 1.1;
/// How many stops may be looked at closely, besides one for each answer that is wanted.
const SHORTLIST: usize = 5;
const SHORTLIST_PAST_MINES: usize = 2;
/// A move must be better than staying by this much, or units would fidget.
const INERTIA: f64 = 0.15;

/// A possible answer, and the most that it can be worth by what is known of it so far.
struct Lead<'a> {
    worth: f64,
    stage: Stage<'a>,
}

enum Stage<'a> {
    /// The stops beyond the mines, which have not been searched for yet.
    PastMines,
    /// Judged by distances alone.
    Rough(Place<'a>),
    /// Judged with the unit's own lines of sight.
    Aimed(Place<'a>),
    /// Judged with the enemy's lines of sight too.
    Weighed(Place<'a>),
    Answer(Command),
}

struct Place<'a> {
    figure: Figure,
    /// The inches that are left from there to where the unit is going.
    to_go: f64,
    /// The search that leads there, unless the unit is there already.
    way: Option<(&'a Sketch<'a>, Stop)>,
}

/// Up to `count` answers to a move, the best first. Staying is one of those that are weighed.
pub fn best_moves(battle: &Battle, unit: PieceId, budget: Length, count: usize) -> Vec<Command> {
    match Mover::new(battle, unit, budget) {
        Some(mover) => mover.best_moves(count),
        None => Vec::new(),
    }
}

impl Mover<'_> {
    pub fn best_moves(&self, count: usize) -> Vec<Command> {
        let battle = self.battle;
        let ground = battle.ground(self.unit);
        let mines = self.mines_in_the_way();
        let hazards: Vec<Disc> = mines.iter().map(|&(_, mine)| Disc::of(mine)).collect();
        let careful = Allowance {
            gait: battle[self.unit].gait(),
            descent: battle.house().careful_descent(),
            budget: self.budget,
            hazards: &hazards,
            berth: battle.house().mine_trigger.as_inches(),
        };
        let bold = Allowance {
            hazards: &[],
            ..careful
        };
        let careful = Sketch::new(&ground, self.model.at, careful);
        let past_mines = OnceCell::new();

        let mut leads = vec![self.staying()];
        let width = SHORTLIST + count;
        leads.extend(self.shortlist(&careful, careful.stops.iter(), width));
        let costs = mines.iter().map(|&(mine, _)| self.mine_cost(mine));
        leads.extend(costs.reduce(f64::min).map(|cheapest| Lead {
            worth: self.ceiling() - cheapest,
            stage: Stage::PastMines,
        }));

        let mut answers = Vec::new();
        while answers.len() < count {
            let Some(index) = super::best(0..leads.len(), |&index| leads[index].worth) else {
                break;
            };
            let Lead { worth, stage } = leads.remove(index);
            match stage {
                Stage::PastMines => {
                    let bold = past_mines.get_or_init(|| Sketch::new(&ground, self.model.at, bold));
                    let beyond = bold.stops.iter().filter(|stop| !careful.reaches(stop));
                    leads.extend(self.shortlist(bold, beyond, SHORTLIST_PAST_MINES + count));
                }
                Stage::Rough(place) => leads.push(Lead {
                    worth: self.aimed_worth(&place.figure, place.to_go) + place.inertia(),
                    stage: Stage::Aimed(place),
                }),
                Stage::Aimed(place) => leads.push(Lead {
                    worth: worth - self.danger(&place.figure),
                    stage: Stage::Weighed(place),
                }),
                Stage::Weighed(place) => leads.extend(self.routed(&place, worth)),
                Stage::Answer(command) => answers.push(command),
            }
        }
        answers
    }

    /// The mines that the move could wake, but need not.
    fn mines_in_the_way(&self) -> Vec<(PieceId, Model)> {
        if self.battle[self.unit].gait() == Gait::Fly {
            return Vec::new();
        }
        let trigger = self.battle.house().mine_trigger;
        let reach = trigger..self.budget + trigger;
        let mines = self.battle.mines().map(|(id, _, mine)| (id, mine));
        let near = mines.filter(|(_, mine)| reach.contains(&mine.distance(self.model)));
        near.collect()
    }

    fn staying(&self) -> Lead<'static> {
        let to_go = self.pull.left();
        Lead {
            worth: self.rough_worth(self.model.at.vec(), to_go) + INERTIA,
            stage: Stage::Rough(Place {
                figure: Figure::new(self.unit, self.model),
                to_go,
                way: None,
            }),
        }
    }

    /// The best stops by their rough worth that are free, and not beside each other.
    fn shortlist<'s>(
        &self,
        sketch: &'s Sketch<'s>,
        stops: impl Iterator<Item = &'s Stop>,
        count: usize,
    ) -> Vec<Lead<'s>> {
        /// Worths are compared as whole numbers of this size.
        const GRAIN: f64 = 1e-6;
        let stops: Vec<&Stop> = stops.collect();
        let ranked = stops.iter().enumerate().map(|(index, stop)| {
            let worth = self.rough_worth(stop.at, self.pull.to_go(stop));
            ((worth / GRAIN) as i64, index)
        });
        let mut ranked: BinaryHeap<(i64, usize)> = ranked.collect();
        let mut picked: Vec<DVec3> = Vec::new();
        let mut leads = Vec::new();
        while leads.len() < count
            && let Some((grains, index)) = ranked.pop()
        {
            let stop = *stops[index];
            let is_beside = |other: &DVec3| other.distance_squared(stop.at) < APART * APART;
            if picked.iter().any(is_beside) || self.is_taken(stop.at) {
                continue;
            }
            picked.push(stop.at);
            leads.push(Lead {
                worth: grains as f64 * GRAIN,
                stage: Stage::Rough(Place {
                    figure: Figure::new(self.unit, self.model.moved_to(Point::near(stop.at))),
                    to_go: self.pull.to_go(&stop),
                    way: Some((sketch, stop)),
                }),
            });
        }
        leads
    }

    /// The answer that leads to a place, less what its route costs. `None` if the route is illegal.
    fn routed(&self, place: &Place, worth: f64) -> Option<Lead<'static>> {
        let battle = self.battle;
        let Some((sketch, stop)) = place.way else {
            let stage = Stage::Answer(Command::Pass);
            return Some(Lead { worth, stage });
        };
        let route = sketch.route(&stop);
        let journey = battle.check_move(self.unit, self.budget, &route).ok()?;
        let mines = battle.mines_on(&journey).into_iter();
        let mines: f64 = mines.map(|mine| self.mine_cost(mine)).sum();
        // The stops were weighed at the present facing, which a round base can keep anywhere.
        let keeps_facing = battle[self.unit].turns() && self.model.body.is_round();
        let facing = keeps_facing.then_some(self.model.facing);
        Some(Lead {
            worth: worth - mines - self.strikes_missed(&journey, place.figure.model),
            stage: Stage::Answer(Command::Move(route).facing(facing)),
        })
    }

    /// What waking a mine costs the mover's side.
    fn mine_cost(&self, mine: PieceId) -> f64 {
        let battle = self.battle;
        let Role::Mine(kind) = battle[mine].role else {
            return 0.0;
        };
        let blast = kind
            .blast()
            .filter(|_| !battle.in_blast(mine).contains(&self.unit));
        let own = blast.map_or(0.0, |blast| harm(&battle[self.unit], blast.effect));
        let cost = own - blast_worth(battle, mine, battle.player_of(self.unit)) + 0.5;
        // The cost is capped, or a squad would wait for ever behind a mine that bars the only way.
        let cap = 24.0 / (1.0 + idle_rounds(battle)).powi(2);
        cost.min(cap)
    }
}

impl Place<'_> {
    fn inertia(&self) -> f64 {
        if self.way.is_none() { INERTIA } else { 0.0 }
    }
}
