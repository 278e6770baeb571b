//! The save file: the latest state, whole, and every command and event that led to it.

use serde::{Deserialize, Serialize};

use super::record::{Base, TakeBack};
use super::replay::Entry;
use super::{Game, Match, ReplayError, Revision, Rules, Seat};
use crate::content::{Fault, Kind, Problem, Source, to_ron};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct SaveFile<State, Log> {
    format: u32,
    rules: String,
    seed: u64,
    seats: [Seat; 2],
    state: State,
    log: Log,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    take_backs: Vec<TakeBack>,
}

impl<R: Rules> Match<R> {
    /// Opens a save from its stored state, so that it survives edited content and a damaged log.
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let file: SaveFile<R, Vec<Entry<R::Event>>> = source.parse(Kind::Save)?;
        let contradiction = |cause| {
            source.blame(Fault::at(
                "state",
                format!("the saved battle is damaged: {cause}"),
            ))
        };
        file.state.validate().map_err(contradiction)?;

        let mut game = Self::new(file.state, file.seats, file.seed);
        game.log = file.log;
        game.take_backs = file.take_backs;
        game.base = match game.upgrade(file.format) {
            Ok(()) => Base::start(game.state.restart()),
            Err(error) => Base {
                state: game.state.clone(),
                commands: game.log.len(),
                barrier: Some(error),
            },
        };
        Ok(game)
    }

    /// Brings a battle that was stored in any format up to date, and checks that it can be
    /// replayed. Nothing else knows how the formats differ.
    fn upgrade(&mut self, format: u32) -> Result<(), ReplayError> {
        self.state.adopt(Revision::LATEST);
        if format > 1 {
            return self.check_replay();
        }
        // Format 1 was written under two revisions of the rules, and does not say which. Only one
        // leads to its position.
        self.mark_log(Revision::First);
        let Err(error) = self.check_replay() else {
            return Ok(());
        };
        self.mark_log(Revision::Draft);
        if self.replays() {
            return Ok(());
        }
        self.mark_log(Revision::First);
        Err(error)
    }

    /// Records that every command in the log was played under this revision.
    fn mark_log(&mut self, revision: Revision) {
        for entry in &mut self.log {
            entry.revision = revision;
        }
    }

    pub(super) fn to_text(&self) -> Result<String, Problem> {
        let file = SaveFile {
            format: Kind::Save.format(),
            rules: R::NAME.into(),
            seed: self.seed,
            seats: self.seats,
            state: &self.state,
            log: &self.log,
            take_backs: self.take_backs.clone(),
        };
        to_ron(Kind::Save, &file, 3)
    }
}
