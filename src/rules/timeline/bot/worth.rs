//! What a hex, an attack and an effect are worth to a unit.

use crate::engine::{Odds, PieceId};
use crate::geometry::Hex;
use crate::rules::timeline::agenda::Step;
use crate::rules::timeline::attack::{Attack, GARRISON_VP, Why};
use crate::rules::timeline::moving::DASH;
use crate::rules::timeline::order::{LAST_SPACE, PHASES};
use crate::rules::timeline::plan::{Deed, Plan};
use crate::rules::timeline::state::Objective;
use crate::rules::timeline::{Battle, Effect, Primary, TokenKind};

/// What one space of the Timeline is worth.
const TIME: f64 = 0.5;
pub const ENERGY: f64 = 0.55;
pub const UPGRADE: f64 = 1.3;
/// The share of a unit's VP that taking all its hit points is worth before the last falls.
pub const WEAR: f64 = 0.7;
/// What being one hex nearer to something to do is worth.
const PULL: f64 = 0.3;

/// A weight that falls from 1 to 0 as the time runs out in which anything could still pay off.
pub fn future(battle: &Battle, unit: PieceId) -> f64 {
    (f64::from(LAST_SPACE.saturating_sub(battle[unit].space)) / 6.0).min(1.0)
}

/// What spending some spaces costs a unit. Spaces past the last cost nothing.
pub fn time(battle: &Battle, unit: PieceId, spaces: u8) -> f64 {
    TIME * f64::from(spaces.min((LAST_SPACE + 1).saturating_sub(battle[unit].space)))
}

fn of_damage(battle: &Battle, target: PieceId, odds: &Odds) -> f64 {
    let Some(unit) = battle.unit(target) else {
        return odds.at_least(1) * f64::from(GARRISON_VP);
    };
    let vp = f64::from(unit.machine().vp);
    let left = usize::from(unit.left());
    let wear = WEAR * vp * odds.mean_up_to(left) / f64::from(unit.machine().hit_points);
    wear * future(battle, target).max(0.4) + odds.at_least(left) * (0.6 * vp + 1.0)
}

pub fn of_attack(battle: &Battle, attack: &Attack) -> f64 {
    let damage: f64 = attack
        .targets()
        .map(|target| of_damage(battle, target, &battle.odds(attack, target)))
        .sum();
    let extras = attack
        .weapon
        .critical
        .iter()
        .filter(|effect| !matches!(effect, Effect::Damage(_)))
        .count();
    let bonus = if attack.disarmed || battle.unit(attack.target).is_none() {
        0.0
    } else {
        0.4 * extras as f64
    };
    damage + bonus
}

/// What ending its activation in a hex is worth to a unit, apart from what it could do there.
pub fn of_place(battle: &Battle, unit: PieceId, hex: Hex) -> f64 {
    let own = &battle[unit];
    let future = future(battle, unit);
    let found = battle
        .tokens
        .iter()
        .filter(|token| token.at == Some(hex))
        .map(|token| match token.kind {
            TokenKind::Upgrade => UPGRADE,
            TokenKind::Energy => ENERGY,
            _ => 0.0,
        });
    // An objective that is taken just before the scoring is the most likely to be kept.
    let lateness = 0.45 + 0.05 * f64::from(own.space.saturating_sub(1) % PHASES[0]);
    let stake = |id: PieceId| {
        battle
            .objectives()
            .find(|objective| objective.id == id)
            .map_or(0.0, |objective| f64::from(objective.vp))
    };
    let won = battle
        .contests(unit, hex)
        .filter(|contest| contest.allies > contest.enemies)
        .map(|contest| stake(contest.objective) * lateness);

    let foes = || battle.machines(own.owner.other()).map(|(_, at)| at);
    let mut nearest = 8.0_f64;
    let mut guarding = 0.0;
    for Objective { at, vp, holder, .. } in battle.objectives() {
        let steps = f64::from(at.distance(hex).saturating_sub(1));
        let threatened = foes().any(|foe| foe.distance(at) <= 4);
        if holder != Some(own.owner) {
            nearest = nearest.min(steps);
        } else if threatened && steps == 0.0 {
            guarding += 0.2 * f64::from(vp) * lateness;
        }
    }
    let range = own
        .machine()
        .weapons
        .iter()
        .map(|weapon| u32::from(weapon.range))
        .max()
        .unwrap_or(1);
    let fight = foes().map(|foe| f64::from(foe.distance(hex).saturating_sub(range + 1)) + 1.0);
    let crowd = foes().filter(|foe| foe.distance(hex) <= 4).count() as f64;
    let danger = crowd * if own.left() <= 6 { 0.45 } else { 0.08 };
    let footing = 0.2 * f64::from(battle.board().level(hex))
        - 0.15 * f64::from(u8::from(battle.is_rough(hex)));
    won.sum::<f64>() + guarding - danger
        + future * (found.sum::<f64>() + footing - PULL * fight.fold(nearest, f64::min))
}

/// The best end of a Dash, and what that hex is worth.
pub fn best_dash(battle: &Battle, unit: PieceId) -> Option<(Hex, f64)> {
    let ends = battle.destinations(unit, DASH).into_iter();
    ends.map(|hex| (hex, of_place(battle, unit, hex)))
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// The attack that a change to dice would apply to: the one under way, or the active unit's best.
fn attack_in_view(battle: &Battle) -> Option<Attack> {
    let pending = battle.agenda.iter().find_map(|step| {
        if let Step::Strike(attack) = step {
            Some(attack.clone())
        } else {
            None
        }
    });
    pending.or_else(|| {
        let unit = battle.turn.as_ref().filter(|turn| !turn.paid)?.unit;
        let (_, attack) = best_attack(battle, unit, battle[unit].at?)?;
        Some(attack)
    })
}

/// A unit's best attack from a hex, with what it is worth less its price.
pub fn best_attack(battle: &Battle, unit: PieceId, from: Hex) -> Option<(f64, Attack)> {
    let priced = battle[unit]
        .machine()
        .weapons
        .iter()
        .filter_map(|weapon| Some((weapon, battle.price(Primary::Attack, weapon.cost).ok()?)));
    let attacks = priced.flat_map(|(weapon, price)| {
        let near = battle
            .forces(battle[unit].owner.other())
            .filter(move |&(_, hex)| hex.distance(from) <= weapon.range.into());
        let legal =
            near.filter_map(move |(target, _)| battle.plan_attack(unit, from, weapon, target).ok());
        legal.map(move |attack| {
            let value = of_attack(battle, &attack) - time(battle, unit, price.spaces);
            (value, attack)
        })
    });
    attacks.max_by(|(a, _), (b, _)| a.total_cmp(b))
}

pub fn of_effect(battle: &Battle, effect: Effect, own: PieceId, foe: Option<PieceId>) -> f64 {
    let unit = &battle[own];
    let enemy = foe
        .and_then(|foe| battle.unit(foe))
        .filter(|enemy| enemy.at.is_some());
    let future = future(battle, own);
    let near = |at: Option<Hex>| {
        battle
            .objectives()
            .filter(move |objective| at.is_some_and(|at| at.distance(objective.at) <= 1))
    };
    match (effect, enemy.zip(foe)) {
        (Effect::Damage(amount), Some((enemy, foe))) => {
            let mut odds = vec![0.0; usize::from(amount.saturating_sub(enemy.shields()))];
            odds.push(1.0);
            of_damage(battle, foe, &Odds(odds))
        }
        (Effect::Inflict(status), Some((enemy, _))) if !enemy.has(status) => 0.9 * future,
        (Effect::Push(_), Some((enemy, _))) => 0.3 + 0.8 * near(enemy.at).count() as f64,
        (Effect::Delay(spaces), Some((_, foe))) => 1.4 * time(battle, foe, spaces),
        (Effect::Drain(amount), Some((enemy, _))) => {
            ENERGY * f64::from(enemy.energy.min(amount)) * future
        }
        (Effect::Repair(amount), _) => {
            WEAR * f64::from(unit.machine().vp) * f64::from(unit.damage.min(amount))
                / f64::from(unit.machine().hit_points)
        }
        (Effect::Energy(amount), _) => ENERGY * f64::from(amount) * future,
        (Effect::Gain(_), _) => UPGRADE * future,
        (Effect::Cleanse, _) => 0.8 * unit.statuses.len() as f64,
        (Effect::Draw(cards), _) => 0.6 * f64::from(cards) * future,
        (Effect::Capture, _) => near(unit.at)
            .filter(|objective| objective.holder != Some(unit.owner))
            .map(|objective| 0.6 * f64::from(objective.vp))
            .sum(),
        (Effect::Move(hexes), _) => {
            // The Advance is free, so it comes first.
            let spent = battle
                .turn
                .as_ref()
                .is_none_or(|turn| turn.unit != own || turn.advanced);
            let ends = if spent {
                battle.destinations(own, hexes)
            } else {
                Vec::new()
            };
            let here = unit.at.map_or(0.0, |at| of_place(battle, own, at));
            let weight = if battle.active() == Some(own) {
                1.0
            } else {
                0.5
            };
            ends.into_iter()
                .map(|hex| weight * (of_place(battle, own, hex) - here))
                .fold(0.0, f64::max)
        }
        (Effect::Cheaper(Primary::Attack, by), _) => attack_in_view(battle)
            .map_or(0.0, |attack| time(battle, own, by.min(attack.weapon.cost))),
        (Effect::Cheaper(Primary::Rescue, _), _) => 0.0,
        (Effect::Cheaper(..), _) => 0.7 * future,
        (Effect::Dice(_) | Effect::Accuracy(_) | Effect::Guard(_), _) => {
            let Some(mut attack) = attack_in_view(battle) else {
                return 0.0;
            };
            let before = of_attack(battle, &attack);
            attack.modifiers.push((Why::Boon, effect));
            let change = of_attack(battle, &attack) - before;
            if battle[attack.unit].owner == unit.owner {
                change
            } else {
                -change
            }
        }
        _ => 0.0,
    }
}

/// What a plan's immediate result is worth, less its price. A move is worth what its end is.
pub fn worth(battle: &Battle, plan: &Plan) -> f64 {
    let gain = match &plan.deed {
        Deed::Move(step) => of_place(battle, step.unit, step.end()),
        Deed::Attack(attack) => of_attack(battle, attack),
        &Deed::Energize(unit) => {
            ENERGY * future(battle, unit) / (1.0 + 0.3 * f64::from(battle[unit].energy))
        }
        Deed::Rescue { .. } => GARRISON_VP.into(),
        Deed::Power {
            ability,
            does,
            own,
            foe,
        } => {
            let energy = ability.map_or(0.0, |used| {
                0.9 * ENERGY * f64::from(used.energy) * future(battle, *own)
            });
            does.iter()
                .map(|&effect| of_effect(battle, effect, *own, *foe))
                .sum::<f64>()
                - energy
        }
        _ => 0.0,
    };
    gain - plan
        .price
        .zip(battle.active())
        .map_or(0.0, |(price, unit)| time(battle, unit, price.spaces))
}
