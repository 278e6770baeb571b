//! `sandtable simulate`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;
use serde_json::json;

use super::Answer;
use super::args::BattleArgs;
use crate::bot::simulate;
use crate::content::{Problem, write_whole};
use crate::engine::{Bot, Game, Player, Seat};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    battle: BattleArgs,
    /// How many battles to play. The bots swap table sides each time
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Keep each battle as a save in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let book = books.named(args.battle.rules.as_deref())?;
    let spec = book.complete(&args.battle.spec(Seat::Bot(Bot::Quick), 0)?)?;
    if spec.seats.contains(&Seat::Human) {
        return Err(Problem::new("`simulate` is for bots; the choices are: quick, random"));
    }
    // Without the handler Ctrl+C simply ends the program, which is no reason not to start.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let progress = ProgressBar::new(args.games);
    let finished = |number: u64, game: &dyn Game| {
        progress.inc(1);
        let keep = |folder: &PathBuf| write_whole(&folder.join(format!("battle-{:04}.ron", number + 1)), game.save()?);
        args.save_dir.as_ref().map_or(Ok(()), keep)
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(args.threads.map_or(0, usize::from))
        .build()
        .map_err(Problem::new)?;
    let tally = pool.install(|| simulate(book, &spec, args.games, &INTERRUPTED, finished))?;
    progress.finish_and_clear();

    let mean_rounds = tally.rounds as f64 / tally.games.max(1) as f64;
    let mut text = format!(
        "{} battles on {}, {mean_rounds:.1} rounds on average",
        tally.games,
        spec.map.as_deref().unwrap_or_default()
    );
    for player in Player::BOTH {
        let squad = spec.squads[player].as_deref().unwrap_or_default();
        text += &format!("\n{:>6} won by {squad} ({})", tally.wins[player], spec.seats[player].name());
    }
    text += &format!("\n{:>6} drawn\n{:>6} unfinished", tally.draws, tally.unfinished);
    let json = json!({
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "mean_rounds": mean_rounds,
    });
    Ok(Answer::new(json, text))
}
