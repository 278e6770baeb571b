//! What the players have seen since a choice, and the record of choices that were taken back in
//! spite of it.

use serde::{Deserialize, Serialize};

use super::Match;
use crate::engine::replay::Entry;
use crate::engine::{Playable, Report, Viewer};
use crate::geometry::LengthUnit;

/// An undo of a choice after which a secret was shown. The commands are gone from the log, but the
/// players still know the secret, so the log keeps this line in their place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::engine) struct TakeBack {
    /// How many commands of the log come before it.
    pub after: usize,
    /// A sentence on each secret.
    pub seen: Vec<String>,
}

impl TakeBack {
    pub(super) fn report(&self) -> Report {
        let seen = self.seen.join(" ");
        Report::new(None, format!("Taken back, after this was seen: {seen}"))
    }
}

impl<R: Playable> Match<R> {
    /// A sentence on each secret that these commands showed.
    pub(super) fn secrets_shown(
        &self,
        entries: &[Entry<R::Event>],
        unit: LengthUnit,
    ) -> Vec<String> {
        let known = self.state.known_to(Viewer::Everyone);
        entries
            .iter()
            .flat_map(|entry| &entry.events)
            .filter(|event| R::reveals(event))
            .map(|event| known.report(event, unit).text)
            .filter(|text| !text.is_empty())
            .collect()
    }

    /// A sentence on each roll and each secret that these commands showed, in order.
    pub(super) fn things_shown(
        &self,
        entries: &[Entry<R::Event>],
        unit: LengthUnit,
    ) -> Vec<String> {
        let known = self.state.known_to(Viewer::Everyone);
        let mut sentences = Vec::new();
        for entry in entries {
            if entry.command.rolls() {
                let reports = Self::reports_on(&known, entry, unit);
                let mut texts = reports.into_iter().map(|report| report.text);
                sentences.extend(texts.find(|text| !text.is_empty()));
            }
            sentences.extend(self.secrets_shown(std::slice::from_ref(entry), unit));
        }
        sentences.dedup();
        sentences
    }

    /// Keeps the record true after the log has been cut short, and adds what was `seen`.
    pub(super) fn note_take_back(&mut self, seen: Vec<String>) {
        let after = self.log.len();
        for earlier in &mut self.take_backs {
            earlier.after = earlier.after.min(after);
        }
        if !seen.is_empty() {
            self.take_backs.push(TakeBack { after, seen });
        }
    }
}
