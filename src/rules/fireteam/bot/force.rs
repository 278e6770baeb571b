//! A unit as one point with a few numbers, for judging many places quickly.

use crate::engine::PieceId;
use crate::geometry::{DVec2, Footprint};
use crate::rules::fireteam::card::Trait;
use crate::rules::fireteam::command_points::POWER;
use crate::rules::fireteam::ground::Protection;
use crate::rules::fireteam::state::LARGEST_TEAM;
use crate::rules::fireteam::{Battle, Duty, Nerve, UnitId};

/// The height, in inches, above which terrain hides a trooper.
const HEAD_HIGH: f64 = 1.2;
/// The share of a shot that is left when a wall stands between two leaders.
const GLIMPSE: f64 = 0.2;

pub fn value(battle: &Battle, unit: UnitId) -> f64 {
    battle[unit]
        .members
        .iter()
        .map(|&id| f64::from(battle.profile(id).points.max(1)))
        .sum()
}

/// What one of a model's hit points is worth.
pub fn price(battle: &Battle, id: PieceId) -> f64 {
    f64::from(battle.profile(id).points.max(1)) / f64::from(battle.stats(id).hit_points)
}

/// The scoring piece that a unit is in or against.
pub fn scoring_piece_of(battle: &Battle, unit: UnitId) -> Option<u16> {
    battle.scoring_pieces().find(|&piece| {
        battle
            .models(unit)
            .any(|(_, model)| battle.touches(model, piece))
    })
}

pub fn nearest_scoring_piece(battle: &Battle, at: DVec2) -> Option<u16> {
    let away = |piece| Some((battle.footprint(piece)?.closest(at).distance(at), piece));
    let pieces = battle.scoring_pieces().filter_map(away);
    let (_, nearest) = pieces.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    Some(nearest)
}

/// Harm counts for more to a unit that scores or that carries others, and the more so the nearer it
/// is to dying.
pub fn priority(battle: &Battle, unit: UnitId) -> f64 {
    let left: f64 = battle[unit]
        .members
        .iter()
        .map(|&id| f64::from(battle.left(id)))
        .sum();
    let matters =
        scoring_piece_of(battle, unit).is_some() || battle.passengers(unit).next().is_some();
    if matters {
        1.2 + 1.0 / left.max(1.0)
    } else {
        1.0
    }
}

/// What it is worth to make a unit fail a check.
pub fn shaken(battle: &Battle, unit: UnitId) -> f64 {
    match battle[unit].nerve {
        Nerve::Steady => 0.15 * value(battle, unit),
        Nerve::Pinned => {
            let scores = scoring_piece_of(battle, unit).is_some();
            0.3 * value(battle, unit) + if scores { 20.0 } else { 0.0 }
        }
        Nerve::Broken => 0.0,
    }
}

/// Whether a model is a puppet that is powered, or could be.
pub fn has_power(battle: &Battle, unit: UnitId, id: PieceId) -> bool {
    battle.profile(id).traits.contains(&Trait::Puppet)
        && (battle[unit].powered || battle.purse(unit).is_some())
}

#[derive(Clone, Copy, PartialEq)]
struct Gun {
    /// The range band, in inches.
    band: f64,
    dice: i32,
    bonus: f64,
    power: f64,
    area: bool,
}

#[derive(Clone, Copy)]
pub struct Force {
    pub at: DVec2,
    /// Each distinct gun once, followed by empty slots.
    guns: [Option<Gun>; LARGEST_TEAM],
    evasion: f64,
    armour: f64,
    cover: Protection,
    /// The hit points of one model.
    hit_points: f64,
    price: f64,
    value: f64,
    /// The number that a morale check must roll under.
    morale_threshold: f64,
    /// What it is worth to make the unit fail a morale check.
    shaken: f64,
}

/// What one unit's shots at another are worth.
#[derive(Clone, Copy, Default)]
pub struct Volley {
    pub fire: f64,
    pub suppress: f64,
}

impl Volley {
    pub fn of(self, duty: Duty) -> f64 {
        if duty == Duty::Suppress {
            self.suppress
        } else {
            self.fire
        }
    }

    pub fn max(self, other: Self) -> Self {
        Self {
            fire: self.fire.max(other.fire),
            suppress: self.suppress.max(other.suppress),
        }
    }
}

impl Force {
    pub fn of(battle: &Battle, unit: UnitId) -> Option<Self> {
        let (_, leader) = battle.leader_on_table(unit)?;
        Self::at(battle, unit, leader.at.plan())
    }

    pub fn at(battle: &Battle, unit: UnitId, at: DVec2) -> Option<Self> {
        let team = &battle[unit];
        let &last = team.members.last()?;
        let full = team.members.len() >= team.strength.into();
        let mut guns = [None; LARGEST_TEAM];
        for &id in &team.members {
            let weapon = &battle.profile(id).weapon;
            let powered = i8::from(has_power(battle, unit, id)) * POWER.accuracy;
            let gun = Some(Gun {
                band: weapon.band.as_inches(),
                dice: i32::from(weapon.rate) + i32::from(full),
                bonus: f64::from(battle.stats(id).accuracy + powered) + team.members.len() as f64
                    - 1.0,
                power: weapon.power.into(),
                area: weapon.area,
            });
            if let Some(slot) = guns.iter_mut().find(|slot| slot.is_none() || **slot == gun) {
                *slot = gun;
            }
        }

        let stats = battle.stats(last);
        let priority = priority(battle, unit);
        Some(Self {
            at,
            guns,
            evasion: stats.evasion.into(),
            armour: stats.armour.into(),
            cover: shelter(battle, at),
            hit_points: battle.left(last).into(),
            price: price(battle, last) * priority,
            value: value(battle, unit) * priority,
            morale_threshold: battle.morale_threshold(unit, 0).into(),
            shaken: shaken(battle, unit),
        })
    }

    pub fn moved(&self, battle: &Battle, to: DVec2) -> Self {
        Self {
            at: to,
            cover: shelter(battle, to),
            ..*self
        }
    }

    /// This force with the cover of whatever lies between it and a shooter, too.
    pub fn seen_from(&self, from: DVec2, battle: &Battle) -> Self {
        let shelters = |footprint: &Footprint| {
            footprint.is_crossed(from, self.at)
                && if footprint.is_flat() {
                    !footprint.contains(from)
                } else {
                    footprint.touches(self.at, 4.0, 0.0)
                }
        };
        Self {
            cover: battle
                .shelters()
                .filter(|&(footprint, cover)| cover > self.cover && shelters(footprint))
                .map(|(_, cover)| cover)
                .fold(self.cover, Ord::max),
            ..*self
        }
    }

    /// What this force's shots at a target are worth, with its best weapon for each purpose.
    pub fn volley(&self, target: &Self, battle: &Battle) -> Volley {
        self.volley_seen(target, self.sight(target, battle))
    }

    /// The share of a shot that the terrain between two forces leaves, in either direction.
    pub fn sight(&self, other: &Self, battle: &Battle) -> f64 {
        let walls = battle
            .map
            .terrain
            .footprints()
            .iter()
            .filter(|footprint| footprint.peak > HEAD_HIGH);
        let mut crossed = walls.filter(|wall| wall.is_crossed(self.at, other.at));
        // A unit sees out from the top of a piece, but hardly from inside one.
        let is_on_top = |wall: &Footprint, at| {
            wall.contains(at)
                && !battle
                    .map
                    .terrain
                    .is_overhead(battle.survey().underfoot.surface(at))
        };
        if crossed.any(|wall| !is_on_top(wall, self.at) && !is_on_top(wall, other.at)) {
            GLIMPSE
        } else {
            1.0
        }
    }

    pub fn volley_seen(&self, target: &Self, sight: f64) -> Volley {
        // The nearest models are closer than the leaders.
        let distance = (self.at.distance(target.at) - 1.5).max(0.0);
        let each = self.guns.iter().map_while(|gun| *gun).map(|gun| {
            let cover = if gun.area { 0 } else { target.cover.evasion };
            let evasion = target.evasion + f64::from(cover);
            let range = f64::from((distance / gun.band) as u8);
            let hit = (11.0 + gun.bonus - evasion - range).clamp(0.0, 9.0) / 10.0;
            let damage = f64::from(gun.dice) * hit * target.damage(gun.power, gun.area);
            let shaking = (damage / target.hit_points).min(0.9) * target.failing(1.0);
            let any = 1.0 - (1.0 - hit).powi(2 * gun.dice);
            let hits = 2.0 * f64::from(gun.dice) * hit / any.max(0.01);
            Volley {
                fire: sight * ((damage * target.price).min(target.value) + shaking * target.shaken),
                suppress: sight * any * target.failing(hits) * target.shaken,
            }
        });
        each.fold(Volley::default(), Volley::max)
    }

    /// The average damage of one hit on this force.
    fn damage(&self, power: f64, area: bool) -> f64 {
        let cover = if area { 0 } else { self.cover.armour };
        let lead = power - self.armour - f64::from(cover);
        (1..=10)
            .map(|face| (f64::from(face) + lead).clamp(0.0, self.hit_points))
            .sum::<f64>()
            / 10.0
    }

    /// What a number of sure hits on this force are worth.
    pub fn shelled(&self, hits: u8, power: u8, area: bool) -> f64 {
        let damage = f64::from(hits) * self.damage(power.into(), area);
        (damage * self.price).min(self.value)
            + (damage / self.hit_points).min(0.9) * self.failing(1.0) * self.shaken
    }

    /// The chance that this force fails a morale check with a penalty.
    fn failing(&self, penalty: f64) -> f64 {
        ((11.0 + penalty - self.morale_threshold) / 10.0).clamp(0.0, 1.0)
    }
}

/// The best cover that a team about a place is in or against.
fn shelter(battle: &Battle, at: DVec2) -> Protection {
    battle
        .shelters()
        .filter(|(footprint, _)| footprint.touches(at, 0.5, 0.2))
        .map(|(_, cover)| cover)
        .max()
        .unwrap_or_default()
}
