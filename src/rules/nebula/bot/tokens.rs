//! Which token to give a unit.

use super::best;
use super::pull::Pull;
use super::worth::{best_attack, effect_worth, targets};
use crate::engine::{PieceId, SeededRng};
use crate::geometry::movement::Gait;
use crate::geometry::{Length, Model};
use crate::rules::nebula::{Action, Battle, Effect, Token, Whom};

/// Tokens whose worth is within this many points of the best are sometimes taken instead, so that
/// the opponent cannot read the choice.
const WHIM: f64 = 3.5;

pub fn token(battle: &Battle, unit: PieceId, rng: &mut SeededRng) -> u8 {
    let piece = &battle[unit];
    let Some(model) = piece.model() else {
        return 0;
    };
    let now = best_attack(battle, unit, model);
    let targets = targets(battle, unit);
    // A target may yet be brought into range and sight, by this unit's move or by its own.
    let attack_after = |inches: f64| {
        let likely = targets.iter().map(|target| {
            let out_of_range = (target.model.distance(model) - target.range).as_inches();
            let likelihood = match out_of_range - inches * 0.85 {
                ..=0.0 if inches > 0.0 => 0.65,
                ..=3.0 => 0.2,
                _ => 0.0,
            };
            target.worth * likelihood
        });
        likely.fold(now, f64::max)
    };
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
    if let Some(range) = action.to.range_mut() {
        *range = *range + Length::from_inches(moved.as_inches() * 0.7);
    }
    let each = battle.affected(unit, action).into_iter().map(|target| {
        let friendly_fire =
            action.to.is_hostile() && battle.is_friend(battle.player_of(unit), &battle[target]);
        let own_attack = (target == unit).then_some(attack);
        let sign = if friendly_fire { -1.0 } else { 1.0 };
        effect_worth(battle, action, target, own_attack) * sign
    });
    if action.to.is_chosen() {
        each.fold(0.0, f64::max)
    } else {
        each.sum()
    }
}
