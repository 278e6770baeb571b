//! Leaving the program, by its menu or by the window's close button, without dropping any work.

use super::{Dialog, Screen, Session, Shell};

/// Work that is nowhere on the disk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnsavedWork {
    SquadOrCard,
    /// The autosave could not be written.
    Battle,
    /// The editor's copy of its unsaved work could not be written.
    Map,
    Dispute,
}

impl Shell {
    /// Asks first if work would be lost. Asking twice, as a double click on the close button does,
    /// is no answer.
    pub(super) fn ask_to_quit(&mut self) {
        self.finish_autosave();
        match self.unsaved_work() {
            Some(work) => self.dialog = Some(Dialog::QuitUnsaved(work)),
            None => self.quit = true,
        }
    }

    fn unsaved_work(&self) -> Option<UnsavedWork> {
        let battle = match &self.screen {
            Screen::Lab(lab) => lab.battle.as_deref(),
            _ => self.session(),
        };
        let is_played = |session: &Session| session.replay.is_none() && !session.game().is_over();
        if self
            .builder
            .as_ref()
            .is_some_and(|builder| builder.is_unsaved() || builder.draft.is_some())
        {
            Some(UnsavedWork::SquadOrCard)
        } else if battle.is_some_and(is_played) && self.autosave.has_failed() {
            Some(UnsavedWork::Battle)
        } else if self
            .editor
            .as_ref()
            .is_some_and(|editor| editor.is_unsaved() && editor.could_not_keep)
        {
            Some(UnsavedWork::Map)
        } else if self.has_unsaved_dispute() {
            Some(UnsavedWork::Dispute)
        } else {
            None
        }
    }
}
