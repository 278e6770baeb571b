//! The save file: the latest state, whole, and every command and event that led to it.

use serde::{Deserialize, Serialize};

use super::record::Entry;
use super::{Game, Match, Rules, Seat};
use crate::content::{FORMAT, Fault, Kind, Problem, Source, to_ron};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct SaveFile<State, Log> {
    format: u32,
    rules: String,
    seed: u64,
    seats: [Seat; 2],
    state: State,
    log: Log,
}

impl<R: Rules> Match<R> {
    /// Opens from the stored state, so a save survives edited content and corrected rules.
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let file: SaveFile<R, Vec<Entry<R::Event>>> = source.parse(Kind::Save)?;
        let contradiction = |cause| source.blame(Fault::at("state", format!("the saved battle is damaged: {cause}")));
        file.state.validate().map_err(contradiction)?;

        let mut game = Self::new(file.state, file.seats, file.seed);
        game.log = file.log;
        game.base = if game.replays() { (game.state.restart(), 0) } else { (game.state.clone(), game.log.len()) };
        Ok(game)
    }

    pub(super) fn to_text(&self) -> Result<String, Problem> {
        let (seed, seats, state, log) = (self.seed, self.seats, &self.state, &self.log);
        to_ron(Kind::Save, &SaveFile { format: FORMAT, rules: R::NAME.into(), seed, seats, state, log }, 3)
    }
}
