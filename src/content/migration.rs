//! Bringing the text of a stored file from one format to the next.
//!
//! A migration describes only the parts that it changes, as they were in the old format, and
//! replaces their text. The types that the program works with therefore know of no format but the
//! newest, and are free to change.

use std::ops::Range;

use ron::error::SpannedError;
pub use ron::value::RawValue as Stored;
use serde::Deserialize;

use super::source::options;

/// Why the old file could not be read. It is reported with its line, like any other fault.
pub type MigrationError = SpannedError;

/// One step from a format to the next.
pub struct Migration<'text> {
    text: &'text str,
    from: u32,
    replacements: Vec<(Range<usize>, String)>,
}

impl<'text> Migration<'text> {
    pub fn new(text: &'text str, from: u32) -> Self {
        Self {
            text,
            from,
            replacements: Vec::new(),
        }
    }

    /// The format that the text is in. The step leads to the format after it.
    pub fn old_format(&self) -> u32 {
        self.from
    }

    /// Reads the file as `Old`, which names only the fields of interest. A field that is to be
    /// replaced has the type [`&Stored`](Stored).
    pub fn read<Old: Deserialize<'text>>(&self) -> Result<Old, MigrationError> {
        options().from_str(self.text)
    }

    /// Reads a part of the file as `Old`. Returns `None` if the part has another shape.
    pub fn read_part<Old: Deserialize<'text>>(part: &'text Stored) -> Option<Old> {
        options().from_str(part.get_ron()).ok()
    }

    /// Puts new RON in place of a part that was read from this file. No two such parts may overlap.
    pub fn replace(&mut self, part: &'text Stored, new: impl Into<String>) {
        let old = part.get_ron();
        let start = old.as_ptr().addr() - self.text.as_ptr().addr();
        let mut new = new.into();
        // The lines keep their numbers, so that a fault further down is reported where it is.
        let lost_lines = old
            .matches('\n')
            .count()
            .saturating_sub(new.matches('\n').count());
        new.push_str(&"\n".repeat(lost_lines));
        self.replacements.push((start..start + old.len(), new));
    }

    /// The text in the next format.
    pub fn finish(mut self) -> String {
        self.replacements.sort_by_key(|(range, _)| range.start);
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for (range, new) in &self.replacements {
            text.push_str(&self.text[copied..range.start]);
            text.push_str(new);
            copied = range.end;
        }
        text.push_str(&self.text[copied..]);
        text
    }
}
