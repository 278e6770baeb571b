//! The save file: the latest state, whole, and every command and event that led to it.

mod format_1;

use serde::{Deserialize, Serialize};

use super::record::{Base, TakeBack};
use super::replay::Entry;
use super::{GameRecord, Match, PerPlayer, Playable, Player, Revision, Rules, Seat};
use crate::content::{Fault, Kind, Migration, MigrationError, Problem, Source, Written};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Save", deny_unknown_fields)]
struct SaveFile<State, Log> {
    format: u32,
    rules: String,
    seed: u64,
    seats: PerPlayer<Seat>,
    state: State,
    log: Log,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    take_backs: Vec<TakeBack>,
}

/// Takes a save one format further: first the parts that all rule sets share, and then the state.
fn migrate<R: Rules>(migration: &mut Migration) -> Result<(), MigrationError> {
    if migration.old_format() == 1 {
        format_1::name_dials_by_key(migration)?;
    }
    R::migrate(migration)
}

impl<R: Playable> Match<R> {
    /// Opens a save from its stored state, so that it survives edited content and a damaged log.
    pub fn load(source: &Source) -> Result<Self, Problem> {
        let (file, named) = Player::count_named(|| source.parse_migrated(Kind::Save, migrate::<R>));
        let file: SaveFile<R, Vec<Entry<R::Event>>> = file?;
        let contradiction = |cause| {
            source.blame(Fault::at(
                "state",
                format!("the saved battle is damaged: {cause}"),
            ))
        };
        let players = file.state.player_count();
        if named > players || file.seats.len() != players {
            let cause = format!("it is for {players} players, but names another number of them");
            return Err(contradiction(cause));
        }
        file.state.validate().map_err(contradiction)?;

        let mut game = Self::new(file.state, file.seats, file.seed);
        game.log = file.log;
        game.take_backs = file.take_backs;
        game.state.set_revision(Revision::LATEST);
        let replayed = match file.format {
            1 => game.find_revision(),
            _ => game.check_replay(),
        };
        game.base = match replayed {
            Ok(()) => Base::start(game.state.restart()),
            Err(error) => Base {
                state: game.state.clone(),
                commands: game.log.len(),
                barrier: Some(error),
            },
        };
        Ok(game)
    }

    pub(super) fn to_written(&self) -> Result<Written, Problem> {
        let file = SaveFile {
            format: Kind::Save.format(),
            rules: R::NAME.into(),
            seed: self.seed,
            seats: self.seats.clone(),
            state: &self.state,
            log: &self.log,
            take_backs: self.take_backs.clone(),
        };
        Written::new(Kind::Save, &file, 3)
    }
}
