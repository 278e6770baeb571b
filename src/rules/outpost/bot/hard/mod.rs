//! The `hard` bot. Where `quick` judges a unit by itself, `hard` judges it as part of an army: it
//! counts the odds around it, shares out the enemy's fire and masses its own.
//!
//! Playing a choice out tells little while many turns of dice are still to come, so it searches
//! only in the last round of a close battle.

mod fighter;
mod goal;
mod moving;
mod targets;

use super::economy::Economy;
use super::{candidates, opening, run_base};
use crate::engine::{Command, SeededRng, Selection, Tactics, search_among};
use crate::rules::outpost::state::Mission;
use crate::rules::outpost::{Battle, Deed, Step};

/// A battle is close while the side that trails has this much of a chance.
const A_CHANCE: f64 = 0.1;
/// With this many rounds left in Territory, the Workers make for the objectives.
const ALL_HANDS: u16 = 4;

pub fn hard(battle: &Battle, rng: &mut SeededRng) -> Command {
    let judged = judge(battle);
    if !is_close_at_the_end(battle) {
        return judged;
    }
    let mut choices = candidates(battle, rng);
    choices.retain(|choice| *choice != judged);
    choices.insert(0, judged);
    search_among(battle, choices, rng)
}

fn is_close_at_the_end(battle: &Battle) -> bool {
    let is_fighting = matches!(battle.step(), Step::Move(Some(_)) | Step::Act(Some(_)));
    is_fighting
        && battle.rounds_left() == 0
        && (A_CHANCE..=1.0 - A_CHANCE).contains(&battle.prospects(battle.active))
}

/// Whether the Workers should leave their deposits for the objectives, because what they harvest
/// would buy nothing in time.
pub fn is_time_for_all_hands(battle: &Battle) -> bool {
    battle.terms.mission == Mission::Territory && battle.rounds_left() <= ALL_HANDS
}

fn judge(battle: &Battle) -> Command {
    let answer = match battle.step() {
        Step::Protocol(player) => return opening::best(battle, player).command(),
        Step::Move(Some(unit)) if battle.kind(unit).is_field() => moving::best_move(battle, unit),
        Step::Move(Some(worker)) if is_time_for_all_hands(battle) => {
            moving::best_move(battle, worker)
        }
        Step::Move(None) if is_time_for_all_hands(battle) => {
            let next = battle.units(battle.active).find(|&id| battle.may_move(id));
            return next.map_or(Command::Pass, |id| Deed::Pick.command(Some(id)));
        }
        Step::Act(Some(unit)) if !battle.kind(unit).is_worker() => {
            targets::best_attack(battle, unit)
        }
        _ => return run_base(battle, &Economy::HARD),
    };
    answer.unwrap_or(Deed::Wait.command(None))
}
