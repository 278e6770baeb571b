//! The `easy` bot, which plays as a beginner does. It knows where it wants to stand, but it fires
//! its biggest weapon at the nearest enemy whatever that costs in time, forgets that it may Advance
//! after an attack, and saves its Tactics cards until the second Phase.

use super::quick::quick;
use crate::engine::Command;
use crate::rules::timeline::Battle;
use crate::rules::timeline::agenda::Step;
use crate::rules::timeline::order::PHASES;
use crate::rules::timeline::plan::Deed;

pub fn easy(battle: &Battle) -> Command {
    let hoards = usize::from(battle.phase) < PHASES.len();
    match (battle.agenda.first(), &battle.turn) {
        (Some(Step::Chance(..) | Step::Hand(..)), _) if hoards => Command::Pass,
        (None, Some(turn)) if turn.paid && !turn.deploying => Command::Pass,
        (None, Some(_)) => {
            let mut careless = battle.clone();
            if hoards {
                for side in &mut careless.sides {
                    side.deck.clear();
                }
            }
            let answer = quick(&careless);
            let deed = battle.plan(&answer).map(|plan| plan.deed);
            match deed {
                Ok(Deed::Attack(_)) => biggest_attack(battle).unwrap_or(answer),
                _ => answer,
            }
        }
        _ => quick(battle),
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
        Some(((distance, std::cmp::Reverse(attack.dice())), command))
    });
    let (_, command) = attacks.min_by_key(|&(rank, _)| rank)?;
    Some(command)
}
