//! The text of one of our files, and what every kind of file has in common.

mod header;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use self::header::Header;
use super::locate::{has_comments, locate, tokens};
use super::meshes::{Written, detach};
use super::{Fault, Migration, MigrationError, Problem, decode, ensure, read_bytes, unknown_name};
use crate::geometry::mesh::MeshTable;

/// The format of every kind of file but a save. See [`Kind::format`].
pub const FORMAT: u32 = 1;

/// The rule set of a file that names none.
const USUAL_RULES: &str = "nebula";

pub(super) const MOST_MEGABYTES: u64 = 64;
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
    SightRule,
    Settings,
    /// What the map editor has not saved yet.
    Unsaved,
    /// The record of the lessons and tours that the user has been through.
    Learned,
}

impl Kind {
    pub const ALL: [Self; 10] = [
        Self::Map,
        Self::Faction,
        Self::Squad,
        Self::Turret,
        Self::Save,
        Self::Dispute,
        Self::SightRule,
        Self::Settings,
        Self::Unsaved,
        Self::Learned,
    ];

    /// The format in which this program writes such a file, and the newest that it reads.
    pub fn format(self) -> u32 {
        match self {
            Self::Save => 2,
            _ => FORMAT,
        }
    }

    /// What a sentence calls it.
    pub fn noun(self) -> String {
        match self {
            Self::SightRule => "sight rule".into(),
            Self::Learned => "lesson record".into(),
            _ => self.word().to_lowercase(),
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Map => "Map",
            Self::Faction => "Faction",
            Self::Squad => "Squad",
            Self::Turret => "Turret",
            Self::Save => "Save",
            Self::Dispute => "Dispute",
            Self::SightRule => "SightRule",
            Self::Settings => "Settings",
            Self::Unsaved => "Unsaved",
            Self::Learned => "Learned",
        }
    }
}

/// A file's text, and the name by which messages call it.
#[derive(Clone, Debug)]
pub struct Source {
    pub file: String,
    pub text: String,
    /// Where the file is on disk. Built-in content has no path.
    pub path: Option<PathBuf>,
    header: OnceLock<Header>,
}

impl Source {
    pub fn new(file: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            text: as_typed(text.into()),
            path: None,
            header: OnceLock::new(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = read_bytes(path, MOST_MEGABYTES)?;
        Ok(Self {
            path: Some(path.into()),
            ..Self::decode(path.display().to_string(), &bytes)
        })
    }

    pub fn decode(file: String, bytes: &[u8]) -> Self {
        Self::new(file, decode(bytes))
    }

    pub fn has_comments(&self) -> bool {
        has_comments(&self.text)
    }

    pub fn kind(&self) -> Result<Kind, Problem> {
        let word = self.header().word.as_deref();
        if let Some(kind) = Kind::ALL.into_iter().find(|kind| Some(kind.word()) == word) {
            return Ok(kind);
        }
        let Some((offset, _)) = tokens(&self.text).next() else {
            return Err(Problem::in_file(&self.file, "the file is empty"));
        };
        let cause = "this is not a Sandtable file: one begins with `Map(`, `Faction(`, `Squad(`, `Turret(`, `Save(`, `Dispute(` or `SightRule(`";
        Err(self.problem(offset, cause))
    }

    /// The rule set that the file is for, in lower case.
    pub fn rules(&self) -> String {
        self.header()
            .rules
            .as_deref()
            .filter(|name| !name.is_empty())
            .unwrap_or(USUAL_RULES)
            .to_lowercase()
    }

    pub fn is_for(&self, rules: &str) -> Result<(), Problem> {
        let own = self.rules();
        ensure(
            own == rules,
            "rules",
            format!("this is for the rule set {own}, not {rules}"),
        )
        .map_err(|fault| self.blame(fault))
    }

    /// Reads the file as a `kind`, once its format is known to be one that we can read.
    pub fn parse<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, Problem> {
        self.parse_migrated(kind, |_| Ok(()))
    }

    /// Like [`Self::parse`], for a kind that has had several formats. `migrate` is called for each
    /// step from the file's format to the newest.
    pub fn parse_migrated<T: DeserializeOwned>(
        &self,
        kind: Kind,
        migrate: impl Fn(&mut Migration) -> Result<(), MigrationError>,
    ) -> Result<T, Problem> {
        let found = self.kind()?;
        if found != kind {
            let [found, kind] = [found, kind].map(Kind::noun);
            return Err(Problem::in_file(
                &self.file,
                format!("this is a {found} file, where a {kind} is needed"),
            ));
        }
        let newest = kind.format();
        match self.header().format {
            Some(0) => return Err(self.blame(Fault::at("format", "formats are numbered from 1"))),
            Some(format) if format > newest.into() => {
                let cause = format!(
                    "made by a newer Sandtable (format {format}; this one reads up to {newest})"
                );
                return Err(self.blame(Fault::at("format", cause)));
            }
            _ => {}
        }

        let stored = self.header().format.map_or(newest, |format| format as u32);
        let mut source = Cow::Borrowed(self);
        let mut meshes = MeshTable::default();
        if let Some((rest, table)) = detach(self)? {
            source = Cow::Owned(Self::new(&self.file, rest));
            meshes = table;
        }
        for from in stored..newest {
            let mut migration = Migration::new(&source.text, from);
            migrate(&mut migration).map_err(|error| source.explain(&error, 0))?;
            source = Cow::Owned(Self::new(&self.file, migration.finish()));
        }
        meshes.serve(|| source.parse_part(0..source.text.len()))
    }

    /// Reads a file that is built into the program, and so needs neither a kind nor a format.
    pub fn parse_plain<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        self.parse_part(0..self.text.len())
    }

    /// Reads the value that a part of the text holds.
    pub(super) fn parse_part<T: DeserializeOwned>(&self, part: Range<usize>) -> Result<T, Problem> {
        options()
            .from_str(&self.text[part.clone()])
            .map_err(|error| self.explain(&error, part.start))
    }

    /// Turns a fault in this file's value into a problem that has its line.
    pub fn blame(&self, fault: Fault) -> Problem {
        let (Ok(offset) | Err(offset)) = locate(&self.text, &fault.path);
        self.problem(offset, fault.cause)
    }

    fn header(&self) -> &Header {
        self.header
            .get_or_init(|| Header::read(&self.text, &options()))
    }

    fn problem(&self, offset: usize, cause: impl std::fmt::Display) -> Problem {
        Problem::at(&self.file, &self.text, offset, cause)
    }

    /// `part` is the offset at which the parser began.
    fn explain(&self, error: &ron::error::SpannedError, part: usize) -> Problem {
        use ron::Error;
        let offset = |position| part + offset_of(&self.text[part..], position);
        let stop = offset(error.span.end);
        // A word processor's quotes and dashes, and characters that do not show, look like the
        // plain ones.
        if let Some(odd) = self.text[stop..]
            .chars()
            .next()
            .filter(|next| !next.is_ascii() && !next.is_alphanumeric())
        {
            let code = u32::from(odd);
            let cause = format!(
                "the character `{odd}` (U+{code:04X}) cannot stand here; use a plain quote, hyphen or space, or delete it"
            );
            return self.problem(stop, cause);
        }
        let follows_a_digit = self.text[..stop].ends_with(|last: char| last.is_ascii_digit());
        let is_at_a_unit = self.text[stop..]
            .starts_with(|next: char| next.is_alphabetic() || "%\"".contains(next));
        let cause = match &error.code {
            Error::ExpectedComma | Error::ExpectedStructLikeEnd if follows_a_digit && is_at_a_unit => {
                "a number takes no sign or unit after it; put a length with its unit in quotes, as in \"3mm\"".into()
            }
            Error::ExpectedFloat => "a plain number is needed here, with no quotes".into(),
            Error::SuggestRawIdentifier(word) if word.starts_with(|first: char| first.is_ascii_digit()) => format!(
                "a field's name is needed before `{word}`, as in `name: value`; a decimal takes a point, not a comma"
            ),
            Error::NoSuchStructField {
                expected, found, ..
            } => unknown_name("field", found, expected),
            Error::NoSuchEnumVariant {
                expected, found, ..
            } => unknown_name("kind", found, expected),
            Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
            Error::ExceededRecursionLimit => {
                format!("nested deeper than the limit of {MOST_NESTING} levels")
            }
            Error::Eof => {
                "the file ends too soon; it may be cut off, or lack a closing bracket".into()
            }
            other => other.to_string(),
        };
        // An error about a whole value spans it; its end is where the reader noticed.
        let start = error.span.start;
        let end = error.span.end;
        let position = if start.line == end.line { start } else { end };
        self.problem(offset(position), cause)
    }
}

fn offset_of(text: &str, position: ron::error::Position) -> usize {
    let line: usize = text
        .split_inclusive('\n')
        .take(position.line.saturating_sub(1))
        .map(str::len)
        .sum();
    let column: usize = text[line..]
        .chars()
        .take(position.col.saturating_sub(1))
        .map(char::len_utf8)
        .sum();
    line + column
}

/// Undoes what editors and web pages do to text. RON ends a comment only at a line feed, so every
/// line gets one. A no-break space outside a string shows that the text was pasted from somewhere
/// that changes spaces, so all of them become plain again; in any other file they are the writer's
/// own.
fn as_typed(mut text: String) -> String {
    let is_odd_space = |character: char| character.is_whitespace() && !character.is_ascii();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains(is_odd_space)
        && let Err(error) = options().from_str::<IgnoredAny>(&text)
        && text[offset_of(&text, error.span.end)..].starts_with(is_odd_space)
    {
        text = text.replace(is_odd_space, " ");
    }
    text
}

pub(super) fn options() -> ron::Options {
    // RON counts the steps into an optional value and a newtype as levels too.
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(MOST_NESTING)
}

/// A value as the text of a file of this kind. Lists deeper than `depth` stay on one line.
pub fn to_ron(kind: Kind, value: &impl Serialize, depth: usize) -> Result<String, Problem> {
    Written::new(kind, value, depth)?.whole()
}

/// Tells serde when to leave a field out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn from_inline_ron<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    options()
        .from_str(text)
        .map_err(|error| error.code.to_string())
}

/// A value on one line, as [`from_inline_ron`] reads it.
pub fn to_inline_ron(value: &impl Serialize) -> Result<String, Problem> {
    options().to_string(value).map_err(Problem::new)
}
