//! What a shot is worth: exactly, once its unit is acting, and roughly, while a board is being written.

use crate::engine::PieceId;
use crate::geometry::DVec2;
use crate::rules::fireteam::ground::cover;
use crate::rules::fireteam::shooting::Attack;
use crate::rules::fireteam::{Battle, Duty, UnitId};

/// The share of a unit's points that it is worth to pin it.
const SHAKEN: f64 = 0.2;
/// Anything taller hides a trooper. In inches.
const HEAD_HIGH: f64 = 1.2;

pub(super) fn value(battle: &Battle, unit: UnitId) -> f64 {
    battle[unit].members.iter().map(|&id| f64::from(battle.profile(id).points)).sum()
}

/// Of one of its hit points.
fn price(battle: &Battle, id: PieceId) -> f64 {
    f64::from(battle.profile(id).points.max(1)) / f64::from(battle.stats(id).hit_points)
}

pub fn worth(battle: &Battle, attack: &Attack) -> f64 {
    let shaken = SHAKEN * value(battle, attack.target);
    if attack.duty == Duty::Suppress {
        return shaken * battle.shaking(attack);
    }
    let (declared, odds) = battle.best_declaration(attack, attack.chance());
    let front = declared.marks.first().map_or(attack.declared.piece, |mark| mark.piece);
    let shaking = odds.at_least(battle.left(front).into()) * (1.0 - battle.steadiness(attack.target, 1));
    let scores = battle.models(attack.target).any(|it| battle.scoring_pieces().any(|piece| battle.touches(it.1, piece)));
    (odds.mean_up_to(usize::MAX) * price(battle, front) + shaken * shaking) * if scores { 1.4 } else { 1.0 }
}

/// Sight is dear, so only the likeliest targets are looked at, and by one model of each kind if that sees any.
pub fn best_attack(battle: &Battle, unit: UnitId, duty: Duty, only: Option<UnitId>) -> Option<Attack> {
    const TARGETS: usize = 3;
    let own = Force::of(battle, unit)?;
    let enemies = battle.units(unit.0.other()).filter(|&it| only.is_none_or(|only| only == it));
    let mut targets: Vec<(f64, UnitId)> =
        enemies.filter_map(|it| Some((own.fire(own.at, &Force::of(battle, it)?, battle), it))).collect();
    targets.sort_by(|a, b| b.0.total_cmp(&a.0));
    let members = &battle[unit].members;
    let first = |&(index, &id): &(usize, &PieceId)| members[..index].iter().all(|&it| battle.profile(it).weapon != battle.profile(id).weapon);
    let on = |target| -> Vec<Attack> {
        members.iter().enumerate().filter(first).flat_map(|(_, &by)| battle.attacks_by(unit, by, duty, target)).collect()
    };
    let attacks = targets.iter().map(|it| on(it.1)).filter(|all| !all.is_empty()).take(TARGETS).flatten();
    let best = attacks.map(|attack| (worth(battle, &attack), attack)).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|best| best.1).or_else(|| battle.attacks(unit, duty, only).next())
}

/// A unit as one point with a few numbers.
#[derive(Clone)]
pub(super) struct Force {
    pub at: DVec2,
    /// Each kind of weapon's band in inches, its dice, its bonus to hit, its Power, and whether cover counts.
    weapons: Vec<(f64, f64, f64, f64, bool)>,
    evasion: f64,
    armour: f64,
    cover: [u8; 2],
    /// Those of one model.
    hit_points: f64,
    price: f64,
    pub value: f64,
}

impl Force {
    pub fn of(battle: &Battle, unit: UnitId) -> Option<Self> {
        let (team, at) = (&battle[unit], battle.head(unit)?.1.at.plan());
        let (&last, full) = (team.members.last()?, team.members.len() >= team.strength.into());
        let weapon = |&id: &PieceId| {
            let (weapon, bonus) = (&battle.profile(id).weapon, f64::from(battle.stats(id).accuracy) + team.members.len() as f64 - 1.0);
            (weapon.band.as_inches(), f64::from(weapon.rate + u8::from(full)), bonus, f64::from(weapon.power), !weapon.area)
        };
        let (mut weapons, stats) = (team.members.iter().map(weapon).collect::<Vec<_>>(), battle.stats(last));
        weapons.dedup();
        let [evasion, armour] = [stats.evasion, stats.armour].map(f64::from);
        let (hit_points, price, value) = (battle.left(last).into(), price(battle, last), value(battle, unit));
        Some(Self { at, weapons, evasion, armour, cover: shelter(battle, at), hit_points, price, value })
    }

    pub fn moved(&self, battle: &Battle, to: DVec2) -> Self {
        Self { at: to, cover: shelter(battle, to), ..self.clone() }
    }

    /// What its best weapon would take off a target, from a place.
    pub fn fire(&self, from: DVec2, target: &Self, battle: &Battle) -> f64 {
        let each = self.weapons.iter().map(|&(band, dice, bonus, power, covered)| {
            let [evasion, armour] = if covered { target.cover.map(f64::from) } else { [0.0; 2] };
            let needs = target.evasion + evasion + ((from.distance(target.at) - 1.5).max(0.0) / band).floor() - bonus;
            let damage = (1..=10).map(|face| (f64::from(face) + power - target.armour - armour).clamp(0.0, target.hit_points));
            dice * (11.0 - needs).clamp(0.0, 9.0) * damage.sum::<f64>() / 100.0
        });
        let walls = battle.map.terrain.footprints().iter().filter(|it| it.peak > HEAD_HIGH);
        let hidden = walls.filter(|it| it.is_crossed(from, target.at)).any(|it| !it.contains(from) && !it.contains(target.at));
        (each.fold(0.0, f64::max) * target.price).min(target.value) * if hidden { 0.25 } else { 1.0 }
    }
}

/// The best cover that a team about a place is in or against.
fn shelter(battle: &Battle, at: DVec2) -> [u8; 2] {
    let pieces = battle.map.file.terrain.iter().zip(battle.map.terrain.footprints().iter());
    pieces.filter(|it| it.1.touches(at, 0.5, 0.2)).map(|it| cover(it.0)).max().unwrap_or_default()
}
