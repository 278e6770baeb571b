//! Spending command points. Only the acting unit's line is read, which both players know by then.

use super::force::{Force, has_power, nearest_scoring_piece, scoring_piece_of};
use super::mood::Mood;
use super::mover::Mover;
use super::outlook::{Claim, Outlook};
use crate::engine::{Command, Order, Player, Selection, Target};
use crate::rules::fireteam::command_points::Purse;
use crate::rules::fireteam::{Battle, Duty, Nerve, Spend, UnitId};

/// The number of points that the officer keeps for rerolls.
const RESERVE: u8 = 1;

pub fn spend(battle: &Battle, mood: Mood) -> Option<Command> {
    let (unit, orders) = battle.acting?;
    let spare = has_spare_point(battle, unit);
    let open =
        |spend| spare && battle[unit].nerve != Nerve::Broken && battle.may_spend(spend).is_ok();
    let duties = || orders.into_iter().skip(lost(battle, unit)).map(Duty::of);
    let shoots = duties().any(|duty| matches!(duty, Duty::Fire | Duty::Suppress | Duty::Precision));
    let moves = duties().any(|duty| matches!(duty, Duty::Move | Duty::Teleport));
    let puppets = battle[unit]
        .members
        .iter()
        .any(|&id| has_power(battle, unit, id));
    let blind = || battle.attacks(unit, Duty::Fire, None).next().is_none();

    let retarget = (0..2).find(|&index| {
        open(Spend::Retarget(index)) && better_target(battle, mood, index).is_some()
    });
    let spend = match retarget {
        Some(index) => Spend::Retarget(index),
        // Something may yet walk into its sight.
        _ if shoots && !moves && open(Spend::Wait) && blind() => Spend::Wait,
        _ if puppets
            && (shoots || duties().any(|duty| duty == Duty::Move))
            && open(Spend::Power) =>
        {
            Spend::Power
        }
        _ => return None,
    };
    Some(spend.command())
}

/// Has a pinned unit take a blank's place, so that it recovers before more fire can break it.
pub fn hurry(battle: &Battle, player: Player) -> Option<Command> {
    let enemy_lines = &battle.sides[player.other()].lines;
    let is_threatened = enemy_lines.iter().any(|line| line.unit.is_some());
    let pinned = battle.swappable(player).find(|&unit| {
        is_threatened && battle[unit].nerve == Nerve::Pinned && has_spare_point(battle, unit)
    })?;
    battle.leader(pinned).map(Command::piece)
}

fn has_spare_point(battle: &Battle, unit: UnitId) -> bool {
    battle
        .purse(unit)
        .is_some_and(|purse| purse != Purse::Officer || battle.sides[unit.owner()].pool > RESERVE)
}

/// How many of its orders a unit is about to lose.
fn lost(battle: &Battle, unit: UnitId) -> usize {
    (battle[unit].nerve == Nerve::Pinned).into()
}

/// A piece that is enough better than the one that an order of the acting unit names.
pub fn better_target(battle: &Battle, mood: Mood, index: u8) -> Option<u16> {
    let (unit, orders) = battle.acting?;
    let index = usize::from(index);
    let order = *orders.get(index).filter(|_| index >= lost(battle, unit))?;
    let Some(Target::Terrain(named)) = order.target else {
        return None;
    };
    let own = Force::of(battle, unit)?;
    let mover = Mover::new(battle, unit)?;
    let mut outlook = Outlook::new(battle, unit.owner(), mood);
    outlook.claims = battle
        .units(unit.owner())
        .filter_map(|friend| claim(battle, friend))
        .collect();
    if Duty::of(order) == Duty::Barrage {
        let (piece, worth) = outlook.best_barrage(unit)?;
        return (worth > outlook.shelling(unit, named) + 2.0).then_some(piece);
    }
    let worth = |piece: u16| {
        let mut orders = orders;
        orders[index] = Duty::of(order).at(piece);
        judge(&outlook, &mover, own, &orders[lost(battle, unit)..])
    };
    let others = mover
        .goals(battle, own.at)
        .into_iter()
        .filter(|&piece| piece != named);
    let (best, piece) = others
        .map(|piece| (worth(piece), piece))
        .max_by(|(a, _), (b, _)| a.total_cmp(b))?;
    (best > worth(named) + mood.stubbornness).then_some(piece)
}

/// A friend is taken to be bound for the scoring piece that it is in, or else the nearest.
fn claim(battle: &Battle, unit: UnitId) -> Option<Claim> {
    if battle[unit].nerve == Nerve::Broken {
        return None;
    }
    let (_, leader) = battle.leader_on_table(unit)?;
    let within = scoring_piece_of(battle, unit);
    let nearest = || nearest_scoring_piece(battle, leader.at.plan());
    Some(Claim {
        unit,
        piece: within.or_else(nearest)?,
        there: within.is_some(),
    })
}

/// What it is worth to a unit to carry out these orders.
fn judge(outlook: &Outlook, mover: &Mover, own: Force, orders: &[Order]) -> f64 {
    let battle = outlook.battle;
    let mut at = own.at;
    let mut fire = 0.0;
    for &order in orders {
        match (Duty::of(order), order.target) {
            (duty @ (Duty::Move | Duty::Teleport), Some(Target::Terrain(piece))) => {
                at = mover.leg(battle, duty, at, piece).map_or(at, |leg| leg.end);
            }
            // A shot before the move is the same wherever it then goes.
            (duty @ (Duty::Fire | Duty::Suppress | Duty::Precision), _) if order != orders[0] => {
                fire = outlook.moved(mover, &own, at).volley.of(duty);
            }
            _ => {}
        }
    }
    fire + outlook.moved(mover, &own, at).worth
}
