//! `sandtable replay`: plays a save's commands again, and compares the result with its stored
//! position.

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

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let game = rulebooks.load(&Source::read(&args.save)?)?;
    let commands = game.commands();
    let finished = game.is_over();
    let failure = game.check_replay().err();
    let agrees = failure.is_none();
    let verdict = match &failure {
        None => "lead to the stored position".into(),
        Some(error) => format!("do not lead to the stored position: {error}"),
    };
    let state = if finished { "is over" } else { "is unfinished" };
    let text = format!(
        "The {commands} commands {verdict}. The battle {state}, in round {}.",
        game.round()
    );
    let json = json!({
        "commands": commands,
        "agrees": agrees,
        "reason": failure.map(|error| error.to_string()),
        "finished": finished,
        "round": game.round(),
    });
    Ok(Answer {
        ok: agrees,
        ..Answer::new(json, text)
    })
}
