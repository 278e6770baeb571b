//! The text of one of our files, and what every kind of file has in common.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::locate::{locate, tokens};
use super::{Fault, Key, Problem, unknown_name};

/// The version of the file formats that this program writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

const MOST_BYTES: u64 = 64 << 20;
const MOST_NESTING: usize = 64;

/// What a file holds, as its first word says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Map,
    Faction,
    Squad,
    Turret,
    Save,
    Dispute,
    Settings,
}

impl Kind {
    const ALL: [Self; 7] =
        [Self::Map, Self::Faction, Self::Squad, Self::Turret, Self::Save, Self::Dispute, Self::Settings];

    pub fn word(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Faction => "Faction",
            Self::Squad => "Squad",
            Self::Turret => "Turret",
            Self::Save => "Save",
            Self::Dispute => "Dispute",
            Self::Settings => "Settings",
        }
    }
}

/// A file's text, and the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn new(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self { file: file.into(), text: text.into() }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let failed = |error| Problem::in_file(path.display(), format!("cannot be read: {error}"));
        let too_large = || Problem::in_file(path.display(), "is over the limit of 64 MB for a file");
        let file = File::open(path).map_err(failed)?;
        if file.metadata().map_err(failed)?.len() > MOST_BYTES {
            return Err(too_large());
        }
        let mut bytes = Vec::new();
        if file.take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(failed)? as u64 > MOST_BYTES {
            return Err(too_large());
        }
        Ok(Self::decode(path.display().to_string(), &bytes))
    }

    /// Takes UTF-8, UTF-16 and Windows-1252, as text editors save them.
    pub fn decode(file: String, bytes: &[u8]) -> Self {
        let encoding = match bytes {
            [1..=255, 0, 1..=255, 0, ..] => encoding_rs::UTF_16LE,
            [0, 1..=255, 0, 1..=255, ..] => encoding_rs::UTF_16BE,
            _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
            _ => encoding_rs::WINDOWS_1252,
        };
        // A byte-order mark overrules the guess.
        Self::new(file, encoding.decode(bytes).0)
    }

    pub fn kind(&self) -> Result<Kind, Problem> {
        let Some((offset, word)) = tokens(&self.text).next() else {
            return Err(Problem::in_file(&self.file, "the file is empty"));
        };
        let cause = "this is not a Sandtable file: one begins with `Map(`, `Faction(`, `Squad(`, `Turret(`, `Save(` or `Dispute(`";
        Kind::ALL.into_iter().find(|kind| kind.word() == word).ok_or_else(|| self.problem(offset, cause))
    }

    /// The rule set that the file names, if it names one.
    pub fn rules(&self) -> Option<&str> {
        Some(self.field("rules")?.1.trim_matches('"'))
    }

    /// Reads the file as a `kind`, once its format is known to be one that we can read.
    pub fn parse<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, Problem> {
        let found = self.kind()?;
        if found != kind {
            let [found, kind] = [found, kind].map(|kind| kind.word().to_lowercase());
            return Err(Problem::in_file(&self.file, format!("this is a {found} file, where a {kind} is needed")));
        }
        if let Some((offset, format)) = self.field("format") {
            match format.parse::<u64>() {
                Ok(0) => return Err(self.problem(offset, "formats are numbered from 1")),
                Ok(format) if format > FORMAT.into() => {
                    let cause = format!("made by a newer Sandtable (format {format}; this one reads up to {FORMAT})");
                    return Err(self.problem(offset, cause));
                }
                _ => {}
            }
        }
        options().from_str(&self.text).map_err(|error| self.explain(&error))
    }

    /// Gives a fault in this file's value its line.
    pub fn blame(&self, fault: Fault) -> Problem {
        let (Ok(offset) | Err(offset)) = locate(&self.text, &fault.path);
        self.problem(offset, fault.cause)
    }

    fn field(&self, name: &'static str) -> Option<(usize, &str)> {
        let offset = locate(&self.text, &[Key::Field(name)]).ok()?;
        Some((offset, tokens(&self.text[offset..]).next()?.1))
    }

    fn problem(&self, offset: usize, cause: impl std::fmt::Display) -> Problem {
        Problem::at(&self.file, &self.text, offset, cause)
    }

    fn explain(&self, error: &ron::error::SpannedError) -> Problem {
        use ron::Error;
        let cause = match &error.code {
            Error::NoSuchStructField { expected, found, .. } => unknown_name("field", found, expected),
            Error::NoSuchEnumVariant { expected, found, .. } => unknown_name("kind", found, expected),
            Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
            Error::ExceededRecursionLimit => format!("nested deeper than the limit of {MOST_NESTING} levels"),
            Error::Eof => "the file ends too soon; it may be cut off, or lack a closing bracket".into(),
            other => other.to_string(),
        };
        // An error about a whole value spans it; its end is where the reader noticed.
        let (start, end) = (error.span.start, error.span.end);
        let position = if start.line == end.line { start } else { end };
        let line: usize = self.text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
        let column: usize = self.text[line..].chars().take(position.col.saturating_sub(1)).map(char::len_utf8).sum();
        self.problem(line + column, cause)
    }
}

fn options() -> ron::Options {
    // RON counts the steps into an optional value and a newtype as levels too.
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MOST_NESTING)
}

/// A value as the text of a file of this kind. Lists deeper than `depth` stay on one line.
pub fn to_ron(kind: Kind, value: &impl Serialize, depth: usize) -> Result<String, Problem> {
    let pretty = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    let body = options().to_string_pretty(value, pretty).map_err(Problem::new)?;
    Ok(format!("{}{body}\n", kind.word()))
}
