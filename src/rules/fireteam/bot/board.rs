//! Writing a board: each unit in turn takes the pair of orders that is worth most.

use super::force::{Force, scoring_piece_of};
use super::mood::Mood;
use super::mover::Mover;
use super::outlook::{Outlook, Stand};
use super::transfers::transfer;
use crate::engine::{Order, OrderLine, Player};
use crate::rules::fireteam::orders::{BOARDING, RAISING};
use crate::rules::fireteam::state::LARGEST_TEAM;
use crate::rules::fireteam::{Battle, Duty, Nerve, UnitId};

/// A shot that is worth less than this is better kept for overwatch.
const WORTH_A_SHOT: f64 = 2.5;

/// A unit's two orders, and what the bot expects of them.
#[derive(Clone, Copy)]
struct Scheme {
    unit: UnitId,
    orders: [Order; 2],
    /// What the unit's shots are worth.
    fire: f64,
    end: Stand,
}

/// Writes a board against the enemy as it stands.
pub fn write(battle: &Battle, player: Player, mood: Mood) -> Vec<OrderLine> {
    lines(
        battle,
        player,
        plan(Outlook::new(battle, player, mood), player, 1),
    )
}

/// Where the enemy would end the turn on the `quick` bot's orders.
pub fn forecast(battle: &Battle, enemy: Player) -> Vec<Force> {
    plan(Outlook::new(battle, enemy, Mood::USUAL), enemy, 1)
        .into_iter()
        .map(|scheme| scheme.end.force)
        .collect()
}

/// Writes a board against a forecast. Each unit chooses again once it knows what the others will
/// do.
pub fn write_against(
    battle: &Battle,
    player: Player,
    mood: Mood,
    expected: &[Force],
) -> Vec<OrderLine> {
    let mut outlook = Outlook::new(battle, player, mood);
    outlook.expected = Some(expected.into());
    lines(battle, player, plan(outlook, player, 2))
}

fn plan(mut outlook: Outlook, player: Player, passes: usize) -> Vec<Scheme> {
    let battle = outlook.battle;
    // Whoever is nearest to a scoring piece chooses first. Passengers and guns wait to know where
    // the others go.
    let away = |unit: UnitId| {
        let at = battle
            .leader_on_table(unit)
            .filter(|_| battle.gunner(unit).is_none())
            .map(|(_, leader)| leader.at.plan());
        let each = battle
            .scoring_pieces()
            .filter_map(|piece| Some(battle.footprint(piece)?.closest(at?).distance(at?)));
        each.fold(if at.is_some() { 1e6 } else { f64::MAX }, f64::min)
    };
    let mut units: Vec<(f64, UnitId)> = battle
        .units(player)
        .map(|unit| (away(unit), unit))
        .collect();
    units.sort_by(|(a, _), (b, _)| a.total_cmp(b));
    let mut schemes: Vec<Scheme> = Vec::new();
    for &(_, unit) in units.iter().cycle().take(passes * units.len()) {
        schemes.retain(|scheme| scheme.unit != unit);
        outlook.claims = schemes
            .iter()
            .filter_map(|scheme| scheme.end.claim)
            .collect();
        schemes.extend(choose(&outlook, unit, &schemes));
    }
    schemes
}

/// Puts schemes in order. Teams get in before their transports leave, then loaded transports go,
/// and then the best shots. Units that only move wait until after the blanks.
fn lines(battle: &Battle, player: Player, mut schemes: Vec<Scheme>) -> Vec<OrderLine> {
    let urgency = |scheme: &Scheme| {
        if Duty::of(scheme.orders[1]) == Duty::Embark {
            f64::INFINITY
        } else if battle.passengers(scheme.unit).next().is_some() {
            f64::MAX
        } else {
            scheme.fire
        }
    };
    schemes.sort_by(|a, b| urgency(b).total_cmp(&urgency(a)));
    let line = |unit: UnitId, orders: [Order; 2]| OrderLine {
        unit: Some(unit.letter()),
        orders: orders.into(),
    };
    let (early, late) = schemes.split_at(schemes.partition_point(|scheme| urgency(scheme) > 0.0));
    let blanks = std::iter::repeat_n(OrderLine::default(), battle.sides[player].blanks.into());
    let idle = battle
        .units(player)
        .filter(|&unit| schemes.iter().all(|scheme| scheme.unit != unit));
    let [early, late] =
        [early, late].map(|some| some.iter().map(|scheme| line(scheme.unit, scheme.orders)));
    early
        .chain(blanks)
        .chain(late)
        .chain(idle.map(|unit| line(unit, [Duty::Hold.plain(); 2])))
        .collect()
}

/// A unit's best scheme. `friends` are those of the units that have chosen already.
fn choose(outlook: &Outlook, unit: UnitId, friends: &[Scheme]) -> Option<Scheme> {
    let battle = outlook.battle;
    let is_carrier = |friend: &&Scheme| Some(friend.unit.letter()) == battle[unit].aboard;
    let ride = friends
        .iter()
        .find(is_carrier)
        .map(|ride| ride.end.force.at);
    let mover = Mover::new(outlook.battle, unit)?;
    let own = Force::of(battle, unit).or_else(|| Force::at(battle, unit, ride?))?;
    let here = outlook.stand(&mover, own, scoring_piece_of(battle, unit));
    let barrage = outlook.best_barrage(unit);

    // The best combat order from a place, and what it is worth.
    let combat = |stand: &Stand| {
        let fire = stand.volley.fire;
        let suppress = stand.volley.suppress;
        let (duty, direct) = match fire.max(suppress) {
            ..WORTH_A_SHOT => (Duty::Overwatch, fire),
            _ if suppress > fire => (Duty::Suppress, suppress),
            _ if is_sniper(battle, unit) => (Duty::Precision, fire),
            _ => (Duty::Fire, fire),
        };
        match barrage {
            Some((piece, shelling)) if shelling > direct => (Duty::Barrage.at(piece), shelling),
            _ => (duty.plain(), direct),
        }
    };
    // A pinned unit loses its first order, and a passenger spends that on getting out.
    let forced = match battle[unit].nerve {
        _ if ride.is_some() && battle.is_able(unit, Duty::Disembark).is_ok() => {
            Some(Duty::Disembark.plain())
        }
        Nerve::Pinned => Some(Duty::Hold.plain()),
        _ => None,
    };
    let (shoot, early) = combat(&here);
    let special = raising(battle, unit).or_else(|| transfer(battle, unit));
    let special = special.filter(|_| forced.is_none());
    let (first, gain) = special.unwrap_or((forced.unwrap_or(Duty::Hold.plain()), 0.0));

    let mut best = Scheme {
        unit,
        orders: [first, shoot],
        fire: early,
        end: here,
    };
    let mut best_worth = early + gain + here.worth;
    let mut consider = |orders, fire: f64, end: Stand| {
        if fire + end.worth > best_worth {
            best_worth = fire + end.worth;
            best = Scheme {
                unit,
                orders,
                fire,
                end,
            };
        }
    };
    for lift in friends
        .iter()
        .filter(|lift| can_board(battle, unit, lift.unit))
    {
        let embark = Duty::Embark.with(lift.unit.letter());
        let aboard = outlook.riding(&mover, &own, lift.end.force.at);
        match forced {
            Some(first) => consider([first, embark], 0.0, aboard),
            None => consider([shoot, embark], early, aboard),
        }
    }
    for piece in mover.goals(battle, own.at) {
        let Some((go, at)) = mover.go(battle, own.at, piece) else {
            continue;
        };
        let there = outlook.moved(&mover, &own, at);
        if let Some(first) = forced {
            consider([first, go], 0.0, there);
            continue;
        }
        let (after, late) = combat(&there);
        consider([go, after], late, there);
        consider([shoot, go], early, there);
        if let Some((on, end)) = mover
            .go(battle, at, piece)
            .filter(|(_, end)| end.distance(at) > 0.5)
        {
            consider([go, on], 0.0, outlook.moved(&mover, &own, end));
        }
    }
    Some(best)
}

fn can_board(battle: &Battle, unit: UnitId, transport: UnitId) -> bool {
    let leaders = battle
        .leader_on_table(unit)
        .zip(battle.leader_on_table(transport));
    battle.may_board(unit, transport).is_ok()
        && leaders.is_some_and(|((_, leader), (_, vehicle))| leader.distance(vehicle) <= BOARDING)
}

/// Whether a unit has one shot and no support anyway, and so loses nothing by picking its target.
fn is_sniper(battle: &Battle, unit: UnitId) -> bool {
    let [id] = battle[unit].members[..] else {
        return false;
    };
    battle.profile(id).weapon.rate == 1 && battle[unit].strength > 1
}

/// The order that fills up the weakest team in reach, and what it is worth.
fn raising(battle: &Battle, unit: UnitId) -> Option<(Order, f64)> {
    let (_, head) = battle
        .leader_on_table(unit)
        .filter(|_| battle.is_able(unit, Duty::Raise).is_ok())?;
    let teams = battle
        .partners(unit, Duty::Raise)
        .map(|letter| UnitId(unit.owner(), letter));
    let near = teams.filter(|&into| {
        battle
            .leader_on_table(into)
            .is_some_and(|(_, leader)| leader.distance(head) <= RAISING)
    });
    let into = near.min_by_key(|&into| battle[into].members.len())?;
    let room = LARGEST_TEAM
        .saturating_sub(battle[into].members.len())
        .min(2) as f64;
    // Kills may still come before its line does.
    let kills = f64::from(battle.sides[unit.owner()].kills) + 0.3;
    (room > 0.0).then(|| (Duty::Raise.with(into.letter()), 8.0 * kills.min(room)))
}
