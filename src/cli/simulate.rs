//! `sandtable simulate`

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use indicatif::ProgressBar;

use super::Answer;
use super::args::BattleArgs;
use crate::bot::Trial;
use crate::content::{Problem, write_whole};
use crate::engine::{Bot, Game, Seat, counted};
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
    /// Play this squad, or every ready one, against every ready squad; without --map, on every map that suits
    #[arg(long, value_name = "SQUAD", conflicts_with = "squads")]
    field: Option<Option<String>>,
    /// Also write the figures to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(args: &Args, books: &Rulebooks) -> Result<Answer, Problem> {
    let mut spec = args.battle.spec(Seat::Bot(Bot::Quick), 0)?;
    if spec.seats.contains(&Seat::Human) {
        return Err(Problem::new("`simulate` is for bots; the choices are: quick, hard, random"));
    }
    args.field.iter().for_each(|squad| spec.squads[0].clone_from(squad));
    let book = books.for_battle(&spec)?;
    let trial = if args.field.is_some() { Trial::against_the_field(book, &spec)? } else { Trial::single(book, &spec)? };
    // Without the handler Ctrl+C simply ends the program, which is no reason not to start.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let progress = ProgressBar::new(args.games);
    let finished = |number: u64, game: &dyn Game| {
        progress.inc(1);
        let keep = |folder: &PathBuf| write_whole(&folder.join(format!("battle-{:04}.ron", number + 1)), game.save()?);
        args.save_dir.as_ref().map_or(Ok(()), keep)
    };
    trial.run((args.games, args.threads.map_or(0, usize::from)), &INTERRUPTED, finished)?;
    progress.finish_and_clear();

    let tally = trial.tally();
    let mut answer = Answer::new(tally.to_json(), tally.to_text(spec.seats.map(Seat::name)));
    answer.warnings.extend(
        (tally.games < args.games).then(|| format!("stopped after {}", counted(tally.games, "battle", "battles"))),
    );
    // The battles are played, so their figures are printed whatever becomes of the file.
    if let Some(Err(problem)) = args.csv.as_ref().map(|path| write_whole(path, tally.to_csv()?)) {
        answer.json["error"] = problem.to_string().into();
        answer.warnings.push(problem.to_string());
        answer.ok = false;
    }
    Ok(answer)
}
