//! What things are worth to a player, in points of enemy cards.

use crate::engine::{PieceId, Player};
use crate::geometry::Model;
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::{Action, Battle, Effect, Piece, Role, Stat, Whom};

/// What a turret counts for, since its card is free.
const TURRET_POINTS: f64 = 12.0;

fn points(piece: &Piece) -> f64 {
    if piece.is_unit() { f64::from(piece.card.points.max(1)) } else { TURRET_POINTS }
}

fn per_wound(piece: &Piece) -> f64 {
    points(piece) / f64::from(piece.card.hit_points)
}

/// Damage counts for half, and finishing a target for the other half. One on the objective counts for more.
pub fn attack_worth(battle: &Battle, attack: &Attack) -> f64 {
    let (target, odds) = (&battle[attack.target], attack.odds());
    let left = target.hit_points_left().into();
    if let Role::Mine(_) = target.role {
        return odds.at_least(1) * blast_worth(battle, attack.target, battle.player_of(attack.attacker));
    }
    let holds =
        target.model().is_some_and(|model| target.is_unit() && battle.in_contact(model, battle.field().objective()));
    let worth = (odds.mean_up_to(left) * per_wound(target) + odds.at_least(left) * points(target)) / 2.0;
    if holds { worth * 1.5 } else { worth }
}

/// To `player`, of a mine going off now.
pub fn blast_worth(battle: &Battle, mine: PieceId, player: Player) -> f64 {
    let Role::Mine(kind) = battle[mine].role else { return 0.0 };
    let Some((effect, _)) = kind.blast() else { return 0.0 };
    let sign = |piece: &Piece| piece.owner().map_or(0.0, |owner| if owner == player { -1.0 } else { 1.0 });
    battle.in_blast(mine).into_iter().map(|id| sign(&battle[id]) * harm(&battle[id], effect)).sum()
}

/// Of a hostile effect on a piece, to its enemy.
pub fn harm(piece: &Piece, effect: Effect) -> f64 {
    match effect {
        Effect::Damage(amount) if amount >= piece.hit_points_left() => points(piece),
        Effect::Damage(amount) => per_wound(piece) * f64::from(amount) / 2.0,
        Effect::Stun => points(piece) / 4.0,
        _ => points(piece) / 8.0,
    }
}

/// Of the best attack that a unit could make standing as `from`.
pub fn best_attack(battle: &Battle, unit: PieceId, from: Model) -> f64 {
    battle.attacks_from(from, unit).map(|attack| attack_worth(battle, &attack)).fold(0.0, f64::max)
}

/// Of an action on one of those whom it can affect.
pub fn effect_worth(battle: &Battle, action: Action, target: PieceId) -> f64 {
    let piece = &battle[target];
    let Some(model) = piece.model() else { return 0.0 };
    let at_objective = battle.in_contact(model, battle.field().objective());
    let attack = || best_attack(battle, target, model);
    let threat = || {
        let enemies = battle.on_table().filter(|(_, enemy, _)| enemy.owner() == piece.owner().map(Player::other));
        let attacks = enemies.filter_map(|(enemy, ..)| battle.attacks(enemy).find(|attack| attack.target == target));
        attacks.map(|attack| attack_worth(battle, &attack)).sum::<f64>()
    };
    match action.effect {
        Effect::Push(_) if at_objective && action.to.is_hostile() => 6.0,
        effect if action.to.is_hostile() => harm(piece, effect),
        Effect::Move(_) if at_objective => 0.3,
        Effect::Move(budget) => {
            2.0 + budget.as_inches().min(model.distance(battle.field().objective()).as_inches() + 2.0) * 0.35
        }
        Effect::Attack | Effect::ExtraAttack => attack() + 0.4,
        Effect::Change(Stat::HitDice, by) => attack() * f64::from(by) * 0.4 + 0.3,
        Effect::Change(Stat::Defense, by) => (threat() * 0.3 + 0.5) * f64::from(by),
        Effect::Change(Stat::Resilience, by) => -(threat() * 0.25 + 0.5) * f64::from(by),
        Effect::IgnoreCover => attack() * 0.2,
        Effect::Heal(amount) => per_wound(piece) * f64::from(amount.min(piece.damage)) * 0.6,
        Effect::Smoke(_) => threat() * 0.4,
        Effect::IgnoreTerrain => 0.2,
        effect => -harm(piece, effect),
    }
}

pub fn action_worth(battle: &Battle, unit: PieceId, action: Action) -> f64 {
    let each = battle.affected(unit, action).into_iter().map(|target| effect_worth(battle, action, target));
    match action.to {
        Whom::Ally(_) | Whom::Enemy(_) => each.fold(0.0, f64::max),
        _ => each.sum(),
    }
}
