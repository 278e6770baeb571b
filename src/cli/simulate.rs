//! `sandtable simulate`: plays battles between bots, and reports their figures.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use indicatif::ProgressBar;

use super::args::{BattleArgs, inputs};
use super::{Answer, failed_battle};
use crate::bot::Trial;
use crate::content::{Home, Library, Problem, ensure_not_an_input, store};
use crate::engine::{BattleSpec, Bot, Game, Player, Seat, counted};
use crate::rules::Rulebooks;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    battle: BattleArgs,
    /// How many battles to play. The bots move on to the next side of the table each time
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// How many to play at once [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Keep each battle as a save in this folder
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Play this squad, or every ready one, against every ready squad; without --map, on every map
    /// that suits
    #[arg(long, value_name = "SQUAD", conflicts_with = "squads")]
    field: Option<Option<String>>,
    /// Play each battle again without each card of the first squad, to find what the card adds
    #[arg(long)]
    worth: bool,
    /// Also write the figures to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

impl Args {
    fn spec(&self, rulebooks: &Rulebooks) -> Result<BattleSpec, Problem> {
        let mut spec = self.battle.spec(Seat::Bot(Bot::Quick), 0, rulebooks)?;
        if let Some(squad) = &self.field {
            spec.squads[Player::One].clone_from(squad);
        }
        Ok(spec)
    }
}

pub fn notes(args: &Args, rulebooks: &Rulebooks) -> BTreeSet<String> {
    match args.spec(rulebooks) {
        // The field is always our own squads and maps, so only what is named can stand in for
        // anything.
        Ok(spec) if args.field.is_some() => rulebooks.notes_on_choices(&spec),
        Ok(spec) => rulebooks.notes_on_battle(&spec),
        Err(_) => BTreeSet::new(),
    }
}

pub fn run(args: &Args, library: &Library, rulebooks: &Rulebooks) -> Result<Answer, Problem> {
    let spec = args.spec(rulebooks)?;
    if spec.seats.contains(&Seat::Human) {
        return Err(Problem::new(
            "`simulate` is for bots; the choices are: easy, quick, hard, random",
        ));
    }
    let inputs = inputs(library, spec.squads.iter().chain([&spec.map]).flatten());
    if let Some(path) = &args.csv {
        ensure_not_an_input(path, &inputs)?;
    }
    let rulebook = rulebooks.for_battle(&spec)?;
    let mut trial = if args.field.is_some() {
        Trial::against_the_field(rulebook, &spec)?
    } else {
        Trial::single(rulebook, &spec)?
    };
    if args.worth {
        trial = trial.weighing_cards(rulebook);
    }

    // Without the handler Ctrl+C simply ends the program, which is no reason not to start.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
    let progress = ProgressBar::new(args.games);
    let replaced_saves = Mutex::new(BTreeMap::new());
    let finished = |number: u64, game: &dyn Game| {
        progress.inc(1);
        let Some(folder) = &args.save_dir else {
            return Ok(());
        };
        let path = folder.join(format!("battle-{:04}.ron", number + 1));
        ensure_not_an_input(&path, &inputs)?;
        if let Some(backup) = store(&path, game.save()?)? {
            replaced_saves
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(number, backup);
        }
        Ok(())
    };
    let played = trial.run(
        (args.games, args.threads.map_or(0, usize::from)),
        &INTERRUPTED,
        finished,
    );
    progress.finish_and_clear();

    let replaced_saves = replaced_saves
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner);
    let replaced = replaced_saves.values().next().map(|first| {
        let count = counted(replaced_saves.len(), "save was", "saves were");
        format!(
            "{count} replaced. Each old one is kept beside the new, the first as {}",
            first.path.display()
        )
    });
    played.map_err(|problem| match &replaced {
        Some(note) => problem.with_note(note),
        None => problem,
    })?;

    let tally = trial.tally();
    let mut answer = Answer::new(
        tally.to_json(),
        tally.to_text(&spec.seats.map(|seat| seat.name())),
    );
    answer.json["ignored"] = trial.ignored().into();
    answer.warnings.extend(trial.ignored());
    let failures = trial.take_failures();
    let failed = failures.as_ref().map_or(0, |failures| failures.count);
    answer.json["failed"] = failed.into();
    if let Some(failures) = failures {
        let problem =
            failed_battle::keep(&Home::find(), failures.game.as_ref(), &failures.problem());
        answer.fail(&problem);
    }
    if tally.games + failed < args.games {
        answer.warnings.push(format!(
            "stopped after {}",
            counted(tally.games, "battle", "battles")
        ));
    }
    answer.warnings.extend(replaced);
    for backup in replaced_saves.values() {
        answer.list_backup(backup);
    }
    // The battles are played, so their figures are printed whatever becomes of the file.
    match args.csv.as_ref().map(|path| store(path, tally.to_csv()?)) {
        Some(Ok(backup)) => answer.tell_of_backup(backup),
        Some(Err(problem)) => answer.fail(&problem),
        None => {}
    }
    Ok(answer)
}
