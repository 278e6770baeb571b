//! Which of a person's chances to interrupt need not be put as a question.

use super::{Actor, Awaiting, Command, Game, Seat};
use crate::geometry::LengthUnit;

/// In whose name the present chance to interrupt can be passed over without loss to the player.
/// Returns `None` if there is no such chance, or if it must be put as a question.
pub fn passer(game: &dyn Game) -> Option<Actor> {
    // Only the number of choices and of reports counts here, and not their words.
    const UNIT: LengthUnit = LengthUnit::Inches;
    let seats = game.seats();
    let player = game.interrupting_player()?;
    if seats[player] != Seat::Human {
        return None;
    }
    let after = |command| {
        let mut game = game.fork();
        game.play(command, Actor::Person).is_ok().then_some(game)
    };

    // A person who plays a bot and has nothing to respond with is not asked. A bot learns nothing
    // from how long its opponent takes.
    let plays_a_bot = seats.iter().filter(|&&seat| seat == Seat::Human).count() == 1;
    if plays_a_bot && after(Command::RESPOND)?.question(UNIT)?.choices.len() <= 1 {
        return Some(Actor::Dice);
    }

    // Any other chance can be reopened, provided that nothing happens before a person is next
    // waited for.
    let passed = after(Command::Pass)?;
    let waits = match passed.awaiting() {
        Awaiting::Decision(next) => seats[next] == Seat::Human,
        Awaiting::Roll(roll) => !roll.hidden,
        Awaiting::Nothing { .. } => false,
    };
    let is_uneventful = passed.reports(game.commands(), UNIT).is_empty();
    (waits && is_uneventful).then_some(Actor::Waived(player))
}
