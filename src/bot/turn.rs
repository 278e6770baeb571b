//! One answer of a bot. A bot that panics, or whose answer the rules refuse, has failed, and
//! nothing answers for it.

use std::fmt::Display;

use crate::content::Problem;
use crate::engine::{Actor, Awaiting, Bot, Command, Game, Refusal, Seat};
use crate::geometry::LengthUnit;

/// What a bot would answer, or the seeded dice show.
pub fn ask(game: &dyn Game, bot: Bot) -> Result<Command, Problem> {
    match Problem::catch(|| game.advise(bot)) {
        Ok(Some(command)) => Ok(command),
        Ok(None) => Err(failure(bot, "it gave no answer")),
        Err(panic) => Err(failure(bot, panic)),
    }
}

/// Plays a bot's answer. After a failure the battle is as it was.
pub fn play_turn(game: &mut dyn Game, bot: Bot) -> Result<(), Problem> {
    let by = if matches!(game.awaiting(), Awaiting::Roll(_)) {
        Actor::Dice
    } else {
        Actor::Bot
    };
    let command = ask(game, bot)?;
    game.play(command, by)
        .map_err(|refusal| refused(bot, &refusal))
}

/// The failure of a bot whose answer the rules do not take.
pub fn refused(bot: Bot, refusal: &Refusal) -> Problem {
    let reason = refusal.explain(LengthUnit::Inches);
    failure(bot, format!("its answer was refused: {reason}"))
}

pub fn failure(bot: Bot, cause: impl Display) -> Problem {
    Problem::new(format!("the {} bot failed: {cause}", Seat::Bot(bot).name()))
}
