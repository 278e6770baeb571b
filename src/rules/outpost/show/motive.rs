//! What a plan is for, in a few words. It is read off the plan and the position, so it holds for
//! whichever bot chose the plan.

use crate::engine::PieceId;
use crate::rules::outpost::agenda::HOLDING;
use crate::rules::outpost::attack::{Attack, walled};
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::{Placed, Placing};
use crate::rules::outpost::plan::Plan;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Status, bot};

/// A move that changes a distance by less than this, in inches, was not made for that.
const NOTABLE: f64 = 0.9;

pub fn motive(battle: &Battle, plan: &Plan) -> Option<String> {
    match *plan {
        Plan::Move(ref march) => {
            let from = battle.post(march.unit)?;
            if battle.kind(march.unit).is_worker() {
                of_errand(battle, march.unit, from, march.end).map(String::from)
            } else {
                of_march(battle, march.unit, from, march.end)
            }
        }
        Plan::Attack(ref attack) => of_attack(battle, attack).map(String::from),
        Plan::Train { unit, .. } => Some(of_card(battle, unit)),
        Plan::Place(placed) => of_place(battle, placed),
        Plan::Repair { building, .. } => {
            Some(format!("to keep {} standing", battle.name(building)))
        }
        _ => None,
    }
}

/// How much nearer a move comes to the nearest of some posts. It is 0 if there are none.
fn approach(from: Post, to: Post, posts: impl Iterator<Item = Post>) -> f64 {
    let posts: Vec<Post> = posts.collect();
    let nearest = |own: Post| posts.iter().map(|post| own.gap(post)).reduce(f64::min);
    let gaps = nearest(from).zip(nearest(to));
    gaps.map_or(0.0, |(before, after)| before - after)
}

/// How many armed enemies, Workers aside, are near enough to move and attack a post.
fn threats(battle: &Battle, unit: PieceId, post: Post) -> usize {
    let reaches = |&id: &PieceId| {
        let card = battle.card(id);
        let Some((weapon, theirs)) = card.weapon.as_ref().zip(battle.post(id)) else {
            return false;
        };
        let reach = f64::from(weapon.range) + f64::from(card.is.movement());
        !card.is.is_worker() && theirs.within(&post, reach)
    };
    let enemies = battle.standing(battle.owner(unit).other());
    enemies.filter(reaches).count()
}

fn has_cover(battle: &Battle, unit: PieceId, post: Post) -> bool {
    let walls: Vec<Post> = battle.walls(battle.owner(unit)).collect();
    battle.layout().features(post.at).cover > 0 || walled(&walls, &post) > 0
}

fn of_errand(battle: &Battle, worker: PieceId, from: Post, to: Post) -> Option<&'static str> {
    let layout = battle.layout();
    let objectives = battle.objectives().map(|(_, post)| post);
    if bot::is_time_for_all_hands(battle)
        && !battle.at_deposit(to)
        && approach(from, to, objectives) > NOTABLE
    {
        return Some("a Worker counts towards an objective too");
    }
    if let Some(building) = bot::errand_of(battle, worker, to) {
        return Some(match battle.kind(building) {
            Kind::Extractor => "to build on a Crystal Node",
            Kind::Relay => "to build a Relay near the front",
            _ => "to find room to build",
        });
    }
    if battle.at_deposit(to) {
        Some("to harvest")
    } else if approach(from, to, layout.marked(Mark::Carbon)) > NOTABLE {
        Some("to get to a deposit")
    } else {
        None
    }
}

fn of_march(battle: &Battle, unit: PieceId, from: Post, to: Post) -> Option<String> {
    let player = battle.owner(unit);
    let objectives = || battle.objectives().map(|(_, post)| post);
    if let Some(objective) = objectives().find(|objective| to.within(objective, HOLDING)) {
        let verb = match battle.holder(objective) {
            Some(holder) if holder == player => "hold",
            Some(_) => "contest",
            None => "take",
        };
        return Some(format!("to {verb} the objective"));
    }

    let is_safer = threats(battle, unit, to) < threats(battle, unit, from);
    let has_target = |post| battle.attacks(unit, post).next().is_some();
    let gains_cover = has_cover(battle, unit, to) && !has_cover(battle, unit, from);
    let is_melee = battle
        .card(unit)
        .weapon
        .as_ref()
        .is_some_and(|it| it.is_melee());
    let enemies = battle.standing(player.other());
    let closing = approach(from, to, enemies.filter_map(|id| battle.post(id)));
    let words = if has_target(to) {
        if is_melee {
            "to fight hand to hand"
        } else if gains_cover {
            "to shoot from cover"
        } else if battle.attacks(unit, to).any(|attack| attack.elevated) {
            "to shoot from high ground"
        } else if !has_target(from) {
            "to get a shot"
        } else if is_safer {
            "to shoot from where fewer enemies can reach"
        } else if closing > NOTABLE {
            "to press forward while it shoots"
        } else if closing < -NOTABLE {
            "to shoot from further back"
        } else {
            "to shoot from another angle"
        }
    } else {
        let army = battle.army(player).filter(|&id| id != unit);
        if is_safer {
            "to get out of an enemy's reach"
        } else if approach(from, to, objectives()) > NOTABLE {
            "to make for an objective"
        } else if closing > NOTABLE {
            "to close on the enemy"
        } else if gains_cover {
            "to take cover"
        } else if approach(from, to, army.filter_map(|id| battle.post(id))) > NOTABLE {
            "to join the others"
        } else if closing < -NOTABLE {
            "to fall back"
        } else {
            return None;
        }
    };
    Some(words.into())
}

fn of_attack(battle: &Battle, attack: &Attack) -> Option<&'static str> {
    /// A smaller chance of destroying the target is not what an attack is made for.
    const FAIR_CHANCE: f64 = 0.2;
    let from = battle.post(attack.by)?;
    let mut others: Vec<Attack> = battle.attacks(attack.by, from).collect();
    others.retain(|other| other.target != attack.target);
    let kill = |attack: &Attack| attack.odds().at_least(battle.left(attack.target).into());
    let gap = |attack: &Attack| battle.post(attack.target).map(|to| from.gap(&to));
    let is_best = |measure: &dyn Fn(&Attack) -> f64| {
        others.iter().all(|other| measure(other) <= measure(attack))
    };
    let scores = battle.terms.mission == Mission::Annihilation;
    Some(match battle.kind(attack.target) {
        _ if others.is_empty() => "the only target",
        _ if kill(attack) >= FAIR_CHANCE && is_best(&kill) => "the likeliest kill",
        Kind::Worker { .. } => "to cut their income",
        Kind::CommandCenter(_) if scores => "the Command Center must fall",
        Kind::Production => "to stop their reinforcements",
        _ if battle[attack.target].damage > 0 => "to finish what is damaged",
        _ if is_best(&Attack::mean) => "the most damage",
        _ if others.iter().all(|other| gap(other) >= gap(attack)) => "the nearest target",
        Kind::Field { .. } | Kind::Defense => "to wear down their army",
        _ => "to wear down their base",
    })
}

fn of_place(battle: &Battle, placed: Placed) -> Option<String> {
    match placed.why {
        Placing::Construct => Some(of_card(battle, placed.piece)),
        _ if battle.kind(placed.piece).is_worker() && battle.at_deposit(placed.post) => {
            Some("to harvest at once".into())
        }
        _ => None,
    }
}

/// What training or building a card is for.
pub(super) fn of_card(battle: &Battle, id: PieceId) -> String {
    let player = battle.owner(id);
    let has_one = battle.like(id).any(|other| battle.at(other).is_some());
    let unlocked = || {
        let mut listed = battle.entries(player);
        listed.find(|&entry| {
            let mut needs = battle.card(entry).needs.iter();
            battle[entry].status == Status::Listed
                && needs.any(|name| battle.card(id).is_named(name))
        })
    };
    let words = match battle.kind(id) {
        Kind::Worker { .. } => "to harvest more",
        Kind::Field { .. } if battle.terms.mission == Mission::Territory => {
            "to fight for the objectives"
        }
        Kind::Field { .. } if bot::is_outnumbered(battle, player) => "to match the enemy's army",
        Kind::Field { .. } => "to get ahead of the enemy's army",
        Kind::CommandCenter(_) => "to train Workers again",
        Kind::Production if has_one => "to train more units at once",
        Kind::Production => "to raise an army",
        Kind::Supply(_) => "to have Supply for more units",
        Kind::Tech => match unlocked() {
            Some(entry) => return format!("to unlock {}", battle.card(entry).name),
            None => "to add to the base",
        },
        Kind::Defense => "to guard the ground around it",
        Kind::Extractor => "to extract Crystals",
        Kind::Relay => "to deploy new units beside it",
        Kind::Fortification => "to give units cover",
    };
    words.into()
}
