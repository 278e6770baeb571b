//! Where `hard` sends a unit: to an objective, to meet a raid, to the attack, or to muster.

use super::fighter::{Fighter, Sides};
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::bot::least;
use crate::rules::outpost::bot::stops::Goal;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::BESIDE;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind};

/// It attacks once its army is so many times as mighty as the enemy's.
const ODDS_TO_ATTACK: f64 = 1.9;
/// The odds at which it attacks once the enemy has no more units to train.
const ODDS_TO_FINISH: f64 = 1.45;
/// The odds at which it attacks in Harvest, where the sooner a Worker falls, the more it costs.
const ODDS_TO_RAID: f64 = 0.2;
/// How much of a Defense building's might counts for that.
const DEFENSES: f64 = 0.5;
/// With no more rounds left than this, a side that does not lead attacks at any odds.
const LAST_CHANCE: u16 = 5;
/// How far from home it musters, in inches.
const MUSTER: f64 = 6.5;
/// How near to that place is near enough.
const MUSTER_ROOM: f64 = 3.0;
/// An enemy Field Unit this near to home, in inches, is raiding it.
const RAID: f64 = 12.5;
/// Units this near to home, in inches, turn back to meet a raid.
const RECALL: f64 = 18.0;
/// How much further off a Worker seems than a Field Unit, in inches.
const WORKER_DETOUR: f64 = 1.0;
/// How much nearer a Worker seems in Harvest.
const WORKER_LURE: f64 = 21.0;
/// How much further off a Command Center, a Production building or a Defense seems.
const BASE_DETOUR: f64 = 5.0;
/// How much further off any other building seems.
const SHED_DETOUR: f64 = 12.0;
/// How much further off an objective seems for each friend more than it takes to hold it.
const CROWDED: f64 = 7.0;
/// How much further off an objective seems for each unit that is lacking to hold it.
const CONTESTED: f64 = 1.1;

/// By how many a unit's friends outnumber the enemy's units at an objective.
pub fn lead_at(sides: &Sides, objective: &Post) -> f64 {
    let count = |side: &[Fighter]| {
        let units = side.iter().filter(|fighter| !fighter.kind.is_building());
        let near = units.filter(|fighter| fighter.post.within(objective, HOLDING));
        near.count() as f64
    };
    count(&sides.friends) - count(&sides.foes)
}

fn is_bold(battle: &Battle, sides: &Sides) -> bool {
    let army = sides.friends.iter().filter(|it| it.kind.is_field());
    let ours = sides.own.might + army.map(|it| it.might).sum::<f64>();
    let weight = |foe: &Fighter| {
        if foe.kind.is_field() {
            foe.might
        } else {
            DEFENSES * foe.might
        }
    };
    let theirs: f64 = sides.foes.iter().map(weight).sum();
    let leads = battle.ahead() == Some(battle.owner(sides.own.id));
    let enemy = battle.owner(sides.own.id).other();
    let odds = if battle.terms.mission == Mission::Harvest {
        ODDS_TO_RAID
    } else if battle.recruits(enemy) == 0 {
        ODDS_TO_FINISH
    } else {
        ODDS_TO_ATTACK
    };
    ours >= odds * theirs || (!leads && battle.rounds_left() <= LAST_CHANCE)
}

pub fn goal(battle: &Battle, sides: &Sides) -> Goal {
    let own = &sides.own;
    let player = battle.owner(own.id);
    let home = battle.home(player);
    let need = |objective: &Post| {
        let lead = lead_at(sides, objective);
        own.post.gap(objective) + (CROWDED * lead).max(-CONTESTED * lead)
    };
    if let Some(post) = least(battle.objectives().map(|(_, post)| post), need) {
        let near = HOLDING;
        return Goal { post, near };
    }

    let raids = |foe: &&Fighter| foe.kind.is_field() && foe.post.at.distance(home) < RAID;
    let is_recalled = own.post.at.distance(home) < RECALL;
    let raiders = sides.foes.iter().filter(raids).filter(|_| is_recalled);
    let detour = |foe: &Fighter| match foe.kind {
        Kind::Field { .. } => 0.0,
        Kind::Worker { .. } if battle.terms.mission == Mission::Harvest => -WORKER_LURE,
        Kind::Worker { .. } => WORKER_DETOUR,
        Kind::CommandCenter(_) | Kind::Production | Kind::Defense => BASE_DETOUR,
        _ => SHED_DETOUR,
    };
    let way = |foe: &&Fighter| own.post.gap(&foe.post) + detour(foe);
    let quarry =
        least(raiders, way).or_else(|| least(&sides.foes, way).filter(|_| is_bold(battle, sides)));
    if let Some(foe) = quarry {
        return Goal {
            post: foe.post,
            near: own.range.max(BESIDE),
        };
    }

    let muster = battle.ahead_of_home(player, MUSTER);
    Goal {
        post: battle.post_at(own.id, battle.map.terrain.surface(muster)),
        near: MUSTER_ROOM,
    }
}
