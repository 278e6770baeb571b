//! What to train and build, where to put it, and what the Workers do.

use super::{field, least};
use crate::engine::{Command, PieceId, Player};
use crate::geometry::DVec2;
use crate::rules::outpost::economy::HARVEST;
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::{BESIDE, Placed, Placing};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Deed, Kind, Land, Status, Step};

/// The next building, and how it is to be begun.
pub enum Project {
    Ready(Placed),
    /// This Worker has to go to the site first.
    Errand(PieceId, Post),
}

impl Project {
    pub fn walker(&self) -> Option<PieceId> {
        if let Self::Errand(worker, _) = *self {
            Some(worker)
        } else {
            None
        }
    }
}

impl Battle {
    pub(super) fn rounds_left(&self) -> u16 {
        self.terms.rounds.saturating_sub(self.round)
    }

    /// Where a player's Command Center is, or else the middle of that player's edge.
    pub(super) fn home(&self, player: Player) -> DVec2 {
        let size = self.map.terrain.size();
        let edge = DVec2::new(
            size.x / 2.0,
            if player == self.south {
                2.0
            } else {
                size.y - 2.0
            },
        );
        self.at(self.entry(player, 0)).map_or(edge, |at| at.plan())
    }

    fn listed(&self, player: Player) -> impl Iterator<Item = PieceId> {
        self.entries(player)
            .filter(|&id| self[id].status == Status::Listed)
    }

    /// How many of a player's other Workers are within reach of a deposit.
    fn crowd_at(&self, deposit: &Post, worker: PieceId) -> f64 {
        let others = self
            .standing(self.owner(worker))
            .filter(|&id| id != worker && self.kind(id).is_worker());
        others
            .filter_map(|id| self.post(id))
            .filter(|post| post.within(deposit, BESIDE))
            .count() as f64
    }

    /// Each Carbon deposit, with a penalty in inches for being crowded or far from home.
    fn deposits(&self, worker: PieceId) -> Vec<(Post, f64)> {
        let home = self.home(self.owner(worker));
        let penalty =
            |deposit: Post| 0.8 * self.crowd_at(&deposit, worker) + 0.3 * deposit.at.distance(home);
        self.layout()
            .marked(Mark::Carbon)
            .map(|deposit| (deposit, penalty(deposit)))
            .collect()
    }
}

pub fn best_place(battle: &Battle, id: PieceId, why: Placing) -> Option<Placed> {
    let kind = battle.kind(id);
    let owner = battle.owner(id);
    let layout = battle.layout();
    let home = battle.home(owner);
    let enemy = battle.home(owner.other());
    let deposits = if kind.is_worker() {
        battle.deposits(id)
    } else {
        Vec::new()
    };
    let cost = |placed: &Placed| {
        let post = placed.post;
        let nearness = |power: f64| {
            layout
                .marked(Mark::Carbon)
                .map(|deposit| (post.gap(&deposit) + 1.0).powf(-power))
                .sum::<f64>()
        };
        let lost_harvest = if placed
            .builder
            .is_some_and(|builder| battle.is_harvester(builder))
        {
            20.0
        } else {
            0.0
        };
        let hazard = if layout.is_in(post.at, Land::Hazardous) {
            5.0
        } else {
            0.0
        };
        let position = match kind {
            // Each seat keeps to its own edge, so that changing seats changes sides.
            Kind::CommandCenter(_) => {
                let wrong_edge = if (post.at.y - home.y).abs() > 10.0 {
                    100.0
                } else {
                    0.0
                };
                -nearness(1.0) + wrong_edge
            }
            Kind::Worker { .. } => deposits
                .iter()
                .map(|&(deposit, penalty)| 3.0 * (post.gap(&deposit) - BESIDE).max(0.0) + penalty)
                .fold(f64::MAX, f64::min),
            Kind::Field { .. } => post.at.distance(enemy),
            Kind::Defense => post.at.distance(home.move_towards(enemy, 7.0)) + 2.0 * nearness(2.0),
            Kind::Production | Kind::Relay | Kind::Fortification => {
                post.at.distance(enemy) + 8.0 * nearness(2.0)
            }
            _ => -post.at.distance(enemy) + 8.0 * nearness(2.0),
        };
        lost_harvest + hazard + position
    };

    if why == Placing::Construct {
        least(battle.sites(id), cost)
    } else {
        least(battle.spots(id, why), cost)
    }
}

/// A building that the bot would like.
struct Wish {
    building: PieceId,
    /// Whether to hold Carbon back for it.
    urgent: bool,
}

/// The buildings that the bot would like, the most pressing first.
fn wishes(battle: &Battle) -> Vec<Wish> {
    let player = battle.active;
    let left = battle.rounds_left();
    let count = |kind: Kind| {
        battle
            .standing(player)
            .filter(|&id| battle.kind(id) == kind)
            .count()
    };
    let stock = battle.sides[player].stock;
    let listed: Vec<PieceId> = battle.listed(player).collect();
    let recruits = listed
        .iter()
        .filter(|&&id| battle.kind(id).is_field())
        .count();
    let planned_supply: i64 = battle
        .standing(player)
        .map(|id| i64::from(battle.kind(id).gives()))
        .sum();
    let [used_supply, _] = battle.supply(player);
    let spare = planned_supply - i64::from(used_supply);
    let works = count(Kind::Production);
    let harvest = battle.terms.mission == Mission::Harvest;
    let crystals: u32 = listed
        .iter()
        .map(|&id| u32::from(battle.card(id).cost.crystals))
        .sum();
    let is_fielded =
        |&id: &PieceId| battle.kind(id).is_field() && battle[id].status != Status::Listed;
    let fielded = battle.entries(player).filter(is_fielded).count();
    let is_needed = |id: PieceId| {
        let mut needs = listed.iter().flat_map(|&entry| &battle.card(entry).needs);
        needs.any(|name| battle.card(id).is_named(name))
    };

    // A building's priority, the lowest first, and whether it is urgent.
    let rank = |id: PieceId| match battle.kind(id) {
        Kind::CommandCenter(_) if left >= 3 => Some((0, true)),
        Kind::Extractor if harvest && left >= 3 => Some((1, true)),
        Kind::Production if works == 0 && recruits > 0 && left >= 2 => Some((2, true)),
        Kind::Supply(_) if spare < 2 && recruits > 0 && left >= 2 => Some((3, true)),
        Kind::Production if works < recruits / 2 && stock.carbon >= 40 && left >= 4 => {
            Some((4, false))
        }
        Kind::Extractor
            if fielded >= 1
                && count(Kind::Extractor) == 0
                && crystals > stock.crystals.into()
                && left >= 4 =>
        {
            Some((5, false))
        }
        Kind::Tech if left >= 5 && fielded >= 3 && is_needed(id) => {
            Some((6, false)).filter(|_| battle.like(id).all(|other| battle.at(other).is_none()))
        }
        Kind::Defense if works > 0 && left >= 2 && (stock.carbon >= 75 || recruits == 0) => {
            Some((7, false))
        }
        Kind::Fortification if left >= 1 && recruits == 0 => Some((8, false)),
        _ => None,
    };

    let open = listed.iter().copied().filter(|&id| {
        battle.kind(id).is_building() && battle.card(id).cost.crystals <= stock.crystals
    });
    let mut wishes: Vec<_> = open
        .filter_map(|id| Some((rank(id)?, id)))
        .filter(|&(_, id)| battle.is_unlocked(id).is_ok())
        .collect();
    wishes.sort();
    wishes.dedup_by_key(|&mut (rank, _)| rank);
    wishes
        .into_iter()
        .map(|((_, urgent), building)| Wish { building, urgent })
        .collect()
}

/// The next building to begin. There is none while the first that has a site cannot be paid for.
pub fn project(battle: &Battle) -> Option<Project> {
    let mut wishes = wishes(battle)
        .into_iter()
        .map(|wish| wish.building)
        .take_while(|&id| battle.may_build(id, None).is_ok());
    wishes.find_map(|id| {
        best_place(battle, id, Placing::Construct)
            .map(Project::Ready)
            .or_else(|| errand(battle, id))
    })
}

/// The nearest site that a Worker could still walk to.
fn errand(battle: &Battle, building: PieceId) -> Option<Project> {
    const NEIGHBOURHOOD: f64 = 10.0;
    let player = battle.active;
    let layout = battle.layout();
    let walking = battle
        .agenda
        .iter()
        .any(|step| matches!(step, Step::Move(_)));
    let workers = battle
        .entries(player)
        .filter(|&id| walking && battle.kind(id).is_worker() && battle.may_move(id));
    let workers: Vec<(PieceId, DVec2)> = workers
        .filter_map(|id| Some((id, battle.at(id)?.plan())))
        .collect();
    let home = battle.home(player);
    let enemy = battle.home(player.other());
    let places = match battle.kind(building) {
        _ if workers.is_empty() => return None,
        Kind::Extractor => layout
            .marked(Mark::Crystal)
            .map(|node| node.at)
            .filter(|at| at.distance(home) < at.distance(enemy))
            .collect(),
        _ => layout.places((home - NEIGHBOURHOOD, home + NEIGHBOURHOOD)),
    };

    let nearest = |at: DVec2| {
        let &(worker, from) = least(&workers, |(_, from)| from.distance(at))?;
        Some((from.distance(at), worker, at))
    };
    let mut places: Vec<_> = places.into_iter().filter_map(nearest).collect();
    let others = battle.posts();
    places.sort_by(|(a, ..), (b, ..)| a.total_cmp(b));
    places.into_iter().find_map(|(_, worker, at)| {
        let site = battle.site(building, at, Some(worker), &others).ok()?;
        Some(Project::Errand(worker, site))
    })
}

pub fn worker_move(battle: &Battle, worker: PieceId) -> Command {
    let wait = Deed::Wait.command(None);
    match project(battle) {
        Some(Project::Ready(site)) if site.builder == Some(worker) => wait,
        Some(Project::Errand(own, site)) if own == worker => {
            field::go_beside(battle, worker, &[(site, 0.0)]).unwrap_or(wait)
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
    field::go_beside(battle, worker, &battle.deposits(worker)).unwrap_or(wait)
}

pub fn order(battle: &Battle) -> Option<Command> {
    let player = battle.active;
    let left = battle.rounds_left();
    let coming = battle.income(player).carbon.saturating_sub(HARVEST.carbon);
    let saved = wishes(battle)
        .first()
        .filter(|wish| wish.urgent)
        .map_or(0, |wish| {
            battle
                .card(wish.building)
                .cost
                .carbon
                .saturating_sub(coming)
        });
    let spare = battle.sides[player].stock.carbon.saturating_sub(saved);
    let enemy = battle.home(player.other());
    let worth = |&(unit, building): &(PieceId, PieceId)| {
        let card = battle.card(unit);
        let front = battle
            .at(building)
            .map_or(0.0, |at| at.plan().distance(enemy))
            / 1e3;
        let timely = if battle.terms.mission == Mission::Harvest {
            1
        } else {
            5
        };
        match card.is {
            Kind::Worker { .. } => {
                (left >= timely || battle.income(player).carbon == 0).then_some(1e4)
            }
            _ => (card.cost.carbon <= spare && u16::from(card.turns) <= left)
                .then(|| field::might(battle, unit) / f64::from(card.turns).sqrt() - front),
        }
    };

    let orders = battle
        .pairings(player)
        .into_iter()
        .filter(|&(unit, building)| battle.may_train(unit, building).is_ok());
    let valued = orders.filter_map(|order| Some((worth(&order)?, order)));
    let (_, (unit, building)) = least(valued, |&(value, _)| -value)?;
    Some(battle.order(unit, building))
}

/// A building to begin.
pub fn construction(battle: &Battle) -> Option<Command> {
    let Project::Ready(site) = project(battle)? else {
        return None;
    };
    Some(site.command())
}

/// A building for a Worker with nothing better to do to repair.
pub fn repair(battle: &Battle, picked: Option<PieceId>) -> Option<Command> {
    let mut damaged = battle
        .standing(battle.active)
        .filter(|&id| battle[id].damage > 0);
    damaged
        .find(|&id| {
            battle
                .repairer(id, picked)
                .is_ok_and(|by| !battle.is_harvester(by))
        })
        .map(|id| Deed::Repair.command(Some(id)))
}
