//! Where a unit goes, and what an attack is worth.

use super::least;
use crate::engine::{Command, PieceId, Player};
use crate::geometry::{DVec2, Point};
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::attack::{Attack, chance};
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::moving::{Stop, Walk};
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Deed, Kind, Land};

/// What an inch nearer to its goal is worth to a unit.
const PULL: f64 = 1.6;
/// How many places have their sight and cover worked out.
const CLOSER_LOOKS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Stance {
    Usual,
    /// Makes for the nearest enemy, whatever the danger.
    Charge,
    /// Makes for the enemy's Workers.
    Raid,
    /// Keeps out of harm's way.
    Wary,
}

impl Stance {
    pub const OTHERS: [Self; 3] = [Self::Charge, Self::Raid, Self::Wary];
}

/// What losing a piece would cost its owner.
pub fn worth(battle: &Battle, id: PieceId) -> f64 {
    let card = battle.card(id);
    let mission = battle.terms.mission;
    let weight = match card.is {
        Kind::Worker { .. } if mission == Mission::Territory => 1.0,
        Kind::Worker { .. } => 1.8,
        Kind::CommandCenter(_) if mission == Mission::Annihilation => 1.5,
        Kind::Field { .. } | Kind::Defense => 1.0,
        Kind::Fortification | Kind::Relay => 0.2,
        _ => 0.7,
    };
    weight * f64::from(card.cost.total()).max(25.0)
}

/// A unit's strength in a fight, by its card.
pub fn might(battle: &Battle, id: PieceId) -> f64 {
    let card = battle.card(id);
    let fire = card.weapon.as_ref().map_or(0.0, |weapon| {
        f64::from(weapon.shots)
            * f64::from(weapon.damage)
            * chance(weapon.skill)
            * (1.0 + f64::from(weapon.range) / 12.0)
    });
    (fire * f64::from(battle.left(id)) / (1.0 - chance(card.armour))).sqrt()
}

/// What it is worth to deal `mean` damage on average. A likely kill is worth more than its damage.
fn harm(battle: &Battle, target: PieceId, mean: f64) -> f64 {
    let left = f64::from(battle.left(target));
    worth(battle, target)
        * (0.7 * mean.min(left) / f64::from(battle.card(target).hit_points)
            + 0.4 * (mean / left).min(1.0).powi(2))
}

/// What an attack is worth.
pub fn gain(battle: &Battle, attack: &Attack) -> f64 {
    let mean = f64::from(attack.dice)
        * f64::from(attack.damage)
        * chance(attack.hit)
        * (1.0 - chance(attack.save));
    harm(battle, attack.target, mean)
}

/// What one piece's weapon could do to another in the open.
#[derive(Clone, Copy)]
struct Threat {
    /// What the attack would be worth.
    harm: f64,
    /// The weapon's range, which is negative if the piece cannot attack.
    range: f64,
}

fn threat(battle: &Battle, by: PieceId, target: PieceId) -> Threat {
    let weapon = battle.card(by).weapon.as_ref();
    let Some(weapon) = weapon.filter(|_| battle.is_finished(by)) else {
        return Threat {
            harm: 0.0,
            range: -1.0,
        };
    };
    let mean = f64::from(weapon.shots)
        * f64::from(weapon.damage)
        * chance(weapon.skill)
        * (1.0 - chance(battle.card(target).armour));
    Threat {
        harm: harm(battle, target, mean),
        range: weapon.range.into(),
    }
}

/// An enemy, as one unit sees it.
struct Foe {
    id: PieceId,
    post: Post,
    /// What an attack on it would be worth.
    prize: f64,
    /// What its attack would do to the unit.
    menace: Threat,
    /// How far it moves.
    pace: f64,
}

fn army(battle: &Battle, player: Player) -> f64 {
    battle
        .standing(player)
        .filter(|&id| battle.kind(id).is_field())
        .map(|id| might(battle, id))
        .sum()
}

/// Where a unit should make for, and how near is near enough.
fn goal(battle: &Battle, unit: PieceId, from: Post, foes: &[Foe], stance: Stance) -> (Post, f64) {
    let player = battle.owner(unit);
    let home = battle.home(player);
    let range = battle
        .card(unit)
        .weapon
        .as_ref()
        .map_or(BESIDE, |weapon| weapon.range.into());
    let quarry = |cost: &dyn Fn(&Foe) -> f64| {
        least(foes, |foe| from.gap(&foe.post) + cost(foe))
            .map(|foe| (foe.post, (range - 1.0).max(BESIDE)))
    };
    let rally = battle
        .map
        .terrain
        .surface(home.move_towards(battle.home(player.other()), 8.0));
    let rally = (battle.post_at(unit, rally), 2.0);
    let usual = |foe: &Foe| match battle.kind(foe.id) {
        Kind::Worker { .. } | Kind::Field { .. } => 0.0,
        Kind::CommandCenter(_) | Kind::Defense => 4.0,
        _ => 9.0,
    };
    let intrudes = |foe: &Foe| battle.kind(foe.id).is_field() && foe.post.at.distance(home) < 13.0;
    let bold = army(battle, player) >= army(battle, player.other()) || battle.rounds_left() <= 4;
    let garrison = |objective: &Post| {
        let others = battle
            .units(player)
            .filter(|&id| id != unit)
            .filter_map(|id| battle.post(id));
        others
            .filter(|post| post.within(objective, HOLDING))
            .count() as f64
    };
    let open = battle
        .objectives()
        .map(|(_, post)| (post, garrison(&post)))
        .filter(|&(post, guards)| guards < 2.0 || battle.holder(post) != Some(player) || !bold);
    let objective = least(open, |&(post, guards)| from.gap(&post) + 8.0 * guards)
        .map(|(post, _)| (post, HOLDING));

    let goal = match stance {
        Stance::Charge => quarry(&usual),
        Stance::Raid => quarry(&|foe| {
            if battle.kind(foe.id).is_worker() {
                0.0
            } else {
                30.0
            }
        }),
        Stance::Wary => None,
        _ if objective.is_some() => objective,
        _ if foes.iter().any(intrudes) && from.at.distance(home) < 18.0 => {
            quarry(&|foe| if intrudes(foe) { 0.0 } else { 99.0 })
        }
        _ if bold => quarry(&usual),
        _ => None,
    };
    goal.unwrap_or(rally)
}

/// Measures how much further a post has to go to be within `near` of a goal, allowing for terrain.
fn distance_to(battle: &Battle, unit: PieceId, goal: Post, near: f64) -> impl Fn(&Post) -> f64 {
    let layout = battle.layout();
    let heavy = battle.kind(unit).is_heavy();
    let guide = layout.guide(goal.at, heavy);
    move |post| {
        let straight = (post.gap(&goal) - near).max(0.0);
        let detour = layout.steps(&guide, post.at).map_or(0.0, |steps| {
            (f64::from(steps) - post.at.distance(goal.at)).max(0.0)
        });
        straight + 0.8 * detour * (straight / 2.0).min(1.0)
    }
}

/// Ten places in a ring around a post, where the unit's base would be `gap` away from it.
fn about(post: Post, unit: Post, gap: f64) -> impl Iterator<Item = DVec2> {
    let towards = (unit.at - post.at).normalize_or(DVec2::X) * (post.radius + unit.radius + gap);
    (0..10).map(move |turn| {
        post.at + DVec2::from_angle(f64::from(turn) * std::f64::consts::TAU / 10.0).rotate(towards)
    })
}

/// The stops with their rough values, the best first.
fn ranked(
    battle: &Battle,
    unit: PieceId,
    stops: Vec<Stop>,
    value: impl Fn(&Post) -> f64,
) -> Vec<(f64, DVec2)> {
    let hazard_cost = harm(battle, unit, 1.0 / 3.0);
    let z = battle.at(unit).map_or(0.0, |at| at.vec().z);
    let rank = |Stop { at, risky }: Stop| {
        let post = battle.post_at(unit, Point::near(at.extend(z)));
        let stays = battle.layout().is_in(at, Land::Hazardous);
        let rolls = u8::from(risky) + u8::from(stays);
        (value(&post) - hazard_cost * f64::from(rolls), at)
    };
    let mut ranked: Vec<_> = stops.into_iter().map(rank).collect();
    ranked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    ranked
}

fn legal_move(battle: &Battle, walk: &Walk, to: DVec2) -> Option<Command> {
    walk.to_stop(to)
        .filter(|command| battle.plan(command).is_ok())
}

/// A Worker's move towards the best of some goals. Each has a penalty that makes it seem further
/// off.
pub fn go_beside(battle: &Battle, worker: PieceId, goals: &[(Post, f64)]) -> Option<Command> {
    let walk = battle.walk(worker)?;
    let others = battle.posts();
    let reach = |gap: f64| {
        if gap > walk.budget {
            3.0 + gap
        } else {
            0.3 * gap
        }
    };
    let &(goal, _) = least(goals, |(post, penalty)| {
        reach(walk.from.gap(post)) + *penalty
    })?;
    let away = distance_to(battle, worker, goal, BESIDE);
    let value = |post: &Post| {
        if post.overlaps(&goal) {
            -99.0
        } else {
            -5.0 * away(post) - 0.05 * post.at.distance(walk.from.at)
        }
    };
    let stops = ranked(
        battle,
        worker,
        walk.stops(goal.at, about(goal, walk.from, 0.5)),
        value,
    );
    stops
        .into_iter()
        .take_while(|&(rough, _)| rough > value(&walk.from))
        .filter(|&(_, at)| battle.footing(worker, at, &others).is_ok())
        .find_map(|(_, at)| legal_move(battle, &walk, at))
}

pub fn best_move(battle: &Battle, unit: PieceId, stance: Stance) -> Command {
    let Some(walk) = battle.walk(unit) else {
        return Command::Pass;
    };
    let from = walk.from;
    let others = battle.posts();
    let foe = |&(id, post): &(PieceId, Post)| Foe {
        id,
        post,
        prize: threat(battle, unit, id).harm,
        menace: threat(battle, id, unit),
        pace: battle.kind(id).movement().into(),
    };
    let mut foes: Vec<Foe> = others
        .iter()
        .filter(|&&(id, _)| battle.owner(id) != battle.owner(unit))
        .map(foe)
        .collect();
    let (goal, near) = goal(battle, unit, from, &foes, stance);
    let range = threat(battle, unit, unit).range;
    foes.retain(|foe| from.gap(&foe.post) <= walk.budget + range.max(foe.menace.range + foe.pace));
    let (caution, pull) = match stance {
        Stance::Usual => (0.15, PULL),
        Stance::Charge | Stance::Raid => (0.0, 2.0 * PULL),
        Stance::Wary => (1.5, PULL / 2.0),
    };
    let away = distance_to(battle, unit, goal, near);
    let most = worth(battle, unit);
    let holding = if battle.objectives().any(|(_, post)| post == goal) {
        30.0
    } else {
        0.0
    };

    // What a place is worth, in two parts: the best attack that is in range, and all else.
    let weigh = |post: &Post| {
        let mut prize = 0.0_f64;
        let mut danger = 0.0;
        for foe in &foes {
            let gap = post.gap(&foe.post);
            if gap <= range {
                prize = prize.max(foe.prize);
            }
            let exposure = if gap <= foe.menace.range {
                1.0
            } else {
                0.8 * f64::from(gap <= foe.menace.range + foe.pace)
            };
            danger += foe.menace.harm * exposure;
        }
        let away = away(post);
        let arrival = if away == 0.0 { holding } else { 0.0 };
        (prize, -caution * danger.min(most) - pull * away + arrival)
    };
    let rough_value = |post: &Post| {
        let (prize, position) = weigh(post);
        prize + position
    };
    let targets = foes
        .iter()
        .filter(|foe| from.gap(&foe.post) <= walk.budget + range)
        .take(4);
    let wished = targets
        .flat_map(|foe| about(foe.post, from, range - 0.3))
        .chain(about(goal, from, near - 0.5));
    let stops = ranked(battle, unit, walk.stops(goal.at, wished), rough_value);

    // What a closer look adds: the attack as it really is, and cover against a foe in range.
    let amend = |post: &Post| {
        let attack = battle
            .attacks(unit, *post)
            .map(|attack| gain(battle, &attack))
            .fold(0.0, f64::max);
        let cover = battle
            .layout()
            .types_at(post.at)
            .map(|land| land.cover())
            .max()
            .unwrap_or(0);
        let (rough_attack, _) = weigh(post);
        let shelter = if foes.is_empty() {
            0.0
        } else {
            1.5 * f64::from(cover)
        };
        attack - rough_attack + shelter
    };
    let legal = stops
        .into_iter()
        .filter_map(|(rough, at)| Some((rough, battle.footing(unit, at, &others).ok()?)));
    let here = Stop {
        at: from.at,
        risky: false,
    };
    let (rough_stay, _) = ranked(battle, unit, vec![here], rough_value)[0];
    let stay = rough_stay + amend(&from) + 0.1;

    let mut looked: Vec<(f64, DVec2)> = Vec::new();
    for (rough, post) in legal {
        // Neighbours are much alike, so after the first few it looks further afield.
        if looked.len() < CLOSER_LOOKS / 2
            || looked.iter().all(|(_, at)| at.distance(post.at) > 1.5)
        {
            looked.push((rough + amend(&post), post.at));
        }
        if looked.len() == CLOSER_LOOKS
            || looked.iter().any(|&(value, _)| value >= rough + 3.0)
            || (foes.is_empty() && looked.len() > 1)
        {
            break;
        }
    }

    looked.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    looked
        .into_iter()
        .take_while(|&(value, _)| value > stay)
        .find_map(|(_, at)| legal_move(battle, &walk, at))
        .unwrap_or(Deed::Wait.command(None))
}
