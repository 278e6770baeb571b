//! The `easy` bot, which plays as a beginner does. It takes no notice of the enemy's fire, crowds
//! its units into the nearest pieces that score, lets them act in the order of their letters, shoots
//! at the nearest enemy, and never spends a command point.

use super::board;
use super::mood::Mood;
use super::shots::best_attack;
use crate::engine::{Command, OrderLine, Player};
use crate::rules::fireteam::{Battle, Duty, Step, UnitId};

pub fn answer(battle: &Battle) -> Command {
    match battle.agenda.first() {
        Some(&Step::Write(player)) => Command::Orders(lines(battle, player)),
        Some(&Step::Shoot { unit, duty, only }) => {
            at_the_nearest(battle, unit, duty, only).unwrap_or(Command::Pass)
        }
        Some(
            Step::Begin
            | Step::Blank(_)
            | Step::Retarget(_)
            | Step::Reroll { .. }
            | Step::Adjust(_),
        ) => Command::Pass,
        _ => super::quick(battle),
    }
}

/// The units in the order of their letters, and then the blanks.
fn lines(battle: &Battle, player: Player) -> Vec<OrderLine> {
    let mut lines = board::write(battle, player, Mood::RASH);
    lines.sort_by_key(|line| (line.unit.is_none(), line.unit));
    lines
}

/// A shot at the nearest enemy that the unit can hit, whether or not it can harm it.
fn at_the_nearest(
    battle: &Battle,
    unit: UnitId,
    duty: Duty,
    only: Option<UnitId>,
) -> Option<Command> {
    let (_, own) = battle.leader_on_table(unit)?;
    let mut enemies: Vec<UnitId> = battle.units(unit.owner().other()).collect();
    enemies.retain(|&enemy| only.is_none_or(|only| only == enemy));
    enemies.sort_by_cached_key(|&enemy| battle.distance_to(own, enemy));
    let attack = enemies
        .into_iter()
        .find_map(|enemy| best_attack(battle, unit, duty, Some(enemy)))?;
    Some(battle.command_for(unit, &attack))
}
