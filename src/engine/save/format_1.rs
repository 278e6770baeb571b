//! How a save of format 1 differs from one of format 2, in the parts that all rule sets share.

use serde::Deserialize;

use crate::content::{Migration, MigrationError, Stored};
use crate::engine::{GameRecord, Match, Playable, ReplayError, Revision};

#[derive(Deserialize)]
struct Save<'a> {
    #[serde(borrow)]
    log: Vec<Entry<'a>>,
}

#[derive(Deserialize)]
struct Entry<'a> {
    #[serde(borrow)]
    command: &'a Stored,
}

#[derive(Deserialize)]
enum Command<'a> {
    Decree(#[serde(borrow)] RefereeAction<'a>),
}

#[derive(Deserialize)]
enum RefereeAction<'a> {
    Set {
        #[serde(borrow)]
        dial: &'a Stored,
    },
}

/// Format 1 named a referee's dial by its English label, such as "Side's VP". Each of those dials
/// has that label in lower case as its key, such as "sides-vp".
pub(super) fn name_dials_by_key(migration: &mut Migration) -> Result<(), MigrationError> {
    let save: Save = migration.read()?;
    for entry in save.log {
        if let Some(Command::Decree(RefereeAction::Set { dial })) =
            Migration::read_part(entry.command)
            && let Some(label) = Migration::read_part::<String>(dial)
        {
            let key = label.to_lowercase().replace(' ', "-").replace('\'', "");
            migration.replace(dial, format!("{key:?}"));
        }
    }
    Ok(())
}

impl<R: Playable> Match<R> {
    /// Format 1 was written under two revisions of the rules, and does not say which. This marks the
    /// log with the one that leads to the stored position.
    pub(super) fn find_revision(&mut self) -> Result<(), ReplayError> {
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

    fn mark_log(&mut self, revision: Revision) {
        for entry in &mut self.log {
            entry.revision = revision;
        }
    }
}
