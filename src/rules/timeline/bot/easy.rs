//! The `easy` bot, which plays as a beginner does. It knows where it wants to stand, but it fires
//! its biggest weapon at the nearest enemy whatever that costs in time, and it saves its Tactics
//! cards for a better moment that never comes.

use std::cmp::Reverse;

use super::quick::quick;
use crate::engine::Command;
use crate::rules::timeline::Battle;
use crate::rules::timeline::plan::Deed;

pub fn easy(battle: &Battle) -> Command {
    let mut without_cards = battle.clone();
    for side in &mut without_cards.sides {
        side.deck.clear();
    }
    let answer = quick(&without_cards);
    match battle.plan(&answer).map(|plan| plan.deed) {
        Ok(Deed::Attack(_)) => biggest_attack(battle).unwrap_or(answer),
        _ => answer,
    }
}

/// The attack on the nearest enemy with the weapon that has the most dice.
fn biggest_attack(battle: &Battle) -> Option<Command> {
    let from = battle[battle.active()?].at?;
    let attacks = battle.options().into_iter().filter_map(|(command, plan)| {
        let Deed::Attack(attack) = plan.deed else {
            return None;
        };
        let distance = battle.hex_of(attack.target)?.distance(from);
        Some(((distance, Reverse(attack.dice())), command))
    });
    let (_, command) = attacks.min_by_key(|&(rank, _)| rank)?;
    Some(command)
}
