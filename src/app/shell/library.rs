//! Reading the user's folder again after a change, and telling them what became of their files.

use std::path::Path;

use super::{NOTICE_TIME, Shell};
use crate::content::{Backup, Library};
use crate::engine::Tone;
use crate::rules::Rulebooks;

/// More new clashes than this get one notice between them.
const MOST_CLASH_NOTICES: usize = 2;

impl Shell {
    /// Reads the library again, and warns of each name that several things have come to share.
    pub(super) fn reopen_library(&mut self) {
        self.rulebooks = Rulebooks::open(&Library::open(&self.home));
        let before = std::mem::replace(&mut self.clashes, self.rulebooks.clashes());
        let new: Vec<String> = self.clashes.difference(&before).cloned().collect();
        if new.len() > MOST_CLASH_NOTICES {
            let text = format!(
                "{} more names are now shared. The title screen lists what each means.",
                new.len()
            );
            return self.notify(text, Tone::Caution, None);
        }
        for clash in new {
            self.notify(format!("{clash}."), Tone::Caution, None);
        }
    }

    pub(super) fn saved_as(&mut self, path: &Path, backup: Option<Backup>) {
        self.succeed(format!("Saved as {}", path.display()), 2.0 * NOTICE_TIME);
        self.tell_of_backups(backup);
    }

    pub(super) fn tell_of_backups(&mut self, backups: impl IntoIterator<Item = Backup>) {
        for backup in backups {
            self.notify(backup.to_string(), Tone::Plain, Some(2.0 * NOTICE_TIME));
        }
    }
}
