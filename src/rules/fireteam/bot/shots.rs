//! What a shot is worth, exactly, once its unit is acting.

use super::force::{Force, price, priority, shaken};
use crate::engine::PieceId;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, UnitId};

pub fn worth(battle: &Battle, attack: &Attack) -> f64 {
    let shaken = shaken(battle, attack.target);
    if attack.duty == Duty::Suppress {
        return shaken * battle.suppression_chance(attack);
    }
    let (declared, odds) = battle.best_declaration(attack, attack.chance());
    let front = declared
        .marks
        .first()
        .map_or(attack.declared.piece, |mark| mark.piece);
    let shaking = odds.at_least(battle.left(front).into())
        * (1.0 - battle.morale_pass_chance(attack.target, 1));
    odds.mean_up_to(usize::MAX) * price(battle, front) * priority(battle, attack.target)
        + shaken * shaking
}

/// A unit's best attack. Sight is slow to work out, so only the likeliest targets are looked at,
/// and only by one model with each weapon, unless those see nothing.
pub fn best_attack(
    battle: &Battle,
    unit: UnitId,
    duty: Duty,
    only: Option<UnitId>,
) -> Option<Attack> {
    const TARGETS: usize = 3;
    let own = Force::of(battle, unit)?;
    let promise = |enemy: UnitId| {
        let volley = own.volley(&Force::of(battle, enemy)?, battle);
        Some((volley.of(duty), enemy))
    };
    let enemies = battle
        .units(unit.owner().other())
        .filter(|&enemy| only.is_none_or(|only| only == enemy));
    let mut targets: Vec<(f64, UnitId)> = enemies.filter_map(promise).collect();
    targets.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let members = &battle[unit].members;
    let first_with_its_weapon = |&(index, &id): &(usize, &PieceId)| {
        members[..index]
            .iter()
            .all(|&earlier| battle.profile(earlier).weapon != battle.profile(id).weapon)
    };
    let attacks_on = |target| -> Vec<Attack> {
        members
            .iter()
            .enumerate()
            .filter(first_with_its_weapon)
            .flat_map(|(_, &by)| battle.attacks_by(unit, by, duty, target))
            .collect()
    };
    let attacks = targets
        .iter()
        .map(|&(_, target)| attacks_on(target))
        .filter(|all| !all.is_empty())
        .take(TARGETS)
        .flatten();
    let best = attacks
        .map(|attack| (worth(battle, &attack), attack))
        .max_by(|(a, _), (b, _)| a.total_cmp(b));
    let any_attack_on = |&(_, target): &(f64, UnitId)| {
        let mut models = battle.models(unit);
        models.find_map(|(by, _)| battle.attacks_by(unit, by, duty, target).into_iter().next())
    };
    best.map(|(_, attack)| attack)
        .or_else(|| targets.iter().find_map(any_attack_on))
}
