//! Which token to give a unit.

use super::best;
use super::duels::{Duels, Eyes, Figure};
use super::pull::Pull;
use super::worth::{effect_worth, side_effect_worth};
use crate::engine::{PieceId, SeededRng};
use crate::geometry::movement::Gait;
use crate::geometry::{Length, Model};
use crate::rules::nebula::{Action, Battle, Effect, Token, Whom};

/// Tokens whose worth is within this many points of the best are sometimes taken instead, so that
/// the opponent cannot read the choice.
const WHIM: f64 = 3.5;

/// An enemy that is more inches than this out of range gives no hope of an attack in this round.
const FURTHEST_HOPE: f64 = 13.0;

pub fn token(battle: &Battle, unit: PieceId, rng: &mut SeededRng) -> u8 {
    let piece = &battle[unit];
    let Some(model) = piece.model() else {
        return 0;
    };
    let duels = Duels::by(battle, unit, FURTHEST_HOPE);
    let now = duels.best(&Eyes::new(battle), &Figure::new(unit, model));
    let attack_after = |inches: f64| now.max(duels.hope(model, inches));
    let score = |&index: &u8| {
        let token = &piece.card.tokens[usize::from(index)];
        token_worth(battle, unit, model, token, attack_after) + WHIM * rng.share()
    };
    best(piece.tokens_left(), score).unwrap_or(0)
}

/// `attack_after` gives the worth of the unit's attack after a move of so many inches.
fn token_worth(
    battle: &Battle,
    unit: PieceId,
    model: Model,
    token: &Token,
    attack_after: impl Fn(f64) -> f64,
) -> f64 {
    let mut gait = battle[unit].gait();
    let mut moved = Length::ZERO;
    let mut others = Vec::new();
    for &action in &token.does {
        match (action.to, action.effect) {
            (Whom::Itself, Effect::IgnoreTerrain) => gait = Gait::Fly,
            (Whom::Itself, Effect::Move(printed)) => moved = moved + battle[unit].stride(printed),
            _ => others.push((action, moved)),
        }
    }
    let attack = attack_after(moved.as_inches());
    let others = others
        .into_iter()
        .map(|(action, moved)| action_worth(battle, unit, action, moved, attack));
    // A use that is spent now cannot be had when it counts for more.
    let thrift = if token.uses.is_some() { 0.5 } else { 0.0 };
    let nearer = if moved > Length::ZERO {
        Pull::on(battle, unit, model, gait).gain(battle, moved.as_inches())
    } else {
        0.0
    };
    nearer + attack + others.sum::<f64>() - thrift
}

/// The worth of one action of a token. `moved` is how far the unit may go before the action, and
/// `attack` is what its own attack will be worth.
fn action_worth(
    battle: &Battle,
    unit: PieceId,
    mut action: Action,
    moved: Length,
    attack: f64,
) -> f64 {
    let printed = action;
    let further = Length::from_inches(moved.as_inches() * 0.7);
    if let Some(range) = action.to.range_mut() {
        *range = *range + further;
        // Sight from here says little about sight from where the unit will be.
        if let Whom::Enemy(range) = action.to
            && moved > Length::ZERO
        {
            action.to = Whom::Enemies(range);
        }
    } else if let Effect::Smoke(range) | Effect::Mine(_, range) = &mut action.effect {
        *range = *range + further;
    }
    // A unit that moves first keeps clear of the friends that it is not beside already.
    let is_spared = |&target: &PieceId| {
        action.to.is_hostile()
            && battle.is_friend(battle.player_of(unit), &battle[target])
            && !battle.affected(unit, printed).contains(&target)
    };
    let mut targets = battle.affected(unit, action);
    targets.retain(|target| !is_spared(target));
    let each = targets.into_iter().map(|target| {
        if target == unit {
            effect_worth(battle, action, target, Some(attack))
        } else {
            side_effect_worth(battle, unit, action, target)
        }
    });
    if printed.to.is_chosen() {
        each.fold(0.0, f64::max)
    } else {
        each.sum()
    }
}
