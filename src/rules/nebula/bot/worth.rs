//! What things are worth to a player, in points of enemy cards.

use super::errand::bounty;
use super::pull::Pull;
use super::tricks::{boon, mark_worth};
use crate::engine::{PieceId, Player};
use crate::geometry::{DVec2, Length, Model, Point};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::{
    Action, Battle, Blast, Duration, Effect, MineKind, Piece, Role, Rolls, Stat,
};

/// What a turret counts for, since its card is free.
const TURRET_POINTS: f64 = 12.0;

/// How much more a target is worth for each of the mission's points that its loss decides.
const PER_BOUNTY: f64 = 0.25;

/// The rounds since the last one that saw damage or control, less one. Bots get bolder with each,
/// so that battles end.
pub fn idle_rounds(battle: &Battle) -> f64 {
    battle
        .round
        .saturating_sub(battle.last_eventful_round)
        .saturating_sub(1)
        .into()
}

pub fn points(piece: &Piece) -> f64 {
    if piece.is_unit() {
        f64::from(piece.card.points.max(1))
    } else {
        TURRET_POINTS
    }
}

fn per_wound(piece: &Piece) -> f64 {
    points(piece) / f64::from(piece.card.hit_points)
}

/// The worth of an attack. Damage counts for half, and finishing the target for the other half. A
/// target on the objective counts for more.
pub fn attack_worth(battle: &Battle, attack: &Attack) -> f64 {
    let target = &battle[attack.target];
    let odds = attack.odds();
    let left = target.hit_points_left().into();
    if let Role::Mine(_) = target.role {
        return odds.at_least(1)
            * blast_worth(battle, attack.target, battle.player_of(attack.attacker));
    }
    let holds = target
        .model()
        .is_some_and(|model| target.is_unit() && battle.is_at_objective(model));
    let worth =
        (odds.mean_up_to(left) * per_wound(target) + odds.at_least(left) * points(target)) / 2.0;
    let bounty = bounty(battle, attack.target, battle.player_of(attack.attacker));
    let worth = worth * (1.0 + PER_BOUNTY * bounty.min(8.0));
    if holds { worth * 1.5 } else { worth }
}

/// The worth to `player` of a mine going off now.
pub fn blast_worth(battle: &Battle, mine: PieceId, player: Player) -> f64 {
    let Role::Mine(kind) = battle[mine].role else {
        return 0.0;
    };
    let Some(Blast { effect, .. }) = kind.blast() else {
        return 0.0;
    };
    let sign = |piece: &Piece| match piece.owner() {
        Some(_) if battle.is_friend(player, piece) => -1.0,
        Some(_) => 1.0,
        None => 0.0,
    };
    battle
        .in_blast(mine)
        .into_iter()
        .map(|id| sign(&battle[id]) * harm(&battle[id], effect))
        .sum()
}

/// The worth of a hostile effect on a piece, to that piece's enemy.
pub fn harm(piece: &Piece, effect: Effect) -> f64 {
    match effect {
        Effect::Damage(amount) if amount >= piece.hit_points_left() => points(piece),
        Effect::Damage(amount) => per_wound(piece) * f64::from(amount) / 2.0,
        Effect::Poison(dose) => harm(piece, Effect::Damage(dose)),
        Effect::Smoke(_) => points(piece) / 40.0,
        Effect::Stun => points(piece) / 4.0,
        _ => points(piece) / 8.0,
    }
}

/// The worth of the best attack that a unit could make standing as `from`.
pub fn best_attack(battle: &Battle, unit: PieceId, from: Model) -> f64 {
    battle
        .attacks_from(from, unit)
        .map(|attack| attack_worth(battle, &attack))
        .fold(0.0, f64::max)
}

/// The total worth of the best attack that each enemy could make on a unit standing as `there`.
pub fn threat(battle: &Battle, unit: PieceId, there: Model) -> f64 {
    let enemies = battle.enemies_of(unit);
    let each = enemies.map(|(enemy, _, from)| {
        let attacks = battle.attacks_between((from, there), enemy, unit);
        attacks
            .map(|attack| attack_worth(battle, &attack))
            .fold(0.0, f64::max)
    });
    each.sum()
}

/// An enemy, and what attacking it with a weapon of some range would be worth in the open.
pub struct Target {
    pub model: Model,
    pub range: Length,
    pub worth: f64,
}

/// A target for each enemy and each of the unit's weapons, the best first.
pub fn targets(battle: &Battle, unit: PieceId) -> Vec<Target> {
    let mut targets = Vec::new();
    for (enemy, _, model) in battle.enemies_of(unit) {
        for weapon in &battle[unit].card.attacks {
            let dice = battle[unit].changed(Stat::HitDice, weapon.dice);
            let attack = battle.bare_attack(unit, enemy, dice);
            targets.push(Target {
                model,
                range: battle.house().range_of(weapon),
                worth: attack_worth(battle, &attack),
            });
        }
    }
    targets.sort_by(|a, b| b.worth.total_cmp(&a.worth));
    targets
}

/// The worth of an action on one target. `attack` is the worth of the target's own best attack, if
/// the caller knows it.
pub fn effect_worth(battle: &Battle, action: Action, target: PieceId, attack: Option<f64>) -> f64 {
    let piece = &battle[target];
    let Some(model) = piece.model() else {
        return 0.0;
    };
    let at_objective = battle.is_at_objective(model);
    let attack = || attack.unwrap_or_else(|| best_attack(battle, target, model));
    // Each enemy has other targets too.
    let threat = || threat(battle, target, model) * 0.5;
    let rounds: f64 = match action.lasts {
        Duration::Round => 1.0,
        Duration::Rounds(rounds) => rounds.min(3).into(),
        Duration::Battle => 3.0,
    };
    match action.effect {
        Effect::Keyword(keyword) if action.to.is_hostile() => {
            mark_worth(battle, target, keyword) * rounds.sqrt()
        }
        Effect::Push(_) | Effect::Pull(_) if at_objective && action.to.is_hostile() => 6.0,
        effect if action.to.is_hostile() => harm(piece, effect) * rounds.sqrt(),
        Effect::Mine(kind, range) => {
            best_mine(battle, target, kind, range).map_or(0.0, |(_, worth)| worth)
        }
        Effect::Reroll(Rolls::Hits) => attack() * 0.45 + 0.2,
        Effect::Reroll(Rolls::Saves) => threat() * 0.3 + 0.3,
        Effect::Change(Stat::Move, by) => f64::from(by) * 0.3,
        Effect::Move(budget) => {
            Pull::on(battle, target, model, piece.gait()).gain(battle, budget.as_inches()) + 0.3
        }
        Effect::Attack | Effect::ExtraAttack => attack() + 0.4,
        Effect::Change(Stat::HitDice, by) => attack() * f64::from(by) * 0.4 + 0.3,
        Effect::Change(Stat::Defense, by) => (threat() * 0.3 + 0.5) * f64::from(by),
        Effect::Change(Stat::Resilience, by) => -(threat() * 0.25 + 0.5) * f64::from(by),
        Effect::IgnoreCover => attack() * 0.2,
        Effect::Heal(amount) => per_wound(piece) * f64::from(amount.min(piece.damage)) * 0.6,
        // Smoke blinds both sides.
        Effect::Smoke(_) => (threat() * 0.6 - attack() * 0.5) / (1.0 + idle_rounds(battle)) - 0.3,
        Effect::IgnoreTerrain => 0.2,
        effect => boon(battle, target, effect, attack, threat).unwrap_or(-harm(piece, effect)),
    }
}

/// Where a mine would do most, and what that is worth: close to enemies on foot or on their way,
/// and far from friends.
pub fn best_mine(
    battle: &Battle,
    unit: PieceId,
    kind: MineKind,
    range: Length,
) -> Option<(Point, f64)> {
    let model = battle[unit].model()?;
    let trigger = battle.house().mine_trigger;
    let Blast { effect, radius } = kind.blast().unwrap_or(Blast {
        effect: Effect::Smoke(trigger),
        radius: trigger,
    });
    let ground = battle.terrain().ground(MARKER);

    // The spots that are tried lie on two rings around the unit.
    let around = (0..24).map(|step| {
        let share = if step < 12 { 1.0 } else { 0.6 };
        let distance = range.as_inches() * share + model.body.radius();
        DVec2::from_angle(f64::from(step) * 0.52) * distance
    });
    let spots =
        around.filter_map(|offset| ground.nearest_floor(model.at.vec() + offset.extend(0.0)));
    let worth = |at: Point| {
        let units = battle.on_table().filter(|(_, piece, _)| piece.is_unit());
        let each = units.map(|(_, piece, other)| {
            let distance = other.distance(MARKER.at(at));
            let friend = battle.is_friend(battle.player_of(unit), piece);
            let likelihood = if distance < trigger {
                1.0
            } else if distance <= radius {
                0.6
            } else if friend {
                0.0
            } else {
                1.5 / distance.as_inches()
            };
            let weight = if friend { -2.0 } else { 0.8 };
            harm(piece, effect) * likelihood * weight
        });
        each.sum::<f64>()
    };

    let mut spots: Vec<(Point, f64)> = spots
        .map(|at| (at, worth(at)))
        .filter(|&(_, worth)| worth > 0.0)
        .collect();
    spots.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    spots
        .into_iter()
        .find(|&(at, _)| battle.check_mine(unit, range, at).is_ok())
}
