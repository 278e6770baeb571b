//! What a bot's Workers do: harvest, walk to a site, build and repair.

use super::economy::Economy;
use super::least;
use super::sites::{best_place, relay_site};
use super::stops::{Goal, Mover, Spot, about};
use super::wishes::wishes;
use super::worth::gain;
use crate::engine::{Command, PieceId};
use crate::geometry::DVec2;
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::{BESIDE, Placed, Placing};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Deed, Kind, Step};

/// How far from home a Worker looks for a site, in inches.
const NEIGHBOURHOOD: f64 = 10.0;
/// How far a Relay may be from the place that was picked for it, in inches.
const RELAY_LEEWAY: f64 = 3.0;
/// With this much Carbon in hand, a repair or an attack is worth more than a harvest.
const RICH: u16 = 200;

/// The next building, and how it is to be begun.
enum Project {
    Ready(Placed),
    Errand(Errand),
}

/// A Worker's walk to a site.
struct Errand {
    building: PieceId,
    worker: PieceId,
    site: Post,
}

/// Each Carbon deposit, with a penalty in inches for being crowded or far from home.
pub fn deposits(battle: &Battle, worker: PieceId) -> Vec<(Post, f64)> {
    let player = battle.owner(worker);
    let home = battle.home(player);
    let others: Vec<Post> = battle
        .standing(player)
        .filter(|&id| id != worker && battle.kind(id).is_worker())
        .filter_map(|id| battle.post(id))
        .collect();
    let penalty = |deposit: Post| {
        let crowd = others.iter().filter(|post| post.within(&deposit, BESIDE));
        0.8 * crowd.count() as f64 + 0.3 * deposit.at.distance(home)
    };
    let deposits = battle.layout().marked(Mark::Carbon);
    deposits
        .map(|deposit| (deposit, penalty(deposit)))
        .collect()
}

/// The next building to begin. There is none while the first that has a site cannot be paid for.
fn project(battle: &Battle, economy: &Economy) -> Option<Project> {
    let mut wishes = wishes(battle, economy)
        .into_iter()
        .map(|wish| wish.building)
        .take_while(|&id| battle.may_build(id, None).is_ok());
    wishes.find_map(|id| {
        let ready = ready_site(battle, id).map(Project::Ready);
        ready.or_else(|| errand(battle, id).map(Project::Errand))
    })
}

/// A good site that a Worker is beside already.
fn ready_site(battle: &Battle, building: PieceId) -> Option<Placed> {
    if battle.kind(building) != Kind::Relay {
        return best_place(battle, building, Placing::Construct);
    }
    let wanted = relay_site(battle, battle.active)?;
    let miss = |placed: &Placed| placed.post.at.distance(wanted);
    least(battle.sites(building), miss).filter(|placed| miss(placed) <= RELAY_LEEWAY)
}

/// The nearest site that a Worker could still walk towards.
fn errand(battle: &Battle, building: PieceId) -> Option<Errand> {
    let is_moving = |step: &Step| matches!(step, Step::Move(_));
    if !battle.agenda.iter().any(is_moving) {
        return None;
    }
    let player = battle.active;
    let layout = battle.layout();
    let home = battle.home(player);
    let enemy = battle.home(player.other());
    let kind = battle.kind(building);
    let places = match kind {
        Kind::Extractor => layout
            .marked(Mark::Crystal)
            .map(|node| node.at)
            .filter(|at| at.distance(home) < at.distance(enemy))
            .collect(),
        Kind::Relay => {
            let wanted = relay_site(battle, player)?;
            let mut places = layout.places((wanted - RELAY_LEEWAY, wanted + RELAY_LEEWAY));
            places.retain(|at| at.distance(wanted) < RELAY_LEEWAY - BESIDE);
            places
        }
        _ => layout.places((home - NEIGHBOURHOOD, home + NEIGHBOURHOOD)),
    };

    // A far site takes turns to reach, and no second Worker sets out after the first has moved.
    let is_far = matches!(kind, Kind::Extractor | Kind::Relay);
    let workers: Vec<(PieceId, DVec2)> = battle
        .units(player)
        .filter(|&id| battle.kind(id).is_worker() && (is_far || battle.may_move(id)))
        .filter_map(|id| Some((id, battle.at(id)?.plan())))
        .collect();
    let nearest = |at: DVec2| {
        let &(worker, from) = least(&workers, |(_, from)| from.distance_squared(at))?;
        Some((from.distance(at) + battle.tie_break(player, at), worker, at))
    };
    let mut places: Vec<_> = places.into_iter().filter_map(nearest).collect();
    places.sort_by(|(a, ..), (b, ..)| a.total_cmp(b));
    let others = battle.posts();
    let errand = places.into_iter().find_map(|(_, worker, at)| {
        let site = battle.site(building, at, Some(worker), &others).ok()?;
        Some(Errand {
            building,
            worker,
            site,
        })
    });
    errand.filter(|errand| battle.may_move(errand.worker))
}

/// The Worker that should leave its deposit for a site.
pub fn walker(battle: &Battle, economy: &Economy) -> Option<PieceId> {
    match project(battle, economy)? {
        Project::Errand(errand) => Some(errand.worker),
        Project::Ready(_) => None,
    }
}

/// The building whose site a bot would send this Worker towards, if a move to `end` gets it nearer.
pub fn errand_of(battle: &Battle, worker: PieceId, end: Post) -> Option<PieceId> {
    let from = battle.post(worker)?;
    let economies = [Economy::QUICK, Economy::HARD];
    economies.iter().find_map(|economy| {
        let Project::Errand(errand) = project(battle, economy)? else {
            return None;
        };
        let is_nearer = end.gap(&errand.site) <= from.gap(&errand.site).max(BESIDE);
        (errand.worker == worker && is_nearer).then_some(errand.building)
    })
}

pub fn best_move(battle: &Battle, worker: PieceId, economy: &Economy) -> Command {
    let wait = Deed::Wait.command(None);
    match project(battle, economy) {
        Some(Project::Ready(site)) if site.builder == Some(worker) => wait,
        Some(Project::Errand(errand)) if errand.worker == worker => {
            go_beside(battle, worker, &[(errand.site, 0.0)]).unwrap_or(wait)
        }
        _ => go_harvesting(battle, worker),
    }
}

/// A Worker stays at its deposit, or else makes for one.
pub fn go_harvesting(battle: &Battle, worker: PieceId) -> Command {
    let wait = Deed::Wait.command(None);
    if battle.is_harvester(worker) {
        return wait;
    }
    go_beside(battle, worker, &deposits(battle, worker)).unwrap_or(wait)
}

/// A Worker's move towards the best of some goals. Each has a penalty that makes it seem further
/// off.
fn go_beside(battle: &Battle, worker: PieceId, goals: &[(Post, f64)]) -> Option<Command> {
    let mover = Mover::new(battle, worker)?;
    let walk = &mover.walk;
    let reach = |gap: f64| {
        if gap > walk.budget {
            3.0 + gap
        } else {
            0.3 * gap
        }
    };
    let &(post, _) = least(goals, |(post, penalty)| {
        reach(walk.from.gap(post)) + *penalty
    })?;
    let away = Goal { post, near: BESIDE }.distance(battle, worker);
    let value = |spot: &Spot| {
        if spot.post.overlaps(&post) {
            -99.0
        } else {
            -5.0 * away(spot) - 0.05 * spot.post.at.distance(walk.from.at)
        }
    };
    let stops = walk.stops(post.at, about(post, walk.from, 0.5));
    mover.best_at_a_glance(stops, value)
}

/// A building to begin.
pub fn construction(battle: &Battle, economy: &Economy) -> Option<Command> {
    match project(battle, economy)? {
        Project::Ready(site) => Some(site.command()),
        Project::Errand(_) => None,
    }
}

/// A repair by a Worker that has nothing better to do.
pub fn free_repair(battle: &Battle, picked: Option<PieceId>) -> Option<Command> {
    repair(battle, picked, |by| !battle.is_harvester(by))
}

/// A repair or an attack that costs a harvest, for a player who has no use for more Carbon.
pub fn defend_when_rich(battle: &Battle, picked: Option<PieceId>) -> Option<Command> {
    let is_rich = battle.sides[battle.active].stock.carbon >= RICH;
    if !is_rich || battle.terms.mission == Mission::Harvest {
        return None;
    }
    repair(battle, picked, |_| true).or_else(|| fight(battle, picked))
}

/// The picked Worker's best attack, or else the pick of a Worker that has one.
fn fight(battle: &Battle, picked: Option<PieceId>) -> Option<Command> {
    let best_attack = |worker: PieceId| {
        let attacks = battle.attacks(worker, battle.post(worker)?);
        least(attacks, |attack| -gain(battle, attack))
    };
    if let Some(worker) = picked {
        return Some(Deed::Attack.command(Some(best_attack(worker)?.target)));
    }
    let mut harvesters = battle.harvesters(battle.active);
    let worker = harvesters.find(|&worker| best_attack(worker).is_some())?;
    Some(Deed::Pick.command(Some(worker)))
}

fn repair(
    battle: &Battle,
    picked: Option<PieceId>,
    is_spare: impl Fn(PieceId) -> bool,
) -> Option<Command> {
    let mut damaged = battle
        .standing(battle.active)
        .filter(|&id| battle[id].damage > 0 && battle.kind(id).is_building());
    damaged
        .find(|&id| battle.repairer(id, picked).is_ok_and(&is_spare))
        .map(|id| Deed::Repair.command(Some(id)))
}
