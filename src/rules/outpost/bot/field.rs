//! Where the `quick` bot moves a Field Unit.

use super::least;
use super::stops::{Goal, Mover, Spot, about};
use super::worth::{firepower, gain, harm, strength, worth};
use crate::engine::{Command, PieceId, Player};
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::attack::{chance, walled};
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind};

/// What an inch nearer to its goal is worth to a unit.
const PULL: f64 = 1.6;
/// An army that has this share of the enemy's might attacks, except in Annihilation.
const FAIR_ODDS: f64 = 0.8;
/// An army that is so many times as mighty as the enemy's rules the field.
const MASTERY: f64 = 3.0;
/// How many places have their sight and cover worked out, with an enemy near and with none.
const CLOSER_LOOKS: usize = 8;
const PEACEFUL_LOOKS: usize = 2;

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

/// What one piece's weapon could do to another in the open.
#[derive(Clone, Copy)]
struct Threat {
    /// What the attack would be worth.
    harm: f64,
    /// The weapon's range, which is negative if the piece cannot attack.
    range: f64,
}

fn threat(battle: &Battle, by: PieceId, target: PieceId) -> Threat {
    let card = battle.card(by);
    let Some(weapon) = card.weapon.as_ref().filter(|_| battle.is_finished(by)) else {
        return Threat {
            harm: 0.0,
            range: -1.0,
        };
    };
    let mean = firepower(card) * (1.0 - chance(battle.card(target).armour));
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

/// Whether a player's army should attack. It waits at home while it is the weaker and there is time.
/// In Annihilation, where a lost army is a lost battle, it wants better odds than elsewhere.
fn is_bold(battle: &Battle, player: Player) -> bool {
    let odds = match battle.terms.mission {
        Mission::Annihilation => 1.0,
        Mission::Territory | Mission::Harvest => FAIR_ODDS,
    };
    strength(battle, player) >= odds * strength(battle, player.other()) || battle.rounds_left() <= 4
}

fn goal(battle: &Battle, unit: PieceId, from: Post, foes: &[Foe], stance: Stance) -> Goal {
    let player = battle.owner(unit);
    let home = battle.home(player);
    let near = (threat(battle, unit, unit).range - 1.0).max(BESIDE);
    let quarry = |cost: &dyn Fn(&Foe) -> f64| {
        let post = least(foes, |foe| from.gap(&foe.post) + cost(foe))?.post;
        Some(Goal { post, near })
    };
    let rally = || {
        let at = battle.ahead_of_home(player, 8.0);
        Goal {
            post: battle.post_at(unit, battle.map.terrain.surface(at)),
            near: 2.0,
        }
    };
    let usual = |foe: &Foe| match battle.kind(foe.id) {
        Kind::Worker { .. } | Kind::Field { .. } => 0.0,
        Kind::CommandCenter(_) | Kind::Defense => 4.0,
        _ => 9.0,
    };
    let intrudes = |foe: &Foe| battle.kind(foe.id).is_field() && foe.post.at.distance(home) < 13.0;
    let bold = is_bold(battle, player);
    let garrison = |objective: &Post| {
        let others = battle
            .units(player)
            .filter(|&id| id != unit)
            .filter_map(|id| battle.post(id));
        others
            .filter(|post| post.within(objective, HOLDING))
            .count() as f64
    };
    // An army that rules the field leaves one unit at each objective, and attacks with the rest.
    let rules_the_field = strength(battle, player) > MASTERY * strength(battle, player.other());
    let enough = if rules_the_field { 1.0 } else { 2.0 };
    let open = battle
        .objectives()
        .map(|(_, post)| (post, garrison(&post)))
        .filter(|&(post, guards)| guards < enough || battle.holder(post) != Some(player) || !bold);
    let objective = least(open, |&(post, guards)| from.gap(&post) + 8.0 * guards);
    let objective = objective.map(|(post, _)| Goal {
        post,
        near: HOLDING,
    });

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
    goal.unwrap_or_else(rally)
}

pub fn best_move(battle: &Battle, unit: PieceId, stance: Stance) -> Command {
    let Some(mover) = Mover::new(battle, unit) else {
        return Command::Pass;
    };
    let walk = &mover.walk;
    let from = walk.from;
    let player = battle.owner(unit);
    let foe = |&(id, post): &(PieceId, Post)| Foe {
        id,
        post,
        prize: threat(battle, unit, id).harm,
        menace: threat(battle, id, unit),
        pace: battle.kind(id).movement().into(),
    };
    let posts = mover.posts.iter();
    let enemies = posts.filter(|&&(id, _)| battle.owner(id) != player);
    let mut foes: Vec<Foe> = enemies.map(foe).collect();
    let goal = goal(battle, unit, from, &foes, stance);
    let range = threat(battle, unit, unit).range;
    foes.retain(|foe| from.gap(&foe.post) <= walk.budget + range.max(foe.menace.range + foe.pace));
    let (caution, pull) = match stance {
        Stance::Usual => (0.15, PULL),
        Stance::Charge | Stance::Raid => (0.0, 2.0 * PULL),
        Stance::Wary => (1.5, PULL / 2.0),
    };
    let away = goal.distance(battle, unit);
    let walls: Vec<Post> = battle.walls(player).collect();
    let most = worth(battle, unit);
    let holding = if battle.objectives().any(|(_, post)| post == goal.post) {
        30.0
    } else {
        0.0
    };

    // What a place is worth, in two parts: the best attack that is in range, and all else.
    let weigh = |spot: &Spot| {
        let mut prize = 0.0_f64;
        let mut danger = 0.0;
        for foe in &foes {
            let gap = spot.post.gap(&foe.post);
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
        let away = away(spot);
        let arrival = if away == 0.0 { holding } else { 0.0 };
        (prize, -caution * danger.min(most) - pull * away + arrival)
    };
    let rough = |spot: &Spot| {
        let (prize, position) = weigh(spot);
        prize + position
    };

    // What a closer look adds: the attack as it really is, and cover against a foe in range.
    let amend = |spot: &Spot| {
        if foes.is_empty() {
            return 0.0;
        }
        let attacks = battle.attacks(unit, spot.post);
        let attack = attacks
            .map(|attack| gain(battle, &attack))
            .fold(0.0, f64::max);
        let cover = walled(&walls, &spot.post).max(spot.terrain.cover);
        let (rough_attack, _) = weigh(spot);
        attack - rough_attack + 1.5 * f64::from(cover)
    };

    let targets = foes
        .iter()
        .filter(|foe| from.gap(&foe.post) <= walk.budget + range)
        .take(4);
    let wished = targets
        .flat_map(|foe| about(foe.post, from, range - 0.3))
        .chain(about(goal.post, from, goal.near - 0.5));
    let looks = if foes.is_empty() {
        PEACEFUL_LOOKS
    } else {
        CLOSER_LOOKS
    };
    mover.best(walk.stops(goal.post.at, wished), looks, rough, amend)
}
