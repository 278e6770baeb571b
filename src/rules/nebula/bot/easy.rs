//! The `easy` bot, which plays as a beginner does. It runs at the nearest enemy and forgets the
//! objective until that is about to be lost. It takes no cover and does not wait for its friends,
//! attacks whoever is nearest, and never spends a token that has few uses.

use super::best;
use super::duels::best_attack;
use super::mover::Mover;
use super::pull::Pull;
use super::quick::quick;
use super::worth::{attack_worth, idle_rounds};
use crate::engine::{Command, PieceId, SeededRng};
use crate::geometry::{Length, Model};
use crate::rules::nebula::{Ask, Battle, Effect, Token, Whom};

/// An enemy that is this near makes it forget where it was going.
const DISTRACTION: Length = Length::inches(12);

pub fn easy(battle: &Battle, rng: &mut SeededRng) -> Command {
    let answer = match battle.asking {
        Ask::Tokens(player) => {
            let units = battle.units(player);
            let tokens = units.map(|(unit, ..)| (unit, token(battle, unit)));
            Some(Command::Fill(tokens.collect()))
        }
        Ask::Move { unit, budget } => rush(battle, unit, budget),
        Ask::Attack { unit, .. } => attack_the_nearest(battle, unit),
        _ => return quick(battle, rng),
    };
    answer.unwrap_or(Command::Pass)
}

/// A unit that can attack stands still and uses another token, and any other moves as far as it can.
fn token(battle: &Battle, unit: PieceId) -> u8 {
    let piece = &battle[unit];
    let stands = best_attack(battle, unit) > 0.0 && !remembers_the_objective(battle, unit);
    let liking = |&index: &u8| {
        let token = &piece.card.tokens[usize::from(index)];
        let inches = stride(token).as_inches();
        match token.uses {
            Some(_) => f64::MIN,
            None if stands => -inches,
            None => inches,
        }
    };
    best(piece.tokens_left(), liking).unwrap_or(0)
}

fn stride(token: &Token) -> Length {
    let actions = token.does.iter();
    actions.fold(Length::ZERO, |sum, it| match (it.to, it.effect) {
        (Whom::Itself, Effect::Move(length)) => sum + length,
        _ => sum,
    })
}

/// Whether the enemy is about to win by the objective, or nothing has happened for some time.
fn remembers_the_objective(battle: &Battle, unit: PieceId) -> bool {
    let captain = battle.captain(battle.player_of(unit));
    let is_losing = battle.streak.is_some_and(|holder| holder != captain);
    is_losing || idle_rounds(battle) > 0.0
}

fn rush(battle: &Battle, unit: PieceId, budget: Length) -> Option<Command> {
    let model = battle[unit].model()?;
    let distance = |&enemy: &Model| enemy.distance(model);
    let enemies = battle.enemies_of(unit).map(|(_, _, enemy)| enemy);
    let quarry = enemies
        .min_by_key(distance)
        .filter(|enemy| distance(enemy) <= DISTRACTION && !remembers_the_objective(battle, unit));
    let mut mover = Mover::new(battle, unit, budget)?.reckless();
    if let Some(quarry) = quarry {
        mover.pull = Pull::of_quarry(battle, unit, model, quarry);
    }
    mover.best_moves(1).pop()
}

/// The best attack on the nearest enemy.
fn attack_the_nearest(battle: &Battle, unit: PieceId) -> Option<Command> {
    let attacks = battle.attacks(unit);
    let attacks: Vec<_> = attacks
        .filter(|it| battle[it.target].owner().is_some())
        .collect();
    let nearest = attacks.iter().map(|attack| attack.distance).min()?;
    let on_it = attacks.iter().filter(|attack| attack.distance == nearest);
    best(on_it, |attack| attack_worth(battle, attack)).map(|attack| attack.command())
}
