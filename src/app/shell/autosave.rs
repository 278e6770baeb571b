//! Writing the autosave on another thread, so that no frame waits for the disk.

use std::path::PathBuf;
use std::thread::JoinHandle;

use crate::content::{Problem, store};
use crate::engine::Game;

pub struct Autosave {
    path: PathBuf,
    /// The latest game, until the write before it is done.
    waiting: Option<Box<dyn Game>>,
    writing: Option<JoinHandle<Result<(), Problem>>>,
}

impl Autosave {
    pub fn new(path: PathBuf) -> Self {
        Self { path, waiting: None, writing: None }
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    /// Takes a newer game, if there is one, and returns how the write that has just ended went.
    pub fn update(&mut self, newer: Option<Box<dyn Game>>) -> Result<(), Problem> {
        self.waiting = newer.or(self.waiting.take());
        let ended = self.writing.take_if(|writing| writing.is_finished()).map_or(Ok(()), join);
        if let Some(game) = self.waiting.take_if(|_| self.writing.is_none()) {
            let path = self.path.clone();
            self.writing = Some(std::thread::spawn(move || store(&path, &game.save()?)));
        }
        ended
    }

    /// Returns once the latest game is on the disk, or could not be put there.
    pub fn finish(&mut self) -> Result<(), Problem> {
        let ended = self.writing.take().map_or(Ok(()), join);
        self.waiting.take().map_or(ended, |game| store(&self.path, &game.save()?))
    }
}

/// Also on the way out of a panic.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.finish().unwrap_or_else(|problem| eprintln!("{problem}"));
    }
}

fn join(writing: JoinHandle<Result<(), Problem>>) -> Result<(), Problem> {
    writing.join().unwrap_or_else(|_| Err(Problem::new("the battle could not be autosaved")))
}
