//! Which buildings a bot wants, and in what order.

use super::economy::Economy;
use super::sites::relay_site;
use super::worth::is_outnumbered;
use crate::engine::PieceId;
use crate::geometry::Point;
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Kind, Status};

/// A bot builds Supply once less than this is spare.
const SPARE_SUPPLY: u32 = 2;
/// A Relay is worth a Worker's walk only if so many units are still to deploy.
const RELAY_RECRUITS: usize = 3;
/// A Worker this near to a Relay's site, in inches, goes on to it even if Carbon has run short.
const NEARLY_THERE: f64 = 4.5;

/// Why a building is wanted, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    Center,
    /// In Harvest, an Extractor scores.
    Score,
    FirstProduction,
    Supply,
    /// It is wanted only with Carbon to spare, and its site takes the longest to walk to.
    Relay,
    MoreProduction,
    Crystals,
    Tech,
    Defense,
    Cover,
}

/// A building that the bot would like.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wish {
    need: Need,
    pub building: PieceId,
}

impl Wish {
    /// Whether to hold Carbon back for it.
    pub fn is_urgent(self) -> bool {
        self.need <= Need::Supply
    }
}

/// Whether a Relay would bring enough units to the front sooner, and a Worker can be spared for it.
fn wants_a_relay(battle: &Battle, economy: &Economy) -> bool {
    let player = battle.active;
    let Some((site, relay_from)) = relay_site(battle, player).zip(economy.relay_from) else {
        return false;
    };
    let is_nearly_there = |id: PieceId| {
        let is_near = |at: Point| at.plan().distance(site) < NEARLY_THERE;
        battle.kind(id).is_worker()
            && !battle.is_harvester(id)
            && battle.at(id).is_some_and(is_near)
    };
    let is_spare = battle.sides[player].stock.carbon >= relay_from;
    battle.recruits(player) >= RELAY_RECRUITS
        && (battle.units(player).any(is_nearly_there)
            || (is_spare && !is_outnumbered(battle, player)))
}

/// The buildings that the bot would like, the most pressing first.
pub fn wishes(battle: &Battle, economy: &Economy) -> Vec<Wish> {
    let player = battle.active;
    let left = battle.rounds_left();
    let count = |kind: Kind| {
        let standing = battle.standing(player);
        standing.filter(|&id| battle.kind(id) == kind).count()
    };
    let stock = battle.sides[player].stock;
    let carbon = stock.carbon;
    let listed: Vec<PieceId> = battle.listed(player).collect();
    let is_field = |&id: &PieceId| battle.kind(id).is_field();
    let recruits = battle.recruits(player);
    let planned_supply: u32 = battle
        .standing(player)
        .map(|id| u32::from(battle.kind(id).gives()))
        .sum();
    let [used_supply, _] = battle.supply(player);
    let lacks_supply = planned_supply < used_supply + SPARE_SUPPLY;
    let works = count(Kind::Production);
    let harvest = battle.terms.mission == Mission::Harvest;
    let crystals: u32 = listed
        .iter()
        .map(|&id| u32::from(battle.card(id).cost.crystals))
        .sum();
    let field_units = battle.entries(player).filter(is_field);
    let ordered = field_units
        .filter(|&id| battle[id].status != Status::Listed)
        .count();
    let is_time_for_tech = economy.tech_after.is_some_and(|after| ordered >= after);
    let is_needed = |id: PieceId| {
        let mut needs = listed.iter().flat_map(|&entry| &battle.card(entry).needs);
        needs.any(|name| battle.card(id).is_named(name))
    };

    let need = |id: PieceId| match battle.kind(id) {
        Kind::CommandCenter(_) if left >= 3 => Some(Need::Center),
        Kind::Extractor if harvest && left >= 3 => Some(Need::Score),
        Kind::Production if works == 0 && recruits > 0 && left >= 2 => Some(Need::FirstProduction),
        // In Harvest each building costs a harvest of the score, and few of them win that back.
        Kind::Tech | Kind::Defense | Kind::Fortification | Kind::Relay if harvest => None,
        _ if harvest && left < economy.last_to_build => None,
        Kind::Supply(_) if lacks_supply && recruits > 0 && left >= 2 => Some(Need::Supply),
        Kind::Production
            if works < recruits / 2 && carbon >= economy.production_from && left >= 4 =>
        {
            Some(Need::MoreProduction)
        }
        Kind::Extractor
            if ordered >= economy.extractor_after
                && count(Kind::Extractor) == 0
                && crystals > stock.crystals.into()
                && left >= 4 =>
        {
            Some(Need::Crystals)
        }
        Kind::Tech if left >= 5 && is_time_for_tech && is_needed(id) => {
            let is_first = battle.like(id).all(|other| battle.at(other).is_none());
            is_first.then_some(Need::Tech)
        }
        Kind::Relay if works > 0 && count(Kind::Relay) == 0 && left >= 4 => {
            wants_a_relay(battle, economy).then_some(Need::Relay)
        }
        Kind::Defense
            if works > 0 && left >= 2 && (carbon >= economy.defense_from || recruits == 0) =>
        {
            Some(Need::Defense)
        }
        Kind::Fortification
            if left >= 1
                && economy
                    .wall_from
                    .is_some_and(|from| carbon >= from || recruits == 0)
                && is_outnumbered(battle, player) =>
        {
            Some(Need::Cover)
        }
        _ => None,
    };

    let mut wishes = Vec::new();
    for &building in &listed {
        let card = battle.card(building);
        if card.is.is_building()
            && card.cost.crystals <= stock.crystals
            && let Some(need) = need(building)
            && battle.is_unlocked(building).is_ok()
        {
            wishes.push(Wish { need, building });
        }
    }
    wishes.sort();
    wishes.dedup_by_key(|wish| wish.need);
    wishes
}
