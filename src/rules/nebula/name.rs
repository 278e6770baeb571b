//! The names that effects hold: a keyword, or the card that is summoned.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most bytes in a name.
const LONGEST: usize = 39;

/// The words that begin the parts of an effect's phrase in a spreadsheet.
const JOINING_WORDS: [&str; 6] = ["to", "for", "in", "on", "with", "without"];

/// A short name. It is held in place, so that an effect stays a plain value that is cheap to copy.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Name {
    bytes: [u8; LONGEST],
    length: u8,
}

/// Narrows an action to those that have a keyword, or to those that lack it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Only {
    With(Name),
    Without(Name),
}

impl Name {
    pub const EMPTY: Self = Self {
        bytes: [0; LONGEST],
        length: 0,
    };

    /// As much of a text as fits.
    pub fn clipped(text: &str) -> Self {
        let kept = &text.as_bytes()[..text.floor_char_boundary(LONGEST)];
        let mut name = Self::EMPTY;
        name.bytes[..kept.len()].copy_from_slice(kept);
        name.length = kept.len() as u8;
        name
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).unwrap_or_default()
    }

    /// Whether it is this name, whatever the letter case.
    pub fn is(&self, other: &str) -> bool {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.trim().chars().flat_map(char::to_lowercase)
        }
        letters(self.as_str()).eq(letters(other))
    }

    /// Whether it can name a card in an effect.
    pub(super) fn validate(&self) -> Result<(), String> {
        let parts_a_list = |letter: char| letter.is_control() || ",;".contains(letter);
        if self.as_str().trim().is_empty() {
            Err("the name of the keyword or the card is missing".into())
        } else if self.as_str().contains(parts_a_list) {
            Err(format!("“{self}” cannot have a comma or a semicolon"))
        } else {
            Ok(())
        }
    }

    pub(super) fn validate_keyword(&self) -> Result<(), String> {
        self.validate()?;
        let is_joining = |word: &&str| JOINING_WORDS.contains(&word.to_lowercase().as_str());
        match self.as_str().split_whitespace().find(is_joining) {
            Some(word) => Err(format!(
                "a keyword cannot have the word “{word}”; write “{self}” with hyphens"
            )),
            None => Ok(()),
        }
    }
}

impl Only {
    pub fn keyword(self) -> Name {
        let (Self::With(keyword) | Self::Without(keyword)) = self;
        keyword
    }
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.len() > LONGEST {
            return Err(format!(
                "“{text}” is too long: an effect holds a name of up to {LONGEST} plain letters"
            ));
        }
        Ok(Self::clipped(text))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.to_string()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.as_str().trim())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), formatter)
    }
}
