//! The computer's judgement. Every value is in victory points.

mod easy;
mod quick;
mod tactics;
mod worth;

pub use easy::easy;
pub use quick::{candidates, quick, thrifty};
pub use worth::{best_attack, best_dash, of_effect, worth};

use super::Battle;
use super::agenda::Step;
use crate::engine::{Command, SeededRng};

/// Whether a bot may pass. It never backs out of a Dash, which would lead to the same question.
fn may_pass(battle: &Battle) -> bool {
    battle.agenda.first() != Some(&Step::Dash) && battle.plan(&Command::Pass).is_ok()
}

/// The `random` bot's answer. An action and a move are as likely as each other, however many hexes
/// there are.
pub fn random(battle: &Battle, rng: &mut SeededRng) -> Command {
    let mut commands: Vec<Command> = battle
        .options()
        .into_iter()
        .map(|(command, _)| command)
        .collect();
    let ends = battle
        .open_move()
        .map(|(unit, hexes, _)| battle.destinations(unit, hexes))
        .unwrap_or_default();
    commands.extend(rng.pick(&ends).map(|&hex| battle.move_to(hex)));
    if may_pass(battle) {
        commands.push(Command::Pass);
    }
    rng.pick(&commands).cloned().unwrap_or(Command::Pass)
}
