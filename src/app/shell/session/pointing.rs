//! The notes that are shown beside the pointer in a battle.

use super::Session;
use crate::app::shell::Pointer;
use crate::engine::{Note, Tone};

impl Session {
    /// What a click here would do, or why it cannot.
    pub fn notes_at(&self, pointer: Pointer) -> Vec<Note> {
        let mut notes = Vec::new();
        if let Some(draft) = &self.draft
            && !self.is_about(pointer.piece)
        {
            if draft.confirmed_by(pointer).is_some() {
                notes.push(Note::new(Tone::Plain, "Click to move here"));
                if let Some(ghost) = self.proposal() {
                    notes.extend(ghost.preview.notes.clone());
                }
            } else {
                if let Some(objection) = &draft.objection {
                    notes.push(Note::new(Tone::Bad, objection));
                }
                if let Some(hover) = &draft.hover {
                    notes.extend(hover.preview.notes.clone());
                }
            }
        } else if let Some(piece) = pointer.piece.and_then(|id| self.view.piece(id)) {
            notes.push(Note::new(Tone::Plain, &piece.name));
            for (about, note) in self.question.iter().flat_map(|question| &question.notes) {
                if *about == piece.id {
                    notes.push(note.clone());
                }
            }
            if let Some(proposal) = &self.considered
                && self.choice_for(piece.id).is_some()
            {
                notes.extend(proposal.preview.notes.clone());
            }
        } else if let Some(piece) = self.view.feature_at(pointer.at) {
            notes.push(Note::new(Tone::Plain, self.view.map.terrain.name(piece)));
            for rule in &self.view.parts.features[piece].rules {
                notes.push(Note::new(
                    Tone::Caution,
                    format!("{}: {}", rule.word, rule.meaning),
                ));
            }
        }
        notes
    }
}
