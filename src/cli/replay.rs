//! `sandtable replay`

use std::path::PathBuf;

use serde_json::json;

use super::Answer;
use crate::content::{Problem, Source};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle
    save: PathBuf,
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let game = books.load(&Source::read(&args.save)?)?;
    let (commands, agrees, finished) = (game.commands(), game.replays(), game.is_over());
    let verdict = if agrees { "lead" } else { "do not lead" };
    let state = if finished { "is over" } else { "is unfinished" };
    let text = format!(
        "The {commands} commands {verdict} to the stored position. The battle {state}, in round {}.",
        game.round()
    );
    let json = json!({ "commands": commands, "agrees": agrees, "finished": finished, "round": game.round() });
    Ok(Answer { ok: agrees, ..Answer::new(json, text) })
}
