//! Battles between bots on one layout, with the same squad on every side.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::app::jobs::Job;
use crate::bot::{Tally, Trial};
use crate::content::{Home, Map, Problem, write_whole};
use crate::editor::map_text;
use crate::engine::{BattleSpec, Bot, Note, PerPlayer, Player, Seat, Tone};
use crate::rules::Rulebooks;

const BATTLES: u64 = 100;

/// Dropping a check stops its battles.
pub struct BotCheck {
    trial: Arc<Trial>,
    job: Option<Job<Result<(), Problem>>>,
    stop: Arc<AtomicBool>,
    tally: Tally,
    failure: Option<Problem>,
}

impl BotCheck {
    pub fn start(map: &Map, rulebooks: &Rulebooks, home: &Home) -> Result<Self, Problem> {
        // A battle names its map by a file, which the trial reads only as it is set up.
        let path = home.editor().join("layout.ron");
        write_whole(&path, map_text(&map.file)?)?;
        let rulebook = rulebooks.for_map(map)?;
        let mut spec = rulebook.complete(&BattleSpec {
            map: Some(path.display().to_string()),
            seats: PerPlayer::from_fn(map.file.players(), |_| Seat::Bot(Bot::Quick)),
            ..BattleSpec::default()
        })?;
        let squad = spec.squads[Player::One].clone();
        spec.squads.fill(squad);

        let trial = Arc::new(Trial::single(rulebook, &spec)?);
        let stop = Arc::new(AtomicBool::new(false));
        let job = {
            let trial = trial.clone();
            let stop = stop.clone();
            Job::compute(move || trial.run((BATTLES, 0), &stop, |_, _| Ok(())))
        };
        Ok(Self {
            trial,
            job: Some(job),
            stop,
            tally: Tally::default(),
            failure: None,
        })
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn keep_up(&mut self) {
        if !self.is_running() {
            return;
        }
        if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            let failed = self.trial.take_failures().map(|own| own.problem());
            self.failure = job.wait().flatten().err().or(failed);
        }
        self.tally = self.trial.tally();
    }

    /// The wins so far, and at the end whether they differ by more than chance would explain.
    pub fn note(&self) -> Note {
        if let Some(failure) = &self.failure {
            return Note::new(Tone::Bad, failure.to_string());
        }
        let sides = || self.tally.maps.values().flat_map(|map| &map.sides);
        let wins = sides()
            .rev()
            .map(|(name, own)| format!("{name} {}", own.wins));
        let wins = wins.collect::<Vec<_>>().join(", ");
        if self.is_running() {
            let played = self.tally.games;
            return Note::new(Tone::Plain, format!("Battle {played} of {BATTLES}. {wins}"));
        }
        let is_favoured = sides().any(|(_, own)| own.interval()[0] > self.tally.even_rate());
        if is_favoured {
            Note::new(
                Tone::Caution,
                format!("Wins: {wins}. One side is favoured."),
            )
        } else {
            Note::new(Tone::Good, format!("Wins: {wins}. Even, within chance."))
        }
    }
}

impl Drop for BotCheck {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}
