//! A side's chance to win, from the lead that it can expect at the end.

use super::force::value;
use crate::engine::Player;
use crate::rules::fireteam::agenda::TURNS;
use crate::rules::fireteam::{Battle, Nerve, Step, UnitId};

/// A unit this far from a piece, in inches, has half of its weight there.
const NEARBY: f64 = 6.0;
/// Forces about a piece that weigh much less than this say little about who will hold it.
const SLIGHT_WEIGHT: f64 = 10.0;

// These are fitted by logistic regression to the results of some hundreds of battles between bots.
/// What a piece that a side will have in this turn adds to its lead.
const PRESENCE: f64 = 0.9;
/// What each piece adds in each later turn, for a side that has all the weight about it, all the
/// strength on the table, or all the units.
const WEIGHT: f64 = 0.4;
const STRENGTH: f64 = 0.95;
const NUMBERS: f64 = 1.3;
/// The lead that makes the odds e to 1 in the last turn, and what each earlier turn adds to that.
const DOUBT: f64 = 0.9;
const DOUBT_A_TURN: f64 = 0.65;

pub fn chance_to_win(battle: &Battle, player: Player) -> f64 {
    let sides = [player, player.other()];
    let difference = |[own, enemy]: [f64; 2]| own - enemy;
    // From -1 if the enemy has it all to 1 if the player has.
    let edge = |[own, enemy]: [f64; 2], slight: f64| (own - enemy) / (own + enemy + slight);

    let strengths = sides.map(|side| battle.units(side).map(|unit| strength(battle, unit)).sum());
    let numbers = sides.map(|side| battle.units(side).count() as f64);
    let overall = STRENGTH * edge(strengths, 1.0) + NUMBERS * edge(numbers, 0.1);
    let later_turns = f64::from(TURNS.saturating_sub(battle.turn));

    let mut lead = difference(sides.map(|side| battle.sides[side].score.into()));
    for piece in battle.scoring_pieces() {
        let weights = sides.map(|side| weight_at(battle, side, piece));
        lead += PRESENCE * difference(sides.map(|side| presence(battle, side, piece)));
        lead += later_turns * (WEIGHT * edge(weights, SLIGHT_WEIGHT) + overall);
    }
    // Where nothing scores, the stronger side may still wipe the other out.
    if battle.scoring_pieces().next().is_none() {
        lead += later_turns * overall;
    }
    let doubt = DOUBT + DOUBT_A_TURN * later_turns;
    1.0 / (1.0 + (-lead / doubt).exp())
}

/// A unit's points, less what its nerve takes off, and half of what its wounds do.
fn strength(battle: &Battle, unit: UnitId) -> f64 {
    let points = |&id| {
        let health = f64::from(battle.left(id)) / f64::from(battle.stats(id).hit_points);
        f64::from(battle.profile(id).points.max(1)) * health
    };
    let unhurt: f64 = battle[unit].members.iter().map(points).sum();
    let nerve = match battle[unit].nerve {
        Nerve::Steady => 1.0,
        Nerve::Pinned => 0.8,
        Nerve::Broken => 0.4,
    };
    nerve * unhurt.midpoint(value(battle, unit))
}

/// How far a unit's leader, or its transport, is from a piece, in inches.
fn distance(battle: &Battle, unit: UnitId, piece: u16) -> Option<f64> {
    let carrier = battle[unit]
        .aboard
        .map(|letter| UnitId(unit.owner(), letter));
    let (_, leader) = battle.leader_on_table(carrier.unwrap_or(unit))?;
    let at = leader.at.plan();
    Some(battle.footprint(piece)?.closest(at).distance(at))
}

/// The strength of a side's units about a piece.
fn weight_at(battle: &Battle, player: Player, piece: u16) -> f64 {
    let weight = |unit| {
        let away = distance(battle, unit, piece)? / NEARBY;
        Some(strength(battle, unit) / (1.0 + away * away))
    };
    battle.units(player).filter_map(weight).sum()
}

/// Roughly the chance that a side has a unit in a piece when this turn ends.
fn presence(battle: &Battle, player: Player, piece: u16) -> f64 {
    /// The chance that a unit is still there, and that one within two moves comes.
    const STAYS: f64 = 0.85;
    const COMES: f64 = 0.35;
    let chance = |unit: UnitId| {
        let is_there = battle
            .models(unit)
            .any(|(_, model)| battle.touches(model, piece));
        if is_there && battle[unit].nerve != Nerve::Broken {
            return Some(STAYS);
        }
        let away = distance(battle, unit, piece)?;
        let is_in_reach = away <= 2.0 * battle.pace(battle.leader(unit)?).as_inches();
        (is_in_reach && is_still_to_act(battle, unit)).then_some(COMES)
    };
    let chances = battle.units(player).filter_map(chance);
    1.0 - chances.map(|chance| 1.0 - chance).product::<f64>()
}

fn is_still_to_act(battle: &Battle, unit: UnitId) -> bool {
    let lines = &battle.sides[unit.owner()].lines;
    let is_acting = battle.acting.is_some_and(|(acting, _)| acting == unit);
    lines.iter().any(|line| line.unit == Some(unit.letter()))
        || battle.agenda.contains(&Step::Write(unit.owner()))
        || (is_acting && battle.agenda.contains(&Step::Order(1)))
}
