//! The command line: a file for each command.

mod apart;
mod args;
mod check;
mod completions;
mod edit;
mod export;
mod failed_battle;
mod generate;
mod host;
mod import;
mod join;
mod list;
mod odds;
mod path;
mod play;
mod protocol;
mod replay;
mod sight;
mod simulate;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
pub use host::Hosted;
pub use join::Joined;
pub use protocol::converse;

use crate::content::{Backup, Home, Kind, Library, Map, Problem, nearest_name};
use crate::dispute::Dispute;
use crate::engine::Game;
use crate::rules::Rulebooks;

/// Play skirmish battles on a 3D table that enforces the rules and explains its verdicts.
///
/// With no command, opens the title screen.
#[derive(Parser)]
#[command(
    name = "sandtable",
    version,
    override_usage = "sandtable [FILE]\n       sandtable [--json] <COMMAND>"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A save, map or dispute to open in the window
    #[arg(value_parser = PathBufValueParser::new().try_map(file_to_open))]
    file: Option<PathBuf>,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Open the window straight into a battle; with --json, play it over standard input and output
    Play(play::Args),
    /// Host a battle for players at other PCs; with --json, play your seats over standard input and output
    Host(host::Args),
    /// Join a hosted battle; with --json, play your seat over standard input and output
    Join(join::Args),
    /// Open the map editor
    Edit(edit::Args),
    /// List the built-in content and your own
    List(list::Args),
    /// Validate maps, factions, squads and saves
    Check(check::Args),
    /// Line of sight and distance between two models
    Sight(sight::Args),
    /// The cheapest move between two points, by the map's own game
    Path(path::Args),
    /// The exact odds of a Nebula attack
    Odds(odds::Args),
    /// Play battles between bots
    Simulate(simulate::Args),
    /// Play a save's commands again, and compare the result with its stored position
    Replay(replay::Args),
    /// Lay out a fair table, from our terrain or from a map's pieces
    Generate(generate::Args),
    /// Turn a mesh into a map with that one piece of terrain, or a spreadsheet into a faction
    Import(import::Args),
    /// Write a map card or unit cards to print, or a faction as a spreadsheet
    Export(export::Args),
    /// Print the script with which a shell completes these commands
    Completions(completions::Args),
}

/// A word that is no command is taken for a file, so a mistyped command ends up here too.
fn file_to_open(path: PathBuf) -> Result<PathBuf, String> {
    if path.is_file() {
        return Ok(path);
    }
    let program = Cli::command();
    let commands: Vec<&str> = program.get_subcommands().map(|it| it.get_name()).collect();
    let nearest = nearest_name(&path.to_string_lossy(), &commands);
    Err(match nearest.filter(|_| path.extension().is_none()) {
        Some(command) => format!("there is no such command or file; did you mean `{command}`?"),
        None => "there is no such file".into(),
    })
}

/// Clap blames whatever follows a mistyped command, so the first word is tried alone.
fn root_cause(error: clap::Error) -> clap::Error {
    match Cli::try_parse_from(std::env::args_os().take(2)) {
        Err(first) if first.kind() == ErrorKind::ValueValidation => first,
        _ => error,
    }
}

/// What a command has to say, as JSON and as text.
#[derive(Debug)]
pub struct Answer {
    pub json: serde_json::Value,
    pub text: String,
    /// Whether the input was good. "Blocked" and "unreachable" are good answers.
    pub ok: bool,
    /// Warnings, which go to standard error.
    pub warnings: Vec<String>,
}

impl Answer {
    fn new(json: serde_json::Value, text: String) -> Self {
        Self {
            json,
            text,
            ok: true,
            warnings: Vec::new(),
        }
    }

    /// Makes the command fail, though what it has found is still printed.
    fn fail(&mut self, problem: &Problem) {
        self.json["error"] = problem.to_string().into();
        self.warnings.push(problem.to_string());
        self.ok = false;
    }

    /// Says where the file that a command replaced is kept, if it replaced one.
    fn tell_of_backup(&mut self, backup: Option<Backup>) {
        if let Some(backup) = backup {
            self.warnings.push(backup.to_string());
            self.list_backup(&backup);
        }
    }

    fn list_backup(&mut self, backup: &Backup) {
        let path = serde_json::Value::from(backup.path.display().to_string());
        match self.json["backups"].as_array_mut() {
            Some(paths) => paths.push(path),
            None => self.json["backups"] = vec![path].into(),
        }
    }
}

/// What the window opens with.
pub enum Opening {
    Title,
    /// Whatever is in this file.
    File(PathBuf),
    Battle(Box<dyn Game>),
    Host(Box<Hosted>),
    Join(Box<Joined>),
    Lab(Box<Dispute>),
    /// The map editor, with the map to open and the file that it is in.
    Editor(Option<(Arc<Map>, Option<PathBuf>)>),
}

/// What the arguments come to: something to print, a window to open, or both.
pub struct Task {
    pub answer: Option<Answer>,
    pub window: Option<Opening>,
}

impl Task {
    /// A command that has said all that it had to say.
    const DONE: Self = Self {
        answer: None,
        window: None,
    };

    fn print(answer: Answer) -> Self {
        Self {
            answer: Some(answer),
            window: None,
        }
    }

    fn open(opening: Opening) -> Self {
        Self {
            answer: None,
            window: Some(opening),
        }
    }
}

impl Cli {
    /// A sentence on each name in the arguments that could mean more than one thing.
    fn notes(&self, rulebooks: &Rulebooks) -> BTreeSet<String> {
        let on_map = |name: &str| rulebooks.notes_on_name(&[Kind::Map], name);
        match &self.command {
            Some(Command::List(_)) => rulebooks.clashes(),
            Some(Command::Sight(args)) => on_map(&args.map),
            Some(Command::Path(args)) => on_map(&args.map),
            Some(Command::Edit(args)) => args.map.as_deref().map(on_map).unwrap_or_default(),
            Some(Command::Generate(args)) => args.pieces.as_deref().map(on_map).unwrap_or_default(),
            Some(Command::Export(args)) => export::notes(args, rulebooks),
            Some(Command::Play(args)) => play::notes(args, rulebooks),
            Some(Command::Host(args)) => play::notes(&args.play, rulebooks),
            Some(Command::Simulate(args)) => simulate::notes(args, rulebooks),
            None
            | Some(
                Command::Join(_)
                | Command::Check(_)
                | Command::Completions(_)
                | Command::Odds(_)
                | Command::Replay(_)
                | Command::Import(_),
            ) => BTreeSet::new(),
        }
    }

    /// Does everything but print, or open the window.
    pub fn task(self, library: &Library, rulebooks: &Rulebooks) -> Result<Task, Problem> {
        let task = match self.command {
            None => return Ok(Task::open(self.file.map_or(Opening::Title, Opening::File))),
            Some(_) if self.file.is_some() => {
                return Err(Problem::new("give a file or a command, not both"));
            }
            Some(Command::Completions(args)) => {
                return Ok(Task::print(completions::run(&args, Self::command())));
            }
            Some(Command::Check(args)) => {
                return Ok(Task::print(check::run(&args, library.clone())));
            }
            Some(Command::Odds(args)) => return odds::run(&args).map(Task::print),
            Some(Command::Replay(args)) => return replay::run(&args, rulebooks).map(Task::print),
            Some(Command::Play(args)) if self.json => {
                play::converse(&args, rulebooks).map(|()| Task::DONE)
            }
            Some(Command::Host(args)) if self.json => {
                host::converse(&args, rulebooks).map(|()| Task::DONE)
            }
            Some(Command::Join(args)) if self.json => {
                join::converse(&args, rulebooks).map(|()| Task::DONE)
            }
            Some(Command::Host(args)) => {
                host::run(&args, rulebooks).map(|it| Task::open(Opening::Host(Box::new(it))))
            }
            Some(Command::Join(args)) => {
                join::run(&args).map(|it| Task::open(Opening::Join(Box::new(it))))
            }
            Some(Command::Play(args)) => {
                play::run(&args, rulebooks).map(|game| Task::open(Opening::Battle(game)))
            }
            Some(Command::Edit(args)) => edit::run(&args, rulebooks).map(Task::open),
            Some(Command::Generate(args)) => generate::run(&args, rulebooks).map(Task::print),
            Some(Command::Import(args)) => import::run(&args, rulebooks).map(Task::print),
            Some(Command::Export(args)) => export::run(&args, library, rulebooks).map(Task::print),
            Some(Command::List(args)) => list::run(&args, rulebooks).map(Task::print),
            Some(Command::Sight(args)) => sight::run(&args, library, rulebooks),
            Some(Command::Path(args)) => path::run(&args, rulebooks).map(Task::print),
            Some(Command::Simulate(args)) => {
                simulate::run(&args, library, rulebooks).map(Task::print)
            }
        };
        // These commands use the library, so a file that is missing from it may be the explanation.
        let left_out: Vec<String> = rulebooks
            .problems()
            .map(|problem| format!("left out of the library: {problem}"))
            .collect();
        let mut task = task.map_err(|mut problem| {
            for note in &left_out {
                problem = problem.with_note(note);
            }
            problem
        })?;
        if let Some(answer) = &mut task.answer {
            answer.warnings.extend(left_out);
        }
        Ok(task)
    }
}

/// Runs the program. `window` opens the window, or says why it cannot.
pub fn main(window: impl FnOnce(Home, Rulebooks, Opening) -> Result<(), String>) -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| root_cause(error).exit());
    let home = Home::find();
    let library = Library::open(&home);
    let json = cli.json;
    let rulebooks = Rulebooks::open(&library);
    // A reader that has gone away, as `head` does, is no reason to fail.
    let print = |text: &str| drop(writeln!(std::io::stdout(), "{text}"));
    for note in cli.notes(&rulebooks) {
        eprintln!("warning: {note}");
    }

    let task = match cli.task(&library, &rulebooks) {
        Ok(task) => task,
        Err(problem) => {
            eprintln!("{}", problem.report(false));
            if json {
                print(&serde_json::json!({ "error": problem.to_string() }).to_string());
            }
            return ExitCode::FAILURE;
        }
    };
    if let Some(answer) = &task.answer {
        for warning in &answer.warnings {
            eprintln!("warning: {warning}");
        }
        if json {
            print(&answer.json.to_string());
        } else {
            print(&answer.text);
        }
    }
    if let Some(opening) = task.window
        && let Err(cause) = window(home, rulebooks, opening)
    {
        eprintln!(
            "The window cannot open, because {cause}; list, check, sight, path, odds, simulate, replay, generate, import and export still work."
        );
        return ExitCode::FAILURE;
    }
    if task.answer.is_none_or(|answer| answer.ok) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
