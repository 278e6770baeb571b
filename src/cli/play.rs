//! `sandtable play`: starts or resumes a battle, for the window or for the JSON protocol.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::args::BattleArgs;
use super::protocol;
use crate::content::{Home, Problem, Source};
use crate::engine::{Game, Input, Seat};
use crate::geometry::LengthUnit;
use crate::rules::Rulebooks;

#[derive(Clone, clap::Args)]
#[group(id = "play")]
pub struct Args {
    /// A saved battle to go on with
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub battle: BattleArgs,
}

pub fn notes(args: &Args, rulebooks: &Rulebooks) -> BTreeSet<String> {
    match args.battle.spec(Seat::Human, 0, rulebooks) {
        Ok(spec) if args.save.is_none() => rulebooks.notes_on_battle(&spec),
        _ => BTreeSet::new(),
    }
}

pub fn run(args: &Args, rulebooks: &Rulebooks) -> Result<Box<dyn Game>, Problem> {
    let spec = args.battle.spec(Seat::Human, rand::random(), rulebooks)?;
    Ok(match &args.save {
        None => rulebooks.start(&spec)?,
        Some(_) if args.battle.sets_up() => {
            return Err(Problem::new(
                "a save has its own rules, map, squads, seed and options; only --bots can change",
            ));
        }
        Some(save) => {
            let mut game = rulebooks.load(&Source::read(save)?)?;
            if let Some(seats) = args.battle.seats()? {
                let count = game.seats().len();
                if seats.len() != count {
                    return Err(Problem::new(format!(
                        "the save has {count} players, and --bots names {}",
                        seats.len()
                    )));
                }
                for player in seats.players() {
                    game.reseat(player, seats[player]);
                }
            }
            game
        }
    })
}

pub fn converse(args: &Args, rulebooks: &Rulebooks) -> Result<(), Problem> {
    let mut game = run(args, rulebooks)?;
    // A question that cannot be put is reported, with a save, when the conversation comes to it.
    if let Ok(Some(question)) = Problem::catch(|| game.question(LengthUnit::Inches))
        && question.input == Input::Referee
        && question.choices.is_empty()
    {
        return Err(Problem::new(
            "a free table has no turns, so it can be played only in the window",
        ));
    }
    protocol::converse(
        game.as_mut(),
        &Home::find(),
        std::io::stdin().lock(),
        std::io::stdout().lock(),
    )
}
