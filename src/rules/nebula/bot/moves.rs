//! Where to move. Every spot is scored roughly, a few closely, and the best get a route.

use std::sync::Arc;

use super::pull::Pull;
use super::worth::{
    Target, attack_worth, best_attack, blast_worth, harm, idle_rounds, targets, threat,
};
use crate::engine::{Command, PieceId};
use crate::geometry::movement::{Gait, Limits, Sketch, Spot};
use crate::geometry::{Length, Model};
use crate::rules::nebula::moving::Journey;
use crate::rules::nebula::{Battle, Circumstance, Phase, Piece, Role};

/// The share of the enemy's threat that counts against a spot, since they have other targets too.
const FEAR: f64 = 0.2;
/// What each inch ahead of its friends costs a unit, after the first two.
const ALONE: f64 = 1.8;
/// How much an attack counts for that needs one more move.
const NEXT_ROUND: f64 = 0.25;
const USUAL_MOVE: Length = Length::inches(5);
/// What standing high enough for an ability is worth.
const PERCH: f64 = 2.0;
/// The spots that are looked at closely are at least this many inches apart.
const APART: f64 = 1.1;

/// Up to `count` answers to a move, the best first. Staying is one of those that are weighed.
pub fn best_moves(battle: &Battle, unit: PieceId, budget: Length, count: usize) -> Vec<Command> {
    let Some(model) = battle[unit].model() else {
        return Vec::new();
    };
    let mover = Mover::new(battle, unit, model);
    let ground = battle.ground(unit);
    let trigger = battle.house().mine_trigger;
    let bold = Limits::new(
        battle[unit].gait(),
        battle.house().careful_descent(),
        budget,
    );
    let in_the_way = |mine: &Model| {
        bold.gait == Gait::Walk && (trigger..budget + trigger).contains(&mine.distance(model))
    };
    let mines: Vec<Model> = battle
        .mines()
        .map(|(_, _, mine)| mine)
        .filter(in_the_way)
        .collect();
    let careful = (!mines.is_empty()).then(|| {
        let clear = move |from, to| {
            mines
                .iter()
                .all(|mine| !mine.passed_closer(model, from, to, trigger))
        };
        Sketch::new(
            &ground,
            model.at,
            Limits {
                allowed: Some(Arc::new(clear)),
                ..bold.clone()
            },
        )
    });
    let bold = Sketch::new(&ground, model.at, bold);

    let beyond = bold.spots.iter().filter(|spot| {
        careful
            .as_ref()
            .is_none_or(|careful| !careful.reaches(spot))
    });
    let bold_count = if careful.is_some() { 2 } else { 5 } + count;
    let bold_shortlist = mover.shortlist(beyond, bold_count);
    let mut searches = Vec::new();
    if let Some(careful) = &careful {
        searches.push((careful, mover.shortlist(careful.spots.iter(), 4 + count)));
    }
    searches.push((&bold, bold_shortlist));

    let mut spots: Vec<(f64, Spot, &Sketch)> = Vec::new();
    for (sketch, shortlist) in searches {
        for spot in shortlist {
            let worth = mover.close_worth(model.moved_to(spot.at), mover.pull.to_go(&spot));
            spots.push((worth, spot, sketch));
        }
    }
    spots.sort_by(|(a, ..), (b, ..)| b.total_cmp(a));

    // A move must be better than staying by a little, or units would fidget.
    let staying = mover.close_worth(model, mover.pull.left()) + 0.15;
    let mut moves = vec![(staying, Command::Pass)];
    // The spots were weighed at the present facing, which a round base can keep anywhere.
    let facing = (battle[unit].turns() && model.body.is_round()).then_some(model.facing);
    for (worth, spot, sketch) in spots {
        if moves.get(count - 1).is_some_and(|&(last, _)| last >= worth) {
            break;
        }
        let route = sketch.route(&spot);
        let Ok(journey) = battle.check_move(unit, budget, &route) else {
            continue;
        };
        let worth = worth
            - mines_cost(battle, &journey)
            - mover.strikes_missed(&journey, model.moved_to(spot.at));
        let rank = moves.partition_point(|&(other, _)| other >= worth);
        moves.insert(rank, (worth, Command::Move(route).facing(facing)));
    }
    moves
        .into_iter()
        .take(count)
        .map(|(_, command)| command)
        .collect()
}

/// An enemy in hand-to-hand with the moving unit.
struct Guard {
    id: PieceId,
    model: Model,
    /// What its free attack would cost the moving unit.
    strike: f64,
}

/// What is needed to score the spots of one move.
struct Mover<'a> {
    battle: &'a Battle,
    unit: PieceId,
    model: Model,
    pull: Pull,
    targets: Vec<Target>,
    guards: Vec<Guard>,
    /// The heights at which its abilities work.
    perches: Vec<Length>,
    /// How far from the objective its friends will be, on average, once they have moved.
    line: f64,
    fear: f64,
}

impl<'a> Mover<'a> {
    fn new(battle: &'a Battle, unit: PieceId, model: Model) -> Self {
        let strike = |guard| attack_worth(battle, &battle.opportunity_attack(guard, unit));
        let conditions = battle[unit]
            .card
            .abilities
            .iter()
            .filter_map(|ability| ability.only_if);
        let perches = conditions.filter_map(|circumstance| match circumstance {
            Circumstance::Above(height) => Some(height),
            _ => None,
        });
        let pull = Pull::on(battle, unit, model, battle[unit].gait());
        let ahead = |piece: &Piece| {
            if piece.waiting && battle.phase == Phase::Action {
                USUAL_MOVE.as_inches()
            } else {
                0.0
            }
        };
        let friends = || {
            battle
                .side_units(battle.player_of(unit))
                .filter(|&(friend, ..)| friend != unit)
        };
        let left = friends()
            .map(|(_, piece, at)| (at.distance(pull.place).as_inches() - ahead(piece)).max(0.0));
        let line = left.sum::<f64>() / friends().count().max(1) as f64;
        let nerve = 1.0 + idle_rounds(battle);
        Self {
            battle,
            unit,
            model,
            line: if pull.keeps_line { line / nerve } else { 0.0 },
            fear: if pull.is_timid { 1.0 } else { FEAR / nerve },
            pull,
            targets: targets(battle, unit),
            guards: battle
                .guards(unit)
                .map(|(id, model)| Guard {
                    id,
                    model,
                    strike: strike(id),
                })
                .collect(),
            perches: perches.collect(),
        }
    }

    /// The part of a spot's worth that needs no line of sight.
    fn position_worth(&self, there: Model, to_go: f64) -> f64 {
        let strikes: f64 = self
            .guards
            .iter()
            .filter(|guard| guard.model.distance(there) > self.battle.house().hand_to_hand)
            .map(|guard| guard.strike)
            .sum();
        let perched = self
            .perches
            .iter()
            .filter(|&&height| there.at.z >= height)
            .count();
        let alone = (self.line - 2.0 - there.distance(self.pull.place).as_inches()).max(0.0);
        let next = self
            .targets
            .iter()
            .find(|target| target.model.distance(there) <= target.range + USUAL_MOVE);
        next.map_or(0.0, |target| target.worth * NEXT_ROUND) + perched as f64 * PERCH
            - alone * ALONE
            - to_go * self.pull.per_inch
            - strikes
    }

    /// A spot's worth by distances alone, which is fast enough for every spot in reach.
    fn rough_worth(&self, spot: &Spot) -> f64 {
        let there = self.model.moved_to(spot.at);
        let to_go = self.pull.to_go(spot);
        let attack = self
            .targets
            .iter()
            .find(|target| target.model.distance(there) <= target.range);
        let arrived = to_go < 1.0 && self.pull.is_near(there);
        let arrival = if arrived { self.pull.arrival } else { 0.0 };
        self.position_worth(there, to_go) + attack.map_or(0.0, |target| target.worth) + arrival
    }

    /// A spot's worth with lines of sight, both for the unit's attacks and for the enemy's.
    fn close_worth(&self, there: Model, to_go: f64) -> f64 {
        let arrived = self.pull.has_arrived(self.battle, there);
        let arrival = if arrived { self.pull.arrival } else { 0.0 };
        let attack = best_attack(self.battle, self.unit, there);
        let danger = self.fear * threat(self.battle, self.unit, there);
        self.position_worth(there, to_go) + attack - danger + arrival
    }

    /// The best spots by their rough worth that are free, and not beside each other.
    fn shortlist<'s>(&self, spots: impl Iterator<Item = &'s Spot>, count: usize) -> Vec<Spot> {
        let mut scored: Vec<(f64, &Spot)> =
            spots.map(|spot| (self.rough_worth(spot), spot)).collect();
        let mut picked: Vec<Spot> = Vec::new();
        while picked.len() < count {
            let best = super::best(scored.iter().enumerate(), |&(_, &(worth, _))| worth);
            let Some((index, _)) = best else {
                break;
            };
            let (_, &spot) = scored.swap_remove(index);
            if self.battle.occupant(self.unit, spot.at).is_none() {
                scored.retain(|(_, other)| {
                    other.at.vec().distance_squared(spot.at.vec()) >= APART * APART
                });
                picked.push(spot);
            }
        }
        picked
    }

    /// The free attacks that a route draws although it ends beside those who make them.
    fn strikes_missed(&self, journey: &Journey, there: Model) -> f64 {
        self.guards
            .iter()
            .filter(|guard| guard.model.distance(there) <= self.battle.house().hand_to_hand)
            .filter(|guard| journey.strikers.contains(&guard.id))
            .map(|guard| guard.strike)
            .sum()
    }
}

/// What the mines that a move wakes cost the mover's side.
fn mines_cost(battle: &Battle, journey: &Journey) -> f64 {
    let unit = journey.unit;
    let mines = battle.mines_on(journey).into_iter().map(|mine| {
        let Role::Mine(kind) = battle[mine].role else {
            return 0.0;
        };
        let blast = kind
            .blast()
            .filter(|_| !battle.in_blast(mine).contains(&unit));
        let own = blast.map_or(0.0, |blast| harm(&battle[unit], blast.effect));
        let cost = own - blast_worth(battle, mine, battle.player_of(unit)) + 0.5;
        // The cost is capped, or a squad would wait for ever behind a mine that bars the only way.
        let cap = 24.0 / (1.0 + idle_rounds(battle)).powi(2);
        cost.min(cap)
    });
    mines.sum()
}
