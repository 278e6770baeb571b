//! Which unit a bot trains.

use super::economy::Economy;
use super::least;
use super::wishes::wishes;
use super::worth::might;
use crate::engine::{Command, PieceId};
use crate::rules::outpost::Battle;
use crate::rules::outpost::economy::HARVEST;
use crate::rules::outpost::state::Mission;

/// A Worker comes before any Field Unit.
const WORKER_FIRST: f64 = 1e4;

pub fn order(battle: &Battle, economy: &Economy) -> Option<Command> {
    let player = battle.active;
    let left = battle.rounds_left();
    let income = battle.income(player).carbon;
    let coming = income.saturating_sub(HARVEST.carbon);
    let urgent = wishes(battle, economy)
        .into_iter()
        .find(|wish| wish.is_urgent());
    let saved = urgent.map_or(0, |wish| {
        let cost = battle.card(wish.building).cost;
        cost.carbon.saturating_sub(coming)
    });
    let spare = battle.sides[player].stock.carbon.saturating_sub(saved);
    let rounds_to_pay_back = if battle.terms.mission == Mission::Harvest {
        1
    } else {
        5
    };
    let enemy = battle.home(player.other());
    let worth = |&(unit, building): &(PieceId, PieceId)| {
        let card = battle.card(unit);
        if card.is.is_worker() {
            return (left >= rounds_to_pay_back || income == 0).then_some(WORKER_FIRST);
        }
        if card.cost.carbon > spare || u16::from(card.turns) > left {
            return None;
        }
        let merit = might(battle, unit) / f64::from(card.turns).sqrt();
        // Of two buildings, the one nearer to the front trains it.
        let from_the_front = battle.at(building)?.plan().distance(enemy);
        Some(merit - from_the_front / 1e3)
    };

    let orders = battle
        .pairings(player)
        .into_iter()
        .filter(|&(unit, building)| battle.may_train(unit, building).is_ok());
    let valued = orders.filter_map(|order| Some((worth(&order)?, order)));
    let (_, (unit, building)) = least(valued, |&(value, _)| -value)?;
    Some(battle.order(unit, building))
}
