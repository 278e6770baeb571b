//! What things are worth to a player, in points of enemy cards.

use super::duels::{likely_attack, likely_move, threat};
use super::errand::bounty;
use super::mines::mine_worth;
use super::pull::Pull;
use super::smoke::best_smoke;
use super::tricks::{aiming_worth, boon, mark_worth};
use crate::engine::{PieceId, Player};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::{Action, Battle, Blast, Duration, Effect, Piece, Role, Rolls, Stat};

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

/// The worth of an attack, on an enemy or on a mine.
pub fn attack_worth(battle: &Battle, attack: &Attack) -> f64 {
    if let Role::Mine(_) = battle[attack.target].role {
        return attack.odds().at_least(1)
            * blast_worth(battle, attack.target, battle.player_of(attack.attacker));
    }
    damage_worth(battle, attack) * priority(battle, attack.attacker, attack.target)
}

/// The worth of an attack on an enemy of no special interest. Damage counts for half, and finishing
/// the target for the other half.
pub fn damage_worth(battle: &Battle, attack: &Attack) -> f64 {
    let target = &battle[attack.target];
    let odds = attack.odds();
    let left = target.hit_points_left().into();
    (odds.mean_up_to(left) * per_wound(target) + odds.at_least(left) * points(target)) / 2.0
}

/// How many times its usual worth a target has. It counts for more on the objective, or if the
/// mission pays for it.
pub fn priority(battle: &Battle, attacker: PieceId, target: PieceId) -> f64 {
    let piece = &battle[target];
    let holds = piece
        .model()
        .is_some_and(|model| piece.is_unit() && battle.is_at_objective(model));
    let bounty = bounty(battle, target, battle.player_of(attacker));
    let priority = 1.0 + PER_BOUNTY * bounty.min(8.0);
    if holds { priority * 1.5 } else { priority }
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

/// The worth of a hostile effect on a piece as the battle stands, to that piece's enemy. An effect
/// that spoils its attack, or helps attacks on it, is worth what those attacks are.
pub fn hindrance(battle: &Battle, target: PieceId, effect: Effect) -> f64 {
    let piece = &battle[target];
    let attack = || likely_attack(battle, target);
    match effect {
        Effect::Stun | Effect::Stuck if piece.has(Effect::Stun) || piece.has(effect) => 0.0,
        Effect::Stun => attack() + 0.3 * likely_move(battle, target),
        Effect::Stuck => attack(),
        Effect::Change(Stat::HitDice, by) => -attack() * f64::from(by) * 0.35,
        Effect::Change(Stat::Defense, by) => {
            let faces_that_hit = 7_u8.saturating_sub(piece.defense()).max(1);
            let gain = -f64::from(by) / f64::from(faces_that_hit);
            // The attackers have other targets too, and a piece can be destroyed only once.
            (0.8 * threat(battle, target)).min(points(piece)) * gain
        }
        Effect::Smoke(_) if piece.card.attacks.iter().all(|weapon| weapon.is_melee()) => 0.0,
        Effect::Smoke(_) => 0.5 * attack(),
        Effect::Change(Stat::Accuracy, by) => -attack() * f64::from(by) * 0.33,
        Effect::Keyword(keyword) => mark_worth(battle, target, keyword),
        effect => harm(piece, effect),
    }
}

/// The worth of an action on one target to the side of the unit that does it. Harm to a friend is
/// worth less than nothing.
pub fn side_effect_worth(battle: &Battle, unit: PieceId, action: Action, target: PieceId) -> f64 {
    if let Some(worth) = aiming_worth(battle, unit, action, target) {
        return worth;
    }
    let worth = effect_worth(battle, action, target, None);
    let is_friend = battle.is_friend(battle.player_of(unit), &battle[target]);
    if action.to.is_hostile() && is_friend {
        -worth
    } else {
        worth
    }
}

/// The worth of an action on one target. `attack` is the worth of the target's own best attack, if
/// the caller knows it.
pub fn effect_worth(battle: &Battle, action: Action, target: PieceId, attack: Option<f64>) -> f64 {
    let piece = &battle[target];
    let Some(model) = piece.model() else {
        return 0.0;
    };
    let attack = || attack.unwrap_or_else(|| likely_attack(battle, target));
    // Each enemy has other targets too.
    let threat = || threat(battle, target) * 0.5;
    let rounds: f64 = match action.lasts {
        Duration::Round => 1.0,
        Duration::Rounds(rounds) => rounds.min(3).into(),
        Duration::Battle => 3.0,
    };
    match action.effect {
        Effect::Push(_) | Effect::Pull(_)
            if action.to.is_hostile() && battle.is_at_objective(model) =>
        {
            6.0
        }
        effect if action.to.is_hostile() => hindrance(battle, target, effect) * rounds.sqrt(),
        Effect::Mine(kind, range) => mine_worth(battle, target, kind, range),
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
        Effect::Smoke(range) => best_smoke(battle, target, range).map_or(-0.3, |(_, worth)| worth),
        Effect::IgnoreTerrain => 0.2,
        effect => boon(battle, target, effect, attack, threat).unwrap_or(-harm(piece, effect)),
    }
}
