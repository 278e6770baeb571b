//! `sandtable play`

use std::path::PathBuf;

use super::args::BattleArgs;
use crate::content::{Problem, Source};
use crate::engine::{Game, Seat};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    /// A saved battle to go on with
    save: Option<PathBuf>,
    #[command(flatten)]
    battle: BattleArgs,
}

pub fn run(args: &Args, books: &Rulebooks) -> Result<Box<dyn Game>, Problem> {
    let spec = args.battle.spec(Seat::Human, rand::random())?;
    Ok(match &args.save {
        None => books.named(args.battle.rules.as_deref())?.start(&spec)?,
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
