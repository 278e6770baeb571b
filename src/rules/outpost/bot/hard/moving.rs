//! Where `hard` moves a Field Unit.

use super::fighter::{Fighter, Sides};
use super::goal::{goal, lead_at};
use super::targets::{prize, support};
use crate::engine::{Command, PieceId};
use crate::geometry::DVec2;
use crate::rules::outpost::Battle;
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::attack::walled;
use crate::rules::outpost::bot::least;
use crate::rules::outpost::bot::stops::{Mover, Spot, about};
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::state::Mission;

/// How many places have their sight and cover worked out.
const CLOSER_LOOKS: usize = 10;
/// What an inch nearer to its goal is worth to a unit.
const PULL: f64 = 2.4;
/// What a unit pays for each inch that it strays from the middle of its army.
const COHESION: f64 = 0.2;
/// How far from that middle it may be for nothing, in inches.
const SPREAD: f64 = 4.0;
/// How much the harm that a unit may suffer counts against the harm that it deals, at even odds.
const CAUTION: f64 = 0.5;
/// Pieces this far from the fight, in inches, no longer count towards its odds.
const FIGHT: f64 = 10.0;
/// How much of a foe's attack counts if the foe has to move for it.
const AFTER_A_MOVE: f64 = 0.72;
/// How much of what a foe could do to a friend anyway is taken off what it could do to this unit.
const SHARED: f64 = 0.8;
/// The most danger that counts, as a share of the unit's worth.
const WORST: f64 = 1.45;
/// How much more damage a shot from Elevated terrain deals.
const HIGH_GROUND: f64 = 1.3;
/// What it is worth to win an objective in this turn.
const TAKING: f64 = 35.0;
/// What it is worth to keep the enemy from holding one.
const DENYING: f64 = 22.0;
/// What it is worth to be at one otherwise.
const PRESENCE: f64 = 7.0;

/// An enemy that is near enough to matter to the unit.
struct Foe<'a> {
    fighter: &'a Fighter,
    /// The damage that friends can deal it in this turn.
    support: f64,
    /// What an attack on it would be worth.
    prize: f64,
    /// What the unit risks within its reach, for each bonus that cover can give.
    menace: [f64; 3],
}

impl<'a> Foe<'a> {
    fn new(battle: &Battle, sides: &Sides, fighter: &'a Fighter) -> Self {
        let own = &sides.own;
        let support = support(battle, sides, fighter);
        // A foe attacks only once, so one that can reach a friend is that much less of a risk.
        let friends = sides.friends.iter();
        let elsewhere = friends
            .filter(|friend| fighter.post.within(&friend.post, fighter.reach()))
            .map(|friend| friend.harm(fighter.mean(friend, friend.cover)))
            .fold(0.0, f64::max);
        let menace = [0, 1, 2].map(|cover| {
            let harm = own.harm(fighter.mean(own, cover));
            harm - SHARED * harm.min(elsewhere)
        });
        Self {
            fighter,
            support,
            prize: prize(fighter, own.mean(fighter, fighter.cover), support),
            menace,
        }
    }
}

/// How much danger counts for the unit, by the odds of the fight that is nearest to it.
fn caution(sides: &Sides) -> f64 {
    /// Keeps the odds finite where a side has nobody.
    const TOKEN: f64 = 0.5;
    let own = &sides.own;
    let foes = sides.foes.iter().filter(|foe| foe.might > 0.0);
    let Some(front) = least(foes, |foe| own.post.gap(&foe.post)) else {
        return CAUTION;
    };
    let present = |side: &[Fighter], place: &Post| -> f64 {
        let share = |fighter: &Fighter| {
            let beyond = fighter.post.gap(place) - fighter.reach();
            (1.0 - beyond / FIGHT).clamp(0.0, 1.0)
        };
        side.iter().map(|it| it.might * share(it)).sum()
    };
    let ours = own.might + present(&sides.friends, &front.post) + TOKEN;
    let theirs = present(&sides.foes, &front.post) + TOKEN;
    CAUTION * (theirs / ours).clamp(0.1, 3.0)
}

/// How much it matters that a unit lives. It matters less where something else scores.
fn stake_in_survival(battle: &Battle) -> f64 {
    match battle.terms.mission {
        Mission::Annihilation => 1.0,
        Mission::Territory => 0.75,
        Mission::Harvest => 0.55,
    }
}

/// The middle of the unit's army, by might.
fn middle(sides: &Sides) -> DVec2 {
    let mut sum = DVec2::ZERO;
    let mut weight = 0.0;
    for fighter in sides.friends.iter().chain([&sides.own]) {
        if fighter.kind.is_field() {
            sum += fighter.post.at * fighter.might;
            weight += fighter.might;
        }
    }
    if weight > 0.0 {
        sum / weight
    } else {
        sides.own.post.at
    }
}

/// Each objective, with what the unit would add by standing at it.
fn stakes(battle: &Battle, sides: &Sides) -> Vec<(Post, f64)> {
    let stake = |objective: &Post| match lead_at(sides, objective) {
        0.0 => TAKING,
        -1.0 => DENYING,
        _ => PRESENCE,
    };
    let objectives = battle.objectives();
    objectives.map(|(_, post)| (post, stake(&post))).collect()
}

pub fn best_move(battle: &Battle, unit: PieceId) -> Option<Command> {
    let mover = Mover::new(battle, unit)?;
    let sides = Sides::of(battle, unit, &mover.posts)?;
    let own = &sides.own;
    let matters = |foe: &&Fighter| {
        let reach = own.range.max(foe.reach());
        own.post.within(&foe.post, own.pace + reach)
    };
    let near = sides.foes.iter().filter(matters);
    let mut foes: Vec<Foe> = near.map(|foe| Foe::new(battle, &sides, foe)).collect();
    foes.sort_by(|a, b| b.prize.total_cmp(&a.prize));
    let goal = goal(battle, &sides);
    let away = goal.distance(battle, unit);
    let caution = caution(&sides) * stake_in_survival(battle);
    let stakes = stakes(battle, &sides);
    let middle = middle(&sides);
    // An army that holds several objectives cannot keep together.
    let cohesion = if stakes.is_empty() { COHESION } else { 0.0 };

    let likely_prize = |spot: &Spot| {
        let in_range = |foe: &&Foe| spot.post.gap(&foe.fighter.post) <= own.range;
        let prize = foes.iter().find(in_range).map_or(0.0, |foe| foe.prize);
        if spot.terrain.elevated {
            HIGH_GROUND * prize
        } else {
            prize
        }
    };
    let danger = |spot: &Spot| {
        let cover = walled(&sides.walls, &spot.post).max(spot.terrain.cover);
        let mut danger = 0.0;
        for foe in foes.iter().filter(|foe| foe.fighter.range > 0.0) {
            let gap = spot.post.gap(&foe.fighter.post);
            let menace = foe.menace[usize::from(cover)];
            if gap <= foe.fighter.range {
                danger += menace;
            } else if gap <= foe.fighter.reach() {
                danger += AFTER_A_MOVE * menace;
            }
        }
        danger.min(WORST * own.worth)
    };
    let rough = |spot: &Spot| {
        let held = stakes
            .iter()
            .filter(|(at, _)| spot.post.within(at, HOLDING));
        let score: f64 = held.map(|(_, stake)| stake).sum();
        let astray = (spot.post.at.distance(middle) - SPREAD).max(0.0);
        let position = score - PULL * away(spot) - cohesion * astray;
        likely_prize(spot) - caution * danger(spot) + position
    };
    // What a closer look adds: the best attack as it really is. Sight is slow to judge, so it stops
    // at the first foe that could not be a better prize.
    let amend = |spot: &Spot| {
        let mut best = 0.0_f64;
        for foe in &foes {
            if foe.prize <= best {
                break;
            }
            if spot.post.within(&foe.fighter.post, own.range)
                && let Ok(attack) = battle.plan_attack(unit, spot.post, foe.fighter.id)
            {
                best = best.max(prize(foe.fighter, attack.mean(), foe.support));
            }
        }
        best - likely_prize(spot)
    };

    // By free measurement only a fan of places is weighed, and these besides.
    let in_reach = |foe: &&Foe| own.post.within(&foe.fighter.post, own.reach());
    let targets = foes.iter().filter(in_reach).take(4);
    let wished = targets
        .flat_map(|foe| about(foe.fighter.post, own.post, own.range - 0.3))
        .chain(about(goal.post, own.post, goal.near - 0.5))
        .chain(
            sides
                .walls
                .iter()
                .flat_map(|&wall| about(wall, own.post, BESIDE / 2.0)),
        );
    let stops = mover.walk.stops(goal.post.at, wished);
    Some(mover.best(stops, CLOSER_LOOKS, rough, amend))
}
