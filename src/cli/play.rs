//! `sandtable play`

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::PathBuf;

use super::args::BattleArgs;
use super::protocol;
use crate::content::{Problem, Source};
use crate::engine::{Game, Input, Seat};
use crate::geometry::Unit;
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle to go on with
    save: Option<PathBuf>,
    #[command(flatten)]
    battle: BattleArgs,
}

pub fn notes(args: &Args, books: &Rulebooks) -> BTreeSet<String> {
    match args.battle.spec(Seat::Human, 0) {
        Ok(spec) if args.save.is_none() => books.notes_on_battle(&spec),
        _ => BTreeSet::new(),
    }
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Box<dyn Game>, Problem> {
    let spec = args.battle.spec(Seat::Human, rand::random())?;
    Ok(match &args.save {
        None => books.start(&spec)?,
        Some(_) if args.battle.sets_up() => {
            return Err(Problem::new(
                "a save has its own rules, map, squads, seed and options; only --bots can change",
            ));
        }
        Some(save) => {
            let mut game = books.load(&Source::read(save)?)?;
            if args.battle.bots.is_some() {
                game.reseat(spec.seats);
            }
            game
        }
    })
}

pub fn converse(args: &Args, books: &Rulebooks) -> Result<(), Problem> {
    let mut game = run(args, books)?;
    if game.question(Unit::Inches).is_some_and(|it| it.input == Input::Referee && it.choices.is_empty()) {
        return Err(Problem::new("a free table has no turns, so it can be played only in the window"));
    }
    match protocol::converse(game.as_mut(), std::io::stdin().lock(), std::io::stdout().lock()) {
        // A client that stops reading has left, like one that stops writing.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Problem::new(error)),
        _ => Ok(()),
    }
}
