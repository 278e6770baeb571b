//! What a shot is worth, exactly, once its unit is acting.

use super::force::{Force, price, priority, shaken};
use crate::engine::PieceId;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, UnitId};

pub fn worth(battle: &Battle, attack: &Attack) -> f64 {
    let shaken = shaken(battle, attack.target);
    if attack.duty == Duty::Suppress {
        return shaken * battle.shaking(attack);
    }
    let (declared, odds) = battle.best_declaration(attack, attack.chance());
    let front = declared
        .marks
        .first()
        .map_or(attack.declared.piece, |mark| mark.piece);
    let shaking =
        odds.at_least(battle.left(front).into()) * (1.0 - battle.steadiness(attack.target, 1));
    odds.mean_up_to(usize::MAX) * price(battle, front) * priority(battle, attack.target)
        + shaken * shaking
}

/// Sight is dear, so only the likeliest targets are looked at, and by one model of each kind if that sees any.
pub fn best_attack(
    battle: &Battle,
    unit: UnitId,
    duty: Duty,
    only: Option<UnitId>,
) -> Option<Attack> {
    const TARGETS: usize = 3;
    let own = Force::of(battle, unit)?;
    let promise = |enemy: UnitId| {
        Some((
            own.volley(&Force::of(battle, enemy)?, battle).of(duty),
            enemy,
        ))
    };
    let enemies = battle
        .units(unit.0.other())
        .filter(|&it| only.is_none_or(|only| only == it));
    let mut targets: Vec<(f64, UnitId)> = enemies.filter_map(promise).collect();
    targets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let members = &battle[unit].members;
    let first = |&(index, &id): &(usize, &PieceId)| {
        members[..index]
            .iter()
            .all(|&it| battle.profile(it).weapon != battle.profile(id).weapon)
    };
    let on = |target| -> Vec<Attack> {
        members
            .iter()
            .enumerate()
            .filter(first)
            .flat_map(|(_, &by)| battle.attacks_by(unit, by, duty, target))
            .collect()
    };
    let attacks = targets
        .iter()
        .map(|it| on(it.1))
        .filter(|all| !all.is_empty())
        .take(TARGETS)
        .flatten();
    let best = attacks
        .map(|attack| (worth(battle, &attack), attack))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|best| best.1)
        .or_else(|| battle.attacks(unit, duty, only).next())
}
