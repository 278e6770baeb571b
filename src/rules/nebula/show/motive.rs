//! A bot's reason for an answer, in a few words that anyone may read. Each is read off the plan and
//! the position, so it is true whichever bot gave the answer.

use crate::engine::PieceId;
use crate::geometry::{Model, Point};
use crate::rules::nebula::attack::Attack;
use crate::rules::nebula::bot::{attack_worth, bounty, most_blinded, pending_actions};
use crate::rules::nebula::field::MARKER;
use crate::rules::nebula::plan::{Deed, Plan};
use crate::rules::nebula::{Action, Ask, Battle, Effect, Event, MineKind, Role, Stat, Whom};

pub fn motive(battle: &Battle, Plan(deed): &Plan) -> Option<String> {
    match *deed {
        Deed::Move(ref journey) => {
            let here = battle[journey.unit].model()?;
            let facing = journey.turn.map_or(here.facing, |turn| turn.facing);
            let there = here.moved_to(journey.track.end()?).turned_to(facing);
            moving(battle, journey.unit, here, there)
        }
        Deed::Decline(Event::Stayed(unit)) => staying(battle, unit),
        Deed::Attack { ref attack, .. } if attack.weapon.is_some() => attacking(battle, attack),
        Deed::Target { target, action, .. } => affecting(battle, target, action),
        Deed::Teleport { unit, there } => moving(battle, unit, battle[unit].model()?, there),
        Deed::Summon { .. } => Some("to add a unit to the fight".into()),
        Deed::Smoke(at) => smoking(battle, at),
        Deed::Mine { unit, kind, at } => mining(battle, unit, kind, at),
        _ => None,
    }
}

fn moving(battle: &Battle, unit: PieceId, here: Model, there: Model) -> Option<String> {
    if let Some(motive) = scoring(battle, unit, there) {
        return Some(motive.into());
    }
    if let Some(target) = brought_in_reach(battle, unit, here, there) {
        return Some(format!("to get within reach of {}", battle[target].name()));
    }
    let before = best_attack(battle, unit, here);
    if let Some((attack, worth)) = best_attack(battle, unit, there)
        && before.is_none_or(|(_, earlier)| worth > earlier)
    {
        let name = battle[attack.target].name();
        return Some(match (attack.visible, before) {
            (None, _) => format!("to fight {name} hand-to-hand"),
            (Some(_), None) => format!("to get a shot at {name}"),
            (Some(_), Some(_)) => format!("for a better shot at {name}"),
        });
    }
    let attackers_there = attackers(battle, unit, there);
    if attackers_there < attackers(battle, unit, here) {
        return Some(match attackers_there {
            0 => "to get out of harm's way".into(),
            _ => "to face fewer enemies".into(),
        });
    }
    heading(battle, unit, here, there).map(String::from)
}

/// What standing somewhere does towards winning, if it does anything.
fn scoring(battle: &Battle, unit: PieceId, there: Model) -> Option<&'static str> {
    if !battle.arrivals(unit, there).is_empty() {
        return Some("to score in this zone");
    }
    let mut prizes = battle.prizes().into_iter();
    let prize = prizes.find(|&prize| battle.in_contact(there, prize))?;
    let mut enemies = battle.enemy_units_of(unit);
    let is_contested = enemies.any(|(_, _, enemy)| battle.in_contact(enemy, prize));
    Some(match (battle.objectives().contains(&prize), is_contested) {
        (true, true) => "to contest the objective",
        (true, false) => "to hold the objective",
        (false, _) => "to get at the cargo",
    })
}

/// A piece that the move brings into range of what the unit's token does next.
fn brought_in_reach(battle: &Battle, unit: PieceId, here: Model, there: Model) -> Option<PieceId> {
    let player = battle.player_of(unit);
    pending_actions(battle, unit).iter().find_map(|action| {
        let range = action.to.range()?;
        let mut others = battle.on_table().filter(|&(id, piece, _)| {
            let is_ally = id != unit && piece.is_unit() && battle.is_friend(player, piece);
            if action.to.is_hostile() {
                battle.is_enemy(player, piece)
            } else {
                is_ally
            }
        });
        let is_new = |other: Model| other.distance(there) <= range && other.distance(here) > range;
        others
            .find(|&(_, _, other)| is_new(other))
            .map(|(id, ..)| id)
    })
}

/// A unit's best attack on an enemy from a place, and its worth.
fn best_attack(battle: &Battle, unit: PieceId, from: Model) -> Option<(Attack, f64)> {
    let attacks = battle.attacks_from(from, unit);
    attacks
        .filter(|attack| battle[attack.target].owner().is_some())
        .map(|attack| (attack, attack_worth(battle, &attack)))
        .max_by(|(_, a), (_, b)| a.total_cmp(b))
}

/// How many enemies could attack a unit in a place, as they stand.
pub fn attackers(battle: &Battle, unit: PieceId, there: Model) -> usize {
    let enemies = battle.enemies_of(unit);
    let able = enemies.filter(|&(enemy, _, from)| {
        let mut attacks = battle.attacks_between((from, there), enemy, unit);
        attacks.next().is_some()
    });
    able.count()
}

/// What a move gets nearer to.
fn heading(battle: &Battle, unit: PieceId, here: Model, there: Model) -> Option<&'static str> {
    let player = battle.player_of(unit);
    let errands = battle.errands(unit);
    let mut zones = errands.flat_map(|(_, goal)| battle.zones_for(goal, player));
    let nears_zone = zones.any(|zone| {
        let (low, high) = battle.field().zone(zone);
        let gap = |at: Point| at.plan().distance(at.plan().clamp(low, high));
        gap(there.at) < gap(here.at)
    });
    if nears_zone {
        return Some("to head for the zone where it scores");
    }
    let nears = |place: &Model| place.distance(there) < place.distance(here);
    let prizes = battle.prizes().into_iter();
    if let Some(prize) = prizes
        .min_by_key(|prize| prize.distance(there))
        .filter(nears)
    {
        return Some(if battle.objectives().contains(&prize) {
            "to get nearer to the objective"
        } else {
            "to get nearer to the cargo"
        });
    }
    let enemies = battle.enemies_of(unit).map(|(_, _, enemy)| enemy);
    let nearest = enemies.min_by_key(|enemy| enemy.distance(here))?;
    Some(if nears(&nearest) {
        "to close with the enemy"
    } else {
        "to keep its distance"
    })
}

fn staying(battle: &Battle, unit: PieceId) -> Option<String> {
    let here = battle[unit].model()?;
    if let Some(motive) = scoring(battle, unit, here) {
        return Some(motive.into());
    }
    if battle.guards(unit).next().is_some() {
        return Some("leaving would draw a free attack".into());
    }
    let (attack, _) = best_attack(battle, unit, here)?;
    let name = battle[attack.target].name();
    Some(format!("it can attack {name} from here"))
}

fn attacking(battle: &Battle, attack: &Attack) -> Option<String> {
    let target = &battle[attack.target];
    let player = battle.player_of(attack.attacker);
    if let Role::Mine(_) = target.role {
        let mut caught = battle.in_blast(attack.target).into_iter();
        let catches = caught.any(|piece| battle.is_enemy(player, &battle[piece]));
        return catches.then(|| "to set it off among the enemy".into());
    }
    let others: Vec<Attack> = battle
        .attacks(attack.attacker)
        .filter(|other| other.target != attack.target && battle[other.target].owner().is_some())
        .collect();
    if others.is_empty() {
        return None;
    }
    let left = |attack: &Attack| usize::from(battle[attack.target].hit_points_left());
    let kill = |attack: &Attack| attack.odds().at_least(left(attack));
    let damage = |attack: &Attack| attack.odds().mean_up_to(left(attack));
    let stake = |attack: &Attack| bounty(battle, attack.target, player);
    let points = |attack: &Attack| f64::from(battle[attack.target].card.points);
    let nearness = |attack: &Attack| -attack.distance.as_inches();
    let leads = |by: &dyn Fn(&Attack) -> f64| others.iter().all(|other| by(other) < by(attack));

    let holds = |model| target.is_unit() && battle.is_at_objective(model);
    let motive = if leads(&stake) {
        "the mission pays most for it"
    } else if target.model().is_some_and(holds) {
        "to clear the objective"
    } else if leads(&kill) {
        "the likeliest kill"
    } else if leads(&damage) {
        "the most damage"
    } else if leads(&points) {
        "the dearest target"
    } else if leads(&nearness) {
        "the nearest enemy"
    } else {
        return None;
    };
    Some(motive.into())
}

fn affecting(battle: &Battle, target: PieceId, action: Action) -> Option<String> {
    let name = battle[target].name();
    let holds = |model| battle.is_at_objective(model);
    let is_hostile = matches!(action.to, Whom::Enemy(_));
    Some(match action.effect {
        Effect::Push(_) if is_hostile && battle[target].model().is_some_and(holds) => {
            format!("to push {name} off the objective")
        }
        Effect::Stun | Effect::Stuck if is_hostile => format!("to stop {name} from attacking"),
        Effect::Change(Stat::HitDice, ..=-1) => format!("to weaken {name}'s attack"),
        Effect::Change(Stat::Defense, ..=-1) => format!("to make {name} easier to hit"),
        Effect::Damage(amount) if amount >= battle[target].hit_points_left() => {
            format!("to finish {name} off")
        }
        Effect::Damage(_) | Effect::Poison(_) => format!("to wear {name} down without a roll"),
        Effect::Heal(_)
        | Effect::Change(Stat::Defense, 1..)
        | Effect::Change(Stat::Resilience, ..=-1) => {
            format!("to keep {name} alive")
        }
        Effect::Attack | Effect::ExtraAttack => format!("to give {name} one more attack"),
        Effect::Move(_) => format!("to give {name} one more move"),
        _ => return None,
    })
}

fn smoking(battle: &Battle, at: Point) -> Option<String> {
    let Ask::Smoke { unit, .. } = battle.asking else {
        return None;
    };
    let gunner = most_blinded(battle, unit, at)?;
    Some(format!("to block {}'s line of fire", battle[gunner].name()))
}

fn mining(battle: &Battle, unit: PieceId, kind: MineKind, at: Point) -> Option<String> {
    let distance = |model: Model| model.distance(MARKER.at(at));
    let enemies = || battle.enemy_units_of(unit);
    let radius = kind.blast().map(|blast| blast.radius);
    let caught = enemies().filter(|&(_, _, enemy)| Some(distance(enemy)) <= radius);
    let (_, nearest, model) = enemies().min_by_key(|&(_, _, enemy)| distance(enemy))?;
    let is_pinned =
        distance(model) < battle.house().mine_trigger && !nearest.has(Effect::IgnoreTerrain);
    Some(match caught.count() {
        _ if is_pinned => format!("{} cannot move without setting it off", nearest.name()),
        0 | 1 => format!("to get in {}'s way", nearest.name()),
        many => format!("to have {many} enemies in its blast"),
    })
}
