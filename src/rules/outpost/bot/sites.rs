//! Where a bot puts its buildings and its new units.

use super::least;
use super::workers::deposits;
use crate::engine::{PieceId, Player};
use crate::geometry::DVec2;
use crate::rules::outpost::ground::Mark;
use crate::rules::outpost::layout::Post;
use crate::rules::outpost::placing::{BESIDE, Placed, Placing};
use crate::rules::outpost::{Battle, Kind, Land};

/// How far a Relay goes towards the enemy's home, as a share of the way.
const RELAY_ADVANCE: f64 = 0.38;
/// A Relay is built only with no enemy Field Unit this near, in inches.
const RELAY_SAFETY: f64 = 6.0;
/// How far from home a Defense or a Fortification stands, in inches.
const GUARD_LINE: f64 = 7.0;
/// An enemy Field Unit this near to home, in inches, is where new units deploy towards.
const INTRUSION: f64 = 13.0;

fn enemies(battle: &Battle, player: Player) -> impl Iterator<Item = DVec2> {
    let army = battle.army(player.other());
    army.filter_map(|id| Some(battle.at(id)?.plan()))
}

/// The place that a player's Relay should be near, unless the enemy is there.
pub fn relay_site(battle: &Battle, player: Player) -> Option<DVec2> {
    let home = battle.home(player);
    let site = home.lerp(battle.home(player.other()), RELAY_ADVANCE);
    let is_safe = enemies(battle, player).all(|at| at.distance(site) > RELAY_SAFETY);
    is_safe.then_some(site)
}

pub fn best_place(battle: &Battle, id: PieceId, why: Placing) -> Option<Placed> {
    let kind = battle.kind(id);
    let owner = battle.owner(id);
    let layout = battle.layout();
    let home = battle.home(owner);
    let enemy = battle.home(owner.other());
    let nearest_enemy = least(enemies(battle, owner), |at| at.distance(home));
    let intruder = nearest_enemy.filter(|at| at.distance(home) < INTRUSION);
    let deposits = if kind.is_worker() {
        deposits(battle, id)
    } else {
        Vec::new()
    };
    let position = |post: Post| {
        let nearness = |power: i32| {
            layout
                .marked(Mark::Carbon)
                .map(|deposit| (post.gap(&deposit) + 1.0).powi(-power))
                .sum::<f64>()
        };
        match kind {
            // Each seat keeps to its own edge, so that changing seats changes sides.
            Kind::CommandCenter(_) if (post.at.y - home.y).abs() > 10.0 => 100.0 - nearness(1),
            Kind::CommandCenter(_) => -nearness(1),
            Kind::Worker { .. } => deposits
                .iter()
                .map(|&(deposit, penalty)| 3.0 * (post.gap(&deposit) - BESIDE).max(0.0) + penalty)
                .fold(f64::MAX, f64::min),
            Kind::Field { .. } => post.at.distance(intruder.unwrap_or(enemy)),
            Kind::Defense | Kind::Fortification => {
                post.at.distance(battle.ahead_of_home(owner, GUARD_LINE)) + 2.0 * nearness(2)
            }
            Kind::Production | Kind::Relay => post.at.distance(enemy) + 8.0 * nearness(2),
            _ => -post.at.distance(enemy) + 8.0 * nearness(2),
        }
    };
    let cost = |placed: &Placed| {
        let loses_a_harvest = placed
            .builder
            .is_some_and(|builder| battle.is_harvester(builder));
        let is_hazardous = layout.is_in(placed.post.at, Land::Hazardous);
        20.0 * f64::from(loses_a_harvest)
            + 5.0 * f64::from(is_hazardous)
            + position(placed.post)
            + battle.tie_break(owner, placed.post.at)
    };

    if why == Placing::Construct {
        least(battle.sites(id), cost)
    } else {
        least(battle.spots(id, why), cost)
    }
}
