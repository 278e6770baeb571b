//! The bots' judgement. Every value is measured in the points that models cost.
//!
//! Both players may see an answer highlighted, so no answer but a board depends on a line that is
//! still secret.

mod adjusting;
mod board;
mod easy;
mod force;
mod mood;
mod mover;
mod outlook;
mod points;
mod prospects;
mod random;
mod setup;
mod shots;
mod splitting;
mod tactics;
mod transfers;

pub use adjusting::is_in_cover;
pub use easy::answer as easy;
pub use force::{nearest_scoring_piece, scoring_piece_of};
pub use shots::{best_attack, worth};

use self::mood::Mood;
use super::agenda::Stake;
use super::selection::{DeclaredArmour, NewTarget};
use super::{Battle, Step};
use crate::engine::{Command, Precedence, SeededRng, Selection, ZoneIndex};

/// How many boards are offered as candidates besides those of the `quick` and `hard` bots.
const RIVAL_BOARDS: usize = 4;

pub fn quick(battle: &Battle) -> Command {
    answer(battle, Mood::USUAL)
}

/// Plays nothing out, because a turn is so slow to play that a decision has time for only a few.
pub fn hard(battle: &Battle) -> Command {
    match battle.agenda.first() {
        Some(&Step::Split(player, squad)) => {
            splitting::into_pairs(battle, player, squad).unwrap_or(Command::Pass)
        }
        Some(&Step::Write(player)) => {
            let expected = board::forecast(battle, player.other());
            Command::Orders(board::write_against(battle, player, Mood::SHARP, &expected))
        }
        _ => answer(battle, Mood::SHARP),
    }
}

pub fn random(battle: &Battle, rng: &mut SeededRng) -> Command {
    let all = random::answers(battle, rng);
    rng.pick(&all).cloned().unwrap_or_else(|| quick(battle))
}

pub fn candidates(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let boards = boards(battle, rng);
    let others = if boards.is_empty() {
        random::answers(battle, rng)
    } else {
        boards
    };
    distinct([quick(battle)].into_iter().chain(others))
}

fn answer(battle: &Battle, mood: Mood) -> Command {
    let mut legal = battle
        .plain_answers()
        .into_iter()
        .filter(|command| battle.plan(command).is_ok());
    let answer = match battle.agenda.first() {
        // Keeping to its seat's zone lets a simulation swap sides, whoever deploys first.
        Some(&Step::Choose(player, Stake::Edge)) => Some(ZoneIndex(player as u8).command()),
        Some(Step::Choose(_, Stake::Order)) => Some(Precedence::First.command()),
        Some(&Step::Split(player, squad)) => splitting::mend(battle, player, squad),
        // A unit deploys in its transport, if it has one.
        Some(&Step::Deploy(unit)) => legal
            .next()
            .or_else(|| setup::deploy_with_room(battle, unit)),
        Some(&Step::Write(player)) => Some(Command::Orders(board::write(battle, player, mood))),
        Some(Step::Begin) => points::spend(battle, mood),
        Some(&Step::Retarget(index)) => points::better_target(battle, mood, index)
            .map(|piece| NewTarget::terrain(piece).command()),
        Some(&Step::Shoot { unit, duty, only }) => {
            best_attack(battle, unit, duty, only).map(|attack| battle.command_for(unit, &attack))
        }
        Some(Step::Declare(attack)) => {
            let (best, _) = battle.best_declaration(attack, 1.0);
            let armour = best.declared.armour.total().min(255) as u8;
            Some(DeclaredArmour(armour).command())
        }
        Some(&Step::Reroll { unit, hits }) => {
            (battle.morale_pass_chance(unit, hits) > 0.0).then_some(Command::RESPOND)
        }
        Some(&Step::Transfer { from, to }) => transfers::gift(battle, from, to).map(Command::piece),
        Some(Step::Adjust(halt)) => adjusting::adjust(battle, halt),
        Some(&Step::Blank(player)) => points::hurry(battle, player),
        _ => None,
    };
    answer.unwrap_or(Command::Pass)
}

/// In the command phase, boards that are written against a forecast of the enemy's, the likeliest
/// first.
fn boards(battle: &Battle, rng: &mut SeededRng) -> Vec<Command> {
    let Some(&Step::Write(player)) = battle.agenda.first() else {
        return Vec::new();
    };
    let expected = board::forecast(battle, player.other());
    let moods = [Mood::SHARP]
        .into_iter()
        .chain((0..RIVAL_BOARDS).map(|_| Mood::SHARP.varied(rng)));
    distinct(
        moods.map(|mood| Command::Orders(board::write_against(battle, player, mood, &expected))),
    )
}

fn distinct(commands: impl Iterator<Item = Command>) -> Vec<Command> {
    let mut all = Vec::new();
    for command in commands {
        if !all.contains(&command) {
            all.push(command);
        }
    }
    all
}
