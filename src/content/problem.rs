//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// One step from a value to a part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Field(&'static str),
    Item(usize),
}

impl From<&'static str> for Key {
    fn from(field: &'static str) -> Self {
        Self::Field(field)
    }
}

impl From<usize> for Key {
    fn from(item: usize) -> Self {
        Self::Item(item)
    }
}

/// Something wrong with a value, and the way to the part at fault. [`super::Source::blame`] finds
/// its line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub path: Vec<Key>,
    pub cause: String,
}

impl Fault {
    pub fn at(key: impl Into<Key>, cause: impl Into<String>) -> Self {
        Self {
            path: vec![key.into()],
            cause: cause.into(),
        }
    }

    /// The same fault, seen from the value that holds this one.
    pub fn inside(mut self, key: impl Into<Key>) -> Self {
        self.path.insert(0, key.into());
        self
    }

    /// Checks each item of the list in a field.
    pub fn each<T>(
        field: &'static str,
        items: &[T],
        mut check: impl FnMut(&T) -> Result<(), Self>,
    ) -> Result<(), Self> {
        for (index, item) in items.iter().enumerate() {
            check(item).map_err(|fault| fault.inside(index).inside(field))?;
        }
        Ok(())
    }
}

/// A fault in `field` unless `holds`.
pub fn ensure(holds: bool, field: &'static str, cause: impl fmt::Display) -> Result<(), Fault> {
    if holds {
        Ok(())
    } else {
        Err(Fault::at(field, cause.to_string()))
    }
}

/// Why a file, a name or an argument could not be used, in words for the person who supplied it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    cause: String,
    file: Option<String>,
    place: Option<Box<Place>>,
    /// Other facts that may explain the problem. Only a terminal shows them.
    notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    line: usize,
    text: String,
    span: Range<usize>,
}

impl Problem {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            cause: cause.to_string(),
            file: None,
            place: None,
            notes: Vec::new(),
        }
    }

    pub(crate) fn in_file(file: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self {
            file: Some(file.to_string()),
            ..Self::new(cause)
        }
    }

    /// A problem at a byte offset of a file's text.
    pub(crate) fn at(file: &str, text: &str, offset: usize, cause: impl fmt::Display) -> Self {
        /// Bytes shown on either side, in case the whole file is one line.
        const CONTEXT: usize = 80;
        let offset = text.floor_char_boundary(offset);
        let start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[offset..]
            .find(['\r', '\n'])
            .map_or(text.len(), |newline| offset + newline);
        let start = start.max(text.floor_char_boundary(offset.saturating_sub(CONTEXT)));
        let end = end.min(text.floor_char_boundary(offset + CONTEXT));
        let word = text[offset..end]
            .find([',', ':', ' ', '(', ')'])
            .unwrap_or(end - offset);
        let place = Place {
            line: text[..offset].matches('\n').count() + 1,
            text: text[start..end].into(),
            span: offset - start..offset - start + word,
        };
        Self {
            place: Some(Box::new(place)),
            ..Self::in_file(file, cause)
        }
    }

    /// The same problem, with these words before its cause.
    pub(crate) fn prefaced(self, words: impl fmt::Display) -> Self {
        Self {
            cause: format!("{words}, {}", self.cause),
            ..self
        }
    }

    pub(crate) fn with_note(mut self, note: &str) -> Self {
        self.notes.push(note.into());
        self
    }

    /// The line of the file, counted from 1, if the problem has one.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(|place| place.line)
    }

    /// The message for a terminal, with the line at fault under it.
    pub(crate) fn report(&self, warning: bool) -> String {
        let level = if warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let title = level.primary_title(self.to_string());
        let excerpt = self.place.as_ref().map(|place| {
            let mark = AnnotationKind::Primary.span(place.span.clone());
            Snippet::source(&place.text)
                .line_start(place.line)
                .annotation(mark)
        });
        let notes = self.notes.iter().map(|note| Level::NOTE.message(note));
        Renderer::plain().render(&[title.elements(excerpt).elements(notes)])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.file, self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: {}", self.cause),
            (Some(file), None) => write!(f, "{file}: {}", self.cause),
            (None, _) => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Problem {}

/// The name that is most like what was typed.
pub fn nearest_name<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    names
        .iter()
        .copied()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

/// Says that there is no such `what`, and which there are.
pub fn unknown_name(what: &str, typed: &str, names: &[&str]) -> String {
    const MOST_LISTED: usize = 40;
    match nearest_name(typed, names) {
        Some(only) if names.len() == 1 => {
            format!("there is no {what} `{typed}`; the only one is `{only}`")
        }
        Some(nearest) if names.len() > MOST_LISTED => {
            format!("there is no {what} `{typed}`; did you mean `{nearest}`?")
        }
        Some(nearest) => {
            format!(
                "there is no {what} `{typed}`; did you mean `{nearest}`? The choices are: {}",
                names.join(", ")
            )
        }
        None => format!("there is no {what} `{typed}`"),
    }
}
