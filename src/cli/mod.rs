//! The command line: a file for each command.

mod args;
mod check;
mod list;
mod odds;
mod path;
mod play;
mod replay;
mod sight;
mod simulate;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
pub use play::Launch;

use crate::content::{Home, Library, Problem};
use crate::rules::Rulebooks;

/// Play hot-seat skirmish battles on a 3D table that enforces the rules and explains its verdicts.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(name = "sandtable", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window straight into a battle
    Play(play::Args),
    /// List the built-in content and your own
    List(list::Args),
    /// Validate maps, factions, squads and saves
    Check(check::Args),
    /// Line of sight and distance between two models
    Sight(sight::Args),
    /// The cheapest Nebula move between two points
    Path(path::Args),
    /// The exact odds of a Nebula attack
    Odds(odds::Args),
    /// Play battles between bots
    Simulate(simulate::Args),
    /// Play a save's commands again, and compare the result with its stored position
    Replay(replay::Args),
}

/// What a command has to say, both ways.
#[derive(Debug)]
pub struct Answer {
    pub json: serde_json::Value,
    pub text: String,
    /// Whether the input was good. "Blocked" and "unreachable" are good answers.
    pub ok: bool,
    /// For standard error.
    pub warnings: Vec<String>,
}

impl Answer {
    fn new(json: serde_json::Value, text: String) -> Self {
        Self { json, text, ok: true, warnings: Vec::new() }
    }
}

/// What the arguments come to.
pub enum Task {
    Print(Answer),
    Open(Box<Launch>),
}

impl Cli {
    /// Does everything but print, or open the window.
    pub fn task(self, home: &Home) -> Result<Task, Problem> {
        let library = Library::open(home);
        let books = Rulebooks::open(&library);
        let left_out: Vec<String> =
            books.problems().map(|problem| format!("left out of the library: {problem}")).collect();
        let mut answer = match self.command {
            None => return Ok(Task::Open(Box::new(Launch { books, game: None }))),
            Some(Command::Play(_)) if self.json => {
                return Err(Problem::new("`play` needs the window and has no --json"));
            }
            Some(Command::Play(args)) => return play::run(args, books).map(|launch| Task::Open(Box::new(launch))),
            Some(Command::Check(args)) => return Ok(Task::Print(check::run(&args, library))),
            Some(Command::Odds(args)) => return odds::run(&args).map(Task::Print),
            Some(Command::Replay(args)) => return replay::run(&args, &books).map(Task::Print),
            Some(Command::List(args)) => list::run(&args, &books),
            Some(Command::Sight(args)) => sight::run(&args, &books),
            Some(Command::Path(args)) => path::run(&args, &books),
            Some(Command::Simulate(args)) => simulate::run(&args, &books),
        }
        .map_err(|problem| left_out.iter().fold(problem, |problem, note| problem.with_note(note)))?;
        answer.warnings.extend(left_out);
        Ok(Task::Print(answer))
    }
}

/// Runs the program. `window` opens the window, or says why it cannot.
pub fn main(window: impl FnOnce(Home, Launch) -> Result<(), String>) -> ExitCode {
    let (cli, home) = (Cli::parse(), Home::find());
    let json = cli.json;
    // A reader that has gone away, as `head` does, is no reason to fail.
    let print = |text: &str| drop(writeln!(std::io::stdout(), "{text}"));
    let done = cli.task(&home).and_then(|task| match task {
        Task::Print(answer) => {
            answer.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            print(&if json { answer.json.to_string() } else { answer.text });
            Ok(answer.ok)
        }
        Task::Open(launch) => window(home, *launch).map(|()| true).map_err(|cause| {
            Problem::new(format!(
                "{cause}, so the window cannot open; list, check, sight, path, odds, simulate and replay still work."
            ))
        }),
    });
    let ok = done.unwrap_or_else(|problem| {
        eprintln!("{}", problem.report(false));
        if json {
            print(&serde_json::json!({ "error": problem.to_string() }).to_string());
        }
        false
    });
    if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
