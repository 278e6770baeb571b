//! What teleports, swaps, summons, areas and the rarer changes to a unit are worth, and where to aim
//! them.

use std::f64::consts::TAU;

use super::best;
use super::pull::Pull;
use super::worth::{attack_worth, blast_worth, effect_worth, harm};
use crate::engine::{Command, PieceId};
use crate::geometry::{Body, DVec2, Length, Model, Point};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::{
    Action, Battle, Bonus, Circumstance, Effect, Name, Provocation, Role, Rolls, Stat,
};

/// The share of the enemy's threat that counts against a place, since they have other targets too.
const FEAR: f64 = 0.2;
/// What each inch costs that a unit is from its nearest friend, after the first few.
const ALONE: f64 = 1.5;
const COMPANY: Length = Length::inches(4);
/// How many of the places that a teleport could reach are weighed with their lines of sight.
const SHORTLIST: usize = 6;
/// The share of a card's points that summoning it is worth, since it must still walk to the fight.
const SUMMONED_SHARE: f64 = 0.9;
/// An enemy that is this many inches out of range may still walk into a reaction.
const APPROACH: Length = Length::inches(4);

/// The worth of a declared attack with every other roll in its area. Harm to a friend counts
/// against it.
pub fn whole_attack_worth(battle: &Battle, attack: &Attack) -> f64 {
    let caught = battle.attacks_on_the_caught(attack).into_iter();
    let others = caught
        .map(|roll| side_of(battle, attack.attacker, roll.target) * -attack_worth(battle, &roll));
    attack_worth(battle, attack) + others.sum::<f64>()
}

/// 1 for a unit's friend, and -1 for its enemy.
fn side_of(battle: &Battle, unit: PieceId, other: PieceId) -> f64 {
    if battle.is_friend(battle.player_of(unit), &battle[other]) {
        1.0
    } else {
        -1.0
    }
}

pub fn best_reaction(battle: &Battle, unit: PieceId, foe: PieceId) -> Option<Command> {
    let worth = |attack: &Attack| whole_attack_worth(battle, attack);
    let attack = best(battle.reaction_attacks(unit, foe), worth)?;
    (worth(&attack) > 0.0).then(|| attack.command())
}

/// The worth to a unit's side of aiming a swap or an area at a target. `None` for other actions.
pub fn aiming_worth(
    battle: &Battle,
    unit: PieceId,
    action: Action,
    target: PieceId,
) -> Option<f64> {
    if action.effect == Effect::Swap {
        return Some(swap_worth(battle, unit, target));
    }
    action.area?;
    let reached = battle.reached_by(unit, action, target).into_iter();
    let each = reached
        .map(|other| -side_of(battle, unit, other) * effect_worth(battle, action, other, None));
    Some(each.sum())
}

fn swap_worth(battle: &Battle, unit: PieceId, other: PieceId) -> f64 {
    let Ok([own, others]) = battle.check_swap(unit, other) else {
        return 0.0;
    };
    let gain = |id: PieceId, there: Model| {
        Standing::of(battle, id).map_or(0.0, |standing| standing.gain(there))
    };
    gain(unit, own) + side_of(battle, unit, other) * gain(other, others)
}

/// Weighs the places where one unit might appear.
struct Standing<'a> {
    battle: &'a Battle,
    unit: PieceId,
    model: Model,
    pull: Pull,
}

impl<'a> Standing<'a> {
    fn of(battle: &'a Battle, unit: PieceId) -> Option<Self> {
        let model = battle[unit].model()?;
        Some(Self {
            battle,
            unit,
            model,
            pull: Pull::on(battle, unit, model, battle[unit].gait()),
        })
    }

    /// The part of a place's worth that needs no line of sight.
    fn nearness(&self, there: Model) -> f64 {
        let friends = self.battle.side_units(self.battle.player_of(self.unit));
        let others = friends.filter(|&(friend, ..)| friend != self.unit);
        let apart = others.map(|(_, _, friend)| friend.distance(there)).min();
        let apart = apart.filter(|_| self.pull.keeps_line).unwrap_or(COMPANY);
        self.progress(there) - ALONE * (apart - COMPANY).as_inches().max(0.0)
    }

    fn progress(&self, there: Model) -> f64 {
        if self.pull.has_arrived(self.battle, there) {
            return self.pull.arrival;
        }
        let from_there = Pull::on(self.battle, self.unit, there, self.battle[self.unit].gait());
        -from_there.left() * self.pull.per_inch
    }

    fn worth(&self, there: Model) -> f64 {
        let Self { battle, unit, .. } = *self;
        let most = |attacks: &mut dyn Iterator<Item = Attack>| {
            let worths = attacks.map(|attack| attack_worth(battle, &attack));
            worths.fold(0.0, f64::max)
        };
        let attack = most(&mut battle.attacks_from(there, unit));
        let threats = battle
            .enemies_of(unit)
            .map(|(enemy, _, from)| most(&mut battle.attacks_between((from, there), enemy, unit)));
        self.nearness(there) + attack - FEAR * threats.sum::<f64>()
    }

    /// How much better it is to appear in a place than to stay, with the mines that it would wake.
    fn gain(&self, there: Model) -> f64 {
        let Self { battle, unit, .. } = *self;
        let mines = battle
            .mines_beside(unit, there.at, there.facing)
            .into_iter();
        let blasts = mines.map(|mine| {
            let own = match battle[mine].role {
                Role::Mine(kind) => kind.blast().map(|blast| harm(&battle[unit], blast.effect)),
                _ => None,
            };
            blast_worth(battle, mine, battle.player_of(unit)) - own.unwrap_or(0.0)
        });
        self.worth(there) - self.worth(self.model) + blasts.sum::<f64>()
    }
}

/// Every floor for a body at so many places on a ring.
fn ring(battle: &Battle, body: Body, centre: Point, radius: f64, places: u8) -> Vec<Point> {
    let ground = battle.terrain().ground(body);
    let ways =
        (0..places).map(|place| DVec2::from_angle(TAU * f64::from(place) / f64::from(places)));
    ways.flat_map(|way| ground.floors(centre.plan() + way * radius))
        .collect()
}

/// Where a teleport would do most, and how much that is. `None` if staying is as good.
pub fn best_teleport(battle: &Battle, unit: PieceId, range: Length) -> Option<(Point, f64)> {
    let standing = Standing::of(battle, unit)?;
    let Model { body, at, .. } = standing.model;
    let reach = range.as_inches();
    let places = [
        ring(battle, body, standing.pull.place.at, body.radius() + 1.0, 6),
        ring(battle, body, at, reach * 0.97, 12),
        ring(battle, body, at, reach * 0.6, 8),
    ];
    let legal = places.into_iter().flatten();
    let legal = legal.filter_map(|at| battle.check_teleport(unit, range, at, None).ok());
    let mut ranked: Vec<(f64, Model)> = legal.map(|it| (standing.nearness(it), it)).collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    let shortlist = ranked.into_iter().take(SHORTLIST);
    let gains = shortlist.map(|(_, there)| (there.at, standing.gain(there)));
    best(gains, |&(_, gain)| gain).filter(|&(_, gain)| gain > 0.0)
}

/// The free spot for a summoned unit that is nearest to where its summoner is going.
pub fn best_summoning(battle: &Battle, unit: PieceId, card: Name, range: Length) -> Option<Point> {
    let from = battle.summoning_from(unit)?;
    let body = battle[unit].card.summoned(card)?.body();
    let touching = from.body.inner_radius() + body.inner_radius();
    let rings = [0.97, 0.5, 0.1].into_iter().flat_map(|share| {
        ring(
            battle,
            body,
            from.at,
            touching + range.as_inches() * share,
            16,
        )
    });
    let goal = Standing::of(battle, unit).map_or(from, |standing| standing.pull.place);
    let mut spots: Vec<Point> = rings.collect();
    spots.sort_by_key(|&at| body.at(at).distance(goal));
    spots
        .into_iter()
        .find(|&at| battle.check_summoning(unit, card, range, at, None).is_ok())
}

/// The worth of a helpful effect on a unit, or `None` if it is not one of those that are weighed
/// here. `attack` gives the worth of the unit's own attack, and `threat` that of the attacks on it.
pub fn boon(
    battle: &Battle,
    unit: PieceId,
    effect: Effect,
    attack: impl Fn() -> f64,
    threat: impl Fn() -> f64,
) -> Option<f64> {
    Some(match effect {
        Effect::Teleport(range) => best_teleport(battle, unit, range).map_or(0.0, |(_, gain)| gain),
        Effect::Summon(card, _) => battle
            .summonable(unit, card)
            .map_or(0.0, |card| SUMMONED_SHARE * f64::from(card.points)),
        Effect::Change(Stat::Accuracy, by) => attack() * 0.33 * f64::from(by),
        Effect::Change(Stat::Range, by) => further_attack(battle, unit, Length::inches(by.into())),
        // The lower its Initiative, the sooner a unit attacks: perhaps before it is destroyed.
        Effect::Change(Stat::Initiative, by) => {
            attack().min(threat()) * 0.12 * -f64::from(by.clamp(-4, 4))
        }
        Effect::RerollOn(Rolls::Hits, faces) => attack() * faces.set().chance().min(0.45),
        Effect::RerollOn(Rolls::Saves, faces) => threat() * 0.5 * faces.set().chance().min(0.6),
        Effect::Critical(faces, Bonus::ExtraHit) => attack() * 2.0 * faces.set().chance().min(0.5),
        Effect::Critical(faces, Bonus::NoSave) => attack() * faces.set().chance().min(0.5),
        Effect::Pierce(by) => attack() * 0.2 * f64::from(by.min(2)),
        Effect::React(Provocation::Move) => {
            0.7 * attack().max(further_attack(battle, unit, APPROACH))
        }
        Effect::React(Provocation::Attack) => 0.6 * attack().min(threat()),
        Effect::Keyword(_) => 0.5,
        _ => return None,
    })
}

/// What so much more range would add to a unit's attack, by distances alone.
fn further_attack(battle: &Battle, unit: PieceId, by: Length) -> f64 {
    let piece = &battle[unit];
    let best_within = |more: Length| {
        let mut most = 0.0_f64;
        for (index, weapon) in (0..).zip(&piece.card.attacks) {
            let range = piece.range_with(weapon, battle.house());
            for (enemy, ..) in battle.enemies_of(unit) {
                let attack = battle.weapon_attack(unit, enemy, index);
                if !weapon.is_melee() && attack.distance <= range + more {
                    most = most.max(attack_worth(battle, &attack));
                }
            }
        }
        most
    };
    // Sight is not looked at, and is often blocked.
    0.6 * (best_within(by) - best_within(Length::ZERO))
}

/// What it is worth to a unit's enemies that it has a keyword: a share of the attacks of those
/// whose abilities are for it.
pub fn mark_worth(battle: &Battle, marked: PieceId, keyword: Name) -> f64 {
    if battle[marked].has_keyword(keyword) {
        return 0.0;
    }
    let is_for_it =
        |only_if| matches!(only_if, Some(Circumstance::Against(it)) if it.is(keyword.as_str()));
    let hunters = battle.enemies_of(marked).filter(|(_, piece, _)| {
        let mut abilities = piece.card.abilities.iter();
        abilities.any(|ability| is_for_it(ability.only_if))
    });
    let each = hunters.map(|(hunter, piece, _)| {
        let weapons = 0..piece.card.attacks.len() as u8;
        let attacks = weapons.map(|weapon| battle.weapon_attack(hunter, marked, weapon));
        let worths = attacks.map(|attack| attack_worth(battle, &attack));
        worths.fold(0.0, f64::max)
    });
    0.4 * each.sum::<f64>()
}
