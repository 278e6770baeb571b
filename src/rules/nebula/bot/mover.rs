//! What it is worth to one unit to end its move in a place.

use super::duels::{Duels, Eyes, Figure};
use super::lures::{Lure, Lures, support};
use super::pull::Pull;
use super::worth::{attack_worth, idle_rounds};
use crate::engine::PieceId;
use crate::geometry::{DVec3, Disc, Length, Model, Point};
use crate::rules::nebula::agenda::Step;
use crate::rules::nebula::moving::Journey;
use crate::rules::nebula::{Action, Battle, Circumstance, Effect, Phase, Piece, Stat, Whom};

/// The share of the enemy's threat that counts against a place, since they have other targets too.
const FEAR: f64 = 0.2;
/// What each inch ahead of its friends costs a unit, after the first two.
const ALONE: f64 = 1.8;
/// How much an attack counts for that needs one more move.
const NEXT_ROUND: f64 = 0.25;
/// In inches.
const USUAL_MOVE: f64 = 5.0;
/// What standing high enough for an ability is worth.
const PERCH: f64 = 2.0;

/// An enemy in hand-to-hand with the moving unit.
struct Guard {
    id: PieceId,
    model: Model,
    /// What its free attack would cost the moving unit.
    strike: f64,
}

/// What is needed to score the places of one move.
pub struct Mover<'a> {
    pub battle: &'a Battle,
    pub unit: PieceId,
    pub model: Model,
    pub budget: Length,
    pub pull: Pull,
    base: Disc,
    eyes: Eyes<'a>,
    attacks: Duels,
    /// How many of its usual attacks the rest of the round holds for it.
    volleys: f64,
    threats: Duels,
    /// The enemies that it could attack in this round, and those that it could in the next.
    targets: Lures,
    later_targets: Lures,
    /// What its token and its abilities could do for others, and theirs for it.
    support: Vec<Lures>,
    guards: Vec<Guard>,
    /// The other pieces that stand within reach.
    neighbours: Vec<(Disc, Model)>,
    /// The heights at which its abilities work, in inches.
    perches: Vec<f64>,
    /// How far from the objective its friends will be, on average, once they have moved.
    line: f64,
    fear: f64,
}

impl<'a> Mover<'a> {
    /// `None` if the unit is not on the table.
    pub fn new(battle: &'a Battle, unit: PieceId, budget: Length) -> Option<Self> {
        let model = battle[unit].model()?;
        let base = Disc::of(model);
        let reach = budget.as_inches();
        let pull = Pull::on(battle, unit, model, battle[unit].gait());
        let nerve = 1.0 + idle_rounds(battle);
        let pending = pending_actions(battle, unit);
        let volleys = volleys(&battle[unit], &pending);

        let attacks = Duels::by(battle, unit, reach + USUAL_MOVE);
        let targets = |further: f64, share: f64| {
            let shots = attacks.0.iter().flat_map(|duel| {
                duel.shots.iter().map(move |shot| Lure {
                    at: Disc::of(duel.enemy.model),
                    range: shot.range.as_inches() + further,
                    worth: shot.clear * share,
                })
            });
            Lures::best_of(shots, base, reach)
        };
        let guards = battle.guards(unit).map(|(id, model)| Guard {
            id,
            model,
            strike: attack_worth(battle, &battle.opportunity_attack(id, unit)),
        });
        let others = battle.on_table().filter(|&(other, ..)| other != unit);
        let others = others.map(|(_, _, other)| (Disc::of(other), other));
        let abilities = battle[unit].card.abilities.iter();
        let perches = abilities.filter_map(|ability| match ability.only_if {
            Some(Circumstance::Above(height)) => Some(height.as_inches()),
            _ => None,
        });
        Some(Self {
            battle,
            unit,
            model,
            budget,
            base,
            eyes: Eyes::new(battle),
            volleys,
            threats: Duels::on(battle, unit, reach),
            targets: targets(0.0, volleys),
            later_targets: targets(USUAL_MOVE, NEXT_ROUND),
            attacks,
            support: support(battle, unit, &pending, reach),
            guards: guards.collect(),
            neighbours: others.collect(),
            perches: perches.collect(),
            line: if pull.keeps_line {
                line(battle, unit, pull.place) / nerve
            } else {
                0.0
            },
            fear: if pull.is_timid { 1.0 } else { FEAR / nerve },
            pull,
        })
    }

    /// The same mover with no thought for its safety, its friends, its abilities or the next round.
    pub fn reckless(mut self) -> Self {
        self.threats.0.clear();
        self.later_targets.clear();
        self.support.clear();
        self.perches.clear();
        self.line = 0.0;
        self
    }

    /// The part of a place's worth that needs no line of sight.
    #[inline]
    fn position_worth(&self, there: Disc, to_go: f64) -> f64 {
        let mut worth = self.later_targets.worth(there) - to_go * self.pull.per_inch;
        for lures in &self.support {
            worth += lures.worth(there);
        }
        for guard in &self.guards {
            let hand_to_hand = self.battle.house().hand_to_hand.as_inches();
            if !there.is_within(hand_to_hand, Disc::of(guard.model)) {
                worth -= guard.strike;
            }
        }
        for &height in &self.perches {
            if there.centre.z >= height {
                worth += PERCH;
            }
        }
        if self.line > 2.0 {
            worth -= (self.line - 2.0 - there.gap(self.pull.goal)).max(0.0) * ALONE;
        }
        worth
    }

    /// A place's worth by distances alone, which is fast enough for every stop in reach.
    #[inline]
    pub fn rough_worth(&self, at: DVec3, to_go: f64) -> f64 {
        let there = self.base.moved_to(at);
        let has_arrived = to_go < 1.0 && self.pull.is_near(there);
        let arrival = if has_arrived { self.pull.arrival } else { 0.0 };
        self.position_worth(there, to_go) + self.targets.worth(there) + arrival
    }

    /// The most that any place in reach is likely to be worth.
    pub fn ceiling(&self) -> f64 {
        let to_go = (self.pull.left() - self.budget.as_inches()).max(0.0);
        let arrival = if to_go < 1.0 { self.pull.arrival } else { 0.0 };
        let lures = self
            .support
            .iter()
            .chain([&self.targets, &self.later_targets]);
        lures.map(Lures::most).sum::<f64>() + arrival - to_go * self.pull.per_inch
    }

    /// A place's worth with the unit's own lines of sight.
    pub fn aimed_worth(&self, there: &Figure, to_go: f64) -> f64 {
        let has_arrived = self.pull.has_arrived(self.battle, there.model);
        let arrival = if has_arrived { self.pull.arrival } else { 0.0 };
        let attack = self.volleys * self.attacks.best(&self.eyes, there);
        self.position_worth(Disc::of(there.model), to_go) + attack + arrival
    }

    /// What the enemy's attacks take from a place's worth.
    pub fn danger(&self, there: &Figure) -> f64 {
        self.fear * self.threats.total(&self.eyes, there)
    }

    /// Whether another piece is in the way of standing at a point.
    pub fn is_taken(&self, at: DVec3) -> bool {
        self.neighbours.iter().any(|&(disc, other)| {
            self.base
                .moved_to(at.with_z(disc.centre.z))
                .is_within(0.0, disc)
                && self.model.moved_to(Point::near(at)).overlaps(other)
        })
    }

    /// The free attacks that a route draws although it ends beside those who make them.
    pub fn strikes_missed(&self, journey: &Journey, there: Model) -> f64 {
        self.guards
            .iter()
            .filter(|guard| guard.model.distance(there) <= self.battle.house().hand_to_hand)
            .filter(|guard| journey.strikers.contains(&guard.id))
            .map(|guard| guard.strike)
            .sum()
    }
}

/// The actions of a unit's token or ability that follow its move.
pub fn pending_actions(battle: &Battle, mover: PieceId) -> Vec<Action> {
    let steps = battle.agenda.iter();
    let actions = steps.filter_map(|step| match *step {
        Step::Act { unit, action } if unit == mover => Some(action),
        _ => None,
    });
    actions.collect()
}

/// How many of its usual attacks a unit will get in the rest of the round.
fn volleys(piece: &Piece, pending: &[Action]) -> f64 {
    let own = pending.iter().filter(|action| action.to == Whom::Itself);
    let effects = own.clone().map(|action| action.effect);
    let more = effects.map(|effect| match effect {
        Effect::Attack | Effect::ExtraAttack => 0.8,
        Effect::Change(Stat::HitDice, by) => 0.3 * f64::from(by),
        _ => 0.0,
    });
    let usual = if piece.has(Effect::Stuck) { 0.0 } else { 1.0 };
    (usual + more.sum::<f64>()).max(0.0)
}

/// How far from a place a unit's friends will be, on average, once they have moved.
fn line(battle: &Battle, unit: PieceId, place: Model) -> f64 {
    let mut total = 0.0;
    let mut count = 0;
    for (friend, piece, model) in battle.side_units(battle.player_of(unit)) {
        if friend != unit {
            let is_to_move = piece.waiting && battle.phase == Phase::Action;
            let ahead = if is_to_move { USUAL_MOVE } else { 0.0 };
            total += (model.distance(place).as_inches() - ahead).max(0.0);
            count += 1;
        }
    }
    total / f64::from(count.max(1))
}
