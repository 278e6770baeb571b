//! Where to move: every spot is scored roughly, a few are looked at closely, and the best get a route.

use std::sync::Arc;

use super::pull::Pull;
use super::worth::{
    Target, attack_worth, best_attack, blast_worth, harm, idle_rounds, targets, threat,
};
use crate::engine::{Command, PieceId};
use crate::geometry::movement::{Gait, Limits, Sketch, Spot};
use crate::geometry::{Length, Model};
use crate::rules::nebula::card::HAND_TO_HAND;
use crate::rules::nebula::mines::TRIGGER;
use crate::rules::nebula::moving::{CAREFUL, Journey};
use crate::rules::nebula::{Battle, Circumstance, Phase, Piece, Role};

/// How much of what the enemy could do to a unit counts against a spot. They have other targets too.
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
    let bold = Limits::new(battle[unit].gait(), CAREFUL, budget);
    let in_the_way = |mine: &Model| {
        bold.gait == Gait::Walk && (TRIGGER..budget + TRIGGER).contains(&mine.distance(model))
    };
    let mines: Vec<Model> = battle
        .mines()
        .map(|mine| mine.2)
        .filter(in_the_way)
        .collect();
    let careful = (!mines.is_empty()).then(|| {
        let clear = move |from, to| {
            mines
                .iter()
                .all(|mine| !mine.passed_closer(model.body, from, to, TRIGGER))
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
    let searches = [(
        &bold,
        mover.shortlist(beyond, if careful.is_some() { 2 } else { 5 } + count),
    )];
    let searches = careful
        .iter()
        .map(|it| (it, mover.shortlist(it.spots.iter(), 4 + count)))
        .chain(searches);
    let mut spots: Vec<(f64, Spot, &Sketch)> = Vec::new();
    for (sketch, shortlist) in searches {
        let worth = |spot: &Spot| mover.closely(model.body.at(spot.at), mover.pull.to_go(spot));
        spots.extend(
            shortlist
                .into_iter()
                .map(|spot| (worth(&spot), spot, sketch)),
        );
    }
    spots.sort_by(|a, b| b.0.total_cmp(&a.0));

    // A move must be better than staying by a little, or units would fidget.
    let mut moves = vec![(
        mover.closely(model, mover.pull.left()) + 0.15,
        Command::Pass,
    )];
    for (worth, spot, sketch) in spots {
        if moves.get(count - 1).is_some_and(|last| last.0 >= worth) {
            break;
        }
        let route = sketch.route(&spot);
        let Ok(journey) = battle.check_move(unit, budget, &route) else {
            continue;
        };
        let worth = worth
            - mines_cost(battle, &journey)
            - mover.strikes_missed(&journey, model.body.at(spot.at));
        moves.insert(
            moves.partition_point(|other| other.0 >= worth),
            (worth, Command::Move(route)),
        );
    }
    moves.into_iter().take(count).map(|it| it.1).collect()
}

struct Mover<'a> {
    battle: &'a Battle,
    unit: PieceId,
    model: Model,
    pull: Pull,
    targets: Vec<Target>,
    /// Those that it is in hand-to-hand with, and what each one's free attack would cost.
    guards: Vec<(PieceId, Model, f64)>,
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
        let perches = conditions.filter_map(|it| {
            if let Circumstance::Above(height) = it {
                Some(height)
            } else {
                None
            }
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
                .units(battle.player_of(unit))
                .filter(|friend| friend.0 != unit)
        };
        let left = friends().map(|(_, piece, at)| {
            (at.distance(pull.objective).as_inches() - ahead(piece)).max(0.0)
        });
        let line = left.sum::<f64>() / friends().count().max(1) as f64;
        let nerve = 1.0 + idle_rounds(battle);
        Self {
            battle,
            unit,
            model,
            line: if battle.streak.is_some() {
                0.0
            } else {
                line / nerve
            },
            fear: if pull.in_reserve { 1.0 } else { FEAR / nerve },
            pull,
            targets: targets(battle, unit),
            guards: battle
                .guards(unit)
                .map(|(guard, model)| (guard, model, strike(guard)))
                .collect(),
            perches: perches.collect(),
        }
    }

    /// What needs no line of sight.
    fn placed(&self, there: Model, to_go: f64) -> f64 {
        let left = self
            .guards
            .iter()
            .filter(|guard| guard.1.distance(there) > HAND_TO_HAND);
        let perched = self
            .perches
            .iter()
            .filter(|&&height| there.at.z >= height)
            .count();
        let alone = (self.line - 2.0 - there.distance(self.pull.objective).as_inches()).max(0.0);
        let next = self
            .targets
            .iter()
            .find(|target| target.model.distance(there) <= target.range + USUAL_MOVE);
        next.map_or(0.0, |target| target.worth * NEXT_ROUND) + perched as f64 * PERCH
            - alone * ALONE
            - to_go * self.pull.per_inch
            - left.map(|guard| guard.2).sum::<f64>()
    }

    fn roughly(&self, spot: &Spot) -> f64 {
        let there = self.model.body.at(spot.at);
        let to_go = self.pull.to_go(spot);
        let attack = self
            .targets
            .iter()
            .find(|target| target.model.distance(there) <= target.range);
        let arrived = to_go < 1.0 && there.distance(self.pull.objective) <= HAND_TO_HAND;
        self.placed(there, to_go)
            + attack.map_or(0.0, |it| it.worth)
            + if arrived { self.pull.arrival } else { 0.0 }
    }

    fn closely(&self, there: Model, to_go: f64) -> f64 {
        let arrived = self.battle.in_contact(there, self.pull.objective);
        self.placed(there, to_go) + best_attack(self.battle, self.unit, there)
            - self.fear * threat(self.battle, self.unit, there)
            + if arrived { self.pull.arrival } else { 0.0 }
    }

    /// The best by a rough score that are free, and not beside each other.
    fn shortlist<'s>(&self, spots: impl Iterator<Item = &'s Spot>, count: usize) -> Vec<Spot> {
        let mut scored: Vec<(f64, &Spot)> = spots.map(|spot| (self.roughly(spot), spot)).collect();
        let mut picked: Vec<Spot> = Vec::new();
        while picked.len() < count
            && let Some(best) = super::best(0..scored.len(), |&index| scored[index].0)
        {
            let (_, &spot) = scored.swap_remove(best);
            if self.battle.occupant(self.unit, spot.at).is_none() {
                scored.retain(|other| {
                    other.1.at.vec().distance_squared(spot.at.vec()) >= APART * APART
                });
                picked.push(spot);
            }
        }
        picked
    }

    /// The free attacks that a route draws although it ends beside those who make them.
    fn strikes_missed(&self, journey: &Journey, there: Model) -> f64 {
        let beside = self
            .guards
            .iter()
            .filter(|guard| guard.1.distance(there) <= HAND_TO_HAND);
        beside
            .filter(|guard| journey.strikers.contains(&guard.0))
            .map(|guard| guard.2)
            .sum()
    }
}

fn mines_cost(battle: &Battle, journey: &Journey) -> f64 {
    let unit = journey.unit;
    let mines = battle.mines_on(journey).into_iter().map(|mine| {
        let Role::Mine(kind) = battle[mine].role else {
            return 0.0;
        };
        let blast = kind
            .blast()
            .filter(|_| !battle.in_blast(mine).contains(&unit));
        let own = blast.map_or(0.0, |blast| harm(&battle[unit], blast.0));
        // Capped, or a squad would wait for ever behind a mine that bars the only way.
        (own - blast_worth(battle, mine, battle.player_of(unit)) + 0.5)
            .min(24.0 / (1.0 + idle_rounds(battle)).powi(2))
    });
    mines.sum()
}
