//! Keeping a battle that a command could not go on with, because a bot failed.

use crate::content::{Home, Problem, unused_path, write_whole};
use crate::engine::Game;

/// Saves the battle among the user's saves, and adds to the failure where it is.
pub fn keep(home: &Home, game: &dyn Game, failure: &Problem) -> Problem {
    let path = unused_path(&home.saves(), "Failed battle", "ron");
    match game.save().and_then(|text| write_whole(&path, text)) {
        Ok(()) => Problem::new(format!(
            "{failure}. The battle is saved as {}",
            path.display()
        )),
        Err(unsaved) => Problem::new(format!(
            "{failure}. The battle could not be saved: {unsaved}"
        )),
    }
}
