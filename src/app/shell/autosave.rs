//! Writing the autosave on another thread, so that no frame waits for the disk.

use std::path::PathBuf;

use crate::app::job::Job;
use crate::content::{Problem, store_latest};
use crate::engine::Game;

pub struct Autosave {
    path: PathBuf,
    /// The latest game, until the write before it is done.
    waiting: Option<Box<dyn Game>>,
    writing: Option<Job<Result<(), Problem>>>,
    /// Whether the last write that ended failed.
    failed: bool,
}

impl Autosave {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            waiting: None,
            writing: None,
            failed: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Records a failure, for a battle that cannot be autosaved at all.
    pub fn give_up(&mut self) {
        self.failed = true;
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }

    /// Takes a newer game, if there is one, and returns how the write that has just ended went.
    pub fn update(&mut self, newer: Option<Box<dyn Game>>) -> Result<(), Problem> {
        self.waiting = newer.or(self.waiting.take());
        let mut ended = Ok(());
        if let Some(writing) = self.writing.take_if(|writing| writing.is_finished()) {
            ended = join(writing);
            self.failed = ended.is_err();
        }
        if let Some(game) = self.waiting.take_if(|_| self.writing.is_none()) {
            let path = self.path.clone();
            self.writing = Some(Job::io(move || store_latest(&path, &game.save()?)));
        }
        ended
    }

    /// Returns once the latest game is on the disk, or could not be put there.
    pub fn finish(&mut self) -> Result<(), Problem> {
        let mut ended = self.writing.take().map(join);
        if let Some(game) = self.waiting.take() {
            ended = Some(game.save().and_then(|text| store_latest(&self.path, &text)));
        }
        let Some(ended) = ended else { return Ok(()) };
        self.failed = ended.is_err();
        ended
    }
}

/// The latest game reaches the disk even when the program ends in a panic.
impl Drop for Autosave {
    fn drop(&mut self) {
        if let Err(problem) = self.finish() {
            eprintln!("{problem}");
        }
    }
}

fn join(writing: Job<Result<(), Problem>>) -> Result<(), Problem> {
    writing
        .wait()
        .unwrap_or_else(|_| Err(Problem::new("the battle could not be autosaved")))
}
